#include "proofs/solve/tactics.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/encode/path_induction.hpp"
#include "proofs/lemmas/instances.hpp"
#include "proofs/rewrite/induction.hpp"
#include "proofs/rewrite/subgoals.hpp"
#include "proofs/rewrite/witnesses.hpp"
#include "proofs/solve/attempt.hpp"

#include <algorithm>

namespace zrule::proofs {
namespace {

using rewrite::Problem;

constexpr int maxCaseDepth = 3;
constexpr int maxWitnessDepth = 2;
constexpr std::size_t maxPaths = 3;

encode::Mode layeredMode() {
    return {.namesFormulas = true, .keepsPathsWhole = true};
}

// The result of the first step that does not fail.
Progress firstOf(const auto&... steps) {
    Progress progress = Progress::Failed;
    static_cast<void>((((progress = steps()) != Progress::Failed) || ...));
    return progress;
}

Progress anyOf(const auto& items, const auto& prove) {
    for (const auto& item : items) {
        if (const Progress progress = prove(item); progress != Progress::Failed) {
            return progress;
        }
    }
    return Progress::Failed;
}

Progress allOf(const std::vector<Problem>& problems, const auto& prove) {
    Progress worst = Progress::Proved;
    for (auto problem = problems.begin(); problem != problems.end() && worst != Progress::Failed; ++problem) {
        worst = std::min(worst, prove(*problem));
    }
    return worst;
}

} // namespace

Progress Tactics::apply(Tactic tactic, const Problem& problem) {
    if (workspace_.deadline.hasPassed()) {
        return Progress::Failed;
    }
    switch (tactic) {
    case Tactic::Glance:
        return glance(problem);
    case Tactic::Reasoning:
        return reason(problem);
    default:
        return persist(problem);
    }
}

Progress Tactics::attempt(const Problem& problem, encode::Mode mode, bool modelBased, unsigned allowed) {
    if (problem.isContradictory()) {
        return Progress::Proved;
    }
    if (workspace_.deadline.hasPassed()) {
        return Progress::Failed;
    }
    mode.strict = strict_;
    mode.namedIntervals = !modelBased;
    try {
        Attempt attempt(workspace_, problem, mode, modelBased);
        hadCodes_ = attempt.hasCodes();
        if (attempt.check(allowed) == smt::Status::Unsatisfiable) {
            return attempt.assumedDefined() ? Progress::ProvedIfDefined : Progress::Proved;
        }
        if (attempt.ranOutOfTime()) {
            obstacle_ = timeRanOut;
        }
    } catch (const encode::NoSuchPath&) {
        return Progress::Failed;
    } catch (const encode::Unsupported& unsupported) {
        obstacle_ = std::string("the prover cannot encode ") + unsupported.what();
    } catch (const smt::Error& error) {
        obstacle_ = error.obstacle();
    }
    return Progress::Failed;
}

Progress Tactics::bothWays(const Problem& problem, unsigned allowed, encode::Mode mode) {
    return firstOf([&] { return attempt(problem, mode, false, allowed); },
                   [&] { return attempt(problem, mode, true, allowed); });
}

Progress Tactics::glance(const Problem& problem) {
    if (problem.isLayered()) {
        return attempt(problem, layeredMode(), false, resources::some);
    }
    return attempt(problem.isLarge() ? narrowingsOf(problem).front() : problem, {}, false, resources::few);
}

Progress Tactics::briefly(const Problem& problem) {
    if (problem.isLayered()) {
        return glance(problem);
    }
    const auto withInstances = [&] {
        const std::optional<Problem> richer = lemmas::withInstances(builder_, problem);
        return richer ? bothWays(*richer, resources::few) : Progress::Failed;
    };
    return firstOf([&] { return bothWays(problem, resources::few); }, withInstances);
}

Progress Tactics::byNames(const Problem& problem, unsigned allowed) {
    const encode::Mode mode = layeredMode();
    encode::Mode deep = mode;
    deep.matchesDeeply = true;
    return firstOf(
        [&] { return attempt(problem, mode, false, allowed); },
        [&] { return allowed > resources::many ? attempt(problem, deep, false, allowed) : Progress::Failed; },
        [&] { return attempt(problem, mode, true, allowed / 2); });
}

// Each attempt at a layered problem is dear, so only the likeliest witness is tried.
Progress Tactics::inLayers(const Problem& problem, unsigned allowed) {
    const std::vector<Problem> witnessed = rewrite::byWitness(builder_, problem);
    if (witnessed.empty()) {
        return byNames(problem, allowed);
    }
    return allOf(subgoalsOf(builder_, witnessed.front()), [&](const Problem& part) {
        return firstOf([&] { return byNames(part, resources::many); }, [&] { return inLayers(part, allowed); });
    });
}

Progress Tactics::directly(const Problem& problem) {
    if (problem.isLayered()) {
        return byNames(problem, resources::many / 2);
    }
    const std::vector<Problem> versions = narrowingsOf(problem);
    const bool hasPaths = std::ranges::any_of(problem.conjuncts, checker::hasClosure);
    return firstOf(
        [&] { return hasPaths ? byNames(problem, resources::some) : Progress::Failed; },

        [&] { return anyOf(versions, [&](const Problem& one) { return attempt(one, {}, false, resources::few); }); },
        [&] { return anyOf(versions, [&](const Problem& one) { return attempt(one, {}, true, resources::some); }); });
}

Progress Tactics::byInstances(const Problem& problem) {
    const std::optional<Problem> richer =
        workspace_.deadline.hasPassed() ? std::nullopt : lemmas::withInstances(builder_, problem);
    return richer ? directly(*richer) : Progress::Failed;
}

Progress Tactics::byWitness(const Problem& problem, int depth) {
    if (depth > maxWitnessDepth || workspace_.deadline.hasPassed()) {
        return Progress::Failed;
    }
    return anyOf(rewrite::byWitness(builder_, problem), [&](const Problem& instance) {
        return allOf(subgoalsOf(builder_, instance), [&](const Problem& part) {
            return firstOf([&] { return byWitness(part, depth + 1); }, [&] { return directly(part); });
        });
    });
}

Progress Tactics::byPathInduction(const Problem& problem) {
    Progress progress = Progress::Failed;
    const bool hasPaths = std::ranges::any_of(problem.conjuncts, checker::hasClosure);
    for (std::size_t path = 0; hasPaths && path < maxPaths && progress == Progress::Failed; ++path) {
        progress = bothWays(problem, resources::some, {.pathInduction = path});
    }
    return progress;
}

Progress Tactics::byInduction(const Problem& problem) {
    if (workspace_.deadline.hasPassed()) {
        return Progress::Failed;
    }
    return anyOf(inductionsFor(builder_, theory_, problem), [&](const rewrite::Induction& cases) {
        return allOf(cases, [&](const Problem& one) {
            return firstOf([&] { return one.isLayered() ? Progress::Failed : byInstances(one); },
                           [&] { return directly(one); });
        });
    });
}

Progress Tactics::byCases(const Problem& problem, int depth) {
    const std::vector<Problem> cases =
        depth > maxCaseDepth ? std::vector<Problem>{} : splitLastDisjunction(builder_, problem);
    return cases.empty() ? Progress::Failed : allOf(cases, [&](const Problem& one) {
        return firstOf([&] { return byWitness(one, 1); }, [&] { return directly(one); },
                       [&] { return byCases(one, depth + 1); });
    });
}

Progress Tactics::reason(const Problem& problem) {
    if (problem.isLayered()) {
        return firstOf([&] { return inLayers(problem, resources::many / 2); }, [&] { return byInduction(problem); });
    }
    const auto withAllSets = [&] {
        const Problem richer = withWitnesses(builder_, problem);
        return firstOf(
            [&] {
                return richer.conjuncts != problem.conjuncts ? bothWays(richer, resources::some) : Progress::Failed;
            },
            [&] {
                return hadCodes_ ? bothWays(problem, resources::some, {.codesSetsAtHand = true}) : Progress::Failed;
            });
    };
    return firstOf([&] { return byWitness(problem, 1); }, [&] { return directly(problem); },
                   [&] { return byInstances(problem); }, withAllSets, [&] { return byPathInduction(problem); },
                   [&] { return byInduction(problem); });
}

Progress Tactics::persist(const Problem& problem) {
    if (problem.isLayered()) {
        return inLayers(problem, 5 * resources::many);
    }
    const auto withInstances = [&](const Problem& part) {
        const std::optional<Problem> richer = lemmas::withInstances(builder_, part);
        return richer ? bothWays(*richer, resources::many / 2) : Progress::Failed;
    };
    const auto byFirstInduction = [&] {
        const std::vector<rewrite::Induction> inductions = inductionsFor(builder_, theory_, problem);
        return inductions.empty() ? Progress::Failed : allOf(inductions.front(), withInstances);
    };
    return firstOf([&] { return byCases(problem, 1); },
                   [&] { return bothWays(withWitnesses(builder_, problem), resources::many); },
                   [&] { return withInstances(problem); }, byFirstInduction);
}

} // namespace zrule::proofs
