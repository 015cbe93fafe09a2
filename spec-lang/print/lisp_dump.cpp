#include "spec-lang/print/lisp_dump.hpp"

#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace zrule::lang {
namespace {

// `head` alone is an atom, and with `isList` it opens a list whose parts each take a line.
struct Lisp {
    std::string head;
    std::vector<Lisp> parts;
    bool isList = false;
    bool keepsEmptyPartsInLine = false;
};

void write(const Lisp& lisp, std::size_t depth, std::string& text) {
    text += lisp.isList ? "(" + lisp.head : lisp.head;
    for (const Lisp& part : lisp.parts) {
        text += lisp.keepsEmptyPartsInLine && part.head == "()" ? " " : "\n" + std::string(2 * (depth + 1), ' ');
        write(part, depth + 1, text);
    }
    text += lisp.isList ? ")" : "";
}

template <typename... Parts>
std::vector<Lisp> moved(Parts... parts) {
    std::vector<Lisp> all;
    (all.push_back(std::move(parts)), ...);
    return all;
}

class Dumper {
public:
    Dumper(const Document& document, const SourceSet& sources) : names_(document.names), sources_(sources) {}

    // The implicit \Delta and \Xi schemas that have been met since this was last called.
    std::vector<Lisp> takeImplied() { return std::exchange(implied_, {}); }

    std::optional<Lisp> paragraph(const Paragraph& each) {
        const Span span = each.span;
        switch (each.kind) {
        case ParagraphKind::Given:
            return node("GIVEN", span, names(each.items));
        case ParagraphKind::FreeTypes:
            return node("DATA", after(*each.items[0]->operand(0)), name(each.items[0]->operand(0)->name),
                        list(each.items[0]->operands().subspan(1), &Dumper::branch));
        case ParagraphKind::Abbreviation:
            return node("EQEQ", before(*each.body),
                        node(!each.headIsOperation      ? "LHS"
                             : each.formals.size() == 1 ? "PRELHS"
                                                        : "INLHS",
                             span, name(each.name->name), names(each.formals)),
                        expression(*each.body));
        case ParagraphKind::SchemaDefinition:
        case ParagraphKind::SchemaBox: {
            schemas_[names_[each.name->name].word] = each.formals.size();
            Lisp head = node("SHEAD", each.name->span, word(each.name->name), names(each.formals));
            return each.kind == ParagraphKind::SchemaBox
                       ? node("SDEF", span, std::move(head), text(*each.body))
                       : node("DEFEQ", before(*each.body), std::move(head), schema(*each.body));
        }
        case ParagraphKind::AxiomBox:
            return node("AXDEF", span, text(*each.body));
        case ParagraphKind::GenericBox:
            return node("DEFINE", span, names(each.formals), text(*each.body));
        case ParagraphKind::Predicate:
        case ParagraphKind::Conjecture:
            return each.items.empty()
                       ? node("PRED", span, predicate(*each.body))
                       : node("VDASH", after(*each.items[0]), schema(*each.items[0]), predicate(*each.body));
        case ParagraphKind::TypeAbbreviation:
        case ParagraphKind::TameFunction:
            return node(each.kind == ParagraphKind::TameFunction ? "XTAME" : "XABBREV", span,
                        list(each.items, &Dumper::symbol));
        default:
            return std::nullopt;
        }
    }

private:
    template <typename... Parts>
    Lisp node(std::string_view tag, Span span, Parts... parts) {
        return {fmt::format("{} {}", tag, sources_.place(span).line), moved(std::move(parts)...), true};
    }

    Lisp list(Terms terms, Lisp (Dumper::*convert)(const Term&)) {
        Lisp all{terms.empty() ? "()" : "LIST", {}, !terms.empty()};
        for (const Term* term : terms) {
            all.parts.push_back((this->*convert)(*term));
        }
        return all;
    }

    // fuzz gives an infix form the line of its symbol, which is the first thing after the left operand.
    [[nodiscard]] Span after(const Term& left) const {
        const std::string_view rest = sources_.text({left.span.end, sources_.sourceOf(left.span).span().end});
        std::size_t at = 0;
        while (at < rest.size() && (std::string_view(" \t\n~&").find(rest[at]) != std::string_view::npos ||
                                    rest[at] == '%' || rest.substr(at).starts_with("\\\\"))) {
            at = rest[at] == '%' ? std::min(rest.find('\n', at), rest.size()) : at + (rest[at] == '\\' ? 2 : 1);
        }
        const std::uint32_t position = left.span.end + static_cast<std::uint32_t>(at);
        return {position, position};
    }

    // The sign of a definition.
    [[nodiscard]] Span before(const Term& body) const {
        const Source& source = sources_.sourceOf(body.span);
        const std::string_view earlier = sources_.text({source.start, body.span.begin});
        std::size_t at = earlier.size();
        while (at > 0 && !earlier.substr(0, at).ends_with("==") && !earlier.substr(0, at).ends_with("\\defs")) {
            --at;
        }
        const std::uint32_t position = at == 0 ? body.span.begin : source.start + static_cast<std::uint32_t>(at);
        return {position, position};
    }

    [[nodiscard]] Lisp word(Name each) const {
        const std::string_view text = names_[each].word;
        if (text == negationWord || text == "\\limg \\rimg") {
            return {text == negationWord ? "\"(-)\"" : "\"_(|_|)\""};
        }
        return {fmt::format("\"{}\"", Identifier{text}.spelling(Notation::Latex))};
    }

    [[nodiscard]] Lisp strokes(Name each) const { return {fmt::format("\"{}\"", names_[each].decoration)}; }

    [[nodiscard]] Lisp name(Name each) const {
        return {fmt::format("(NAME {} {})", word(each).head, strokes(each).head)};
    }

    Lisp nameOf(const Term& term) { return name(term.name); }

    Lisp symbol(const Term& term) { return word(term.name); }

    Lisp names(Terms terms) { return list(terms, &Dumper::nameOf); }

    Lisp optional(const Term& term, std::size_t index, Span missing) {
        return term.operandCount > index ? node("JUST", term.operand(index)->span, expression(*term.operand(index)))
                                         : node("NOTHING", missing);
    }

    Lisp branch(const Term& term) {
        return node("ARM", term.span, nameOf(*term.operand(0)), optional(term, 1, term.span));
    }

    Lisp declaration(const Term& term) {
        if (term.kind != Kind::Declaration) {
            return node("SDECL", term.span, schema(term));
        }
        const Terms declared = term.declaredNames();
        return node("DECL", after(*declared.back()), names(declared), expression(*term.lastOperand()));
    }

    Lisp definition(const Term& term) {
        return node("LETDEF", after(*term.operand(0)), nameOf(*term.operand(0)), expression(*term.operand(1)));
    }

    Lisp field(const Term& term) {
        return node("BIND", after(*term.operand(0)), nameOf(*term.operand(0)), expression(*term.operand(1)));
    }

    Lisp text(const Term& term) {
        return node("BODY", term.span, list(term.declarations(), &Dumper::declaration),
                    list(term.predicates(), &Dumper::predicate));
    }

    Lisp renamings(const Term& term) {
        Lisp all{term.kind == Kind::Rename ? "LIST" : "()", {}, term.kind == Kind::Rename};
        for (std::size_t index = 1; term.kind == Kind::Rename && index < term.operandCount; index += 2) {
            all.parts.push_back(node("RENAME", term.operand(index)->span, nameOf(*term.operand(index)),
                                     nameOf(*term.operand(index + 1))));
        }
        return all;
    }

    Lisp reference(Span span, const std::string& which, Lisp actuals) {
        return {fmt::format("REF {} {}", sources_.place(span).line, which), moved(std::move(actuals)), true, true};
    }

    [[noreturn]] static void refuse(const Term& term) {
        throw Failure(codes::notSpivey, term.span,
                      "the format of -l has no form for this phrase, which is not in Spivey's Z");
    }

    static std::string tagOf(const Term& term) {
        static const std::map<Kind, std::string_view> tags{
            {Kind::True, "TRUTH"},
            {Kind::False, "FALSITY"},
            {Kind::Not, "NOT"},
            {Kind::And, "AND"},
            {Kind::Or, "OR"},
            {Kind::Implies, "IMPLIES"},
            {Kind::Iff, "EQUIV"},
            {Kind::Forall, "FORALL"},
            {Kind::Exists, "EXISTS"},
            {Kind::ExistsOne, "EXISTS1"},
            {Kind::Equal, "EQUAL"},
            {Kind::Member, "MEMBER"},
            {Kind::Tuple, "TUPLE"},
            {Kind::Product, "CROSS"},
            {Kind::SetDisplay, "EXT"},
            {Kind::SeqDisplay, "SEQ"},
            {Kind::BagDisplay, "BAG"},
            {Kind::Mu, "MU"},
            {Kind::Comprehension, "COMP"},
            {Kind::Project, "PROJECT"},
            {Kind::Compose, "FATSEMI"},
            {Kind::Pipe, "PIPE"},
            {Kind::Precondition, "PRE"},
        };
        const auto found = tags.find(term.kind);
        if (found == tags.end()) {
            refuse(term);
        }
        return std::string(found->second);
    }

    Lisp logic(const Term& term, std::string_view prefix, Lisp (Dumper::*convert)(const Term&)) {
        const bool isBinary = term.operandCount == 2 && term.operand(0)->kind != Kind::SchemaText;
        Lisp result = node(std::string(prefix) + tagOf(term), isBinary ? after(*term.operand(0)) : term.span);
        for (const Term* operand : term.operands()) {
            result.parts.push_back(operand->kind == Kind::SchemaText ? text(*operand) : (this->*convert)(*operand));
        }
        return result;
    }

    void imply(Name greek) {
        const std::string_view whole = names_[greek].word;
        const auto state = schemas_.find(whole.substr(whole.find(' ') + 1));
        if (state == schemas_.end() || !schemas_.emplace(whole, state->second).second) {
            return;
        }
        const auto parameters = [&](bool asActuals) {
            Lisp all{state->second == 0 ? "()" : "LIST", {}, state->second > 0};
            for (std::size_t index = 1; index <= state->second; ++index) {
                const std::string formal = fmt::format(R"((NAME "*{}*" ""))", index);
                all.parts.push_back(asActuals ? reference({}, formal, {"()"}) : Lisp{formal});
            }
            return all;
        };
        const std::string plain = fmt::format("\"{}\"", Identifier{state->first}.spelling(Notation::Latex));
        Lisp inclusions{"LIST", {}, true};
        Lisp equation = node("EQUAL", {});
        for (const std::string prime : {R"("")", R"("'")"}) {
            inclusions.parts.push_back(
                node("SDECL", {},
                     Lisp{fmt::format("SREF 0 {} {}", plain, prime), moved(parameters(true), Lisp{"()"}), true, true}));
            equation.parts.push_back(node("THETA", {}, Lisp{plain}, Lisp{prime}, Lisp{"()"}));
        }
        Lisp predicates = whole.starts_with("\\Xi ") ? Lisp{"LIST", moved(std::move(equation)), true} : Lisp{"()"};
        implied_.push_back(node("SDEF", {}, node("SHEAD", {}, word(greek), parameters(false)),
                                node("BODY", {}, std::move(inclusions), std::move(predicates))));
    }

    Lisp schema(const Term& term) {
        if (const Term& named = term.kind == Kind::Rename ? *term.operand(0) : term; named.kind == Kind::Name) {
            imply(named.name);
            return {fmt::format("SREF {} {} {}", sources_.place(term.span).line, word(named.name).head,
                                strokes(named.name).head),
                    moved(list(named.operands(), &Dumper::expression), renamings(term)), true, true};
        }
        if (term.kind == Kind::Construction) {
            return node("TEXT", term.span, text(*term.operand(0)));
        }
        if (term.kind == Kind::Hide) {
            return node("HIDE", after(*term.operand(0)), schema(*term.operand(0)), names(term.operands().subspan(1)));
        }
        return logic(term, term.kind < Kind::Lambda ? "S" : "", &Dumper::schema);
    }

    Lisp predicate(const Term& term) {
        switch (term.kind) {
        case Kind::Name:
        case Kind::Rename:
        case Kind::Precondition:
            return node("SPRED", term.span, schema(term));
        case Kind::Let:
            return node("LETPRED", term.span, list(term.operand(0)->declarations(), &Dumper::definition),
                        predicate(*term.operand(1)));
        case Kind::Chain: {
            Lisp chain = predicate(*term.operand(0));
            for (const Term* link : term.operands().subspan(1)) {
                chain = node("AND", after(*link->operand(0)), std::move(chain), predicate(*link));
            }
            return chain;
        }
        case Kind::NamedRelation:
            return node("INREL", term.operand(1)->span, nameOf(*term.operand(1)), expression(*term.operand(0)),
                        expression(*term.operand(2)));
        case Kind::Operation:
            return operation(term);
        default:
            return logic(term, "", isRelation(term) ? &Dumper::expression : &Dumper::predicate);
        }
    }

    Lisp operation(const Term& term) {
        const Operator& op = *term.op;
        if (op.category == OperatorCategory::Function && !op.hasLeftOperand) {
            return node("APPLY", term.span, reference(term.span, name(term.name).head, {"()"}),
                        expression(*term.operand(0)));
        }
        const std::string_view stem = op.category == OperatorCategory::Function  ? "OP"
                                      : op.category == OperatorCategory::Generic ? "GEN"
                                                                                 : "REL";
        const bool isAtStart = !op.hasLeftOperand || (op.category == OperatorCategory::Function && op.isInfix());
        Lisp result = node(fmt::format("{}{}",
                                       term.operandCount == 2 ? "IN"
                                       : op.hasLeftOperand    ? "POST"
                                                              : "PRE",
                                       stem),
                           isAtStart ? term.span : after(*term.operand(0)), name(term.name));
        for (const Term* operand : term.operands()) {
            result.parts.push_back(expression(*operand));
        }
        return result;
    }

    Lisp expression(const Term& term) {
        const Span span = term.span;
        switch (term.kind) {
        case Kind::Name:
            if (schemas_.contains(names_[term.name].word) || names_[term.name].isDeltaOrXi()) {
                return node("SEXPR", span, schema(term));
            }
            return reference(span, name(term.name).head, list(term.operands(), &Dumper::expression));
        case Kind::Number:
            return {fmt::format("(NUMBER {} \"{}\")", sources_.place(span).line, names_[term.name].word)};
        case Kind::Operation:
            return operation(term);
        case Kind::Apply:
            return node("APPLY", term.operand(1)->span, expression(*term.operand(0)), expression(*term.operand(1)));
        case Kind::Iterate:
            return node(
                "APPLY", span,
                node("APPLY", span, reference(span, R"((NAME "iter" ""))", {"()"}), expression(*term.operand(1))),
                expression(*term.operand(0)));
        case Kind::Power:
            return node("POWER", span, expression(*term.operand(0)));
        case Kind::Conditional:
            return node("IF", span, predicate(*term.operand(0)), expression(*term.operand(1)),
                        expression(*term.operand(2)));
        case Kind::Lambda:
            return node("LAMBDA", span, text(*term.operand(0)), expression(*term.operand(1)));
        case Kind::Let:
            return node("LETEXPR", span, list(term.operand(0)->declarations(), &Dumper::definition),
                        expression(*term.operand(1)));
        case Kind::Mu:
        case Kind::Comprehension:
            return node(tagOf(term), span, text(*term.operand(0)), optional(term, 1, {}));
        case Kind::BindingDisplay:
            return node("BINDING", span, list(term.operands(), &Dumper::field));
        case Kind::Select:
        case Kind::SelectTheta:
            return node("SELECT", after(*term.operand(0)), expression(*term.operand(0)),
                        term.kind == Kind::Select ? nameOf(*term.operand(1)) : expression(*term.operand(1)));
        case Kind::Theta: {
            const Term& named = term.operand(0)->kind == Kind::Rename ? *term.operand(0)->operand(0) : *term.operand(0);
            if (named.kind != Kind::Name) {
                refuse(term);
            }
            return node("THETA", span, word(named.name), strokes(named.name), renamings(*term.operand(0)));
        }
        default:
            if (isSchemaOperator(term.kind)) {
                refuse(term);
            }
            return node(tagOf(term), span, list(term.operands(), &Dumper::expression));
        }
    }

    const NameTable& names_;
    const SourceSet& sources_;
    std::map<std::string_view, std::size_t> schemas_; // with the number of their formals
    std::vector<Lisp> implied_;
};

} // namespace

std::string dumpAsLisp(const Document& document, const SourceSet& sources) {
    Dumper dumper(document, sources);
    std::string text;
    for (const Paragraph& paragraph : document.paragraphs) {
        if (auto lisp = document.sections[paragraph.section].isToolkit ? std::nullopt : dumper.paragraph(paragraph)) {
            std::vector<Lisp> all = dumper.takeImplied();
            all.push_back(std::move(*lisp));
            for (const Lisp& each : all) {
                write(each, 0, text);
                text += "\n\n";
            }
        }
    }
    return text;
}

} // namespace zrule::lang
