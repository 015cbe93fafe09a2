#pragma once

#include "spec-lang/source/source_set.hpp"

namespace zrule::cli {

// One line of a session: `:command rest`, or a term, which has no command.
struct Line {
    // `start` is where the text starts; its file is empty for a line that is typed.
    Line(std::string_view text, lang::Place start);

    // The rest, split at the blanks that are outside brackets and double quotes.
    [[nodiscard]] std::vector<std::string> words() const;

    std::string command;
    std::string rest;  // empty for a comment
    lang::Place place; // of the rest
};

// Without the double quotes around it, if it has them.
std::string unquoted(const std::string& word);

} // namespace zrule::cli
