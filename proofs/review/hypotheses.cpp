#include "proofs/review/hypotheses.hpp"

#include "checker/analysis/structure.hpp"

namespace zrule::proofs {

using checker::Op;
using checker::Term;

std::vector<Hypotheses> hypothesesOf(const Term* claim) {
    std::vector<Hypotheses> all;
    for (const Term* conjunct : checker::conjuncts(claim)) {
        Hypotheses hypotheses{.span = conjunct->span};
        rewrite::Question& question = hypotheses.question;
        const Term* rest = conjunct;
        for (; rest->op == Op::Forall || rest->op == Op::Implies; rest = rest->operands.back()) {
            question.variables.insert(question.variables.end(), rest->bound.begin(), rest->bound.end());
            question.conjuncts.push_back(rest->operands.front());
        }
        if (!question.conjuncts.empty() && rest->op != Op::False) {
            all.push_back(std::move(hypotheses));
        }
    }
    return all;
}

} // namespace zrule::proofs
