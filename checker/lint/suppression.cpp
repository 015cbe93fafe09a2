#include "checker/lint/lint.hpp"
#include "spec-lang/source/text.hpp"
#include "spec-lang/tree/document.hpp"

namespace zrule::checker {
namespace {

bool lineIgnores(std::string_view line, std::string_view code) {
    const std::size_t start = line.find(lang::suppressionMarker);
    if (start == std::string_view::npos) {
        return false;
    }
    std::string listed = std::string(line.substr(start + lang::suppressionMarker.size())) + " ";
    std::ranges::replace(listed, ',', ' ');
    return listed.find(" " + std::string(code) + " ") != std::string::npos;
}

// LaTeX has these between a comment on a paragraph and its first line.
bool onlyOpensParagraph(std::string_view line) {
    return line == "\\begin{zed}" || line.starts_with("%% zrule: theorem") ||
           (line.starts_with("\\begin{theorem}") && line.find("\\vdash") == std::string_view::npos);
}

bool commentIgnores(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources) {
    if (!diagnostic.span.isKnown()) {
        return false;
    }
    lang::Span line = sources.lineOf(diagnostic.span);
    if (lineIgnores(sources.text(line), diagnostic.code->id)) {
        return true;
    }
    while (line.begin != sources.sourceOf(line).start) {
        line = sources.lineOf({line.begin - 1, line.begin - 1});
        const std::string_view before = lang::trimmed(sources.text(line));
        if (!onlyOpensParagraph(before)) {
            // A comment after Z on the line before speaks of that line alone.
            return (before.starts_with('%') || before.starts_with("--")) && lineIgnores(before, diagnostic.code->id);
        }
    }
    return false;
}

} // namespace

void suppressWarnings(lang::Diagnostics& diagnostics, std::span<const std::string> codes,
                      const lang::SourceSet& sources) {
    std::erase_if(diagnostics, [&](const lang::Diagnostic& each) {
        return each.code->severity != lang::Severity::Error &&
               (std::ranges::find(codes, each.code->id) != codes.end() || commentIgnores(each, sources));
    });
}

} // namespace zrule::checker
