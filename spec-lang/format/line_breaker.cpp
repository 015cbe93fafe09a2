#include "spec-lang/format/line_breaker.hpp"

#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

namespace zrule::lang {
namespace {

constexpr std::size_t indentStep = 2;

using Piece = Layout::Piece;
using PieceKind = Layout::PieceKind;

// Whether the operand after a break fits in the room, as far as its first line goes.
bool fits(std::span<const Piece> following, const Trivia& trivia, std::size_t room) {
    std::size_t width = 0;
    std::ptrdiff_t depth = 0;
    for (const Piece& piece : following) {
        if (piece.kind == PieceKind::Break && (depth <= 0 || trivia.hasAnyBefore(piece.position))) {
            break;
        }
        depth += piece.kind == PieceKind::Open ? 1 : piece.kind == PieceKind::Close ? -1 : 0;
        width += countCharacters(piece.text);
        if (width > room) {
            return false;
        }
    }
    return true;
}

} // namespace

Trivia::Trivia(const DocumentFile& file, const SourceSet& sources, Notation target)
    : sources_(sources), target_(target), comments_(file.comments), breaks_(file.breaks),
      hasSuppressions_(file.source != nullptr && file.source->text.find(suppressionMarker) != std::string::npos) {}

std::string Trivia::convertComment(std::string_view comment) const {
    comment = comment.substr(0, comment.find_last_not_of(" \t") + 1);
    const bool isLatex = comment.starts_with('%');
    if (isLatex == (target_ == Notation::Latex)) {
        return std::string(comment);
    }
    comment.remove_prefix(isLatex ? 1 : 2);
    // `%%` would begin a directive, and `--|` prose.
    const bool needsBlank = comment.starts_with(isLatex ? '|' : '%');
    return fmt::format("{}{}{}", isLatex ? "--" : "%", needsBlank ? " " : "", comment);
}

std::vector<std::string> Trivia::takeCommentsBefore(std::uint32_t position) {
    std::vector<std::string> taken;
    for (; !comments_.empty() && comments_.front().begin < position; comments_ = comments_.subspan(1)) {
        taken.push_back(convertComment(sources_.text(comments_.front())));
    }
    return taken;
}

std::optional<std::string> Trivia::takeTrailingComment(std::uint32_t position) {
    if (comments_.empty() || comments_.front().begin >= position) {
        return std::nullopt;
    }
    const Span comment = comments_.front();
    return hasOwnLine(comment) ? std::nullopt : std::optional(takeCommentsBefore(comment.begin + 1).front());
}

bool Trivia::hasOwnLine(Span comment) const {
    return trimmed(sources_.text({sources_.lineOf(comment).begin, comment.begin})).empty();
}

bool Trivia::hasCommentLineBefore(std::uint32_t position) const {
    const auto end = std::ranges::lower_bound(comments_, position, {}, &Span::begin);
    return std::any_of(comments_.begin(), end, [&](Span comment) { return hasOwnLine(comment); });
}

bool Trivia::suppressesWarningIn(Span span) const {
    if (!hasSuppressions_) {
        return false;
    }
    const std::uint32_t above = std::max(sources_.lineOf(span).begin - 1, sources_.sourceOf(span).start);
    const Span lines{sources_.lineOf({above, above}).begin, sources_.lineOf({span.end, span.end}).end};
    return sources_.text(lines).find(suppressionMarker) != std::string_view::npos;
}

bool Trivia::takeBreakBefore(std::uint32_t position) {
    const std::size_t before = breaks_.size();
    while (!breaks_.empty() && breaks_.front().begin < position) {
        breaks_ = breaks_.subspan(1);
    }
    return breaks_.size() < before;
}

bool Trivia::hasAnyBefore(std::uint32_t position) const {
    return (!comments_.empty() && comments_.front().begin < position) ||
           (!breaks_.empty() && breaks_.front().begin < position);
}

std::string breakLines(const Layout& layout, Trivia& trivia, Notation target, std::size_t indent, std::size_t column,
                       std::size_t width) {
    std::string text;
    std::size_t lineIndent = indent;
    std::vector<std::size_t> groupIndents{indent}; // of the line on which each open group began
    const std::span<const Piece> pieces = layout.pieces();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        if (piece.kind == PieceKind::Open) {
            groupIndents.push_back(lineIndent);
        } else if (piece.kind == PieceKind::Close) {
            groupIndents.pop_back();
        }
        const bool isBreak = piece.kind == PieceKind::Break;
        const bool isAuthors = isBreak && trivia.takeBreakBefore(piece.position);
        const std::optional<std::string> trailing = isBreak ? trivia.takeTrailingComment(piece.position) : std::nullopt;
        // A comment on a line of its own speaks of what follows, so it must not move up beside what came before.
        const std::vector<std::string> comments =
            isBreak ? trivia.takeCommentsBefore(piece.position) : std::vector<std::string>();
        // Deep nesting must not push the text off the page.
        const std::size_t nextIndent = std::min(groupIndents.back() + indentStep, lineWidth / 2);
        const bool isTooLong = isBreak && column > nextIndent + indentStep * 2 &&
                               !fits(pieces.subspan(index + 1), trivia, width - std::min(width, column + 1));
        if (!isAuthors && !trailing && comments.empty() && !isTooLong) {
            text += piece.text;
            column += countCharacters(piece.text);
            continue;
        }
        // Only a break that the author asked for shows on the typeset page.
        const bool isTypeset = isAuthors && target == Notation::Latex;
        const std::string margin = "\n" + std::string(nextIndent, ' ');
        text += isTypeset ? " \\\\" : "";
        text += trailing ? " " + *trailing : "";
        for (const std::string& comment : comments) {
            text += margin + comment;
        }
        const std::string tab =
            isTypeset ? fmt::format("\\t{} ", std::min<std::size_t>((nextIndent - indent) / indentStep, 9)) : "";
        text += margin + tab;
        lineIndent = nextIndent;
        column = nextIndent + tab.size();
    }
    return text;
}

} // namespace zrule::lang
