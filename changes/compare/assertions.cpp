#include "changes/compare/assertions.hpp"

#include "changes/compare/codes.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/print/print.hpp"
#include "proofs/refinement/comparison.hpp"

#include <fmt/core.h>

namespace zrule::changes::compare {
namespace {

using checker::Origin;
using checker::Term;
using checker::Variable;

void addWrittenConjuncts(const Term* predicate, std::vector<const Term*>& written) {
    if (predicate->origin == Origin::Declaration || predicate->origin == Origin::Inclusion ||
        predicate->op == checker::Op::True) {
        return;
    }
    if (predicate->op != checker::Op::And) {
        written.push_back(predicate);
        return;
    }
    for (const Term* operand : predicate->operands) {
        addWrittenConjuncts(operand, written);
    }
}

const Term* onComponentsOf(checker::Specification& specification, const checker::Schema* design, const Term* conjunct) {
    const std::vector<const Variable*> used = checker::freeVariables(conjunct);
    std::vector<const Term*> components;
    for (const Variable* variable : used) {
        const Variable* component = proofs::refinement::named(design->components, variable->name);
        if (component == nullptr || component->type != variable->type) {
            lang::Diagnostic fault{
                .code = &codes::badAssertion,
                .span = conjunct->span,
                .message =
                    fmt::format("this assertion uses `{}`, which {} in the first design, `{}`", variable->name.plain(),
                                component == nullptr ? "is not" : "has another type", design->name.plain())};
            if (component != nullptr) {
                fault.with("here", checker::print(variable->type, specification.notation()))
                    .with("there", checker::print(component->type, specification.notation()));
            }
            throw lang::Failure(std::move(fault));
        }
        components.push_back(specification.builder().reference(component));
    }
    return checker::substitute(specification.builder(), conjunct, used, components);
}

} // namespace

std::vector<Assertion> assertionsIn(checker::Specification& specification, const checker::Schema* schema,
                                    const checker::Schema* design) {
    std::vector<const Term*> written;
    addWrittenConjuncts(schema->predicate, written);
    if (written.empty()) {
        throw lang::Failure({.code = &codes::badAssertion,
                             .span = schema->span,
                             .message = fmt::format("`{}` has no assertion", schema->name.plain()),
                             .help = "each predicate below the line is one; declarations and inclusions are not"});
    }
    std::vector<Assertion> assertions;
    assertions.reserve(written.size());
    for (const Term* conjunct : written) {
        assertions.push_back(
            {checker::print(conjunct, specification), onComponentsOf(specification, design, conjunct)});
    }
    return assertions;
}

} // namespace zrule::changes::compare
