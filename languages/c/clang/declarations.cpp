#include "languages/c/clang/brackets.hpp"
#include "languages/c/clang/positions.hpp"
#include "languages/c/clang/walker.hpp"

#include <algorithm>

namespace zrule::languages::c {

void Walker::walkUnit() {
    for (const CXCursor cursor : unit_.topLevel()) {
        if (api_.isPreprocessing(cursor.kind) != 0) {
            continue;
        }
        if (unit_.writtenAt(api_.getCursorLocation(cursor))) {
            walk(cursor, std::nullopt);
        } else {
            foreignDeclaration(cursor);
        }
    }
}

// Only its names at file scope matter to the program.
void Walker::foreignDeclaration(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_FunctionDecl:
        return graph_.declareForeign(Kind::Function, cursor);
    case CXCursor_VarDecl:
        return graph_.declareForeign(Kind::Variable, cursor);
    case CXCursor_TypedefDecl:
    case CXCursor_EnumConstantDecl:
        return graph_.declareForeign(Kind::Constant, cursor);
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
    case CXCursor_EnumDecl:
        std::ranges::for_each(unit_.childrenOf(cursor), [&](CXCursor part) { foreignDeclaration(part); });
        return;
    default:
        return;
    }
}

std::optional<NodeId> Walker::walk(CXCursor cursor, Whole whole) {
    switch (cursor.kind) {
    case CXCursor_FunctionDecl:
        function(cursor);
        break;
    case CXCursor_VarDecl:
        object(cursor, Kind::Variable, std::nullopt);
        break;
    case CXCursor_TypedefDecl:
    case CXCursor_EnumConstantDecl:
        object(cursor, Kind::Constant, std::nullopt);
        break;
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
    case CXCursor_EnumDecl:
    case CXCursor_FieldDecl:
    case CXCursor_MemberRef:
    case CXCursor_LabelRef:
    case CXCursor_LabelStmt:
        if (graph_.isFirstVisit(cursor)) {
            graph_.noteOtherSpelling(api_.getCursorLocation(cursor));
            walkAll(unit_.childrenOf(cursor), whole);
        }
        break;
    case CXCursor_TypeRef:
    case CXCursor_DeclRefExpr:
        return reference(cursor, whole);
    case CXCursor_CompoundStmt:
        block(cursor, whole);
        break;
    case CXCursor_IfStmt:
    case CXCursor_SwitchStmt:
        branching(cursor);
        break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
        loop(cursor);
        break;
    case CXCursor_ReturnStmt:
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt:
        jump(cursor);
        break;
    case CXCursor_AsmStmt:
        body_.hasEffect = body_.mayFail = true;
        walkAll(unit_.childrenOf(cursor), whole);
        pinWordsOf(cursor);
        break;
    default:
        if (api_.isExpression(cursor.kind) != 0) {
            return expression(cursor, whole);
        }
        if (api_.isAttribute(cursor.kind) != 0) {
            attribute(cursor);
        } else if (cursor.kind == CXCursor_UnexposedDecl &&
                   unit_.wordAt(unit_.startOf(cursor)).find("asm") != std::string::npos) {
            pinWordsOf(cursor);
        }
        walkAll(unit_.childrenOf(cursor), whole);
    }
    return std::nullopt;
}

// The parameters of a function type come as siblings, and have a scope of their own.
void Walker::walkAll(std::span<const CXCursor> cursors, Whole whole) {
    const ScopeId around = graph_.scope();
    for (const CXCursor cursor : cursors) {
        if (cursor.kind != CXCursor_ParmDecl) {
            graph_.goTo(around);
            walk(cursor, whole);
            continue;
        }
        if (!graph_.isFirstVisit(cursor)) {
            continue;
        }
        const std::optional namesake = graph_.lookUp(unit_.nameOf(cursor), graph_.scope());
        if (graph_.scope() == around || (namesake && graph_[*namesake].scope == graph_.scope())) {
            graph_.goTo(around);
            graph_.open(whole);
        }
        object(cursor, Kind::Variable, whole);
    }
    graph_.goTo(around);
}

NodeId Walker::addNamed(Kind kind, CXCursor cursor, Whole whole) {
    std::string name = unit_.nameOf(cursor);
    const NodeId node = graph_.add(name.empty() ? Kind::Pattern : kind, unit_.extentOf(cursor), whole);
    if (!name.empty()) {
        graph_.name(node, std::move(name), api_.getCursorLocation(cursor));
    }
    return node;
}

// A variable, parameter, typedef or enumerator. Its scope begins after its declarator, and so before an initialiser.
NodeId Walker::object(CXCursor cursor, Kind kind, Whole whole) {
    const NodeId node = addNamed(kind, cursor, whole);
    Cursors parts = unit_.childrenOf(cursor);
    const bool isVariable = cursor.kind == CXCursor_VarDecl;
    std::optional<CXCursor> initialiser;
    if (isVariable && !parts.empty() && api_.Cursor_isNull(api_.Cursor_getVarDeclInitializer(cursor)) == 0) {
        initialiser = parts.back();
        parts.pop_back();
    }
    const auto attributes =
        std::ranges::stable_partition(parts, [&](CXCursor part) { return api_.isAttribute(part.kind) == 0; });
    walkAll({parts.begin(), attributes.begin()}, node);
    if (!graph_[node].name) {
        graph_.finish(node);
        return node;
    }
    const NodeId first = graph_.declare(node, cursor);
    walkAll(attributes, node);
    if (initialiser) {
        const std::optional value = walk(*initialiser, std::nullopt);
        graph_[first].value = value;
    }
    if (isVariable && graph_[first].isLinked && (initialiser || api_.Cursor_hasVarDeclExternalStorage(cursor) == 0)) {
        linking_.defined.insert(*graph_[first].name);
    }
    return node;
}

void Walker::function(CXCursor cursor) {
    const NodeId heading = addNamed(Kind::Function, cursor, std::nullopt);
    Cursors declared;
    for (int index = 0; index < api_.Cursor_getNumArguments(cursor); ++index) {
        declared.push_back(api_.Cursor_getArgument(cursor, index));
    }
    Cursors parts = unit_.childrenOf(cursor);
    std::optional<CXCursor> code;
    if (!parts.empty() && parts.back().kind == CXCursor_CompoundStmt) {
        code = parts.back();
        parts.pop_back();
    }
    std::erase_if(parts, [&](CXCursor part) {
        return std::ranges::any_of(declared,
                                   [&](CXCursor parameter) { return api_.equalCursors(part, parameter) != 0; });
    });
    walkAll(parts, heading);

    const ScopeId around = graph_.scope();
    const ScopeId own = graph_.open(heading);
    parameters(heading, cursor, declared);
    const NodeId first = graph_.declare(heading, cursor);
    if (code) {
        body_ = {.function = first};
        functionScope_ = own;
        walkAll(unit_.childrenOf(*code), std::nullopt);
        functionScope_.reset();
        linking_.bodies.push_back(std::exchange(body_, {}));
        if (graph_[first].isLinked) {
            linking_.defined.insert(*graph_[first].name);
        }
    }
    graph_.goTo(around);
}

// Where parameters cannot change places, fixed patterns take their slots, so that they may still be renamed.
void Walker::parameters(NodeId heading, CXCursor cursor, const Cursors& declared) {
    const std::optional<Range> name = graph_[heading].nameRange;
    const bool mayMove = name && api_.Cursor_isVariadic(cursor) == 0 && !countsParameters(cursor, unit_, macros_);
    const std::optional list = mayMove ? listAfter(*name, declared, unit_, macros_) : std::nullopt;
    for (std::uint32_t index = 0; index < declared.size(); ++index) {
        const NodeId place = list ? heading : graph_.add(Kind::Pattern, std::nullopt, heading);
        const NodeId parameter = object(declared[index], Kind::Variable, place);
        graph_[list ? parameter : place].slot = index + 1;
        if (list) {
            graph_[parameter].range = list->items[index];
        } else {
            graph_[place].isFixed = true;
            graph_.finish(place);
        }
    }
    // In `f(T a, int T)`, the second parameter would hide the type of the first if it came before it.
    for (NodeId node = heading + 1; node < graph_.size(); ++node) {
        const std::optional hider =
            graph_[node].declaration ? graph_.lookUp(*graph_[node].name, graph_.scope()) : std::nullopt;
        if (hider && *hider > node) {
            graph_[*hider].isFixed = true;
        }
    }
}

// libclang shows nothing within an attribute, so its tokens are read here.
void Walker::attribute(CXCursor cursor) {
    const CXSourceLocation start = unit_.startOf(cursor);
    const std::optional spelled = unit_.spelledAt(start);
    const std::string word = unit_.wordAt(start);
    const auto is = [&](const std::string& name) { return word == name || word == "__" + name + "__"; };
    graph_.noteOtherSpelling(start);
    if (is("alias") || is("weakref") || is("ifunc")) {
        pinWordsOf(cursor);
    }
    const std::span<const Token> tokens = spelled ? unit_.tokensFrom(*spelled) : std::span<const Token>();
    if (!is("cleanup") || tokens.size() < 3) {
        return;
    }
    const Token& function = tokens[2];
    const Macro* macro = macros_.around(function.range);
    const std::optional declaration = graph_.lookUp(std::string(function.text), graph_.scope());
    if (!declaration || macros_.isMacro(function.text) || (macro != nullptr && macro->hasParameter(function.text))) {
        body_.hasEffect = body_.mayFail = true;
        return;
    }
    const NodeId node = graph_.add(Kind::Reference, function.range, std::nullopt);
    graph_.name(node, std::string(function.text), function.range, unit_.writtenAt(start));
    graph_[node].declaration = declaration;
    graph_.finish(node);
    body_.calls.push_back(node);
}

// The strings of assembly code and of aliases name symbols.
void Walker::pinWordsOf(CXCursor cursor) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const std::optional extent = unit_.extentOf(cursor);
    for (const Token& token : extent ? unit_.tokensFrom(*extent) : std::span<const Token>()) {
        if (!holds(*extent, token.range)) {
            break;
        }
        const std::string_view text = token.text.starts_with('"') ? token.text : "";
        for (std::size_t start = text.find_first_of(letters); start != std::string_view::npos;) {
            const std::size_t end = text.find_first_not_of(letters, start);
            graph_.noteSymbol(std::string(text.substr(start, end - start)), token.range);
            start = text.find_first_of(letters, end);
        }
    }
}

} // namespace zrule::languages::c
