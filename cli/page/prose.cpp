#include "cli/page/prose.hpp"

#include "languages/edit/diff.hpp"

#include <algorithm>
#include <array>

namespace zrule::cli::page {
namespace {

using lang::Markup;

std::string_view withoutIndent(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

std::string_view withoutCommentMarker(std::string_view line, Markup markup) {
    const std::string_view content = withoutIndent(line);
    const bool isLatex = markup == Markup::Latex;
    if (!content.starts_with(isLatex ? "%" : "--")) {
        return line;
    }
    line = content.substr(std::min(content.find_first_not_of(isLatex ? "%" : "-|"), content.size()));
    return line.substr(line.starts_with(' ') ? 1 : 0);
}

// Lines that only frame the document or its boxes.
bool isScaffolding(std::string_view content, Markup markup) {
    constexpr std::array<std::string_view, 5> commands{"\\documentclass", "\\usepackage", "\\begin{document}",
                                                       "\\end{document}", "\\maketitle"};
    if (markup == Markup::Markdown) {
        return content.starts_with("```") || content.starts_with("~~~");
    }
    return std::ranges::any_of(commands, [&](std::string_view command) { return content.starts_with(command); });
}

// Empty if the line is no heading.
std::string_view headingIn(std::string_view content, Markup markup) {
    if (markup == Markup::Markdown) {
        const std::size_t end = content.find_first_not_of('#');
        return end > 0 && end != std::string_view::npos && content[end] == ' ' ? content.substr(end + 1) : "";
    }
    constexpr std::array<std::string_view, 5> commands{"\\title", "\\chapter", "\\section", "\\subsection",
                                                       "\\subsubsection"};
    const std::size_t open = content.find('{');
    const bool isHeading = open != std::string_view::npos && content.find('}') == content.size() - 1 &&
                           std::ranges::count(commands, content.substr(0, content.find_first_of("*{"))) > 0;
    return isHeading ? content.substr(open + 1, content.size() - open - 2) : "";
}

} // namespace

Html proseOf(std::string_view text, Markup markup) {
    Html html;
    std::string paragraph;
    const auto endParagraph = [&] {
        html += paragraph.empty() ? Html() : styled("p", "prose", std::exchange(paragraph, {}));
    };
    for (std::string_view line : languages::splitLines(text)) {
        line = line.substr(0, line.find_last_not_of(" \t\n") + 1);
        line = markup == Markup::Markdown ? line : withoutCommentMarker(line, markup);
        const std::string_view content = withoutIndent(line);
        if (content.empty() || isScaffolding(content, markup)) {
            endParagraph();
        } else if (const std::string_view heading = headingIn(content, markup); !heading.empty()) {
            endParagraph();
            html += element("h4", heading);
        } else {
            // Running text is filled anew, but lists and tables keep their lines.
            const bool startsLine = content.starts_with("- ") || content.starts_with("* ") ||
                                    content.starts_with('|') || content.starts_with("\\item");
            paragraph.append(paragraph.empty() ? "" : startsLine ? "\n" : " ").append(content);
        }
    }
    endParagraph();
    return html;
}

} // namespace zrule::cli::page
