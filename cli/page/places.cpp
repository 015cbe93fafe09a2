#include "cli/page/places.hpp"

#include "spec-lang/tree/document.hpp"

#include <charconv>

namespace zrule::cli::page {
namespace {

std::uint32_t startOf(const lang::Paragraph* paragraph) {
    return paragraph->span.begin;
}

} // namespace

Places::Places(const checker::Specification& specification) {
    const lang::Document& document = specification.document();
    const lang::SourceSet& sources = specification.sources();
    for (const lang::Paragraph& paragraph : document.paragraphs) {
        if (!document.sections[paragraph.section].isToolkit && paragraph.kind != lang::ParagraphKind::Markup) {
            paragraphs_.push_back(&paragraph);
            const lang::Place place = sources.place(paragraph.span);
            lines_[place.file].emplace(sources.endPlace(paragraph.span).line, Lines{place.line, &paragraph});
        }
    }
    std::ranges::stable_sort(paragraphs_, {}, startOf);
}

const lang::Paragraph* Places::paragraphAt(lang::Span span) const {
    const auto after = std::ranges::upper_bound(paragraphs_, span.begin, {}, startOf);
    return after != paragraphs_.begin() && span.begin < (*std::prev(after))->span.end ? *std::prev(after) : nullptr;
}

std::string Places::idOf(const lang::Paragraph& paragraph) {
    return "paragraph-" + std::to_string(paragraph.span.begin);
}

Html Places::linkTo(lang::Span span, const Html& content) const {
    const lang::Paragraph* paragraph = paragraphAt(span);
    return paragraph != nullptr ? link(idOf(*paragraph), content) : content;
}

Html Places::listing(std::string_view text) const {
    Html html;
    std::size_t start = 0;
    for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        std::size_t line = 0;
        const char* end = std::from_chars(text.data() + colon + 1, text.data() + text.size(), line).ptr;
        for (const auto& [file, paragraphs] : lines_) {
            const auto found = paragraphs.lower_bound(line);
            if (start <= colon && text.substr(start, colon - start).ends_with(file) && found != paragraphs.end() &&
                found->second.first <= line) {
                const std::size_t begin = colon - file.size();
                html += text.substr(start, begin - start);
                start = static_cast<std::size_t>(end - text.data());
                html += link(idOf(*found->second.paragraph), text.substr(begin, start - begin));
            }
        }
    }
    return element("pre", html + text.substr(start));
}

} // namespace zrule::cli::page
