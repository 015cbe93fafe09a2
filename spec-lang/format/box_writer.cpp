#include "spec-lang/format/box_writer.hpp"

#include "spec-lang/markup/symbols.hpp"
#include "spec-lang/source/encoding.hpp"

#include <fmt/core.h>

#include <limits>

namespace zrule::lang {
namespace {

using T = TokenKind;

constexpr std::size_t boxIndent = 2;
constexpr std::size_t unlimitedWidth = std::numeric_limits<std::size_t>::max();

bool isBox(ParagraphKind kind) {
    return kind == ParagraphKind::SchemaBox || kind == ParagraphKind::AxiomBox || kind == ParagraphKind::GenericBox;
}

bool hasBlankLine(std::string_view text) {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
        if (const std::size_t next = text.find_first_not_of(" \t", end + 1);
            next != std::string_view::npos && text[next] == '\n') {
            return true;
        }
    }
    return false;
}

// Whether one of Spivey's directives can say all that the template does.
bool fitsDirective(const Operator& op) {
    if (op.words.size() > 1 || op.category == OperatorCategory::Relation) {
        return op.words.size() == 1 && op.hasRightOperand();
    }
    if (op.category == OperatorCategory::Generic) {
        return op.hasRightOperand() &&
               (!op.hasLeftOperand || (op.precedence == infixGenericPrecedence && op.rightAssociative));
    }
    const bool isPriority = op.precedence % precedencePerPriority == 0 && op.precedence > 0;
    return op.hasLeftOperand &&
           (!op.hasRightOperand() || (!op.rightAssociative && (isPriority || op.precedence == productPrecedence + 1)));
}

// A name `end` that is alone on its line would close the box.
std::string quoteLoneEnds(std::string text) {
    for (std::size_t start = 0; start < text.size(); start = std::min(text.find('\n', start), text.size()) + 1) {
        const std::size_t word = std::min(text.find_first_not_of(' ', start), text.size());
        const std::string_view rest = std::string_view(text).substr(word);
        if (rest == "end" || rest.starts_with("end\n") || rest.starts_with("end --")) {
            text.replace(word, 3, "`end`");
        }
    }
    return text;
}

std::string brokenAtCommas(std::string text) {
    for (std::size_t start = 0; text.size() - start > lineWidth;) {
        const std::size_t last = text.rfind(',', start + lineWidth - 1);
        const std::size_t comma = last != std::string::npos && last >= start ? last : text.find(',', start);
        if (comma == std::string::npos) {
            break;
        }
        text.insert(comma + 1, "\n ");
        start = comma + 2;
    }
    return text;
}

// Where `where` is, in the text between a box's declarations and predicates. Failing that, the end of the first line.
std::size_t findWhere(std::string_view between, Notation notation) {
    for (std::size_t start = 0; start < between.size();) {
        const std::string_view line = between.substr(start, between.find('\n', start) - start);
        const std::size_t at = line.substr(0, line.find(notation == Notation::Latex ? "%" : "--")).find("where");
        if (at != std::string_view::npos) {
            return start + at;
        }
        start += line.size() + 1;
    }
    return std::min(between.find('\n'), between.size());
}

std::string escapeUnderscores(std::string_view label) {
    return Identifier{label}.spelling(Notation::Latex);
}

} // namespace

BoxWriter::BoxWriter(const Document& document, const SourceSet& sources, Trivia& trivia, Target target)
    : document_(document), sources_(sources), trivia_(trivia), target_(target) {
    for (const Paragraph& each : document.paragraphs) {
        if (each.kind == ParagraphKind::SchemaBox || each.kind == ParagraphKind::SchemaDefinition) {
            schemaNames_[each.name->name] = 1;
        }
    }
}

BoxWriter::Item BoxWriter::item(Span span, const Printing& printing) const {
    Item result{span};
    TermPrinter printer(document_.names, target_, result.layout);
    printing(printer, result.layout);
    return result;
}

std::string BoxWriter::oneLine(const Printing& printing) const {
    return item({}, printing).layout.onOneLine();
}

std::string BoxWriter::formalsOf(const Paragraph& paragraph) const {
    return paragraph.formals.empty()
               ? ""
               : "[" + oneLine([&](TermPrinter& printer, Layout&) { printer.declaredNames(paragraph.formals); }) + "]";
}

void BoxWriter::line(const std::string& text, std::uint32_t nextPosition) {
    const auto comment = trivia_.takeTrailingComment(nextPosition);
    text_ += text + (comment ? " " + *comment : "") + "\n";
}

void BoxWriter::commentLines(std::uint32_t before, std::size_t indent) {
    for (const std::string& comment : trivia_.takeCommentsBefore(before)) {
        text_ += std::string(indent, ' ') + comment + "\n";
    }
}

// "; " keeps two items on one line. One that ends in a line end leaves a gap.
std::string BoxWriter::separator(const Item& before, const Item& after, bool mayShareLine) const {
    const std::string_view between = sources_.text({before.span.end, after.span.begin});
    if (mayShareLine && between.find_first_of("\n\\") == std::string_view::npos) {
        return "; ";
    }
    // A line break before a minus sign would make it a subtraction.
    const std::string semicolon = after.layout.onOneLine().starts_with('-') ? ";" : "";
    if (between.find("\\also") != std::string_view::npos || hasBlankLine(between)) {
        return semicolon + "\n";
    }
    return semicolon + (isLatex() ? " \\\\" : "");
}

void BoxWriter::items(const std::vector<Item>& all, std::size_t indent, std::uint32_t end, bool mayShareLines) {
    std::string current;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Item& each = all[index];
        if (current.empty()) {
            commentLines(each.span.begin, indent);
            current.assign(indent, ' ');
        }
        trivia_.takeBreakBefore(each.span.begin);
        const std::size_t column = countCharacters(std::string_view(current).substr(current.rfind('\n') + 1));
        const std::size_t width = trivia_.suppressesWarningIn(each.span) ? unlimitedWidth : lineWidth;
        current += breakLines(each.layout, trivia_, target_.notation, indent, column, width);
        // No break is left for a comment before a closing bracket, and below the item it would head the next one.
        if (trivia_.hasCommentLineBefore(each.span.end)) {
            commentLines(each.span.end, indent);
        }
        const bool isLast = index + 1 == all.size();
        std::string after = isLast ? "" : separator(each, all[index + 1], mayShareLines);
        if (after == "; ") {
            current += after;
            continue;
        }
        const bool leavesGap = after.ends_with('\n');
        after.resize(after.size() - (leavesGap ? 1 : 0));
        line(isLatex() ? current + after : quoteLoneEnds(current + after), isLast ? end : all[index + 1].span.begin);
        text_ += !leavesGap ? "" : isLatex() ? "\\also\n" : "\n";
        current.clear();
    }
    commentLines(end, indent);
}

void BoxWriter::box(const Paragraph& paragraph) {
    std::vector<Item> declarations;
    std::vector<Item> predicates;
    for (const Term* each : paragraph.body->declarations()) {
        declarations.push_back(item(each->span, [&](TermPrinter& printer, Layout&) { printer.declaration(*each); }));
    }
    for (const Term* each : paragraph.body->predicates()) {
        predicates.push_back(item(each->span, [&](TermPrinter& printer, Layout&) { printer.predicate(*each); }));
    }
    const bool isSchema = paragraph.kind == ParagraphKind::SchemaBox;
    const std::string_view keyword = isSchema                                    ? "schema"
                                     : paragraph.kind == ParagraphKind::AxiomBox ? "axdef"
                                                                                 : "gendef";
    const std::string name = isSchema ? document_.names[paragraph.name->name].spelling(target_.notation) : "";
    const std::string head = isLatex() ? fmt::format("\\begin{{{}}}{}", keyword, isSchema ? "{" + name + "}" : "")
                                       : fmt::format("{}{}{}", keyword, isSchema ? " " : "", name);
    // A comment after the closing keyword stays there.
    const std::uint32_t end = sources_.lineOf({paragraph.box.end, paragraph.box.end}).begin;
    const std::uint32_t inside = paragraph.notation == Notation::Latex ? paragraph.box.end : end;
    std::uint32_t where = inside;
    if (!predicates.empty()) {
        const Span gap{declarations.empty() ? paragraph.body->span.begin : declarations.back().span.end,
                       predicates.front().span.begin};
        where = gap.begin + static_cast<std::uint32_t>(findWhere(sources_.text(gap), paragraph.notation));
    }
    line(head + formalsOf(paragraph), declarations.empty() ? where : declarations.front().span.begin);
    items(declarations, boxIndent, where, true);
    if (!predicates.empty()) {
        line(std::string(spellToken(T::Where, target_.notation)), predicates.front().span.begin);
        items(predicates, boxIndent, inside, true);
    }
    line(isLatex() ? fmt::format("\\end{{{}}}", keyword) : "end", paragraph.box.end);
}

void BoxWriter::definition(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const {
    if (paragraph.headIsOperation) {
        const Term head{.firstOperand = paragraph.formals.data(),
                        .operandCount = static_cast<std::uint32_t>(paragraph.formals.size())};
        printer.operatorForm(*paragraph.name->op, paragraph.name->name, &head);
    } else {
        printer.usedName(*paragraph.name);
        layout.text(formalsOf(paragraph));
    }
    const bool isSchema = paragraph.kind == ParagraphKind::SchemaDefinition;
    printer.infix(isSchema && isLatex() && target_.dialect != Dialect::Standard ? T::SchemaDefinedAs : T::DefinedAs,
                  *paragraph.body);
    // Where one sign serves both, a schema's bare name defines a schema, and one in parentheses a set.
    Term body = *paragraph.body;
    if (body.kind == Kind::Name && body.op == nullptr && target_.dialect != Dialect::Spivey) {
        const bool namesSchema =
            schemaNames_.at(document_.names.base(body.name)) != 0 || document_.names[body.name].isDeltaOrXi();
        body.parentheses = namesSchema ? static_cast<std::uint8_t>(!isSchema) : body.parentheses;
    }
    isSchema ? printer.predicate(body) : printer.expression(body);
}

void BoxWriter::freeTypes(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const {
    for (const Term* type : paragraph.items) {
        if (type != paragraph.items.front()) {
            printer.infix(T::Ampersand, *type);
        }
        printer.usedName(*type->operand(0));
        for (const Term* branch : type->operands().subspan(1)) {
            printer.infix(branch == type->operand(1) ? T::FreeTypeDefinedAs : T::Bar, *branch);
            printer.usedName(*branch->operand(0));
            if (branch->operandCount == 2) {
                const std::string_view blank = isLatex() ? " " : "";
                layout.text(fmt::format("{0}{1}{0}", blank, spellToken(T::OpenData, target_.notation)));
                printer.expression(*branch->operand(1));
                layout.text(fmt::format("{}{}", blank, spellToken(T::CloseData, target_.notation)));
            }
        }
    }
}

void BoxWriter::conjecture(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const {
    // fuzz has no conjectures without hypotheses, but takes the predicate; a directive before the box marks it.
    const bool usesTurnstile =
        isLatex() && paragraph.items.empty() && (target_.dialect == Dialect::Standard || !paragraph.formals.empty());
    if (!isLatex()) {
        layout.text(
            fmt::format("theorem{}{}{}:", paragraph.label.empty() ? "" : " ", paragraph.label, formalsOf(paragraph)));
        layout.mayBreak(paragraph.items.empty() ? paragraph.body->span.begin : paragraph.items[0]->span.begin);
    } else if (usesTurnstile) {
        layout.text(formalsOf(paragraph) + (paragraph.formals.empty() ? "" : " ") + "\\vdash? ");
    }
    for (const Term* hypothesis : paragraph.items) {
        printer.declaration(*hypothesis);
        layout.text(fmt::format(" {} ", spellToken(T::Turnstile, target_.notation)));
    }
    printer.predicate(*paragraph.body);
}

void BoxWriter::sectionHeader(const Paragraph& paragraph, Layout& layout) const {
    std::vector<std::string> parents;
    for (const Term* parent : paragraph.items) {
        parents.push_back(document_.names[parent->name].plain());
    }
    // Outside ISO Z a section has the toolkit without asking.
    const bool namesToolkit = std::ranges::any_of(
        parents, [](const std::string& each) { return each.ends_with("_toolkit") || each == "prelude"; });
    if (target_.dialect == Dialect::Standard && paragraph.dialect != Dialect::Standard && !namesToolkit) {
        parents.insert(parents.begin(), "standard_toolkit");
    }
    const auto spell = [&](std::string_view name) { return isLatex() ? escapeUnderscores(name) : std::string(name); };
    layout.text((isLatex() ? "\\SECTION " : "section ") + spell(paragraph.label));
    for (const std::string& parent : parents) {
        layout.text((&parent != parents.data() ? ", " : isLatex() ? " \\parents " : " parents ") + spell(parent));
    }
}

void BoxWriter::operatorTemplate(const Operator& op, TermPrinter& printer, Layout& layout) const {
    constexpr std::array categories{"function", "generic", "relation"};
    layout.text(
        fmt::format("{}{} ", isLatex() ? "\\" : "operator ", categories[static_cast<std::size_t>(op.category)]));
    if (op.isInfix() && op.category != OperatorCategory::Relation) {
        const std::string_view side = op.rightAssociative ? "right" : "left";
        layout.text(isLatex() ? fmt::format("{} \\{}assoc ", op.precedence, side)
                              : fmt::format("{} {} ", op.precedence, side));
    }
    layout.text("(");
    printer.operatorForm(op, op.name, nullptr);
    layout.text(")");
}

void BoxWriter::paragraph(const Paragraph& paragraph, TermPrinter& printer, Layout& layout) const {
    switch (paragraph.kind) {
    case ParagraphKind::Given:
        layout.text("[");
        printer.declaredNames(paragraph.items);
        layout.text("]");
        break;
    case ParagraphKind::FreeTypes:
        freeTypes(paragraph, printer, layout);
        break;
    case ParagraphKind::Abbreviation:
    case ParagraphKind::SchemaDefinition:
        definition(paragraph, printer, layout);
        break;
    case ParagraphKind::Conjecture:
        conjecture(paragraph, printer, layout);
        break;
    case ParagraphKind::SectionHeader:
        sectionHeader(paragraph, layout);
        break;
    case ParagraphKind::OperatorTemplate:
        operatorTemplate(*paragraph.op, printer, layout);
        break;
    default:
        printer.predicate(*paragraph.body);
    }
}

std::string BoxWriter::operatorDirective(const Operator& op) const {
    const std::string word = document_.names[op.name].spelling(Notation::Latex);
    if (op.category == OperatorCategory::Function) {
        return op.isInfix() ? fmt::format("%%inop {} {}", word, op.precedence / precedencePerPriority)
                            : "%%postop " + word;
    }
    return fmt::format("%%{}{} {}", op.hasLeftOperand ? "in" : "pre",
                       op.category == OperatorCategory::Generic ? "gen" : "rel", word);
}

// Empty for a paragraph that the target writes in a box.
std::string BoxWriter::directive(const Paragraph& paragraph) const {
    std::string words;
    for (const Term* each : paragraph.kind == ParagraphKind::PrintName ? Terms(&paragraph.name, 1) : paragraph.items) {
        const bool hasManyWords = each->op != nullptr && each->op->words.size() > 1;
        const OperatorWord onlyWord{each->name};
        for (const OperatorWord& word : hasManyWords ? each->op->words : std::span(&onlyWord, 1)) {
            words += " " + document_.names[word.word].spelling(target_.notation);
        }
    }
    const std::string_view own = isLatex() ? "%% zrule: " : "";
    const std::string_view spiveys = isLatex() ? "%%" : "pragma ";
    switch (paragraph.kind) {
    case ParagraphKind::TypeAbbreviation:
    case ParagraphKind::TameFunction:
        return fmt::format("{}{}{}", spiveys, paragraph.kind == ParagraphKind::TameFunction ? "tame" : "type", words);
    case ParagraphKind::PrintName:
        return fmt::format("{}pname{} {}\"{}\"", spiveys, words, isLatex() ? "$" : "", paragraph.label);
    case ParagraphKind::Requirement:
        if (const std::size_t second = words.find(' ', 1); second != std::string::npos) {
            words.insert(second, ",");
        }
        return fmt::format("{}require {}{}", own, document_.names[paragraph.name->name].word, words);
    case ParagraphKind::Allowance:
        return fmt::format("{}allow {} {}", own, paragraph.label, document_.names[paragraph.name->name].word);
    case ParagraphKind::Hint:
        for (std::size_t next = 1; (next = words.find(' ', next)) != std::string::npos; next += 2) {
            words.insert(next, ",");
        }
        words = fmt::format("{}prove {} by{}", isLatex() ? own : spiveys, paragraph.label, words);
        return isLatex() ? words : brokenAtCommas(words);

    case ParagraphKind::OperatorTemplate:
        return isLatex() && target_.dialect != Dialect::Standard && fitsDirective(*paragraph.op)
                   ? operatorDirective(*paragraph.op)
                   : "";
    default:
        return "";
    }
}

// Whether the paragraph cannot share a `zed` box, or in text a run of lines, with others.
bool BoxWriter::standsAlone(const Paragraph& paragraph) const {
    const bool needsOwnBox =
        paragraph.kind == ParagraphKind::SectionHeader || paragraph.kind == ParagraphKind::OperatorTemplate ||
        (paragraph.kind == ParagraphKind::Conjecture && (paragraph.items.empty() || !paragraph.label.empty()));
    return isBox(paragraph.kind) || (isLatex() && needsOwnBox) || !directive(paragraph).empty();
}

void BoxWriter::run(std::span<const Paragraph> paragraphs, std::uint32_t end) {
    std::vector<Item> all;
    for (const Paragraph& each : paragraphs) {
        all.push_back(item(each.span, [&](TermPrinter& printer, Layout& layout) { paragraph(each, printer, layout); }));
        // LaTeX has no `theorem name:` for a comment to follow.
        if (isLatex() && each.kind == ParagraphKind::Conjecture && each.notation != Notation::Latex) {
            all.back().span.begin = (each.items.empty() ? each.body : each.items.front())->span.begin;
        }
    }
    if (!isLatex()) {
        items(all, 0, end, false);
        return;
    }
    const Paragraph& first = paragraphs.front();
    const bool isTheorem =
        first.kind == ParagraphKind::Conjecture && target_.dialect == Dialect::Standard && !first.label.empty();
    const std::string_view environment = isTheorem                                    ? "theorem"
                                         : first.kind == ParagraphKind::SectionHeader ? "zsection"
                                                                                      : "zed";
    line(fmt::format("\\begin{{{}}}{}", environment, isTheorem ? "{" + escapeUnderscores(first.label) + "}" : ""),
         all.front().span.begin);
    items(all, boxIndent, end, false);
    text_ += fmt::format("\\end{{{}}}\n", environment);
}

void BoxWriter::single(const Paragraph& paragraph, std::uint32_t end) {
    if (isBox(paragraph.kind)) {
        box(paragraph);
        return;
    }
    if (const std::string text = directive(paragraph); !text.empty()) {
        // All the rest of a directive's line in LaTeX is its arguments.
        const std::uint32_t lastItem = (paragraph.items.empty() ? paragraph.span : paragraph.items.back()->span).begin;
        commentLines(isLatex() ? end : lastItem, 0);
        line(text, end);
        return;
    }
    if (paragraph.kind == ParagraphKind::Conjecture && target_.dialect != Dialect::Standard) {
        text_ += fmt::format("%% zrule: theorem{}{}\n", paragraph.label.empty() ? "" : " ", paragraph.label);
    }
    run({&paragraph, 1}, end);
}

std::string BoxWriter::write(std::span<const Paragraph> paragraphs) {
    text_.clear();
    const std::uint32_t boxEnd = paragraphs.back().box.end;
    while (!paragraphs.empty()) {
        const auto alone = std::ranges::find_if(paragraphs, [&](const Paragraph& each) { return standsAlone(each); });
        const auto count = static_cast<std::size_t>(alone - paragraphs.begin());
        const std::span<const Paragraph> rest = paragraphs.subspan(std::max<std::size_t>(count, 1));
        // The comment lines between two paragraphs go with the second.
        const std::uint32_t lastEnd = paragraphs[paragraphs.size() - rest.size() - 1].span.end;
        const std::uint32_t end =
            rest.empty() ? boxEnd : std::min(sources_.lineOf({lastEnd, lastEnd}).end, rest.front().span.begin);
        count == 0 ? single(paragraphs.front(), end) : run(paragraphs.first(count), end);
        paragraphs = rest;
    }
    commentLines(boxEnd, 0);
    text_.pop_back();
    return text_;
}

} // namespace zrule::lang
