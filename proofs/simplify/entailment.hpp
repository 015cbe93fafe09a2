#pragma once

#include "checker/specification.hpp"
#include "proofs/solve/limits.hpp"

#include <optional>

namespace zrule::proofs::simplification {

// Proves the many small claims of one simplification, within one time limit. An answer of false means only that no
// proof was found. The terms have their schemas expanded.
class Entailment {
public:
    // `context` is assumed throughout. `subject` names all the abbreviations and free types that the claims use.
    Entailment(checker::Specification& specification, const Limits& limits, checker::Terms context,
               const checker::Term* subject);

    bool implies(checker::Terms hypotheses, const checker::Term* claim);
    bool areEquivalent(checker::Terms hypotheses, const checker::Term* one, const checker::Term* other);

    [[nodiscard]] checker::Terms context() const { return context_; }

    // Whether the clock cut some proof short, so that another run may get further.
    [[nodiscard]] bool ranOutOfTime() const { return ranOutOfTime_; }

private:
    struct Result {
        const checker::Term* denial = nullptr;
        bool isImpossible = false;
    };

    bool isImpossible(checker::Terms cases, std::vector<const checker::Term*> hazards);
    bool isContextDefined();
    std::vector<const checker::Term*> hazardsIn(const checker::Term* predicate);

    checker::Specification& specification_;
    checker::Builder& builder_;
    Limits limits_;
    Deadline deadline_;
    std::vector<const checker::Term*> context_;
    const checker::Term* subject_;
    std::optional<bool> isContextDefined_;
    std::vector<Result> results_;
    bool ranOutOfTime_ = false;
};

// Closed predicates that are all false if the predicate is well defined wherever `assumed` holds.
std::vector<const checker::Term*> closedHazards(checker::Builder& builder, const checker::Term* assumed,
                                                const checker::Term* predicate);

} // namespace zrule::proofs::simplification
