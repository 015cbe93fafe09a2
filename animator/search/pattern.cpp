#include "animator/search/pattern.hpp"

#include "animator/value/sequences.hpp"

#include <array>

namespace zrule::animator {

Pattern::Pattern(Compiler& compiler, const Term* term, const VariableList& unknowns)
    : root_(build(compiler, term, unknowns)) {}

Pattern::Node Pattern::build(Compiler& compiler, const Term* term, const VariableList& unknowns) {
    switch (term->op) {
    case Op::Variable:
        if (!has(unknowns, term->variable) || has(binds_, term->variable)) {
            return {};
        }
        binds_.push_back(term->variable);
        return {.term = term, .slot = compiler.slot(term->variable)};
    case Op::SetDisplay:
        return term->operands.size() == 1 ? Node{.term = term, .parts = {build(compiler, term->operand(0), unknowns)}}
                                          : Node();
    case Op::Tuple:
    case Op::Binding:
    case Op::Construct:
    case Op::SeqDisplay:
    case Op::Concatenate: {
        Node node{.term = term};
        for (const Term* operand : term->operands) {
            node.parts.push_back(build(compiler, operand, unknowns));
        }
        return node;
    }
    default:
        return {};
    }
}

bool Pattern::match(const Node& node, const Value& value, Callback<bool()> next) {
    if (node.term == nullptr) {
        return next();
    }
    if (node.slot != nullptr) {
        const Scoped bound(*node.slot, value);
        return next();
    }
    if (node.term->op == Op::Construct) {
        return value.branch() != node.term->branch->index ||
               (node.parts.empty() ? next() : match(node.parts.front(), value.argument(), next));
    }
    if (node.term->isTupleOrBinding()) {
        boost::container::small_vector<Value, 4> parts;
        for (std::size_t index = 0; index < value.arity(); ++index) {
            parts.push_back(value.part(index));
        }
        return matchEach(node.parts, {parts.data(), parts.size()}, next);
    }
    if (node.term->op == Op::SetDisplay) {
        const Value set = extentOf(value) == Extent::Infinite ? emptySet() : listed(value);
        return set.members().size() != 1 || match(node.parts.front(), set.members().front(), next);
    }
    const auto items = itemsIfSequence(value);
    if (items && node.term->op == Op::Concatenate) {
        return matchSplits(node, *items, next);
    }
    return !items || items->size() != node.parts.size() || matchEach(node.parts, *items, next);
}

bool Pattern::matchEach(std::span<const Node> nodes, std::span<const Value> values, Callback<bool()> next) {
    if (nodes.empty()) {
        return next();
    }
    return match(nodes.front(), values.front(), [&] { return matchEach(nodes.subspan(1), values.subspan(1), next); });
}

bool Pattern::matchSplits(const Node& node, std::span<const Value> items, Callback<bool()> next) {
    const auto fits = [](const Term* side, std::size_t length) {
        return side->op != Op::SeqDisplay || side->operands.size() == length;
    };
    for (std::size_t length = 0; length <= items.size(); ++length) {
        if (fits(node.term->operand(0), length) && fits(node.term->operand(1), items.size() - length)) {
            const std::array sides{Value::sequence(items.first(length)), Value::sequence(items.subspan(length))};
            if (!matchEach(node.parts, sides, next)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace zrule::animator
