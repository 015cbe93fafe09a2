#include "proofs/solve/example_finder.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/definitions/consistency.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>
#include <set>

namespace zrule::proofs {
namespace {

using animator::Truth;
using rewrite::Problem;
using rewrite::Question;
using smt::Status;

constexpr std::size_t largestNamedSize = 256;
constexpr std::size_t maxNamedSizes = 2;
// Written out, a layered problem is so large that reading it takes most of the usual resources.
constexpr unsigned layeredShare = 15;

bool hasInfiniteFunction(const Problem& problem) {
    return std::ranges::any_of(problem.variables, [&](const checker::Variable* variable) {
        return rewrite::declaredShape(variable, problem.conjuncts).hasInfiniteDomain;
    });
}

// The types of what the problem counts.
std::vector<const checker::Type*> countedTypesOf(const Problem& problem) {
    std::vector<const checker::Type*> types;
    for (const checker::Term* conjunct : problem.conjuncts) {
        checker::forEachSubterm(conjunct, [&](const checker::Term* part) {
            const checker::Type* member = part->op == checker::Op::Size ? part->operand(0)->type->member() : nullptr;
            if (member != nullptr) {
                types.insert(types.end(), {member, member->isPair() ? member->parts.front() : member});
            }
            return true;
        });
    }
    return types;
}

// The least few numbers in the problem, from `least` up.
std::set<std::size_t> sizesNamedIn(const Problem& problem, std::size_t least) {
    std::set<std::size_t> sizes;

    for (const checker::Term* conjunct : problem.conjuncts) {
        checker::forEachSubterm(conjunct, [&](const checker::Term* part) {
            if (part->op == checker::Op::Number && part->digits.size() <= 3) {
                sizes.insert(std::stoul(std::string(part->digits)));
            }
            return true;
        });
    }
    std::erase_if(sizes, [&](std::size_t size) { return size < least || size > largestNamedSize; });
    while (sizes.size() > maxNamedSizes) {
        sizes.erase(std::prev(sizes.end()));
    }
    return sizes;
}

} // namespace

std::optional<Example> ExampleFinder::guess(const Question& question) {
    for (const Question& easier : easierQuestions(builder_, question)) {
        Guess guess = guessFor(theory_.problemOf(easier, rewrite::Purpose::Search), theory_);
        guess.mode.bound = 1;
        if (std::optional<Example> example = exampleFrom(guess, question)) {
            return example;
        }
    }
    return std::nullopt;
}

std::optional<Example> ExampleFinder::guessWithin(const Search& one, std::size_t scope) {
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
std::optional<Example> ExampleFinder::exampleFrom(const Guess& guess, const Question& question) {
    if (workspace_.deadline.hasPassed() || guess.problem.isContradictory() || isHopeless()) {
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
    obstacle_ = isHopeless() ? obstacle_ : obstacle;
    return example;
}

std::optional<Example> ExampleFinder::tryGuess(const Guess& guess, const Question& question) {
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

std::optional<Example> ExampleFinder::search(Search& one, std::size_t scope) {
    if (workspace_.deadline.hasPassed() || isHopeless() || (one.searchStalled && scope > smallScope)) {
        return std::nullopt;
    }
    one.searchStalled = true;
    try {
        return searchWithin(one, scope);
    } catch (const encode::Unsupported& unsupported) {
        noteObstacle(one, std::string("the search cannot encode ") + unsupported.what());
    } catch (const smt::Error& error) {
        noteObstacle(one, error.obstacle());
    }
    return std::nullopt;
}

std::optional<Example> ExampleFinder::searchAtNamedSizes(const Search& one) {
    Guess guess{one.forSearch.value_or(Problem()), {.bound = smallScope}};
    guess.mode.roomy = countedTypesOf(guess.problem);
    if (guess.mode.roomy.empty()) {
        return std::nullopt;
    }
    for (const std::size_t size : sizesNamedIn(guess.problem, workspace_.limits.scope)) {
        // One element is spare, for an input that must be new.
        guess.mode.capacity = size + 1;
        if (std::optional<Example> example = exampleFrom(guess, one.question)) {
            return example;
        }
    }
    return std::nullopt;
}

std::optional<Example> ExampleFinder::searchWithin(Search& one, std::size_t scope) {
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
    const bool isLayered = one.forSearch->isLayered();
    const unsigned allowed = scope < std::min(smallScope, workspace_.limits.scope) ? atFirst : resources::many;
    const Status status = any.check(isLayered ? layeredShare * allowed : allowed);
    ranOutOfTime_ = ranOutOfTime_ || any.ranOutOfTime();
    if (status == Status::Unsatisfiable) {
        one.clearedScope = scope;
        one.searchStalled = false;
        return std::nullopt;
    }
    // A model that reads an undefined term will seldom replay, so one that reads none is tried first. But to say that
    // of quantifiers within quantifiers takes a far larger formula.
    if (std::optional<Example> example = isLayered ? confirmedExample(any, status, one.question) : std::nullopt) {
        return example;
    }
    if (isLayered && status != Status::Satisfiable) {
        return std::nullopt;
    }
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

std::optional<Example> ExampleFinder::confirmedExample(Attempt& attempt, Status status, const Question& question) {
    std::optional<Example> first = attempt.example(theory_);
    if (attempt.mayHaveModel(status) && inquiry_.isExampleShown) {
        attempt.minimise();
        if (std::optional<Example> small = attempt.example(theory_); small && replays(*small, question)) {
            return small;
        }
    }
    return first && replays(*first, question) ? first : std::nullopt;
}

bool ExampleFinder::meetsAxioms(const Question& question, animator::Trust& trust) {
    const animator::Judgement axioms = animator_.checkAxioms(&trust);
    if (axioms.truth == Truth::Unknown) {
        obstacle_ = "the animator cannot confirm that an example meets the axioms";
        ++axiomsUndecided_;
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

bool ExampleFinder::replays(Example& example, const Question& question) {
    animator_.load(example.snapshot);
    animator::Trust trust;
    if (!meetsAxioms(question, trust)) {
        return false;
    }
    const animator::Evaluation replay = animator_.evaluate(builder_.conjunction(question.conjuncts), example.bindings);
    lastReplay_ = replay.truth;
    if (replay.truth == Truth::Undefined) {
        obstacle_ = "the answer may hang on an undefined term";
    } else if (replay.truth == Truth::Unknown && obstacle_.empty()) {
        obstacle_ = "the animator cannot confirm what Z3 found";
    }
    example.snapshot = animator_.snapshot();
    return replay.truth == Truth::True && (!inquiry_.accept || inquiry_.accept(example)) &&
           (inquiry_.trustsAxioms || isPartOfModel(example, trust, question));
}

// The animator checks an axiom about an infinite set only where it is used, so the rest needs a proof.
bool ExampleFinder::isPartOfModel(const Example& example, const animator::Trust& trust, const Question& question) {
    const std::string doubt =
        doubtAboutModels(workspace_, definitions_, example.snapshot, trust, question.ignoredAxiom);
    if (!doubt.empty()) {
        obstacle_ = doubt;
        ++axiomsUndecided_;
    }
    return doubt.empty();
}

// A failure at a large scope is no news once a small one has been cleared.
void ExampleFinder::noteObstacle(const Search& one, std::string obstacle) {
    if (one.clearedScope == 0) {
        obstacle_ = std::move(obstacle);
    }
}

} // namespace zrule::proofs
