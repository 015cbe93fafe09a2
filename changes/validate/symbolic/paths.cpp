#include "changes/validate/symbolic/paths.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::changes::symbolic {
namespace {

constexpr std::size_t mostPaths = 1000;
constexpr std::size_t mostForks = 300;
constexpr std::size_t mostSteps = 100'000;
constexpr std::size_t mostOpenSteps = 2000;

Ending endingOf(Walk& walk, const std::function<Ending(Walk&)>& run) {
    try {
        return run(walk);
    } catch (const Ending& early) {
        return early;
    } catch (const Beyond& beyond) {
        return {Ending::Kind::Beyond, beyond.what};
    }
}

} // namespace

Walk::Step::Step(Walk& walk, std::string_view label) : walk_(walk) {
    if (++walk.stepsTaken_ > mostSteps) {
        throw Beyond{fmt::format("a path of more than {} steps", mostSteps)};
    }
    if (walk.steps_.size() == mostOpenSteps) {
        throw Beyond{fmt::format("calls and expressions that nest more than {} deep", mostOpenSteps)};
    }
    Rounds rounds = walk.startRounds();
    if (!label.empty()) {
        const auto caller = std::ranges::find(walk.steps_.rbegin(), walk.steps_.rend(), label, &OpenStep::label);
        if (caller != walk.steps_.rend()) {
            rounds = caller->rounds;
            walk.nextRound(rounds);
        }
    }
    walk.steps_.push_back({label, rounds});
}

Walk::Walk(const Formula& domain, Spelling spelling, std::vector<bool> ways, std::size_t bound)
    : spelling_(spelling), ways_(std::move(ways)), bound_(bound) {
    knowledge_.assume(domain);
}

bool Walk::decide(const Formula& condition) {
    return decide(condition, textOf(condition, spelling_), textOf(!condition, spelling_));
}

bool Walk::decide(const Formula& condition, std::string shown, std::string shownOtherwise) {
    if (const std::optional<bool> known = knowledge_.truthOf(condition)) {
        return *known;
    }
    if (path_.forks.size() == mostForks) {
        throw Beyond{fmt::format("a path with more than {} conditions", mostForks)};
    }
    const bool holds = path_.forks.size() >= ways_.size() || ways_[path_.forks.size()];
    path_.forks.push_back({condition, holds, std::move(holds ? shown : shownOtherwise)});
    knowledge_.assume(holds ? condition : !condition);
    return holds;
}

void Walk::require(const Formula& condition, std::string hazard) {
    const std::optional<bool> known = knowledge_.truthOf(condition);
    if (known == false) {
        path_.hazards.insert(std::move(hazard));
        throw Ending{Ending::Kind::Undefined};
    }
    if (!known) {
        path_.isDefined = path_.isDefined && condition;
        path_.hazards.insert(std::move(hazard));
        knowledge_.assume(condition);
    }
}

void Walk::nextRound(Rounds& rounds) const {
    if (std::exchange(rounds.forksBefore, path_.forks.size()) < path_.forks.size() && ++rounds.count > bound_) {
        throw Ending{Ending::Kind::PastBound};
    }
}

Path Walk::finish(Ending ending) && {
    path_.ending = std::move(ending);
    return std::move(path_);
}

std::vector<Path> explore(const Formula& domain, Spelling spelling, const Exploration& exploration,
                          const std::function<Ending(Walk&)>& run) {
    std::vector<Path> paths;
    std::vector<bool> ways;
    while (true) {
        Walk walk(domain, spelling, ways, exploration.bound);
        Ending ending = endingOf(walk, run);
        paths.push_back(std::move(walk).finish(std::move(ending)));
        ways.clear();
        std::ranges::transform(paths.back().forks, std::back_inserter(ways), &Fork::holds);
        while (!ways.empty() && !ways.back()) {
            ways.pop_back();
        }
        if (ways.empty()) {
            return paths;
        }
        ways.back() = false;
        if (paths.size() == mostPaths) {
            throw Beyond{fmt::format("more than {} paths", mostPaths)};
        }
        if (exploration.deadline.hasPassed()) {
            throw Beyond{"more paths than there is time for"};
        }
    }
}

} // namespace zrule::changes::symbolic
