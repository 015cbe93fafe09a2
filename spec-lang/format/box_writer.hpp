#pragma once

#include "spec-lang/format/line_breaker.hpp"
#include "spec-lang/print/term_printer.hpp"

#include <functional>

namespace zrule::lang {

// Writes the paragraphs that share one box, with the comments among them.
class BoxWriter {
public:
    BoxWriter(const Document& document, const SourceSet& sources, Trivia& trivia, Target target);

    // Without a line end after the last line.
    std::string write(std::span<const Paragraph> paragraphs);

private:
    // A declaration, a predicate or a paragraph: what has a line of its own.
    struct Item {
        Span span;
        Layout layout;
    };

    using Printing = std::function<void(TermPrinter&, Layout&)>;

    [[nodiscard]] bool isLatex() const { return target_.notation == Notation::Latex; }

    [[nodiscard]] Item item(Span span, const Printing& printing) const;
    [[nodiscard]] std::string oneLine(const Printing& printing) const;
    [[nodiscard]] std::string formalsOf(const Paragraph& paragraph) const;
    [[nodiscard]] std::string separator(const Item& before, const Item& after, bool mayShareLine) const;
    [[nodiscard]] bool standsAlone(const Paragraph& paragraph) const;
    [[nodiscard]] std::string directive(const Paragraph& paragraph) const;
    [[nodiscard]] std::string operatorDirective(const Operator& op) const;

    void line(const std::string& text, std::uint32_t nextPosition);
    void commentLines(std::uint32_t before, std::size_t indent);
    void items(const std::vector<Item>& all, std::size_t indent, std::uint32_t end, bool mayShareLines);
    void box(const Paragraph& paragraph);
    void run(std::span<const Paragraph> paragraphs, std::uint32_t end);
    void single(const Paragraph& paragraph, std::uint32_t end);
    void paragraph(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const;
    void definition(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const;
    void freeTypes(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const;
    void conjecture(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const;
    void sectionHeader(const Paragraph& paragraph, Layout& layout) const;
    void operatorTemplate(const Operator& op, TermPrinter& printer, Layout& layout) const;

    const Document& document_;
    const SourceSet& sources_;
    Trivia& trivia_;
    Target target_;
    NameMap<std::uint8_t> schemaNames_;
    std::string text_;
};

} // namespace zrule::lang
