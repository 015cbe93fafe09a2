#include "languages/c/clang/brackets.hpp"
#include "languages/c/clang/walker.hpp"
#include "languages/c/names.hpp"

#include <algorithm>
#include <array>

namespace zrule::languages::c {
namespace {

constexpr std::array<std::string_view, 19> binaryOperators{
    "+", "-", "*", "/", "%", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "||", "="};

// The C library's `assert` passes the function's name only to say where the program stopped.
bool isInAssertionMessage(Graph& graph, NodeId node) {
    for (std::optional around = graph[node].whole; around; around = graph[*around].whole) {
        if (graph[*around].kind == Kind::Call) {
            return graph[*around].name->starts_with("__assert");
        }
    }
    return false;
}

} // namespace

void Walker::noteEffect(NodeId node) {
    graph_[node].hasEffect = body_.hasEffect = true;
}

void Walker::noteFailure(NodeId node) {
    graph_[node].mayFail = body_.mayFail = true;
}

// Writing an automatic variable is nothing that a caller sees.
void Walker::noteWrite(NodeId node, CXCursor place) {
    graph_[node].hasEffect = true;
    const CXCursor target = withoutWrapping(place, false);
    body_.hasEffect = body_.hasEffect || target.kind != CXCursor_DeclRefExpr ||
                      api_.Cursor_hasVarDeclGlobalStorage(api_.getCursorReferenced(target)) != 0;
}

// libclang shows an implicit conversion as an unexposed expression with its operand's extent.
CXCursor Walker::withoutWrapping(CXCursor cursor, bool throughCasts) const {
    while (cursor.kind == CXCursor_ParenExpr || (throughCasts && cursor.kind == CXCursor_UnexposedExpr)) {
        const Cursors parts = unit_.childrenOf(cursor);
        if (parts.size() != 1 || api_.isExpression(parts.front().kind) == 0 ||
            parts.front().kind == CXCursor_StringLiteral) {
            break;
        }
        // Where a long chain of operators starts is costly to find, and only a keyword can come before an operand.
        const bool isChain = parts.front().kind == CXCursor_BinaryOperator;
        if (cursor.kind != CXCursor_ParenExpr && !isChain &&
            unit_.startOf(cursor).int_data != unit_.startOf(parts.front()).int_data) {
            break;
        }
        cursor = parts.front();
    }
    return cursor;
}

// Whether it is an object that is not converted to its value, as only the target of an assignment is.
bool Walker::isPlace(CXCursor cursor) const {
    cursor = withoutWrapping(cursor, false);
    if (cursor.kind == CXCursor_DeclRefExpr) {
        return api_.getCursorReferenced(cursor).kind != CXCursor_EnumConstantDecl;
    }
    return cursor.kind == CXCursor_MemberRefExpr || cursor.kind == CXCursor_ArraySubscriptExpr ||
           cursor.kind == CXCursor_CompoundLiteralExpr || cursor.kind == CXCursor_GenericSelectionExpr ||
           (cursor.kind == CXCursor_UnaryOperator && unaryOperator(cursor, unit_.childrenOf(cursor).front()) == "*");
}

// Either postfix operator is given as `++`.
std::string Walker::unaryOperator(CXCursor cursor, CXCursor operand) const {
    const CXSourceLocation start = unit_.startOf(cursor);
    return start.int_data == unit_.startOf(operand).int_data ? "++" : unit_.wordAt(start);
}

// libclang 14 does not tell the operator, so it is the token before the right operand. Empty if a macro hides it.
std::string_view Walker::binaryOperator(CXCursor left, CXCursor right) {
    const auto operatorBefore = [&](const std::optional<Range>& place) {
        const std::span<const Token> tokens = place ? unit_.tokensBefore(*place) : std::span<const Token>();
        return !tokens.empty() && std::ranges::count(binaryOperators, tokens.back().text) > 0 ? tokens.back().text : "";
    };
    const CXSourceLocation start = unit_.startOf(right);
    if (const std::string_view spelled = operatorBefore(unit_.spelledAt(start)); !spelled.empty()) {
        return spelled;
    }
    const std::optional written = unit_.writtenAt(start);
    return unit_.writtenAt(unit_.startOf(left)) < written ? operatorBefore(written) : "";
}

std::optional<NodeId> Walker::expression(CXCursor cursor, Whole whole) {
    cursor = withoutWrapping(cursor, true);
    if (cursor.kind == CXCursor_DeclRefExpr) {
        return reference(cursor, whole);
    }
    if (cursor.kind == CXCursor_CallExpr) {
        return call(cursor, whole);
    }
    const NodeId node = graph_.add(Kind::Expression, unit_.extentOf(cursor), whole);
    const Cursors parts = unit_.childrenOf(cursor);
    const bool isBinary = cursor.kind == CXCursor_BinaryOperator || cursor.kind == CXCursor_CompoundAssignOperator;
    if (isBinary && parts.size() == 2) {
        binary(node, cursor, parts[0], parts[1]);
    } else if (cursor.kind == CXCursor_UnaryOperator && parts.size() == 1) {
        unary(node, cursor, parts[0]);
    } else if (cursor.kind == CXCursor_ConditionalOperator) {
        walk(parts.front(), node);
        std::ranges::for_each(std::span(parts).subspan(1), [&](CXCursor branch) { conditionally(branch, node); });
    } else {
        walkAll(parts, node);
    }
    const auto isPointer = [&](CXCursor part) {
        return api_.getCanonicalType(api_.getCursorType(part)).kind == CXType_Pointer;
    };
    if (cursor.kind == CXCursor_MemberRefExpr && !unit_.nameOf(cursor).empty()) {
        graph_.noteOtherSpelling(api_.getCursorLocation(cursor));
    }
    // Such as `va_arg` and the atomic operations.
    const std::string word = cursor.kind == CXCursor_UnexposedExpr ? unit_.wordAt(unit_.startOf(cursor)) : "";
    const bool isOpaque = word.starts_with("__") && word != "__builtin_offsetof" && !namesOwnFunction(word);
    if (namesOwnFunction(word) && !isInAssertionMessage(graph_, node)) {
        graph_[node].kind = Kind::Context;
        graph_[node].anchor = functionScope_;
    } else if (isOpaque || cursor.kind == CXCursor_ArraySubscriptExpr ||
               (cursor.kind == CXCursor_MemberRefExpr && std::ranges::any_of(parts, isPointer))) {
        noteEffect(node);
        noteFailure(node);
    }
    graph_.finish(node);
    return node;
}

void Walker::conditionally(CXCursor cursor, NodeId whole) {
    const ScopeId around = graph_.scope();
    graph_.open(whole);
    walk(cursor, whole);
    graph_.goTo(around);
}

void Walker::unary(NodeId node, CXCursor cursor, CXCursor operand) {
    const std::optional part = walk(operand, node);
    const std::string symbol = unaryOperator(cursor, operand);
    if (symbol == "++" || symbol == "--") {
        noteWrite(node, operand);
    } else if (symbol == "*") {
        noteEffect(node);
        noteFailure(node);
    } else if (symbol == "&" && part && graph_[*part].declaration) {
        linking_.addressed.insert(*graph_[*part].declaration);
    }
}

// An operator that is not known may be any.
void Walker::binary(NodeId node, CXCursor cursor, CXCursor left, CXCursor right) {
    const bool isCompound = cursor.kind == CXCursor_CompoundAssignOperator;
    const std::string_view symbol = isCompound ? "" : binaryOperator(left, right);
    const bool writes = isCompound || symbol == "=" || (symbol.empty() && isPlace(left));
    walk(left, node);
    if (!writes && (symbol.empty() || symbol == "&&" || symbol == "||")) {
        conditionally(right, node);
    } else {
        walk(right, node);
    }
    if (writes) {
        noteWrite(node, left);
    }
    if (symbol.empty() || symbol == "/" || symbol == "%") {
        noteFailure(node);
    }
}

std::optional<NodeId> Walker::reference(CXCursor cursor, Whole whole) {
    const CXCursor declaration = api_.getCursorReferenced(cursor);
    if (!graph_.isFirstVisit(cursor)) {
        return std::nullopt;
    }
    if (cursor.kind == CXCursor_TypeRef && declaration.kind != CXCursor_TypedefDecl) {
        graph_.noteOtherSpelling(api_.getCursorLocation(cursor));
        return std::nullopt;
    }
    const NodeId node = graph_.add(declaration.kind == CXCursor_FunctionDecl ? Kind::Reference : Kind::Use,
                                   unit_.extentOf(cursor), whole);
    graph_.name(node, unit_.nameOf(declaration), api_.getCursorLocation(cursor));
    graph_.resolve(node, declaration);
    graph_.finish(node);
    if (declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_ParmDecl) {
        const CXType type = api_.getCanonicalType(api_.getCursorType(declaration));
        if (api_.isVolatileQualifiedType(type) != 0 ||
            (api_.Cursor_hasVarDeclGlobalStorage(declaration) == 1 && api_.isConstQualifiedType(type) == 0)) {
            noteEffect(node);
        }
    }
    return node;
}

// Where arguments cannot change places, fixed expressions around them take their slots.
NodeId Walker::call(CXCursor cursor, Whole whole) {
    Cursors arguments = unit_.childrenOf(cursor);
    const CXCursor callee = withoutWrapping(arguments.front(), true);
    arguments.erase(arguments.begin());
    const CXCursor declaration = api_.getCursorReferenced(callee);
    const bool isDirect = callee.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_FunctionDecl;
    const NodeId node = graph_.add(isDirect ? Kind::Call : Kind::Expression, unit_.extentOf(cursor), whole);
    if (isDirect) {
        graph_.name(node, unit_.nameOf(declaration), api_.getCursorLocation(callee));
        graph_.resolve(node, declaration);
        body_.calls.push_back(node);
    } else {
        walk(callee, node);
        noteEffect(node);
        noteFailure(node);
    }
    const std::optional<Range> name = graph_[node].nameRange;
    const std::optional list = name ? listAfter(*name, arguments, unit_, macros_) : std::nullopt;
    for (std::uint32_t index = 0; index < arguments.size(); ++index) {
        std::optional<NodeId> argument = list ? walk(arguments[index], node) : std::nullopt;
        if (argument) {
            graph_[*argument].range = list->items[index];
        } else {
            argument = graph_.add(Kind::Expression, std::nullopt, node);
            graph_[*argument].isFixed = true;
            walk(arguments[index], argument);
            graph_.finish(*argument);
        }
        graph_[*argument].slot = index + 1;
    }
    graph_.finish(node);
    return node;
}

} // namespace zrule::languages::c
