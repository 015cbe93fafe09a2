#include "proofs/precondition/heading.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::precondition {
namespace {

using checker::Op;
using checker::Term;
using checker::Variable;

// Whether the reference is to a state schema, with its components' own names and with actuals that do not vary.
bool isPlainState(const Term* reference, const checker::Operation& operation) {
    const checker::Schema& schema = *reference->schema;
    const auto isOwnName = [&](const Term* value, const Variable* component) {
        return std::ranges::count(operation.before, value->variable) > 0 && value->variable->name == component->name;
    };
    const auto isClosed = [](const Term* actual) { return checker::freeVariables(actual).empty(); };
    return std::ranges::count(operation.stateSchemas, &schema) > 0 &&
           std::ranges::all_of(reference->operands.first(schema.formals.size()), isClosed) &&
           std::ranges::equal(reference->operands.subspan(schema.formals.size()), schema.components, isOwnName);
}

// The first such reference to each schema.
std::vector<const Term*> plainStatesOf(checker::Builder& builder, const checker::Operation& operation) {
    std::vector<const Term*> found;
    checker::forEachInclusion(builder, operation.schema->predicate, [&](const Term* reference) {
        if (!isPlainState(reference, operation) || std::ranges::count(found, reference->schema, &Term::schema) > 0) {
            return true;
        }
        found.push_back(reference);
        return false;
    });
    return found;
}

// Leaves out each schema that says nothing beyond the others, as one that another includes.
std::vector<const Term*> withoutNested(checker::Builder& builder, std::vector<const Term*> inclusions) {
    const auto countFacts = [&](checker::Terms schemas) {
        return checker::conjuncts(checker::expandSchemas(builder, builder.conjunction(schemas))).size();
    };
    const std::size_t allFacts = countFacts(inclusions);
    for (std::size_t i = inclusions.size(); i-- > 0;) {
        std::vector<const Term*> others = inclusions;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        if (countFacts(others) == allFacts) {
            inclusions = std::move(others);
        }
    }
    return inclusions;
}

// The first set that is declared for the variable in every branch, or else its type.
const Term* setOf(checker::Builder& builder, const Variable* variable, checker::Terms declared) {
    const auto found = std::ranges::find_if(declared, [&](const Term* conjunct) {
        return conjunct->op == Op::Member && conjunct->operand(0)->variable == variable &&
               checker::freeVariables(conjunct->operand(1)).empty();
    });
    return found == declared.end() ? builder.carrier(variable->type) : (*found)->operand(1);
}

} // namespace

Heading headingOf(checker::Builder& builder, const checker::Operation& operation) {
    Heading heading{.inclusions = withoutNested(builder, plainStatesOf(builder, operation)),
                    .variables = givensOf(operation)};
    const Term* included = builder.conjunction(heading.inclusions);
    const std::vector<const Term*> declared =
        checker::conjuncts(builder.conjunction(std::array{operation.invariant, operation.inputDeclarations}));
    std::vector facts{checker::expandSchemas(builder, included)};
    for (const Variable* variable : heading.variables) {
        if (!checker::mentions(included, variable)) {
            const Term* set = setOf(builder, variable, declared);
            heading.declarations.push_back({variable, set});
            facts.push_back(builder.predicate(Op::Member, {builder.reference(variable), set}));
        }
    }
    heading.facts = checker::conjuncts(builder.conjunction(facts));
    return heading;
}

} // namespace zrule::proofs::precondition
