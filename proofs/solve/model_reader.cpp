#include "proofs/solve/model_reader.hpp"

namespace zrule::proofs {
namespace {

// A tree that recurs through a set can be circular in a model.
constexpr std::size_t maxDepth = 64;

} // namespace

void prepareToRead(const encode::Value& value) {
    if (value.scalar.isSet()) {
        return;
    }
    for (const encode::Value& part : value.parts) {
        prepareToRead(part);
    }
    if (const encode::Cases* list = value.set != nullptr ? listOf(value.set) : nullptr) {
        for (const encode::Case& member : *list) {
            prepareToRead(member.value);
        }
    }
}

ModelReader::ModelReader(encode::Encoding& encoding, const smt::Model& model, animator::Snapshot& snapshot)
    : encoding_(encoding), model_(model) {
    for (const checker::GivenSet* set : encoding.universe().givenSetsMet()) {
        std::vector<animator::Value> members;
        for (const encode::Case& element : encoding.universe().elementsOf(set)) {
            if (model.valueOf(element.guard).isTrue()) {
                members.push_back(snapshot.elements->fresh(set));
                elements_.emplace(element.value.scalar.id(), members.back());
            }
        }
        snapshot.given.push_back({set, animator::Value::set(std::move(members))});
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
        const smt::Expr term = model_.valueOf(value.scalar);
        if (value.type->given->isFreeType()) {
            return readTree(value.type->given, term, depth);
        }
        const auto found = elements_.find(term.id());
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
    const encode::Cases* list = listOf(set);
    if (list == nullptr) {
        return {};
    }
    std::vector<animator::Value> members;
    for (const encode::Case& member : *list) {
        const smt::Expr isPresent = model_.valueOf(member.guard);
        if (!isPresent.isFalse() && (!isPresent.isTrue() || !members.emplace_back(read(member.value, depth)))) {
            return {};
        }
    }
    return animator::Value::set(std::move(members));
}

animator::Value ModelReader::readTree(const checker::GivenSet* set, smt::Expr tree, std::size_t depth) {
    for (const checker::Branch* branch : set->branches) {
        if (!encoding_.universe().isBuiltBy(branch, tree).isTrue()) {
            continue;
        }
        if (branch->domain == nullptr) {
            return animator::Value::constant(branch->index);
        }
        const animator::Value argument = read(encoding_.universe().argumentOf(branch, tree), depth + 1);
        return argument ? animator::Value::construction(branch->index, argument) : argument;
    }
    return {};
}

} // namespace zrule::proofs
