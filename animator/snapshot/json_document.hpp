#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

#include <span>

namespace zrule::animator {

// JSON as a flat array of tokens, which takes a small part of the time and memory that a tree would.
// An object's tokens are its keys and values in turn. Duplicate keys are kept.
class JsonDocument {
public:
    static constexpr std::size_t maxDepth = 10'000;

    enum class Kind : std::uint8_t { Object, Array, String, Integer, Other };

    // A position in the array; the whole document is at 0.
    using Node = std::uint32_t;

    // Throws lang::Failure, with the line and column.
    JsonDocument(std::string name, std::string_view text);

    // A document that is one string.
    static JsonDocument ofString(std::string name, std::string_view text);

    [[nodiscard]] const std::string& name() const { return name_; }

    [[nodiscard]] std::size_t nodeCount() const { return tokens_.size(); }

    [[nodiscard]] Kind kind(Node node) const { return tokens_[node].kind; }

    // Of anything but an object or array.
    [[nodiscard]] std::string_view text(Node node) const {
        return {texts_.data() + tokens_[node].at, tokens_[node].size};
    }

    // The number of an array's items or an object's fields.
    [[nodiscard]] std::size_t size(Node node) const {
        return tokens_[node].size / (kind(node) == Kind::Object ? 2 : 1);
    }

    // Calls `visit` with each item of an array, or with the key of each field, which its value follows.
    template <typename Visit>
    void forEach(Node container, Visit visit) const {
        const Node keyWidth = kind(container) == Kind::Object ? 1 : 0;
        for (Node node = container + 1; node < after(container); node = after(node + keyWidth)) {
            visit(node);
        }
    }

    // The value of the last field with that key. 0 if there is none, or the node is no object.
    [[nodiscard]] Node field(Node object, std::string_view key) const;

    // Such as `$.state.params["a b"][2]`. A key has the path of its value.
    [[nodiscard]] std::string pathTo(Node node) const;

    // Such as `the number 7` or `an array of 3 items`.
    [[nodiscard]] std::string describe(Node node) const;

private:
    class Parser;

    // For a container, `size` counts its children and `at` is the node after its last. Otherwise they locate its text.
    struct Token {
        Kind kind = Kind::Other;
        std::uint32_t size = 0;
        std::uint32_t at = 0;
    };

    explicit JsonDocument(std::string name) : name_(std::move(name)) {}

    [[nodiscard]] Node after(Node node) const {
        return kind(node) == Kind::Object || kind(node) == Kind::Array ? tokens_[node].at : node + 1;
    }

    std::string name_;
    std::vector<Token> tokens_;
    std::string texts_;
};

// Appends a JSON string. A byte that is not UTF-8, as in a file's name, is replaced.
void appendJsonString(std::string& json, std::string_view text);

std::string jsonString(std::string_view text);

} // namespace zrule::animator
