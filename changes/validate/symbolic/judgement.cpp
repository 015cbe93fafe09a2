#include "changes/validate/symbolic/judgement.hpp"

#include "changes/validate/symbolic/inquiries.hpp"
#include "changes/validate/symbolic/operations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace zrule::changes::symbolic {
namespace {

using languages::bothAges;
using validate::Finding;
using validate::Verdict;
using Kind = Ending::Kind;

// The shares of the time limit for what is not the proof itself.
constexpr double shareOfListing = 0.25;
constexpr double shareOfPruning = 0.25;

// A program needs some time to start, however little the proof has been given.
constexpr process::Seconds leastTimeToReplay{2};

// Without those that the later ones plainly imply.
std::vector<std::string_view> conditionsOf(const Path& path) {
    std::vector<std::string_view> conditions;
    Knowledge later;
    for (const Fork& fork : path.forks | std::views::reverse) {
        if (later.truthOf(fork.condition) != fork.holds) {
            conditions.push_back(fork.shown);
            later.assume(fork.holds ? fork.condition : !fork.condition);
        }
    }
    std::ranges::reverse(conditions);
    return conditions;
}

validate::PathRow rowOf(const Path& path, std::string_view conjunction) {
    const std::vector<std::string_view> conditions = conditionsOf(path);
    validate::PathRow row{conditions.empty() ? "true" : fmt::format("{}", fmt::join(conditions, conjunction))};
    const Kind kind = path.ending.kind;
    row.result = kind == Kind::PastBound ? "past the bound"
                 : kind == Kind::Beyond  ? "reaches " + path.ending.shown
                                         : path.ending.shown;
    if (kind == Kind::Undefined) {
        row.result = fmt::format("undefined: {}", fmt::join(path.hazards, " or "));
    } else if (kind == Kind::Finished && !path.hazards.empty()) {
        row.result += fmt::format(" (undefined on {})", fmt::join(path.hazards, " or "));
    }
    return row;
}

// In Z: that the inputs take one of the few shortest paths that finish, with defined behaviour.
std::string amongShortest(std::vector<Path> paths) {
    constexpr std::size_t few = 3;
    std::erase_if(paths, [](const Path& path) { return path.ending.kind != Kind::Finished; });
    std::ranges::stable_sort(paths, {}, [](const Path& path) { return path.forks.size(); });
    std::string text = "(false";
    for (const Path& path : paths | std::views::take(few)) {
        text += " or " + conditionOf(path) + " and (" + textOf(path.isDefined, Spelling::Z) + ")";
    }
    return text + ")";
}

Lifting lift(languages::Versions& versions, const languages::Counterparts& pair, const Exploration& exploration) {
    if (versions.language() == "c") {
        return liftC(versions, pair, exploration);
    }
    if (versions.language() == "erlang") {
        return liftErlang(versions, pair, exploration);
    }
    throw Beyond{"this language"};
}

class Judge {
public:
    Judge(languages::Versions& versions, const languages::Counterparts& pair, Lifting lifting,
          const proofs::Deadline& deadline)
        : versions_(versions), pair_(pair), lifting_(std::move(lifting)), deadline_(deadline),
          finding_{.functions = pair.functions} {}

    Finding run() && {
        finding_.specification = operationsOf(lifting_);
        prune();
        decide();
        tabulate();
        return std::move(finding_);
    }

private:
    void decide() {
        const auto isFinished = [](const Path& path) { return path.ending.kind == Kind::Finished; };
        const auto isUndefined = [](const Path& path) { return path.ending.kind == Kind::Undefined; };
        if (std::ranges::none_of(lifting_.paths.before, isFinished) ||
            (std::ranges::none_of(lifting_.paths.after, isFinished) &&
             std::ranges::none_of(lifting_.paths.after, isUndefined))) {
            finding_.reason = whyNothingIsComparable();
            return;
        }
        const Equivalence equivalence = decideEquivalence(finding_.specification, "", timeLeft());
        if (equivalence.status == Equivalence::Status::Proved) {
            concludeSameness();
        } else if (equivalence.status == Equivalence::Status::Refuted) {
            confirm(equivalence.inputs);
        } else {
            finding_.reason =
                "the prover cannot decide it" + (equivalence.obstacle.empty() ? "" : ": " + equivalence.obstacle);
        }
    }

    [[nodiscard]] proofs::Limits timeLeft(double share = 1) const {
        return {.timeout = std::max(0.0, deadline_.left().count()) * share};
    }

    // Drops the paths that no arguments take, and the hazards that none meet. The Z keeps them, which does no harm.
    void prune() {
        std::vector<Path*> paths;
        for (const Age age : bothAges) {
            std::ranges::transform(lifting_.paths[age], std::back_inserter(paths), [](Path& path) { return &path; });
        }
        // The verdict hangs on the unfinished paths, so they are tried first.
        std::ranges::stable_partition(paths, [](const Path* path) { return path->ending.kind != Kind::Finished; });
        std::vector<std::string> predicates;
        for (const Path* path : paths) {
            predicates.push_back(conditionOf(*path));
            predicates.push_back(path->isDefined.is(true)
                                     ? "false"
                                     : predicates.back() + " and (" + textOf(!path->isDefined, Spelling::Z) + ")");
        }
        const std::vector<bool> areImpossible =
            proveImpossible(finding_.specification, predicates, timeLeft(shareOfPruning));
        std::set<const Path*> untaken;
        for (std::size_t index = 0; index < paths.size(); ++index) {
            if (areImpossible[2 * index]) {
                untaken.insert(paths[index]);
            } else if (areImpossible[2 * index + 1] && paths[index]->ending.kind != Kind::Undefined) {
                paths[index]->hazards.clear();
            }
        }
        for (const Age age : bothAges) {
            std::vector<Path> taken;
            std::ranges::copy_if(lifting_.paths[age], std::back_inserter(taken),
                                 [&](const Path& path) { return !untaken.contains(&path); });
            lifting_.paths[age] = std::move(taken);
        }
    }

    // A table that has no result says nothing.
    void tabulate() {
        OldAndNew<std::vector<validate::PathRow>> table;
        bool hasResults = false;
        for (const Age age : bothAges) {
            for (const Path& path : lifting_.paths[age]) {
                hasResults = hasResults || path.ending.kind != Kind::Beyond;
                if (path.ending.kind != Kind::Excused) {
                    table[age].push_back(rowOf(path, lifting_.conjunction));
                }
            }
        }
        if (hasResults) {
            finding_.paths = std::move(table);
        }
    }

    // Null if no path of either version ends so.
    [[nodiscard]] const Ending* endingOfKind(Kind kind) const {
        for (const Age age : bothAges) {
            for (const Path& path : lifting_.paths[age]) {
                if (path.ending.kind == kind) {
                    return &path.ending;
                }
            }
        }
        return nullptr;
    }

    [[nodiscard]] std::string whyNothingIsComparable() const {
        if (const Ending* beyond = endingOfKind(Kind::Beyond)) {
            return "symbolic execution does not follow " + beyond->shown;
        }
        return endingOfKind(Kind::PastBound) != nullptr
                   ? "no call ends within the bound in both versions; --bound raises it"
                   : "the old version has no call whose behaviour is defined";
    }

    // The verdict hangs on these paths, so they get more than the short attempt of `prune`.
    void dropIfUntaken(Kind kind) {
        const auto endsSo = [&](const Path& path) { return path.ending.kind == kind; };
        std::string anyOfThem = "false";
        for (const Age age : bothAges) {
            for (const Path& path : lifting_.paths[age] | std::views::filter(endsSo)) {
                anyOfThem += " or " + conditionOf(path);
            }
        }
        if (endingOfKind(kind) != nullptr &&
            hasInputs(finding_.specification, "Arguments", anyOfThem, timeLeft(shareOfPruning)) == false) {
            std::erase_if(lifting_.paths.before, endsSo);
            std::erase_if(lifting_.paths.after, endsSo);
        }
    }

    // The shortest paths are tried first, since the longest may be more than the prover can satisfy.
    [[nodiscard]] std::optional<bool> hasComparableInputs() const {
        const std::string both = amongShortest(lifting_.paths.before) + " and " + amongShortest(lifting_.paths.after);
        if (hasInputs(finding_.specification, "Arguments", both, timeLeft(0.5)) == true) {
            return true;
        }
        return hasInputs(finding_.specification, "Comparable", "true", timeLeft());
    }

    void concludeSameness() {
        dropIfUntaken(Kind::Beyond);
        dropIfUntaken(Kind::PastBound);
        std::set<std::string> hazards;
        for (const Path& path : lifting_.paths.before) {
            hazards.insert(path.hazards.begin(), path.hazards.end());
        }
        const Ending* excused = endingOfKind(Kind::Excused);
        const bool isBounded = endingOfKind(Kind::PastBound) != nullptr;
        if (endingOfKind(Kind::Beyond) != nullptr) {
            finding_.reason = whyNothingIsComparable();
            return;
        }
        // Operations on no inputs at all are equivalent too.
        if (const std::optional<bool> hasSome = hasComparableInputs(); hasSome != true) {
            finding_.reason = hasSome ? whyNothingIsComparable() : "the prover finds no call that can be compared";
            return;
        }
        finding_.verdict = isBounded ? Verdict::Bounded : Verdict::Proved;
        finding_.assumptions = lifting_.assumptions;
        if (excused != nullptr) {
            finding_.assumptions.push_back(excused->shown);
            finding_.excusesArguments = true;
        }
        if (!hazards.empty()) {
            finding_.assumptions.push_back(fmt::format("the old version meets no {}", fmt::join(hazards, " and no ")));
        }
    }

    void confirm(const Assignment& inputs) {
        if (!lifting_.preference.empty()) {
            const Equivalence plain = decideEquivalence(finding_.specification, lifting_.preference, timeLeft(0.5));
            if (plain.status == Equivalence::Status::Refuted && replayDiffers(plain.inputs)) {
                return;
            }
        }
        replayDiffers(inputs);
    }

    bool replayDiffers(const Assignment& inputs) {
        languages::Trial trial =
            versions_.replay(pair_, lifting_.argumentsFor(inputs), std::max(deadline_.left(), leastTimeToReplay));
        if (trial.status != languages::Trial::Status::Differs) {
            finding_.reason = "the prover finds a difference that a run does not confirm" +
                              (trial.reason.empty() ? "" : ": " + trial.reason);
            return false;
        }
        finding_.verdict = Verdict::Differs;
        finding_.reason.clear();
        finding_.trial = std::move(trial);
        return true;
    }

    languages::Versions& versions_;
    const languages::Counterparts& pair_;
    Lifting lifting_;
    const proofs::Deadline& deadline_;
    Finding finding_;
};

} // namespace

Finding judge(languages::Versions& versions, const languages::Counterparts& pair, std::size_t bound,
              const proofs::Limits& limits) {
    const proofs::Deadline deadline(limits.timeout);
    const Exploration exploration{bound, proofs::Deadline(limits.timeout * shareOfListing)};
    try {
        return Judge(versions, pair, lift(versions, pair, exploration), deadline).run();
    } catch (const Beyond& beyond) {
        return {.functions = pair.functions, .reason = "symbolic execution does not follow " + beyond.what};
    }
}

} // namespace zrule::changes::symbolic
