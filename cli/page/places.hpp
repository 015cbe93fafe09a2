#pragma once

#include "checker/specification.hpp"
#include "cli/page/html.hpp"

#include <map>

namespace zrule::lang {
struct Paragraph;
}

namespace zrule::cli::page {

// The paragraphs that the page shows, and links to them from other sections.
class Places {
public:
    explicit Places(const checker::Specification& specification);

    // In the order of their positions, so those of one file are together.
    [[nodiscard]] const std::vector<const lang::Paragraph*>& paragraphs() const { return paragraphs_; }

    // The one in which the span begins; null if there is none.
    [[nodiscard]] const lang::Paragraph* paragraphAt(lang::Span span) const;

    static std::string idOf(const lang::Paragraph& paragraph);

    // The content alone, if the span is in no paragraph.
    [[nodiscard]] Html linkTo(lang::Span span, const Html& content) const;

    // Preformatted lines, in which each `FILE:LINE` of the specification is a link.
    [[nodiscard]] Html listing(std::string_view text) const;

private:
    struct Lines {
        std::size_t first = 0;
        const lang::Paragraph* paragraph = nullptr;
    };

    std::vector<const lang::Paragraph*> paragraphs_;
    std::map<std::string, std::map<std::size_t, Lines>> lines_; // by file and last line
};

} // namespace zrule::cli::page
