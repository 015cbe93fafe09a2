#pragma once

#include "spec-lang/print/layout.hpp"
#include "spec-lang/tree/document.hpp"

#include <optional>

namespace zrule::lang {

constexpr std::size_t lineWidth = 100;

// A file's comments and the author's line breaks, handed out in order as the formatter passes their places.
class Trivia {
public:
    Trivia(const DocumentFile& file, const SourceSet& sources, Notation target);

    // The comments not yet taken that begin before the position, in the target's notation.
    std::vector<std::string> takeCommentsBefore(std::uint32_t position);

    // The next comment, if it is before the position and has Z before it on its line.
    std::optional<std::string> takeTrailingComment(std::uint32_t position);

    // Whether the author broke the line since the last place that was asked about.
    bool takeBreakBefore(std::uint32_t position);

    [[nodiscard]] bool hasAnyBefore(std::uint32_t position) const;

    // Whether one of the comments not yet taken that begin before the position has a line of its own.
    [[nodiscard]] bool hasCommentLineBefore(std::uint32_t position) const;

    // Whether its lines, or the one above, have a comment that suppresses a warning. That holds for just one line, so
    // they must not be broken anew.
    [[nodiscard]] bool suppressesWarningIn(Span span) const;

    // A comment with its marker, in the target's notation.
    [[nodiscard]] std::string convertComment(std::string_view comment) const;

private:
    [[nodiscard]] bool hasOwnLine(Span comment) const;

    const SourceSet& sources_;
    Notation target_;
    std::span<const Span> comments_;
    std::span<const Span> breaks_;
    bool hasSuppressions_;
};

// Cuts a phrase into lines: where the author did, after each comment, and where a line would pass `width`. Lines after
// the first are indented from `indent`, and the first is taken to begin at `column`.
std::string breakLines(const Layout& layout, Trivia& trivia, Notation target, std::size_t indent, std::size_t column,
                       std::size_t width);

} // namespace zrule::lang
