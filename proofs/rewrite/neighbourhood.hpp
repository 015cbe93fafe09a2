#pragma once

#include "checker/core/term.hpp"

#include <set>
#include <vector>

namespace zrule::proofs::rewrite {

// Which conjuncts lie within a growing set of variables. It starts with those of the last conjunct, which is the claim.
class Neighbourhood {
public:
    explicit Neighbourhood(checker::Terms conjuncts);

    // Takes in the variables of the declarations and memberships of those that it has.
    void growByDeclarations();

    // Takes in the variables of each conjunct that touches it and has no more than this many.
    void growByConjuncts(std::size_t mostVariables);

    [[nodiscard]] bool contains(const checker::Variable* variable) const { return reached_.contains(variable); }

    [[nodiscard]] std::vector<const checker::Term*> conjuncts() const;

private:
    checker::Terms all_;
    std::vector<std::vector<const checker::Variable*>> mentioned_; // by each conjunct
    std::set<const checker::Variable*> reached_;
};

} // namespace zrule::proofs::rewrite
