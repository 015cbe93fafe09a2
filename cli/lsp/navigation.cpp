#include "cli/lsp/features.hpp"
#include "cli/lsp/occurrences.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli::lsp {
namespace {

using lang::ParagraphKind;

// The protocol's numbers.
enum class SymbolKind : std::uint8_t {
    Module = 2,
    Class = 5,
    Field = 8,
    Enum = 10,
    Constant = 14,
    Boolean = 17,
    EnumMember = 22,
    Struct = 23
};

class Outliner {
public:
    explicit Outliner(const Analysis& analysis) : analysis_(analysis) {}

    void add(const lang::Paragraph& paragraph, Json& symbols) {
        notation_ = paragraph.notation;
        switch (paragraph.kind) {
        case ParagraphKind::SectionHeader:
            symbols.push_back(symbol(*paragraph.name, SymbolKind::Module, paragraph.span));
            break;
        case ParagraphKind::Given:
            for (const lang::Term* name : paragraph.items) {
                symbols.push_back(symbol(*name, SymbolKind::Class, name->span));
            }
            break;
        case ParagraphKind::FreeTypes:
            for (const lang::Term* type : paragraph.items) {
                symbols.push_back(symbol(*type->operand(0), SymbolKind::Enum, type->span));
                for (const lang::Term* branch : type->operands().subspan(1)) {
                    symbols.back()["children"].push_back(
                        symbol(*branch->operand(0), SymbolKind::EnumMember, branch->span));
                }
            }
            break;
        case ParagraphKind::Abbreviation:
            symbols.push_back(symbol(*paragraph.name,
                                     isSchemaText(*paragraph.body) ? SymbolKind::Struct : SymbolKind::Constant,
                                     paragraph.span));
            break;
        case ParagraphKind::SchemaDefinition:
        case ParagraphKind::SchemaBox:
            symbols.push_back(symbol(*paragraph.name, SymbolKind::Struct, paragraph.span));
            addDeclared(*paragraph.body, SymbolKind::Field, symbols.back()["children"]);
            break;
        case ParagraphKind::AxiomBox:
        case ParagraphKind::GenericBox:
            addDeclared(*paragraph.body, SymbolKind::Constant, symbols);
            break;
        case ParagraphKind::Conjecture:
            symbols.push_back(symbol(paragraph.label.empty() ? "theorem" : std::string(paragraph.label),
                                     SymbolKind::Boolean, paragraph.span, paragraph.span));
            break;
        default:
            break;
        }
    }

private:
    static bool isSchemaText(const lang::Term& term) {
        return term.kind == lang::Kind::Construction || lang::isSchemaOperator(term.kind);
    }

    void addDeclared(const lang::Term& text, SymbolKind kind, Json& symbols) const {
        for (const lang::Term* declaration :
             text.kind == lang::Kind::SchemaText ? text.declarations() : lang::Terms()) {
            if (declaration->kind == lang::Kind::Declaration || declaration->kind == lang::Kind::Definition) {
                for (const lang::Term* name : declaration->declaredNames()) {
                    symbols.push_back(symbol(*name, kind, declaration->span));
                    symbols.back()["detail"] = analysis_.sources().phrase(declaration->lastOperand()->span);
                }
            }
        }
    }

    [[nodiscard]] Json symbol(const lang::Term& name, SymbolKind kind, lang::Span whole) const {
        const std::string text = analysis_.index().document().names[name.name].spelling(notation_);
        return symbol(text.empty() ? "?" : text, kind, whole, name.span.isKnown() ? name.span : whole);
    }

    [[nodiscard]] Json symbol(const std::string& name, SymbolKind kind, lang::Span whole, lang::Span selection) const {
        return {{"name", name},
                {"kind", static_cast<int>(kind)},
                {"range", analysis_.rangeOf(cover(whole, selection))},
                {"selectionRange", analysis_.rangeOf(selection)},
                {"children", Json::array()}};
    }

    const Analysis& analysis_;
    lang::Notation notation_ = lang::Notation::Text;
};

} // namespace

std::uint32_t Request::position() const {
    return analysis.positionOf(path, parameters.at("position"));
}

Json hover(const Request& request) {
    const checker::Mention* mention = request.mention();
    if (mention == nullptr) {
        return nullptr;
    }
    // A name holds no line end, and no line starts with three backquotes, so nothing in the text can close the fence.
    return {{"contents",
             {{"kind", "markdown"}, {"value", "```zrule\n" + request.analysis.index().describe(*mention) + "\n```"}}},
            {"range", request.analysis.rangeOf(mention->span)}};
}

Json definition(const Request& request) {
    const checker::Mention* mention = request.mention();
    if (mention != nullptr) {
        return mention->declaration.isKnown() ? request.analysis.locationOf(mention->declaration) : Json();
    }
    const lang::Document& document = request.analysis.index().document();
    const lang::Span here{request.position(), request.position()};
    for (const lang::Paragraph& header : document.paragraphs) {
        for (const lang::Term* parent : header.kind == ParagraphKind::SectionHeader ? header.items : lang::Terms()) {
            const auto section =
                std::ranges::find(document.sections, document.names[parent->name].plain(), &lang::Section::name);
            if (parent->span.contains(here) && section != document.sections.end() &&
                !request.analysis.pathOf(section->span).empty()) {
                return request.analysis.locationOf(section->span);
            }
        }
    }
    return nullptr;
}

Json references(const Request& request) {
    Json locations = Json::array();
    const checker::Mention* mention = request.mention();
    if (mention == nullptr) {
        return locations;
    }
    const bool wantsDeclarations =
        request.parameters.value("context", Json::object()).value("includeDeclaration", true);
    const Occurrences occurrences(request.workspace, request.path, {&request.analysis, mention});
    for (const auto& [site, found] : occurrences.sites) {
        if (wantsDeclarations || !found.mention->isDeclaration) {
            locations.push_back(found.analysis->locationOf(found.mention->span));
        }
    }
    return locations;
}

Json outline(const Request& request) {
    Json symbols = Json::array();
    Outliner outliner(request.analysis);
    const lang::Span file = request.analysis.find(request.path)->span();
    for (const lang::Paragraph& paragraph : request.analysis.index().document().paragraphs) {
        if (file.contains(paragraph.span)) {
            outliner.add(paragraph, symbols);
        }
    }
    return symbols;
}

} // namespace zrule::cli::lsp
