#pragma once

#include "animator/snapshot/json_document.hpp"
#include "animator/snapshot/keys.hpp"
#include "animator/snapshot/snapshot.hpp"
#include "animator/value/declared.hpp"

namespace zrule::animator {

// Reads values from JSON as their declarations direct. Each method throws lang::Failure, with the JSON path.
class ValueReader {
public:
    using Node = JsonDocument::Node;

    // Elements are named in the snapshot, and must be in its closed sets. `code`, if given, is that of every error.
    ValueReader(const JsonDocument& json, const Snapshot& snapshot, const lang::Code* code = nullptr)
        : json_(json), snapshot_(snapshot), code_(code) {}

    [[nodiscard]] Value read(Node node, const Declared& declared) const;

    // For each of the keys, the node of its value in an object, or 0. Any other key is an error: it is not a `noun`.
    [[nodiscard]] std::vector<Node> fields(Node object, std::span<const std::string> keys, std::string_view noun) const;

    // The same where each key must be there.
    [[nodiscard]] std::vector<Node> allFields(Node object, std::span<const std::string> keys,
                                              std::string_view noun) const;

    void expect(Node node, JsonDocument::Kind kind, std::string_view wanted) const;

    [[noreturn]] void fail(const lang::Code& code, Node node, const std::string& message, std::string help = {}) const;

private:
    [[noreturn]] void mismatch(Node node, std::string_view wanted) const;
    [[noreturn]] void failUnknown(Node node, std::span<const std::string> known, std::string_view noun) const;

    [[nodiscard]] Value integer(Node node) const;
    [[nodiscard]] Value element(Node node, const checker::GivenSet* set) const;
    [[nodiscard]] Value construction(Node node, const Declared& declared) const;
    [[nodiscard]] Value tuple(Node node, const Declared& declared) const;
    [[nodiscard]] Value binding(Node node, const Declared& declared) const;
    [[nodiscard]] Value set(Node node, const Declared& declared) const;
    [[nodiscard]] Value finiteSet(Node node, const Declared& declared) const;
    [[nodiscard]] bool isMarkedInfinite(Node node) const;
    [[nodiscard]] Value infiniteSet(Node node, const Declared& declared) const;
    [[nodiscard]] Value allExcept(Node whole, Node exceptions, const Declared& member) const;
    [[nodiscard]] Value function(Node node, const Declared& pair) const;

    const JsonDocument& json_;
    const Snapshot& snapshot_;
    const lang::Code* code_;
    mutable TypeKeys keys_;
};

} // namespace zrule::animator
