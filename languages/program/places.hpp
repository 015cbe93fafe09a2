#pragma once

#include "languages/program/lines.hpp"
#include "languages/program/program.hpp"
#include "spec-lang/source/source_set.hpp"

#include <map>

namespace zrule::languages {

// Finds the nodes of a program by their places in its text, and the places of nodes. The program must outlive it.
class Places {
public:
    explicit Places(const Program& program) : program_(program) {}

    [[nodiscard]] lang::Place startOf(const Range& range) const;

    // FILE:LINE:COLUMN of the node's name, or else of its start. Empty if it has no text.
    [[nodiscard]] std::string placeOf(NodeId node) const;

    // From FILE:LINE:COLUMN, the name that is written there, or else the smallest node around that place.
    // From FILE:LINE:COLUMN-LINE:COLUMN, the node with that extent; the end is its last character or the one after.
    // None if the text has neither form. Throws lang::Failure if it has, and there is no such node.
    [[nodiscard]] std::optional<NodeId> findNode(std::string_view text) const;

    // The outermost scope of a module or file.
    [[nodiscard]] std::optional<ScopeId> findScope(std::string_view label) const;

private:
    [[nodiscard]] const Lines& linesOf(std::uint32_t file) const;
    [[nodiscard]] std::uint32_t findFile(const std::string& path) const;

    const Program& program_;
    mutable std::map<std::uint32_t, Lines> lines_;
};

std::string_view textOf(const Program& program, const Range& range);

// The first node whose name, or else the smallest whose text, holds the byte.
std::optional<NodeId> nodeAround(const Program& program, std::uint32_t file, std::uint32_t offset);

} // namespace zrule::languages
