#include "animator/plan/operation_plan.hpp"

#include "checker/analysis/known_parts.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

std::vector<checker::OperationBranch> branchesOf(checker::Builder& builder, const checker::Operation& operation) {
    try {
        return checker::splitBranches(builder, operation);
    } catch (const lang::Failure&) {
        // There are too many to list, but the planner splits only those that it reaches.
        return {{.conjuncts = checker::conjuncts(operation.predicate)}};
    }
}

bool equates(const Term* conjunct, const Variable* one, const Variable* other) {
    return conjunct->op == Op::Equal && isVariable(conjunct->operand(0), one) &&
           isVariable(conjunct->operand(1), other);
}

void dropSettled(Compiler& compiler, const checker::Operation& operation, const TermList& settled,
                 TermList& conjuncts) {
    VariableList unchanged;
    TermList values;
    for (std::size_t index = 0; index < operation.after.size(); ++index) {
        const Variable* before = operation.before[index];
        const Variable* after = operation.after[index];
        if (std::ranges::any_of(conjuncts, [&](const Term* conjunct) {
                return equates(conjunct, after, before) || equates(conjunct, before, after);
            })) {
            unchanged.push_back(after);
            values.push_back(compiler.builder().reference(before));
        }
    }
    std::erase_if(conjuncts, [&](const Term* conjunct) {
        const Term* framed = compiler.facts().mentionsAny(conjunct, unchanged)
                                 ? checker::substitute(compiler.builder(), conjunct, unchanged, values)
                                 : conjunct;
        const bool isFrame = framed->op == Op::Equal && checker::sameTerm(framed->operand(0), framed->operand(1));
        return !isFrame && checker::isAmong(framed, settled);
    });
}

} // namespace

OperationPlan planOperation(Compiler& compiler, const checker::Operation& operation) {
    OperationPlan plan{.unknowns = resultsOf(operation)};
    TermList settled = checker::conjuncts(operation.invariant);
    std::ranges::copy(checker::conjuncts(operation.inputDeclarations), std::back_inserter(settled));
    for (checker::OperationBranch& branch : branchesOf(compiler.builder(), operation)) {
        dropSettled(compiler, operation, settled, branch.conjuncts);
        Agenda agenda{plan.unknowns, plan.unknowns,
                      checker::withoutKnownParts(compiler.builder(), branch.conjuncts, settled)};
        auto query = std::make_unique<Query>(compiler, nullptr, std::move(agenda));
        plan.branches.push_back({std::move(branch.path), std::move(branch.conjuncts), std::move(query)});
    }
    return plan;
}

} // namespace zrule::animator
