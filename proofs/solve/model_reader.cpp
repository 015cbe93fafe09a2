#include "proofs/solve/model_reader.hpp"

#include "animator/snapshot/declared_sets.hpp"
#include "animator/value/algebra.hpp"
#include "animator/value/cofinite.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/relations.hpp"

namespace zrule::proofs {
namespace {

// A tree that recurs through a set can be circular in a model.
constexpr std::size_t maxDepth = 64;

} // namespace

void prepareToRead(const encode::Value& value) {
    for (const encode::Argument& argument : value.arguments) {
        prepareToRead(argument.value);
    }
    for (const encode::Value& part : value.parts) {
        prepareToRead(part);
    }
    if (value.set != nullptr && value.set->exceptions) {
        prepareToRead(value.set->exceptions->fallback);
        for (const encode::Case& key : value.set->exceptions->keys) {
            prepareToRead(valueAt(value.set, key.value));
        }
    } else if (const encode::Cases* list = value.set != nullptr ? listOf(value.set) : nullptr) {
        for (const encode::Case& member : *list) {
            prepareToRead(member.value);
        }
    }
}

ModelReader::ModelReader(encode::Encoding& encoding, const smt::Model& model, animator::Snapshot& snapshot)
    : encoding_(encoding), model_(model), snapshot_(snapshot) {
    for (const checker::GivenSet* set : encoding.universe().givenSetsMet()) {
        std::vector<animator::Value> members;
        for (const encode::Case& element : encoding.universe().elementsOf(set)) {
            if (model.valueOf(element.guard).isTrue()) {
                members.push_back(snapshot.elements->fresh(set));
                elements_.emplace(element.value.scalar.id(), members.back());
            }
        }
        if (model.valueOf(encoding.universe().isOpen(set)).isTrue()) {
            openSets_.emplace(set, std::move(members));
        } else {
            snapshot.given.push_back({set, animator::Value::set(std::move(members))});
        }
    }
}

animator::Value ModelReader::read(const encode::Value& value, std::size_t depth) {
    if (depth > maxDepth) {
        return {};
    }
    if (value.set != nullptr) {
        return readSet(value.set, depth);
    }
    if (value.type->kind == checker::TypeKind::Integer) {
        const smt::Expr number = model_.valueOf(value.scalar);
        return number.isNumeral() ? animator::Value::decimal(number.decimal()) : animator::Value();
    }
    if (value.type->kind == checker::TypeKind::Given) {
        if (value.type->given->isFreeType()) {
            return readTree(value, depth);
        }
        const auto found = elements_.find(model_.valueOf(value.scalar).id());
        return found != elements_.end() ? found->second : animator::Value();
    }
    std::vector<animator::Value> parts;
    for (const encode::Value& part : value.parts) {
        if (!parts.emplace_back(read(part, depth))) {
            return {};
        }
    }
    return animator::Value::tuple(parts);
}

animator::Value ModelReader::readSet(encode::Set set, std::size_t depth) {
    if (set->exceptions) {
        return readDefaulted(set, depth);
    }
    if (set->inversion) {
        return readInverted(*set->inversion, depth);
    }
    const encode::Cases* list = listOf(set);
    const animator::Value members = list != nullptr ? readMembers(*list, depth) : animator::Value();
    return members ? withStandInSpread(members, set->element) : members;
}

animator::Value ModelReader::readDefaulted(encode::Set function, std::size_t depth) {
    const encode::Exceptions& exceptions = *function->exceptions;
    encode::Cases rows = exceptions.keys;
    for (encode::Case& row : rows) {
        row.guard = row.guard && member(function->domain, row.value);
        row.value = pairValue(encoding_, row.value, valueAt(function, row.value));
    }
    const animator::Value domain = infiniteSetOf({exceptions.domain->type->member(), exceptions.domain}, snapshot_);
    const animator::Value table = readMembers(rows, depth);
    const animator::Value fallback = read(exceptions.fallback, depth);
    if (!domain || !table || !fallback) {
        return {};
    }
    animator::Budget& budget = snapshot_.elements->budget();
    return overrideWith(budget, defaultedFunction(budget, domain, animator::emptySet(), fallback), table);
}

animator::Value ModelReader::readInverted(const encode::Inversion& inversion, std::size_t depth) {
    animator::Value listed = readMembers(*listOf(inversion.listed), depth);
    if (!listed || !model_.valueOf(inversion.isInverted).isTrue()) {
        return listed;
    }
    const animator::Value base = infiniteSetOf({inversion.listed->element, inversion.base}, snapshot_);
    return base ? allBut(snapshot_.elements->budget(), base, listed) : base;
}

// What a set of elements, or a function from them, does with the stand-in, it does with all that have no name.
animator::Value ModelReader::withStandInSpread(const animator::Value& set, const checker::Type* member) {
    const checker::Type* key = member->isPair() ? member->parts[0] : member;
    const auto open = openSets_.find(key->given);
    if (open == openSets_.end() || (member->isPair() && !isFunction(set))) {
        return set;
    }
    animator::Budget& budget = snapshot_.elements->budget();
    const animator::Value& standIn = open->second.back();
    const animator::Value keys = member->isPair() ? sideOf(budget, set, animator::Side::Source) : set;
    if (!contains(keys, standIn)) {
        return set;
    }
    const animator::Value absent = difference(budget, animator::Value::set(open->second), keys);
    const animator::Value allKeys = allBut(budget, infiniteSetOf({key, nullptr}, snapshot_), absent);
    return member->isPair() ? defaultedFunction(budget, allKeys, set, pairsAt(set.members(), standIn).front().second())
                            : allKeys;
}

animator::Value ModelReader::readMembers(const encode::Cases& list, std::size_t depth) {
    std::vector<animator::Value> members;
    for (const encode::Case& member : list) {
        const smt::Expr isPresent = model_.valueOf(member.guard);
        if (!isPresent.isFalse() && (!isPresent.isTrue() || !members.emplace_back(read(member.value, depth)))) {
            return {};
        }
    }
    return animator::Value::set(std::move(members));
}

animator::Value ModelReader::readTree(const encode::Value& tree, std::size_t depth) {
    encode::Value settled = tree;
    settled.scalar = model_.valueOf(tree.scalar);
    for (const checker::Branch* branch : tree.type->given->branches) {
        if (!encoding_.universe().isBuiltBy(branch, settled.scalar).isTrue()) {
            continue;
        }
        if (branch->domain == nullptr) {
            return animator::Value::constant(branch->index);
        }
        const animator::Value argument = read(encoding_.universe().argumentOf(branch, settled), depth + 1);
        return argument ? animator::Value::construction(branch->index, argument) : argument;
    }
    return {};
}

} // namespace zrule::proofs
