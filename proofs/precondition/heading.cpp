#include "proofs/precondition/heading.hpp"

#include "checker/analysis/reference_key.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace zrule::proofs::precondition {
namespace {

using checker::Op;
using checker::Term;
using checker::Variable;

class InclusionFinder {
public:
    InclusionFinder(checker::Builder& builder, const checker::Operation& operation)
        : builder_(builder), operation_(operation) {}

    std::vector<const Term*> all() {
        search(operation_.schema->predicate);
        return std::move(found_);
    }

private:
    void search(const Term* predicate) {
        checker::forEachSubterm(predicate, [&](const Term* part) {
            if (part->op == Op::SchemaRef && seen_.insert(checker::keyOf(part)).second) {
                if (isPlainState(part)) {
                    found_.push_back(part);
                } else {
                    search(checker::unfoldSchema(builder_, part));
                }
            }
            return part->op == Op::And || part->op == Op::Or || part->op == Op::Exists;
        });
    }

    [[nodiscard]] bool isPlainState(const Term* reference) const {
        const checker::Schema& schema = *reference->schema;
        const auto isOwnName = [&](const Term* value, const Variable* component) {
            return std::ranges::count(operation_.before, value->variable) > 0 &&
                   value->variable->name == component->name;
        };
        const auto isClosed = [](const Term* actual) { return checker::freeVariables(actual).empty(); };
        return std::ranges::count(operation_.stateSchemas, &schema) > 0 &&
               std::ranges::count(found_, &schema, &Term::schema) == 0 &&
               std::ranges::all_of(reference->operands.first(schema.formals.size()), isClosed) &&
               std::ranges::equal(reference->operands.subspan(schema.formals.size()), schema.components, isOwnName);
    }

    checker::Builder& builder_;
    const checker::Operation& operation_;
    std::set<checker::ReferenceKey> seen_;
    std::vector<const Term*> found_;
};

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
    Heading heading{.inclusions = withoutNested(builder, InclusionFinder(builder, operation).all()),
                    .variables = operation.before};
    std::ranges::copy(operation.inputs, std::back_inserter(heading.variables));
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
