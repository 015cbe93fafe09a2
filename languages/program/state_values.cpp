#include "languages/program/state_values.hpp"

#include "languages/codes.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace zrule::languages {
namespace {

using animator::Value;
using checker::Type;
using checker::TypeKind;

std::optional<std::uint32_t> naturalOf(const Value& value) {
    const bool fits = value.isSmall() && value.small() >= 0 && value.small() <= UINT32_MAX;
    return fits ? std::optional(static_cast<std::uint32_t>(value.small())) : std::nullopt;
}

std::size_t countOf(const std::vector<std::optional<std::uint32_t>>& numbers) {
    const auto last = std::ranges::max_element(numbers);
    return last != numbers.end() && *last ? **last + 1 : 0;
}

// Calls `visit` with each pair of `after` that `before` lacks. False if the two differ in their domains.
template <typename Visit>
bool forEachChangedPair(const Value& before, const Value& after, Visit visit) {
    if (!after.isListed() || before.members().size() != after.members().size()) {
        return false;
    }
    const std::span<const Value> old = before.members();
    const std::span<const Value> pairs = after.members();
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        if (old[index] != pairs[index] && (old[index].first() != pairs[index].first() || !visit(pairs[index]))) {
            return false;
        }
    }
    return true;
}

} // namespace

StateValues::StateValues(const animator::Snapshot& snapshot, Numbering numbering) : snapshot_(snapshot) {
    const auto typeOf = [&](std::string_view key) {
        const animator::Binding* binding = component(key);
        const Type* type = binding != nullptr ? binding->variable->type : nullptr;
        if (type == nullptr || !type->isRelation() || type->source()->kind != TypeKind::Given ||
            type->target()->kind != TypeKind::Given) {
            throw lang::Failure({.code = &codes::staleSource,
                                 .message = fmt::format("the operation's state is no program: it has no `{}`", key),
                                 .help = "a rule for source code has the state CProgram or ErlangProgram"});
        }
        return type;
    };
    nodeType_ = typeOf("kind")->source();
    scopeType_ = typeOf("scope")->target();
    nameType_ = typeOf("name")->target();
    nodes_ = number("kind", numbering);
    scopes_ = number("depth", numbering);
}

const animator::Binding* StateValues::component(std::string_view key) const {
    const auto found = std::ranges::find_if(
        snapshot_.state, [&](const animator::Binding& binding) { return binding.variable->name.key() == key; });
    return found != snapshot_.state.end() && found->value.isListed() ? &*found : nullptr;
}

std::span<const Value> StateValues::members(std::string_view key) const {
    const animator::Binding* binding = component(key);
    return binding != nullptr ? binding->value.members() : std::span<const Value>();
}

// Numbers the domain of a function.
StateValues::Numbers StateValues::number(std::string_view key, Numbering numbering) const {
    const std::span<const Value> pairs = members(key);
    if (pairs.empty()) {
        return {};
    }
    const checker::GivenSet* set = component(key)->variable->type->source()->given;
    Numbers numbers(snapshot_.elements->count(set));
    for (std::uint32_t position = 0; position < pairs.size(); ++position) {
        const Value element = pairs[position].first();
        std::uint32_t number = position;
        if (numbering == Numbering::ByName) {
            const std::string_view name = snapshot_.elements->name(set, element);
            const char* end = name.data() + name.size();
            if (name.size() < 2 || std::from_chars(name.data() + 1, end, number).ptr != end || number >= pairs.size()) {
                continue;
            }
        }
        numbers[element.number()] = number;
    }
    return numbers;
}

Sort StateValues::sortOf(const Type* type) const {
    if (type == nodeType_ || type == scopeType_) {
        return type == nodeType_ ? Sort::Node : Sort::Scope;
    }
    if (type->isRelation() && type->source()->kind == TypeKind::Integer && type->target()->kind == TypeKind::Integer) {
        return Sort::Numbers;
    }
    return type == nameType_ ? Sort::Name : Sort::Other;
}

std::optional<NodeId> StateValues::node(const Value& element) const {
    return element.number() < nodes_.size() ? nodes_[element.number()] : std::nullopt;
}

std::optional<ScopeId> StateValues::scope(const Value& element) const {
    return element.number() < scopes_.size() ? scopes_[element.number()] : std::nullopt;
}

std::string StateValues::name(const Value& element) const {
    return std::string(snapshot_.elements->name(nameType_->given, element));
}

void StateValues::fill(Program& program) const {
    program.schema = component("linked") != nullptr ? StateSchema::CProgram : StateSchema::ErlangProgram;
    fillScopes(program);
    fillNodes(program);
    for (const Value& element : members("reserved")) {
        program.reserved.push_back(name(element));
    }
    for (const Value& pair : members("builtin")) {
        program.builtin.emplace_back(name(pair.first()), naturalOf(pair.second()).value_or(UINT32_MAX));
    }
}

void StateValues::fillScopes(Program& program) const {
    program.scopes.resize(countOf(scopes_));
    const auto read = [&](std::string_view key, auto field, auto convert) {
        for (const Value& pair : members(key)) {
            if (const std::optional position = scope(pair.first())) {
                program.scopes[*position].*field = convert(pair.second());
            }
        }
    };
    read("depth", &Scope::depth, [](const Value& depth) { return naturalOf(depth).value_or(UINT32_MAX); });
    read("outer", &Scope::outer, [&](const Value& element) { return scope(element); });
    read("opener", &Scope::opener, [&](const Value& element) { return node(element); });
    read("leaks", &Scope::leaks, naturalOf);
}

void StateValues::fillNodes(Program& program) const {
    program.nodes.resize(countOf(nodes_));
    const auto read = [&](std::string_view key, auto field, auto convert) {
        for (const Value& pair : members(key)) {
            if (const std::optional position = node(pair.first())) {
                program.nodes[*position].*field = convert(pair.second());
            }
        }
    };
    const auto mark = [&](std::string_view key, bool Node::* flag) {
        for (const Value& element : members(key)) {
            if (const std::optional position = node(element)) {
                program.nodes[*position].*flag = true;
            }
        }
    };
    std::vector<Kind> kinds;
    for (const checker::Branch* constant : component("kind")->variable->type->target()->given->branches) {
        kinds.push_back(kindNamed(constant->name.key()).value_or(Kind::Expression));
    }
    const auto asNode = [&](const Value& element) { return node(element); };
    const auto asScope = [&](const Value& element) { return scope(element); };
    read("kind", &Node::kind,
         [&](const Value& kind) { return kinds.empty() ? Kind::Expression : kinds[kind.branch()]; });
    read("scope", &Node::scope, [&](const Value& element) { return scope(element).value_or(0); });
    read("step", &Node::step, [](const Value& step) { return naturalOf(step).value_or(UINT32_MAX); });
    read("name", &Node::name, [&](const Value& element) { return name(element); });
    read("arity", &Node::arity, naturalOf);
    read("qualifier", &Node::qualifier, asScope);
    read("whole", &Node::whole, asNode);
    read("slot", &Node::slot, naturalOf);
    read("value", &Node::value, asNode);
    read("anchor", &Node::anchor, asScope);
    read("token", &Node::token, asNode);
    mark("effects", &Node::hasEffect);
    mark("failures", &Node::mayFail);
    mark("fixed", &Node::isFixed);
    mark("linked", &Node::isLinked);
    mark("shadowing", &Node::isShadowing);
    mark("restricted", &Node::isRestricted);
    mark("exported", &Node::isExported);
    mark("imports", &Node::isImport);
}

StateChange changeOf(const StateValues& values, const animator::Bindings& before, const animator::Bindings& after) {
    StateChange change;
    const auto addName = [&](const Value& pair) {
        const std::optional node = values.node(pair.first());
        if (node) {
            change.names.emplace_back(*node, values.name(pair.second()));
        }
        return node.has_value();
    };
    const auto addSlot = [&](const Value& pair) {
        const std::optional node = values.node(pair.first());
        const std::optional slot = naturalOf(pair.second());
        if (node && slot) {
            change.slots.emplace_back(*node, *slot);
        }
        return node && slot;
    };
    for (const auto& [variable, value] : after) {
        const Value old = animator::valueOf(before, variable);
        if (old.word() == value.word() || (!value.isSymbolic() && old == value)) {
            continue;
        }
        const std::string key = variable->name.key();
        const bool isExplained = (key == "name" && forEachChangedPair(old, value, addName)) ||
                                 (key == "slot" && forEachChangedPair(old, value, addSlot));
        if (!isExplained) {
            change.others.push_back(key);
        }
    }
    // What changes places may run in another order.
    if (!change.slots.empty()) {
        std::erase(change.others, "step");
    }
    return change;
}

const checker::Branch* refusalIn(const animator::Outcome& outcome) {
    for (const auto& [variable, value] : outcome.outputs) {
        const checker::GivenSet* set = variable->type->given;
        if (variable->name.key() == "result" && set != nullptr && set->isFreeType() && value.branch() != 0) {
            return set->branches[value.branch()];
        }
    }
    return nullptr;
}

} // namespace zrule::languages
