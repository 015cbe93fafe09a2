#include "proofs/rewrite/neighbourhood.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::proofs::rewrite {

using checker::Variable;

Neighbourhood::Neighbourhood(checker::Terms conjuncts) : all_(conjuncts) {
    std::ranges::transform(conjuncts, std::back_inserter(mentioned_), checker::freeVariables);
    reached_.insert(mentioned_.back().begin(), mentioned_.back().end());
}

void Neighbourhood::growByDeclarations() {
    const std::set<const Variable*> before = reached_;
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (all_[i]->op == checker::Op::Member && before.contains(all_[i]->operand(0)->variable)) {
            reached_.insert(mentioned_[i].begin(), mentioned_[i].end());
        }
    }
}

void Neighbourhood::growByConjuncts(std::size_t mostVariables) {
    const std::set<const Variable*> before = reached_;
    for (const std::vector<const Variable*>& variables : mentioned_) {
        if (variables.size() <= mostVariables &&
            std::ranges::any_of(variables, [&](const Variable* one) { return before.contains(one); })) {
            reached_.insert(variables.begin(), variables.end());
        }
    }
}

std::vector<const checker::Term*> Neighbourhood::conjuncts() const {
    std::vector<const checker::Term*> within;
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (std::ranges::all_of(mentioned_[i], [&](const Variable* one) { return contains(one); })) {
            within.push_back(all_[i]);
        }
    }
    return within;
}

} // namespace zrule::proofs::rewrite
