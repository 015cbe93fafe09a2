#include "changes/infer/redundancy.hpp"

#include "changes/infer/terms.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::changes::infer {
namespace {

using checker::Op;
using checker::Term;
using proofs::Thoroughness;
using proofs::Verdict;

bool statesFiniteness(const Fact& fact) {
    return hasOperator(fact.predicate, Op::Finite);
}

class Pruner {
public:
    Pruner(checker::Builder& builder, const compare::Theory& known, const Implication& implies)
        : builder_(builder), known_(known), implies_(implies) {}

    // Any recorded set is finite, which is worth saying only where a size needs it. So those facts are judged last.
    std::vector<Fact> prune(std::span<const Fact> facts) {
        keepThoseThatAreNew(facts);
        dropImplied(std::not_fn(statesFiniteness));
        dropIdleFiniteness();
        dropImplied(statesFiniteness);
        return std::move(kept_);
    }

private:
    // Most facts follow from earlier ones, and a short attempt shows it.
    void keepThoseThatAreNew(std::span<const Fact> facts) {
        std::vector<const Term*> earlier{known_.facts};
        for (const Fact& fact : facts) {
            if (statesFiniteness(fact) || verdictOn(earlier, fact.predicate, Thoroughness::Brief) != Verdict::Proved) {
                kept_.push_back(fact);
                earlier.push_back(fact.predicate);
            }
        }
    }

    void dropImplied(const std::function<bool(const Fact&)>& isJudged) {
        for (std::size_t at = kept_.size(); at-- > 0;) {
            if (!isJudged(kept_[at])) {
                continue;
            }
            const Verdict verdict = followsFromOthers(at);
            kept_[at].mayBeRedundant = verdict != Verdict::Refuted;
            if (verdict == Verdict::Proved) {
                kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(at));
            }
        }
    }

    void dropIdleFiniteness() {
        std::vector<const Term*> guards;
        for (const Fact& fact : kept_) {
            std::ranges::copy(statesFiniteness(fact) ? std::vector<const Term*>() : guardsOf(builder_, fact.predicate),
                              std::back_inserter(guards));
        }
        std::erase_if(kept_, [&](const Fact& fact) {
            return statesFiniteness(fact) &&
                   std::ranges::none_of(guards, [&](const Term* guard) { return sameTerm(guard, fact.predicate); });
        });
    }

    // The later partial facts are part of the claim, so that it fails if one is undefined without this fact.
    Verdict followsFromOthers(std::size_t at) {
        std::vector<const Term*> assumed{known_.facts};
        std::vector<const Term*> partial;
        for (std::size_t other = 0; other < kept_.size(); ++other) {
            if (other != at) {
                (kept_[other].isPartial && other > at ? partial : assumed).push_back(kept_[other].predicate);
            }
        }
        const Term* claim = kept_[at].predicate;
        return verdictOn(
            assumed, partial.empty() ? claim : builder_.predicate(Op::Implies, {builder_.conjunction(partial), claim}),
            Thoroughness::BriefExampleFirst);
    }

    Verdict verdictOn(checker::Terms assumed, const Term* claim, Thoroughness thoroughness) {
        return implies_({known_.variables, builder_.conjunction(assumed)}, claim, thoroughness);
    }

    checker::Builder& builder_;
    const compare::Theory& known_;
    const Implication& implies_;
    std::vector<Fact> kept_;
};

} // namespace

std::vector<Fact> withoutRedundant(checker::Builder& builder, const compare::Theory& known, std::span<const Fact> facts,
                                   const Implication& implies) {
    return Pruner(builder, known, implies).prune(facts);
}

} // namespace zrule::changes::infer
