#include "proofs/derive/classes.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace zrule::proofs {
namespace {

using checker::Term;
using Conjuncts = std::vector<const Term*>;

bool isAmong(const Term* term, const Conjuncts& terms) {
    return std::ranges::any_of(terms, [&](const Term* other) { return checker::sameTerm(term, other); });
}

Conjuncts without(Conjuncts terms, const Conjuncts& unwanted) {
    std::erase_if(terms, [&](const Term* term) { return isAmong(term, unwanted); });
    return terms;
}

// The guard, less what holds of every call. A branch that has no guard of its own is told apart by its effect.
const Term* conditionOf(checker::Builder& builder, const checker::Operation& operation,
                        const checker::OperationBranch& branch, const std::vector<checker::OperationBranch>& all) {
    const Conjuncts assumed =
        checker::conjuncts(builder.conjunction(std::array{operation.invariant, operation.inputDeclarations}));
    Conjuncts own = without(branch.guard, assumed);
    const auto isShared = [&](const Term* conjunct) {
        return std::ranges::all_of(all, [&](const auto& other) { return isAmong(conjunct, other.conjuncts); });
    };
    if (std::ranges::all_of(own, isShared)) {
        std::ranges::remove_copy_if(branch.conjuncts, std::back_inserter(own), isShared);
    }
    return builder.conjunction(own);
}

std::string nameOf(const checker::OperationBranch& branch) {
    std::string name;
    for (const checker::Schema* schema : branch.path) {
        name += (name.empty() ? "" : ".") + schema->name.plain();
    }
    return name.empty() ? "branch" : name;
}

} // namespace

std::vector<TestClass> testClassesOf(checker::Builder& builder, const checker::Operation& operation) {
    const std::vector<checker::OperationBranch> branches = checker::splitBranches(builder, operation);
    const std::string root = operation.schema->name.plain();
    const bool isSplit = branches.size() > 1;
    std::vector<TestClass> classes{{.id = root,
                                    .tactic = "operation",
                                    .condition = branches.size() == 1
                                                     ? conditionOf(builder, operation, branches[0], branches)
                                                     : builder.truth(true),
                                    .predicate = operation.predicate,
                                    .isSplit = isSplit}};
    std::map<std::string, int> namesakes;
    for (const checker::OperationBranch& branch : branches) {
        ++namesakes[nameOf(branch)];
    }
    std::map<std::string, int> used;
    for (std::size_t i = 0; isSplit && i < branches.size(); ++i) {
        const std::string name = nameOf(branches[i]);
        const std::string number = namesakes[name] > 1 ? "-" + std::to_string(++used[name]) : "";
        classes.push_back({.id = std::string(root).append("/").append(name).append(number),
                           .parent = root,
                           .tactic = "disjunction",
                           .depth = 1,
                           .condition = conditionOf(builder, operation, branches[i], branches),
                           .predicate = builder.conjunction(branches[i].conjuncts)});
    }
    return classes;
}

} // namespace zrule::proofs
