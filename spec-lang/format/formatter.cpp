#include "spec-lang/format/formatter.hpp"

#include "spec-lang/format/box_writer.hpp"
#include "spec-lang/markup/lexer.hpp"
#include "spec-lang/source/text.hpp"

namespace zrule::lang {
namespace {

constexpr std::string_view proseMarker = "--|";

std::string escapeForLatex(std::string_view prose) {
    std::string escaped;
    for (const char character : prose) {
        if (character == '\\' || character == '~' || character == '^') {
            escaped += character == '\\'  ? "\\textbackslash{}"
                       : character == '~' ? "\\textasciitilde{}"
                                          : "\\textasciicircum{}";
        } else {
            escaped += std::string_view("#$%&_{}").find(character) == std::string_view::npos ? "" : "\\";
            escaped += character;
        }
    }
    return escaped;
}

class Formatter {
public:
    Formatter(const Document& document, const DocumentFile& file, const SourceSet& sources, Target target)
        : document_(document), file_(file), sources_(sources), toLatex_(target.notation == Notation::Latex),
          keepsProse_(file.markup == (toLatex_ ? Markup::Latex : Markup::Markdown)),
          trivia_(file, sources, target.notation), writer_(document, sources, trivia_, target) {
        if (file.markup == Markup::Markdown) {
            fenced_ = findFencedZ(file.source->text);
        }
    }

    std::string format() {
        std::vector<Paragraph> own;
        std::ranges::copy_if(document_.paragraphs, std::back_inserter(own), [&](const Paragraph& each) {
            return file_.source->span().contains(each.box) && each.kind != ParagraphKind::Markup;
        });
        for (auto first = own.begin(); first != own.end();) {
            Span box = first->box;
            auto last = first;
            for (; last != own.end() && last->box.begin < box.end; ++last) {
                box = cover(box, last->box);
            }
            writeGap({writtenUpTo_, box.begin});
            writeBox({first, last}, box);
            writtenUpTo_ = box.end;
            first = last;
        }
        writeGap({writtenUpTo_, file_.source->span().end});
        text_.resize(text_.find_last_not_of('\n') + 1);
        return text_.empty() ? text_ : text_ + "\n";
    }

private:
    // What the tree cannot give back, LaTeX keeps as it is: directives, aligned columns, lines hidden from the page,
    // punctuation of the sentence around the box, commands that only the typesetter reads, and lines that have
    // a warning suppressed.
    [[nodiscard]] bool mustStayAsWritten(Span box) const {
        const std::string_view text = sources_.text(box);
        const std::string_view inside = text.substr(0, text.rfind("\\end"));
        const std::size_t last = inside.find_last_not_of(" \t\n");
        const auto ignored = std::ranges::lower_bound(file_.ignored, box);
        return text.starts_with("%%") || sources_.text(sources_.lineOf(box)).starts_with("%%") ||
               text.find("\n%%") != std::string_view::npos || text.find('&') != std::string_view::npos ||
               text.starts_with("\\begin{syntax}") || inside[last] == '.' || inside[last] == ',' ||
               (ignored != file_.ignored.end() && box.contains(*ignored)) || trivia_.suppressesWarningIn(box);
    }

    void writeBox(std::span<const Paragraph> paragraphs, Span box) {
        // Comments of a box with no paragraph in it have gone out with the prose.
        trivia_.takeCommentsBefore(box.begin);
        if (keepsProse_ && toLatex_ && mustStayAsWritten(box)) {
            trivia_.takeCommentsBefore(box.end);
            text_ += sources_.text(box);
            return;
        }
        if (!keepsProse_ && paragraphs.front().interlude.isKnown()) {
            writeGap(paragraphs.front().interlude);
        }
        const std::string_view before = sources_.text({sources_.lineOf(box).begin, box.begin});
        const std::string_view margin = keepsProse_ && trimmed(before).empty() ? before : "";
        const std::string written = writer_.write(paragraphs);
        for (std::size_t at = 0; at < written.size(); ++at) {
            text_ += written[at];
            text_ += written[at] == '\n' && at + 1 < written.size() && written[at + 1] != '\n' ? margin : "";
        }
        text_ += keepsProse_ ? "" : "\n";
    }

    void writeGap(Span gap) {
        std::string_view text = sources_.text(gap);
        if (keepsProse_) {
            text_ += text;
            return;
        }
        // The first and last pieces share their lines with boxes, so they are no blank lines.
        for (bool sharesLine = gap.begin != file_.source->start; !text.empty(); sharesLine = false) {
            const std::size_t end = text.find('\n');
            const std::string_view line = text.substr(0, end);
            if (sharesLine && isTrailingComment(gap, line)) {
                text_.back() = ' ';
                writeProseLine(line);
            } else if (!trimmed(line).empty()) {
                writeProseLine(line);
            } else if (!sharesLine && end != std::string_view::npos && !text_.empty() && !text_.ends_with("\n\n")) {
                text_ += '\n';
            }
            text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
        }
    }

    // One that follows the end of a LaTeX box.
    [[nodiscard]] bool isTrailingComment(Span gap, std::string_view line) const {
        const std::string_view content = trimmed(line);
        return file_.markup == Markup::Latex && gap.begin == writtenUpTo_ && content.starts_with('%') &&
               !content.starts_with("%%");
    }

    void writeProseLine(std::string_view line) {
        const std::string_view content = trimmed(line);
        if (file_.markup == Markup::Markdown && !isInsideFence(line)) {
            text_ += isFenceOfZ(line) ? "" : escapeForLatex(line) + "\n";
        } else if (file_.markup == Markup::Latex && (!content.starts_with('%') || content.starts_with("%%"))) {
            text_ += std::string(proseMarker) + " " + std::string(line.begin(), content.end()) + "\n";
        } else if (toLatex_ && content.starts_with(proseMarker)) {
            const std::string_view prose = content.substr(proseMarker.size());
            text_ += std::string(prose.substr(prose.starts_with(' ') ? 1 : 0)) + "\n";
        } else if (const std::size_t marker = content.find(file_.markup == Markup::Latex ? "%" : "--");
                   marker != std::string_view::npos) {
            // What comes before it can only be blanks, though perhaps not those of ASCII.
            text_ += trivia_.convertComment(content.substr(marker)) + "\n";
        }
    }

    [[nodiscard]] bool isInsideFence(std::string_view line) const {
        const auto after = std::ranges::upper_bound(fenced_, line.data(), {}, &std::string_view::data);
        return after != fenced_.begin() && line.data() < std::prev(after)->end();
    }

    [[nodiscard]] bool isFenceOfZ(std::string_view line) const {
        const auto after = std::ranges::upper_bound(fenced_, line.data(), {}, &std::string_view::data);
        return (after != fenced_.end() && after->data() == line.end() + 1) ||
               (after != fenced_.begin() && std::prev(after)->end() == line.data());
    }

    const Document& document_;
    const DocumentFile& file_;
    const SourceSet& sources_;
    bool toLatex_;
    bool keepsProse_;
    Trivia trivia_;
    BoxWriter writer_;
    std::vector<std::string_view> fenced_;
    std::uint32_t writtenUpTo_ = file_.source->start; // the end of the last box
    std::string text_;
};

} // namespace

std::string formatFile(const Document& document, const DocumentFile& file, const SourceSet& sources, Target target) {
    return Formatter(document, file, sources, target).format();
}

} // namespace zrule::lang
