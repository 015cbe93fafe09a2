#pragma once

#include "languages/language.hpp"
#include "tests/support/command_line.hpp"

namespace zrule::tests {

// One for all tests, since Erlang takes seconds to start with an empty cache.
languages::Language& erlang();

// Erlang files in a folder of their own, and what the front end makes of them.
struct ErlangSources {
    explicit ErlangSources(const languages::SourceFiles& files, const languages::ReadOptions& options = {});

    // The module `m`, which has this text after its first line.
    explicit ErlangSources(std::string_view body);

    // The nodes of that name, in the order of their text.
    [[nodiscard]] std::vector<languages::NodeId> named(std::string_view name) const;

    // The first node with just that text.
    [[nodiscard]] const languages::Node& spelt(std::string_view text) const;

    // A letter for each node of that name: one letter for one declaration, in upper case where it is declared.
    [[nodiscard]] std::string bindings(std::string_view name) const;

    [[nodiscard]] bool isFixed(std::string_view name) const;
    [[nodiscard]] std::string text(const std::optional<languages::Range>& range) const;
    [[nodiscard]] languages::Behaviour observe(double seconds = 20) const;

    Workspace workspace;
    std::vector<std::filesystem::path> units;
    lang::Diagnostics diagnostics;
    languages::Program program;
};

} // namespace zrule::tests
