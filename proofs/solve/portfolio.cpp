#include "proofs/solve/portfolio.hpp"

#include "proofs/lemmas/instances.hpp"
#include "proofs/rewrite/shape.hpp"
#include "proofs/solve/attempt.hpp"
#include "proofs/solve/focus.hpp"
#include "proofs/solve/guess.hpp"
#include "proofs/solve/prover.hpp"

#include <algorithm>
#include <array>
#include <list>

namespace zrule::proofs {
namespace {

using animator::Truth;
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

constexpr std::size_t smallScope = 3;

// Of the questions of one inquiry, only the first few are guessed at before anything else is tried.
constexpr std::size_t maxEarlyGuesses = 2;

std::vector<Stage> stagesUpTo(std::size_t largestScope, Thoroughness thoroughness) {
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
    searchUpTo(std::min(smallScope + headStart, largestScope));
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

bool hasInfiniteFunction(const Problem& problem) {
    return std::ranges::any_of(problem.variables, [&](const checker::Variable* variable) {
        return rewrite::declaredShape(variable, problem.conjuncts).hasInfiniteDomain;
    });
}

// An attempt at a proof that assumes theorems of the document.
struct AidedProof {
    std::vector<const checker::Theorem*> theorems;
    std::unique_ptr<Prover> prover;
    std::optional<Goals> goals; // nothing if no theorem bears on the question
};

// A case of a question that is not settled yet.
struct OpenCase {
    std::size_t origin = 0;
    Question question;
    Goals goals;
    std::optional<AidedProof> aided;
    std::optional<Problem> forSearch;
    std::size_t clearedScope = 0; // it has no answer within this scope
    bool searchStalled = false;   // a scope was neither cleared nor gave an answer
};

// The work on one inquiry.
class Investigation {
public:
    Investigation(Portfolio& portfolio, rewrite::Theory& theory, const Workspace& workspace, const Inquiry& inquiry)
        : builder_(portfolio.specification().builder()), animator_(portfolio.animator()), theory_(theory),
          workspace_(workspace), inquiry_(inquiry), prover_(workspace, theory, inquiry.hazards) {}

    Answer run(Thoroughness thoroughness) {
        if (std::optional<Answer> answer = openCases(thoroughness)) {
            return std::move(*answer);
        }
        for (const Stage& stage : stagesUpTo(workspace_.limits.scope, thoroughness)) {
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
                if (std::optional<Example> example = search(one, stage.scope)) {
                    return {.kind = Answer::Kind::Found, .question = one.origin, .example = std::move(*example)};
                }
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
            if (std::optional<Example> example = guessEarly(whole)) {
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
                    open_.push_back({i, std::move(question), std::move(goals)});
                }
            }
        }
        return std::nullopt;
    }

    std::optional<Example> guessEarly(const Question& question) {
        for (const Question& easier : easierQuestions(builder_, question)) {
            Guess guess = guessFor(theory_.problemOf(easier, rewrite::Purpose::Search), theory_);
            guess.mode.bound = 1;
            if (std::optional<Example> example = exampleFrom(guess, question)) {
                return example;
            }
        }
        return std::nullopt;
    }

    std::optional<Example> guessWithin(const OpenCase& one, std::size_t scope) {
        if (scope > smallScope + 1) {
            return std::nullopt;
        }
        Guess guess = guessFor(*one.forSearch, theory_);
        // An infinite set is the harder example to read, so the small finite ones have their turn first.
        guess.mode.hasEndlessSets = scope > smallScope;
        guess.mode.bound = std::min(scope, smallScope);
        const bool isWorthTrying =
            guess.mode.hasEndlessSets ? speaksOfFiniteness(guess.problem) : mayNeedInfiniteValues(guess);
        return isWorthTrying ? exampleFrom(guess, one.question) : std::nullopt;
    }

    // What stands in the way of a guess is no news, since the search proper is still to come.
    std::optional<Example> exampleFrom(const Guess& guess, const Question& question) {
        if (workspace_.deadline.hasPassed() || guess.problem.isContradictory()) {
            return std::nullopt;
        }
        const std::string obstacle = obstacle_;
        std::optional<Example> example;
        try {
            example = tryGuess(guess, question);
        } catch (const encode::Unsupported&) {
            example.reset();
        } catch (const smt::Error&) {
            example.reset();
        }
        obstacle_ = obstacle;
        return example;
    }

    std::optional<Example> tryGuess(const Guess& guess, const Question& question) {
        // Z3 seldom finds a whole model of a recursive function, and the replay needs only the rest of one.
        const bool modelBased = guess.mode.ruled.empty();
        const unsigned allowed = modelBased ? resources::many : resources::few;
        Attempt any(workspace_, guess.problem, guess.mode, modelBased, question.variables);
        const Status status = any.check(allowed);
        if (!any.mayHaveModel(status)) {
            return std::nullopt;
        }
        lastReplay_ = Truth::Unknown;
        std::optional<Example> example = confirmedExample(any, status, question);
        if (example || lastReplay_ != Truth::Undefined) {
            return example;
        }
        const Problem definite = theory_.definiteVersionOf(guess.problem);
        Attempt defined(workspace_, definite, guess.mode, modelBased, question.variables);
        return confirmedExample(defined, defined.check(allowed), question);
    }

    // Once a case resists the dearest tactic, there is no proof to be had, and the time is better spent searching.
    void prove(Tactic tactic) {
        for (auto one = open_.begin(); one != open_.end();) {
            if (prover_.meet(one->goals, tactic) || (tactic != Tactic::Glance && provesWithLemmas(*one, tactic))) {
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
            question.conjuncts.insert(question.conjuncts.begin(), assumed.begin(), assumed.end());
            proof.prover = std::make_unique<Prover>(workspace_, theory_, std::move(hazards));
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

    std::optional<Example> search(OpenCase& one, std::size_t scope) {
        if (workspace_.deadline.hasPassed() || (one.searchStalled && scope > smallScope)) {
            return std::nullopt;
        }
        one.searchStalled = true;
        try {
            return searchWithin(one, scope);
        } catch (const encode::Unsupported& unsupported) {
            noteObstacle(one, std::string("the search cannot encode ") + unsupported.what());
        } catch (const smt::Error& error) {
            noteObstacle(one, std::string("Z3 failed: ") + error.what());
        }
        return std::nullopt;
    }

    std::optional<Example> searchWithin(OpenCase& one, std::size_t scope) {
        if (!one.forSearch) {
            one.forSearch = theory_.problemOf(one.question, rewrite::Purpose::Search);
        }
        if (std::optional<Example> example = guessWithin(one, scope)) {
            return example;
        }
        if (hasInfiniteFunction(*one.forSearch)) {
            // Z3 seldom finds a whole model of a recursive function, and the replay needs only the rest of one.
            Attempt guess(workspace_, *one.forSearch, {.bound = scope}, false, one.question.variables);
            if (std::optional<Example> example = confirmedExample(guess, guess.check(resources::few), one.question)) {
                return example;
            }
        }
        Attempt any(workspace_, *one.forSearch, {.bound = scope}, true, one.question.variables);
        // The first search must not hold up the proof of a claim that is true, and nonlinear arithmetic heeds no limit.
        const unsigned atFirst = any.isNonlinear() ? resources::few : resources::many / 5;
        const Status status =
            any.check(scope < std::min(smallScope, workspace_.limits.scope) ? atFirst : resources::many);
        ranOutOfTime_ = ranOutOfTime_ || any.ranOutOfTime();
        if (status == Status::Unsatisfiable) {
            one.clearedScope = scope;
            one.searchStalled = false;
            return std::nullopt;
        }
        // A model that reads an undefined term will seldom replay, so one that reads none is tried first.
        const Problem definite = theory_.definiteVersionOf(*one.forSearch);
        if (status == Status::Satisfiable && definite.conjuncts != one.forSearch->conjuncts) {
            Attempt defined(workspace_, definite, {.bound = scope}, true, one.question.variables);
            const Status definedStatus = defined.check();
            if (std::optional<Example> example = confirmedExample(defined, definedStatus, one.question)) {
                return example;
            }
            // What this scope lacks may only be the room to define every term.
            one.searchStalled = definedStatus != Status::Unsatisfiable || scope > smallScope;
        }
        return confirmedExample(any, status, one.question);
    }

    std::optional<Example> confirmedExample(Attempt& attempt, Status status, const Question& question) {
        std::optional<Example> first = attempt.example(theory_);
        if (attempt.mayHaveModel(status) && inquiry_.isExampleShown) {
            attempt.minimise();
            if (std::optional<Example> small = attempt.example(theory_); small && replays(*small, question)) {
                return small;
            }
        }
        return first && replays(*first, question) ? first : std::nullopt;
    }

    bool meetsAxioms(const Question& question) {
        const animator::Judgement axioms = animator_.checkAxioms();
        if (axioms.truth == Truth::Unknown) {
            obstacle_ = "the animator cannot confirm that an example meets the axioms";
            return false;
        }
        const auto isIgnored = [&](const animator::Conflict& conflict) {
            return std::ranges::all_of(conflict.reasons, [&](const animator::Reason& reason) {
                return question.ignoredAxiom->span.contains(reason.conjunct->span);
            });
        };
        return axioms.truth == Truth::True ||
               (question.ignoredAxiom != nullptr && !axioms.why.empty() && std::ranges::all_of(axioms.why, isIgnored));
    }

    bool replays(Example& example, const Question& question) {
        animator_.load(example.snapshot);
        if (!meetsAxioms(question)) {
            return false;
        }
        const animator::Evaluation replay =
            animator_.evaluate(builder_.conjunction(question.conjuncts), example.bindings);
        lastReplay_ = replay.truth;
        if (replay.truth == Truth::Undefined) {
            obstacle_ = "the answer may hang on an undefined term";
        } else if (replay.truth == Truth::Unknown && obstacle_.empty()) {
            obstacle_ = "the animator cannot confirm what Z3 found";
        }
        example.snapshot = animator_.snapshot();
        return replay.truth == Truth::True && (!inquiry_.accept || inquiry_.accept(example));
    }

    // A failure at a large scope is no news once a small one has been cleared.
    void noteObstacle(const OpenCase& one, std::string obstacle) {
        if (one.clearedScope == 0) {
            obstacle_ = std::move(obstacle);
        }
    }

    // That nothing was found says little if not even the hypotheses, which are all but the last conjunct, fit the
    // scope.
    bool hypothesesFit(std::size_t origin, std::size_t scope) {
        Question hypotheses = inquiry_.questions[origin];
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
        Answer answer{.obstacle = obstacle_.empty() ? prover_.obstacle() : obstacle_};
        if (workspace_.deadline.hasPassed() || (ranOutOfTime_ && answer.obstacle.empty())) {
            answer.obstacle = "time ran out";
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
    animator::Animator& animator_;
    rewrite::Theory& theory_;
    const Workspace& workspace_;
    const Inquiry& inquiry_;
    Prover prover_;
    std::list<OpenCase> open_;
    std::vector<const checker::Theorem*> lemmasUsed_;
    std::string obstacle_;
    Truth lastReplay_ = Truth::Unknown;
    bool ranOutOfTime_ = false;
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
