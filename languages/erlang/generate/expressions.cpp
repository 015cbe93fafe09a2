#include "languages/erlang/generate/expressions.hpp"

#include <fmt/format.h>

#include <array>

// Parentheses are written only where they are needed, since an engine that prints code anew may drop the others.
// No expression here makes two random choices, since C++ leaves the order of operands open.
namespace zrule::languages::erlang {
namespace {

// Few, so that a new name often meets an old one.
constexpr std::array variableNames{"A", "B", "C", "D", "E", "F"};

// Calls of dearer functions would make the time of a run grow exponentially with the size.
constexpr std::size_t maxCalleeCost = 12;

} // namespace

std::string ExpressionWriter::anyVariableName() {
    return draft_.random.among(variableNames);
}

std::string ExpressionWriter::number() {
    return std::to_string(draft_.random.between(1, 19));
}

std::string ExpressionWriter::simple() {
    return locals_.visible.empty() || draft_.random.oneIn(4) ? number() : draft_.random.among(locals_.visible);
}

std::string ExpressionWriter::effect() {
    return draft_.random.oneIn(4) ? "get(count)" : "put(count, get(count) + 1)";
}

std::string ExpressionWriter::expression(std::size_t depth) {
    if (depth == 0 || draft_.random.oneIn(3)) {
        return operand(depth);
    }
    const std::string left = operand(depth - 1);
    switch (draft_.random.below(3)) {
    case 0:
        return left + " + " + operand(depth - 1);
    case 1:
        return left + " - " + operand(depth - 1);
    default:
        return left + " * " + number();
    }
}

std::string ExpressionWriter::operand(std::size_t depth) {
    if (depth == 0) {
        return simple();
    }
    if (draft_.isRare()) {
        return rareOperand(depth - 1);
    }
    if (const DraftFunction* function = draft_.random.oneIn(3) ? chooseFunction() : nullptr) {
        return call(*function, depth - 1);
    }
    return simple();
}

const DraftFunction* ExpressionWriter::chooseFunction() {
    if (draft_.functions.empty()) {
        return nullptr;
    }
    const DraftFunction& function = draft_.random.among(draft_.functions);
    return function.cost <= maxCalleeCost ? &function : nullptr;
}

std::string ExpressionWriter::arguments(const DraftFunction& function, std::size_t depth) {
    const bool haveEffects = draft_.isRare() && draft_.random.oneIn(2);
    std::vector<std::string> texts;
    texts.reserve(function.arity);
    for (std::size_t position = 0; position < function.arity; ++position) {
        texts.push_back(haveEffects ? effect() : expression(depth));
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

std::string ExpressionWriter::calleeText(const DraftFunction& function) {
    if (function.module == draft_.module) {
        return function.name;
    }
    const std::string import = fmt::format("-import({}, [{}/{}]).", function.module, function.name, function.arity);
    if (draft_.isRare() && draft_.claimed.emplace(function.name, function.arity).second) {
        draft_.attributes.insert(import);
    }
    return draft_.attributes.contains(import) ? function.name : function.module + ':' + function.name;
}

std::string ExpressionWriter::call(const DraftFunction& function, std::size_t depth) {
    draft_.cost += function.cost;
    if (draft_.isRare()) {
        return rareCall(function, depth);
    }
    const std::string callee = calleeText(function);
    return fmt::format("{}({})", callee, arguments(function, depth));
}

std::string ExpressionWriter::rareCall(const DraftFunction& function, std::size_t depth) {
    const bool isLocal = function.module == draft_.module;
    const std::string list = arguments(function, depth);
    const std::string qualified = function.module + ':' + function.name;
    const std::size_t form = draft_.random.below(6);
    if (form < 3) {
        const std::string fun = fmt::format("fun {}/{}", isLocal ? function.name : qualified, function.arity);
        return form == 0 ? fmt::format("{}({})", fun, list) : fmt::format("apply({}, [{}])", fun, list);
    }
    if (isLocal) {
        draft_.attributes.insert(fmt::format("-export([{}/{}]).", function.name, function.arity));
    }
    if (form == 3) {
        return fmt::format("apply({}, {}, [{}])", function.module, function.name, list);
    }
    if (form == 4) {
        return fmt::format("{}:{}({})", isLocal ? "?MODULE" : function.module, function.name, list);
    }
    return fmt::format("(hd([{}])):{}({})", function.module, function.name, list);
}

std::string ExpressionWriter::rareOperand(std::size_t depth) {
    switch (draft_.random.below(8)) {
    case 0:
        return effect();
    case 1:
    case 2:
        return recordDefault();
    case 3:
        return macro(depth);
    case 4:
        return draft_.random.oneIn(2) ? "length(atom_to_list(?FUNCTION_NAME))" : "tuple_size(hd(module_info()))";
    case 5:
        // The second branch never runs, and would fail.
        return fmt::format("case is_integer({}) of true -> 1; false -> hd([]) end", simple());
    case 6: {
        const std::string left = operand(depth);
        return fmt::format("({} + {}) * 2", left, simple());
    }
    default:
        return binder(depth);
    }
}

std::string ExpressionWriter::recordDefault() {
    const Locals none;
    const DraftFunction* function = chooseFunction();
    const std::string value = function != nullptr ? ExpressionWriter(draft_, none).call(*function, 0) : number();
    const std::string name = fmt::format("r{}", draft_.definitions.size() + 1);
    draft_.definitions.push_back(
        fmt::format("-record({}, {{field = {}{}}}).", name, value, draft_.random.oneIn(2) ? " :: integer()" : ""));
    return fmt::format("(#{0}{{}})#{0}.field", name);
}

std::string ExpressionWriter::macro(std::size_t depth) {
    const bool hasParameter = draft_.random.oneIn(3);
    const std::string text = draft_.random.oneIn(2) ? simple() : operand(depth + 1);
    const std::string name = fmt::format("M{}", draft_.definitions.size() + 1);
    if (hasParameter) {
        draft_.definitions.push_back(fmt::format("-define({}(X), (X + X)).", name));
        return fmt::format("?{}({})", name, text);
    }
    draft_.definitions.push_back(fmt::format("-define({}, {}).", name, text));
    return '?' + name;
}

// A fun or a comprehension, whose variable may hide another.
std::string ExpressionWriter::binder(std::size_t depth) {
    const std::string name = anyVariableName();
    const std::string argument = expression(depth);
    Locals inside = locals_;
    inside.visible.push_back(name);
    const std::string body = name + " + " + ExpressionWriter(draft_, inside).operand(depth);
    switch (draft_.random.below(3)) {
    case 0:
        return fmt::format("fun({}) -> {} end({})", name, body, argument);
    case 1:
        return fmt::format("fun Again({0}) when {0} < 0 -> Again(-{0}); Again({0}) -> {1} end({2})", name, body,
                           argument);
    default:
        return fmt::format("lists:sum([{1} || {0} <- [{2}, 3], {0} /= 0])", name, body, argument);
    }
}

} // namespace zrule::languages::erlang
