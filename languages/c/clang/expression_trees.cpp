#include "languages/c/clang/expression_trees.hpp"

#include "spec-lang/source/text.hpp"

#include <algorithm>
#include <set>

namespace zrule::languages::c {
namespace {

using lang::isAmong;

constexpr std::size_t greatestDepth = 500;
constexpr const char* otherConstruct = "a rare construct of C";

// A list in braces would copy each subtree.
template <typename... Trees>
Tree node(std::string kind, std::string text, IntegerType type, Trees... parts) {
    Tree tree{.kind = std::move(kind), .text = std::move(text), .type = type};
    (tree.parts.push_back(std::move(parts)), ...);
    return tree;
}

struct Accesses {
    std::set<std::string_view> mentioned;
    std::set<std::string_view> changed;

    void add(const Tree& tree) {
        if (tree.kind == "variable") {
            mentioned.insert(tree.text);
        } else if (tree.kind == "assign" || tree.kind == "postfix") {
            changed.insert(tree.parts.front().text);
        }
        for (const Tree& part : tree.parts) {
            add(part);
        }
    }
};

// C fixes no order among the tree's operands.
Tree withIndependentOperands(Tree tree) {
    Accesses earlier;
    for (const Tree& operand : tree.parts) {
        Accesses own;
        own.add(operand);
        if (std::ranges::any_of(own.changed, [&](auto name) { return earlier.mentioned.contains(name); }) ||
            std::ranges::any_of(own.mentioned, [&](auto name) { return earlier.changed.contains(name); })) {
            throw Untranslatable{"a variable that is changed and used in no fixed order"};
        }
        earlier.add(operand);
    }
    return tree;
}

Tree change(std::string kind, std::string symbol, Tree target, Tree operand) {
    if (target.kind != "variable") {
        throw Untranslatable{otherConstruct};
    }
    const IntegerType type = target.type;
    return withIndependentOperands(
        node(std::move(kind), std::move(symbol), type, std::move(target), std::move(operand)));
}

const char* describe(CXTypeKind kind) {
    switch (kind) {
    case CXType_Pointer:
        return "a pointer";
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        return "an array";
    case CXType_Record:
        return "a structure or a union";
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
        return "a floating-point number";
    default:
        return "a type that is no integer of up to 64 bits";
    }
}

} // namespace

std::size_t deeper(std::size_t depth) {
    return depth < greatestDepth ? depth + 1
                                 : throw Untranslatable{"code that nests more than " + std::to_string(depth) + " deep"};
}

std::string Words::take() {
    if (rest_.empty()) {
        throw Untranslatable{otherConstruct};
    }
    return std::exchange(rest_, rest_.subspan(1)).front();
}

void Words::expect(std::string_view word) {
    if (take() != word) {
        throw Untranslatable{otherConstruct};
    }
}

void Words::skipUntil(std::initializer_list<std::string_view> ends) {
    for (int depth = 0; depth != 0 || !isAmong(next(), ends);) {
        const std::string word = take();
        depth += isAmong(word, {"(", "[", "{"}) ? 1 : isAmong(word, {")", "]", "}"}) ? -1 : 0;
    }
}

IntegerType ExpressionTrees::integerType(CXType type) const {
    type = api_.getCanonicalType(type);
    if (api_.isVolatileQualifiedType(type) != 0) {
        throw Untranslatable{"a volatile variable"};
    }
    const auto bits = [&] { return 8 * static_cast<unsigned>(api_.Type_getSizeOf(type)); };
    switch (type.kind) {
    case CXType_Void:
        return {};
    case CXType_Bool:
        return {1, false};
    case CXType_Enum:
        return integerType(api_.getEnumDeclIntegerType(api_.getTypeDeclaration(type)));
    case CXType_Char_U:
    case CXType_UChar:
    case CXType_UShort:
    case CXType_UInt:
    case CXType_ULong:
    case CXType_ULongLong:
        return {bits(), false};
    case CXType_Char_S:
    case CXType_SChar:
    case CXType_Short:
    case CXType_Long:
    case CXType_LongLong:
        return {bits(), true};
    case CXType_Int:
        return bits() == plainInt.bits ? plainInt : throw Untranslatable{"an `int` that does not have 32 bits"};
    default:
        throw Untranslatable{describe(type.kind)};
    }
}

Tree ExpressionTrees::variable(CXCursor declaration) {
    const std::string name = unit_.nameOf(declaration);
    if (api_.Cursor_hasVarDeclGlobalStorage(declaration) == 1) {
        throw Untranslatable{"the variable " + name + ", which outlasts a call"};
    }
    for (const CXCursor child : unit_.childrenOf(declaration)) {
        if (api_.isAttribute(child.kind) != 0 && declaration.kind != CXCursor_ParmDecl) {
            throw Untranslatable{"a variable with an attribute"};
        }
    }
    return node("variable", name + "#" + std::to_string(numbers_.numberOf(declaration).first),
                integerType(api_.getCursorType(declaration)));
}

Tree ExpressionTrees::constant(CXCursor cursor, IntegerType type) const {
    const std::unique_ptr<void, void (*)(CXEvalResult)> result(api_.Cursor_Evaluate(cursor), api_.EvalResult_dispose);
    if (!result || api_.EvalResult_getKind(result.get()) != CXEval_Int) {
        throw Untranslatable{"a constant whose value is not known here"};
    }
    return node("number",
                type.isSigned ? std::to_string(api_.EvalResult_getAsLongLong(result.get()))
                              : std::to_string(api_.EvalResult_getAsUnsigned(result.get())),
                type);
}

Tree ExpressionTrees::reference(CXCursor cursor, IntegerType type) {
    const CXCursor declaration = api_.getCursorReferenced(cursor);
    words_.expect(unit_.nameOf(declaration));
    if (declaration.kind == CXCursor_EnumConstantDecl) {
        return constant(cursor, type);
    }
    const bool isConstant = api_.Cursor_hasVarDeclGlobalStorage(declaration) == 1 &&
                            api_.isConstQualifiedType(api_.getCanonicalType(api_.getCursorType(declaration))) != 0;
    return isConstant ? constant(declaration, type) : variable(declaration);
}

Tree ExpressionTrees::unary(CXCursor operand, IntegerType type, std::size_t depth) {
    if (isAmong(words_.next(), {"+", "-", "~", "!"})) {
        std::string symbol = words_.take();
        return node("unary", std::move(symbol), type, expression(operand, depth));
    }
    if (words_.next() == "*") {
        throw Untranslatable{"a pointer"};
    }
    const bool isPrefix = isAmong(words_.next(), {"++", "--"});
    const std::string before = isPrefix ? words_.take() : "";
    Tree target = expression(operand, depth);
    const std::string symbol = isPrefix ? before : words_.take();
    if (!isAmong(symbol, {"++", "--"})) {
        throw Untranslatable{otherConstruct};
    }
    return change(isPrefix ? "assign" : "postfix", symbol.substr(1), std::move(target), node("number", "1", plainInt));
}

Tree ExpressionTrees::binary(const Cursors& operands, IntegerType type, std::size_t depth) {
    Tree left = expression(operands.front(), depth);
    const std::string symbol = words_.take();
    Tree right = expression(operands.back(), depth);
    if (symbol.ends_with('=') && !isAmong(symbol, {"==", "!=", "<=", ">="})) {
        return change("assign", symbol.substr(0, symbol.size() - 1), std::move(left), std::move(right));
    }
    Tree tree = node("binary", symbol, type, std::move(left), std::move(right));
    return isAmong(symbol, {"&&", "||", ","}) ? std::move(tree) : withIndependentOperands(std::move(tree));
}

Tree ExpressionTrees::call(CXCursor cursor, IntegerType type, std::size_t depth) {
    const CXCursor callee = api_.getCursorReferenced(cursor);
    if (callee.kind != CXCursor_FunctionDecl) {
        throw Untranslatable{"a call through a pointer"};
    }
    Tree tree = node("call", unit_.nameOf(callee), type);
    if (api_.Cursor_isVariadic(callee) != 0) {
        throw Untranslatable{"a call of " + tree.text};
    }
    words_.expect(tree.text);
    words_.expect("(");
    for (int index = 0; index < api_.Cursor_getNumArguments(cursor); ++index) {
        if (index > 0) {
            words_.expect(",");
        }
        tree.parts.push_back(expression(api_.Cursor_getArgument(cursor, index), depth));
    }
    words_.expect(")");
    return withIndependentOperands(std::move(tree));
}

Tree ExpressionTrees::expression(CXCursor cursor, std::size_t depth) {
    depth = deeper(depth);
    const IntegerType type = integerType(api_.getCursorType(cursor));
    const Cursors parts = unit_.childrenOf(cursor);
    const auto between = [&](std::string_view opener, CXCursor part, std::string_view closer) {
        words_.expect(opener);
        Tree tree = expression(part, depth);
        words_.expect(closer);
        return tree;
    };
    const auto skipBrackets = [&] {
        words_.expect("(");
        words_.skipUntil({")"});
        words_.take();
    };
    switch (cursor.kind) {
    case CXCursor_CharacterLiteral:
        if (!words_.next().starts_with('\'')) {
            words_.take();
        }
        [[fallthrough]];
    case CXCursor_IntegerLiteral:
        words_.take();
        return constant(cursor, type);
    case CXCursor_UnaryExpr:
        words_.expect("sizeof");
        if (words_.next() == "(") {
            skipBrackets();
        } else {
            expression(parts.at(0), depth);
        }
        return constant(cursor, type);
    case CXCursor_DeclRefExpr:
        return reference(cursor, type);
    case CXCursor_ParenExpr:
        return between("(", parts.front(), ")");
    case CXCursor_CStyleCastExpr:
        skipBrackets();
        return node("convert", "", type, expression(parts.back(), depth));
    case CXCursor_UnexposedExpr:
        // Any with one part, other than an implicit conversion, has words that its part does not expect.
        if (parts.size() != 1) {
            throw Untranslatable{otherConstruct};
        }
        return node("convert", "", type, expression(parts.front(), depth));
    case CXCursor_UnaryOperator:
        return unary(parts.front(), type, depth);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return binary(parts, type, depth);
    case CXCursor_ConditionalOperator: {
        Tree test = expression(parts[0], depth);
        Tree first = between("?", parts[1], ":");
        return node("conditional", "", type, std::move(test), std::move(first), expression(parts[2], depth));
    }
    case CXCursor_CallExpr:
        return call(cursor, type, depth);
    case CXCursor_MemberRefExpr:
        throw Untranslatable{describe(CXType_Record)};
    case CXCursor_ArraySubscriptExpr:
        throw Untranslatable{describe(CXType_ConstantArray)};
    default:
        throw Untranslatable{otherConstruct};
    }
}

} // namespace zrule::languages::c
