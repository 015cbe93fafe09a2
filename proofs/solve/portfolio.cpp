#include "proofs/solve/portfolio.hpp"

#include "checker/analysis/known_parts.hpp"
#include "checker/analysis/structure.hpp"
#include "proofs/lemmas/instances.hpp"
#include "proofs/solve/example_finder.hpp"
#include "proofs/solve/focus.hpp"
#include "proofs/solve/prover.hpp"

#include <algorithm>
#include <list>

namespace zrule::proofs {
namespace {

using rewrite::Problem;
using rewrite::Question;
using smt::Status;

// A replay draws on infinite sets only to look for a witness. One that is not among the first few thousand is not
// there.
constexpr std::uint64_t replayPatience = 20'000;

// Either an attempt at a proof, or a search within a scope.
struct Stage {
    std::optional<Tactic> tactic;
    std::size_t scope = 0;
};

// Of the questions of one inquiry, only the first few are guessed at before anything else is tried.
constexpr std::size_t maxEarlyGuesses = 2;

// More theorems than these, if the author has not chosen them, are offered only once all else has failed.
constexpr std::size_t fewLemmas = 8;

std::vector<Stage> stagesUpTo(std::size_t largestScope, Thoroughness thoroughness, bool isSearchDear) {
    const bool isBrief = thoroughness == Thoroughness::BriefExampleFirst;
    const std::size_t headStart = isBrief || thoroughness == Thoroughness::ExampleFirst ? 1 : 0;
    std::vector<Stage> stages{{.tactic = Tactic::Glance}};
    std::size_t scope = 0;
    const auto searchUpTo = [&](std::size_t limit) {
        while (scope < limit) {
            scope = std::min(limit, scope < 4 ? std::max<std::size_t>(scope + 1, 2)
                                              : scope + std::max<std::size_t>(2, scope / 4));
            stages.push_back({.scope = scope});
        }
    };
    searchUpTo(std::min(2 + headStart, largestScope));
    stages.push_back({.tactic = Tactic::Reasoning});
    if (!isSearchDear || headStart > 0) {
        searchUpTo(std::min(smallScope + headStart, largestScope));
    }
    if (!isBrief) {
        stages.push_back({.tactic = Tactic::Persistence});
    }
    searchUpTo(largestScope);
    return stages;
}

bool seeksOnlyExamples(Thoroughness thoroughness) {
    return thoroughness == Thoroughness::SmallExamples || thoroughness == Thoroughness::InPassing ||
           thoroughness == Thoroughness::Guess;
}

// An attempt at a proof that assumes theorems of the document.
struct AidedProof {
    std::vector<const checker::Theorem*> theorems;
    std::unique_ptr<Prover> prover;
    std::optional<Goals> goals; // nothing if no theorem bears on the question
};

// A case of a question that is not settled yet.
struct OpenCase : Search {
    std::size_t origin = 0;
    Goals goals;
    std::optional<AidedProof> aided;
};

// The work on one inquiry.
class Investigation {
public:
    Investigation(Portfolio& portfolio, rewrite::Theory& theory, const Workspace& workspace, const Inquiry& inquiry)
        : builder_(portfolio.specification().builder()), theory_(theory), workspace_(workspace), inquiry_(inquiry),
          prover_(workspace, theory, inquiry.hazards, &ruledOut_), finder_(portfolio, theory, inquiry) {}

    Answer run(Thoroughness thoroughness) {
        if (std::optional<Answer> answer = openCases(thoroughness)) {
            return std::move(*answer);
        }
        const bool hasPaths = std::ranges::any_of(open_, [](const OpenCase& one) {
            return std::ranges::any_of(one.question.conjuncts, checker::hasClosure);
        });
        for (const Stage& stage : stagesUpTo(workspace_.limits.scope, thoroughness, hasPaths)) {
            if (seeksOnlyExamples(thoroughness) && (stage.tactic || stage.scope > smallScope)) {
                continue;
            }
            if (stage.tactic) {
                prove(*stage.tactic);
                const bool isLast = thoroughness == Thoroughness::QuickProof ||
                                    (thoroughness == Thoroughness::Brief && stage.tactic == Tactic::Reasoning);
                if (isLast && !open_.empty()) {
                    return {};
                }
                continue;
            }
            for (OpenCase& one : open_) {
                if (std::optional<Example> example = finder_.search(one, stage.scope)) {
                    return {.kind = Answer::Kind::Found, .question = one.origin, .example = std::move(*example)};
                }
            }
        }
        // A scope below the usual is the user's wish for a short run.
        const bool goesBeyond = (thoroughness == Thoroughness::Full || thoroughness == Thoroughness::ExampleFirst) &&
                                workspace_.limits.scope >= Limits{}.scope;
        for (const OpenCase& one : open_) {
            if (std::optional<Example> example = goesBeyond ? finder_.searchAtNamedSizes(one) : std::nullopt) {
                return {.kind = Answer::Kind::Found, .question = one.origin, .example = std::move(*example)};
            }
        }
        return open_.empty() ? Answer{.kind = Answer::Kind::None, .lemmasUsed = lemmasUsed_} : undecided(thoroughness);
    }

private:
    // Gives an answer if a guess finds one on the way. For a large question, that is far less work than its cases are.
    std::optional<Answer> openCases(Thoroughness thoroughness) {
        const bool mayGuess = !inquiry_.wasGuessedAt && thoroughness != Thoroughness::QuickProof;
        std::vector<std::size_t> unsettled;
        for (std::size_t i = 0; i < inquiry_.questions.size(); ++i) {
            if (!seeksOnlyExamples(thoroughness) && isSettledNearby(workspace_, theory_, inquiry_.questions[i])) {
                continue;
            }
            unsettled.push_back(i);
            if (!mayGuess || unsettled.size() > maxEarlyGuesses) {
                continue;
            }
            const Question whole = opened(builder_, inquiry_.questions[i]);
            if (whole.variables.size() < manyVariables) {
                continue;
            }
            if (std::optional<Example> example = finder_.guess(whole)) {
                return Answer{.kind = Answer::Kind::Found, .question = i, .example = std::move(*example)};
            }
            if (thoroughness == Thoroughness::InPassing) {
                return Answer{};
            }
        }
        if (thoroughness == Thoroughness::Guess) {
            return Answer{};
        }
        for (const std::size_t i : unsettled) {
            for (Question& question : casesOf(builder_, inquiry_.questions[i])) {
                Goals goals = prover_.goalsOf(question);
                if (!goals.areMet()) {
                    open_.push_back({{std::move(question)}, i, std::move(goals)});
                }
            }
        }
        return std::nullopt;
    }

    // Once a case resists the dearest tactic, there is no proof to be had, and the time is better spent searching.
    void prove(Tactic tactic) {
        const bool areLemmasCheap = inquiry_.needsLemmas || inquiry_.lemmas.size() <= fewLemmas;
        const bool usesLemmas = tactic == Tactic::Persistence || (tactic == Tactic::Reasoning && areLemmasCheap);
        for (auto one = open_.begin(); one != open_.end();) {
            const auto aided = [&] { return usesLemmas && provesWithLemmas(*one, tactic); };
            const auto unaided = [&] { return prover_.meet(one->goals, tactic); };
            if (inquiry_.needsLemmas ? aided() || unaided() : unaided() || aided()) {
                one = open_.erase(one);
            } else {
                one = tactic == Tactic::Persistence ? open_.end() : std::next(one);
            }
        }
    }

    AidedProof aidedProofOf(Question question) {
        AidedProof proof;
        std::vector<const checker::Term*> hazards = inquiry_.hazards;
        std::vector<const checker::Term*> assumed;
        for (const Lemma& lemma : inquiry_.lemmas) {
            const std::vector<const checker::Term*> consequences =
                lemmas::consequencesFor(builder_, *lemma.theorem, question);
            if (!consequences.empty()) {
                proof.theorems.push_back(lemma.theorem);
                std::ranges::copy(consequences, std::back_inserter(assumed));
                std::ranges::copy(lemma.hazards, std::back_inserter(hazards));
            }
        }
        if (!assumed.empty()) {
            // Z3 would be slow to put a lemma's hypothesis together again.
            assumed = checker::withoutKnownParts(builder_, assumed, question.takenApart);
            question.conjuncts.insert(question.conjuncts.begin(), assumed.begin(), assumed.end());
            proof.prover = std::make_unique<Prover>(workspace_, theory_, std::move(hazards), &ruledOut_);
            proof.goals = proof.prover->goalsOf(question);
        }
        return proof;
    }

    bool provesWithLemmas(OpenCase& one, Tactic tactic) {
        // A theorem rests on all the axioms.
        if (one.question.ignoredAxiom != nullptr) {
            return false;
        }
        if (!one.aided) {
            one.aided = aidedProofOf(one.question);
        }
        if (!one.aided->goals || !one.aided->prover->meet(*one.aided->goals, tactic)) {
            return false;
        }
        std::ranges::copy_if(
            one.aided->theorems, std::back_inserter(lemmasUsed_),
            [&](const checker::Theorem* theorem) { return std::ranges::count(lemmasUsed_, theorem) == 0; });
        return true;
    }

    // That nothing was found says little if not even the hypotheses, which are all but the last conjunct, fit the
    // scope.
    bool hypothesesFit(std::size_t origin, std::size_t scope) {
        Question hypotheses = withHypothesesApart(builder_, inquiry_.questions[origin]);
        if (!hypotheses.conjuncts.empty()) {
            hypotheses.conjuncts.back() = builder_.predicate(
                checker::Op::Or, {hypotheses.conjuncts.back(), builder_.truth(true)}); // keeps its axioms in play
        }
        try {
            const Problem problem = theory_.problemOf(hypotheses, rewrite::Purpose::Search);
            const Workspace afterwards{builder_, {.timeout = 2}};
            return Attempt(afterwards, problem, {.bound = scope}, true).check() != Status::Unsatisfiable;
        } catch (const encode::Unsupported&) {
            return false;
        }
    }

    Answer undecided(Thoroughness thoroughness) {
        Answer answer{.obstacle = finder_.obstacle().empty() ? prover_.obstacle() : finder_.obstacle()};
        if ((workspace_.deadline.hasPassed() && !finder_.isHopeless()) ||
            (finder_.ranOutOfTime() && answer.obstacle.empty())) {
            answer.obstacle = timeRanOut;
        }
        const std::size_t scope = std::ranges::min_element(open_, {}, &OpenCase::clearedScope)->clearedScope;
        if (scope == 0 || seeksOnlyExamples(thoroughness)) {
            return answer;
        }
        if (!hypothesesFit(open_.front().origin, scope)) {
            answer.obstacle = "nothing within scope " + std::to_string(scope) + " meets the axioms and hypotheses";
            return answer;
        }
        answer.kind = Answer::Kind::NoneWithinScope;
        answer.scope = scope;
        return answer;
    }

    checker::Builder& builder_;
    rewrite::Theory& theory_;
    const Workspace& workspace_;
    const Inquiry& inquiry_;
    std::vector<const checker::Term*> ruledOut_;
    Prover prover_;
    ExampleFinder finder_;
    std::list<OpenCase> open_;
    std::vector<const checker::Theorem*> lemmasUsed_;
};

} // namespace

Portfolio::Portfolio(checker::Specification& specification, const Limits& limits)
    : specification_(specification), workspace_{specification.builder(), limits},
      theory_(specification.builder(), specification.definitions()),
      animator_(specification, {.timeout = workspace_.deadline.share().count(), .patience = replayPatience}) {}

Answer Portfolio::answer(const Inquiry& inquiry, Thoroughness thoroughness) {
    return Investigation(*this, theory_, workspace_, inquiry).run(thoroughness);
}

} // namespace zrule::proofs
