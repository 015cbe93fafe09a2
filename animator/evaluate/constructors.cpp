#include "animator/evaluate/constructors.hpp"

#include "animator/value/defaulted.hpp"
#include "animator/value/order.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

bool hasConstructors(const checker::Type* type) {
    if (type->kind == checker::TypeKind::Given) {
        return std::ranges::any_of(type->given->branches,
                                   [](const checker::Branch* branch) { return branch->domain != nullptr; });
    }
    return std::ranges::any_of(type->parts, hasConstructors);
}

Reason outsideDomain(checker::Builder& builder, const checker::Branch* branch, const Value& argument) {
    const Term* name = builder.reference(builder.variable({.word = "argument"}, branch->domain->type->member()));
    return {.conjunct =
                builder.predicate(Op::Member, {name, branch->domain}, cover(branch->span, branch->domain->span)),
            .seen = {{name, argument}}};
}

} // namespace

std::optional<Reason> findIllFormed(Compiler& compiler, const Value& value, const checker::Type* type) {
    if (!value.isCell() || !hasConstructors(type)) {
        return std::nullopt;
    }
    compiler.machine().budget.checkStack();
    std::optional<Reason> found;
    if (const std::optional<Defaulted> function = asDefaulted(value)) {
        found = findIllFormed(compiler, function->table, type);
        return found ? found : findIllFormed(compiler, function->fallback, type->target());
    }
    if (value.kind() == Kind::Construction) {
        const checker::Branch* branch = type->given->branches[value.branch()];
        if (!contains(compiler.machine().universe.domainOf(branch), value.argument())) {
            return outsideDomain(compiler.builder(), branch, value.argument());
        }
        return findIllFormed(compiler, value.argument(), argumentType(type, value.branch()));
    }
    for (std::size_t index = 0; value.kind() == Kind::Tuple && index < value.arity() && !found; ++index) {
        found = findIllFormed(compiler, value.part(index), type->parts[index]);
    }
    for (std::size_t index = 0; value.isListed() && index < value.members().size() && !found; ++index) {
        found = findIllFormed(compiler, value.members()[index], type->member());
    }
    return found;
}

} // namespace zrule::animator
