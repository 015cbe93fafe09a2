#include "languages/c/outline.hpp"

#include "languages/c/clang/numbering.hpp"
#include "languages/c/clang/translation.hpp"
#include "languages/c/names.hpp"
#include "languages/program/lines.hpp"
#include "spec-lang/source/digest.hpp"
#include "spec-lang/source/text.hpp"

#include <algorithm>

namespace zrule::languages::c {
namespace {

using lang::isAmong;

bool nests(CXCursorKind kind) {
    return kind == CXCursor_IfStmt || kind == CXCursor_SwitchStmt || kind == CXCursor_WhileStmt ||
           kind == CXCursor_DoStmt || kind == CXCursor_ForStmt || kind == CXCursor_ConditionalOperator;
}

Metrics metricsOf(const Unit& unit, CXCursor function, const std::vector<std::string>& words) {
    const auto branches = [](const std::string& word) {
        return isAmong(word, {"if", "while", "for", "case", "?", "&&", "||"});
    };
    Metrics metrics{.branching = 1 + static_cast<std::size_t>(std::ranges::count_if(words, branches))};
    std::vector<std::pair<CXCursor, std::size_t>> pending{{function, 0}};
    while (!pending.empty()) {
        const auto [cursor, around] = pending.back();
        pending.pop_back();
        const std::size_t depth = around + (nests(cursor.kind) ? 1 : 0);
        metrics.size += cursor.kind == CXCursor_UnexposedExpr ? 0 : 1;
        metrics.nesting = std::max(metrics.nesting, depth);
        const Cursors children = unit.childrenOf(cursor);
        for (std::size_t index = 0; index < children.size(); ++index) {
            const bool isElseIf = cursor.kind == CXCursor_IfStmt && index == 2 && children[2].kind == CXCursor_IfStmt;
            pending.emplace_back(children[index], isElseIf ? around : depth);
        }
    }
    return metrics;
}

// Digests a definition with all the declarations of types that it rests on, and lists what else it mentions.
class Fingerprint {
public:
    Fingerprint(const Unit& unit, Outline& outline) : unit_(unit), api_(unit.api()), outline_(outline) {}

    std::string of(CXCursor definition, const std::vector<std::string>& words) && {
        unnamed_.insert(outline_.name);
        pending_ = unit_.childrenOf(definition);
        std::ranges::reverse(pending_);
        while (!pending_.empty()) {
            const CXCursor cursor = pending_.back();
            pending_.pop_back();
            add(cursor);
        }
        for (const std::string& word : words) {
            digest_.add(unnamed_.contains(word) ? "" : word);
            if (namesOwnFunction(word)) {
                digest_.add(outline_.name);
            }
            // No cursor shows what these call.
            outline_.mayCallAnything = outline_.mayCallAnything || isAmong(word, {"cleanup", "asm"});
        }
        return digest_.hex();
    }

private:
    void add(CXCursor cursor) {
        digest_.add(cursor.kind).add(api_.getCanonicalType(api_.getCursorType(cursor)).kind);
        const CXCursor named = api_.getCursorReferenced(cursor);
        if (cursor.kind == CXCursor_CallExpr) {
            outline_.mayCallAnything = outline_.mayCallAnything || named.kind != CXCursor_FunctionDecl;
        } else if (api_.Cursor_isNull(named) == 0) {
            addMention(named, cursor.kind == CXCursor_DeclRefExpr);
        }
        const Cursors children = unit_.childrenOf(cursor);
        pending_.insert(pending_.end(), children.rbegin(), children.rend());
    }

    void addMention(CXCursor named, bool isUse) {
        const std::string name = unit_.nameOf(named);
        const bool isVariable = named.kind == CXCursor_VarDecl || named.kind == CXCursor_ParmDecl;
        const auto [number, isNew] = numbers_.numberOf(named);
        if (named.kind == CXCursor_FunctionDecl && isUse) {
            outline_.functions.push_back(name);
            unnamed_.insert(name);
        } else if (isVariable && api_.getCursorLinkage(named) == CXLinkage_NoLinkage) {
            digest_.add(number);
            unnamed_.insert(name);
        } else {
            digest_.add(name);
            if (isVariable) {
                outline_.variables.insert(name);
            }
            if (isNew) {
                addDeclaration(named);
            }
        }
    }

    void addDeclaration(CXCursor declaration) {
        // A pragma may change the layout of a structure, and is not printed.
        digest_.add(unit_.printed(declaration)).add(api_.Type_getSizeOf(api_.getCursorType(declaration)));
        if (declaration.kind == CXCursor_EnumConstantDecl) {
            digest_.add(api_.getEnumConstantDeclValue(declaration));
        } else if (declaration.kind == CXCursor_FieldDecl) {
            digest_.add(api_.Cursor_getOffsetOfField(declaration));
        }
        std::ranges::copy(unit_.childrenOf(declaration), std::back_inserter(pending_));
    }

    const Unit& unit_;
    const Api& api_;
    Outline& outline_;
    Cursors pending_;
    Numbering numbers_{api_};
    std::set<std::string> unnamed_; // words that are left out, since what each stands for is digested
    lang::Digest digest_;
};

} // namespace

std::vector<Outline> readOutlines(const std::filesystem::path& path, const ReadOptions& options,
                                  lang::Diagnostics& diagnostics) {
    const Api api;
    SourceFiles files;
    FileNumbers numbers;
    Unit unit(api, path, options, files, numbers);
    if (unit.reportErrors(diagnostics)) {
        return {};
    }
    std::map<std::uint32_t, Lines> lines;
    std::vector<Outline> outlines;
    for (const CXCursor cursor : unit.topLevel()) {
        const bool isFunction = cursor.kind == CXCursor_FunctionDecl && api.isCursorDefinition(cursor) != 0;
        const bool isVariable = cursor.kind == CXCursor_VarDecl;
        const std::optional start =
            isFunction || isVariable ? unit.writtenAt(api.getCursorLocation(cursor)) : std::nullopt;
        if (!start) {
            continue;
        }
        Outline outline{.name = unit.nameOf(cursor),
                        .isFunction = isFunction,
                        .isExternal = api.getCursorLinkage(cursor) == CXLinkage_External};
        const std::vector<std::string> words = expandedWords(unit, cursor);
        outline.code = Fingerprint(unit, outline).of(cursor, words);
        if (isFunction) {
            const SourceFile& file = files[start->file];
            const Position position = lines.try_emplace(start->file, file.text).first->second.positionOf(start->begin);
            outline.place = {file.path, position.line, position.column};
            outline.arity = static_cast<std::size_t>(api.Cursor_getNumArguments(cursor));
            outline.metrics = metricsOf(unit, cursor, words);
            outline.tree = translate(unit, cursor, words);
        }
        outlines.push_back(std::move(outline));
    }
    return outlines;
}

} // namespace zrule::languages::c
