#include "conformance/judge/branches.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

using checker::Term;

std::string nameOf(const checker::OperationBranch& branch) {
    std::string name;
    for (const checker::Schema* schema : branch.path) {
        name += (name.empty() ? "" : " and ") + schema->name.plain();
    }
    return name;
}

} // namespace

std::vector<Branch> branchesOf(checker::Builder& builder, const checker::Operation& operation) {
    const std::vector<const Term*> invariant = checker::conjuncts(operation.invariant);
    // The invariant on the after-state comes from the same lines.
    const auto isOfInvariant = [&](const Term* conjunct) {
        return conjunct->span.isKnown() && std::ranges::count(invariant, conjunct->span, &Term::span) > 0;
    };
    const auto rank = [&](const Term* conjunct) {
        return std::pair(isOfInvariant(conjunct), !checker::mentionsAny(conjunct, operation.outputs));
    };
    const std::vector<checker::OperationBranch> ways = checker::splitBranches(builder, operation);
    std::vector<Branch> branches;
    for (const checker::OperationBranch& way : ways) {
        Branch branch{.name = ways.size() == 1 ? operation.schema->name.plain() : nameOf(way)};
        if (branch.name.empty() || std::ranges::count(branches, branch.name, &Branch::name) > 0) {
            branch.name += (branch.name.empty() ? "branch " : ", branch ") + std::to_string(branches.size() + 1);
        }
        std::vector<const Term*> guard{operation.inputDeclarations};
        std::vector<const Term*> effect;
        for (const Term* conjunct : way.conjuncts) {
            const bool isGuard = std::ranges::count(way.guard, conjunct) > 0;
            if (!isGuard) {
                branch.duties.push_back(conjunct);
            }
            if (!isOfInvariant(conjunct)) {
                (isGuard ? guard : effect).push_back(conjunct);
            }
        }
        std::ranges::stable_sort(branch.duties, {}, rank);
        branch.guard = builder.conjunction(checker::conjuncts(builder.conjunction(guard)));
        branch.effect = builder.conjunction(effect);
        branches.push_back(std::move(branch));
    }
    return branches;
}

} // namespace zrule::conformance
