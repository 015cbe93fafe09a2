#include "cli/commands/explore.hpp"

#include "animator/explore/formats.hpp"
#include "animator/snapshot/json_document.hpp"
#include "cli/animating/animation.hpp"
#include "cli/animating/animation_controls.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/animating/exploration_report.hpp"
#include "cli/codes.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace zrule::cli {
namespace {

using animator::RunStatus;

constexpr std::uint64_t maxExploredScope = 10'000;

std::pair<const checker::GivenSet*, std::uint64_t> readSize(const std::string& argument,
                                                            const checker::Definitions& definitions) {
    const std::size_t equals = std::min(argument.find('='), argument.size());
    const char* end = argument.data() + argument.size();
    std::uint64_t size = 0;
    const auto [rest, error] = std::from_chars(std::min(argument.data() + equals + 1, end), end, size);
    if (error != std::errc() || rest != end || size > maxExploredScope) {
        throw lang::Failure(
            codes::usage, {},
            fmt::format("--size takes SET=N with N up to {}, and not `{}`", maxExploredScope, argument));
    }
    const std::string name = argument.substr(0, equals);
    for (const checker::GivenSet* set : definitions.givenSets) {
        if (!set->isFreeType() && set->name.key() == name) {
            return {set, size};
        }
    }
    throw lang::Failure(codes::usage, {}, fmt::format("there is no given set `{}`", name));
}

Exit tellNoStart(Session& session, const AnimationText& text, const animator::Run& start) {
    session.setField("status", animator::jsonString(start.status == RunStatus::Unknown ? "unknown" : "no-start"));
    if (start.gap) {
        session.report(diagnosticOf(*start.gap, text));
        return start.status == RunStatus::Unknown ? Exit::Undecided : Exit::SubjectAtFault;
    }
    if (session.wantsJson()) {
        session.setField("why", text.explanationJson(start.why));
    } else {
        session.print(start.status == RunStatus::BrokenAxioms ? "The axioms do not hold" : "There is no initial state");
        session.print(" within the scope (--scope widens it)\n" + text.snapshot(2) + text.explanation(start.why, 2));
    }
    return Exit::SubjectAtFault;
}

class ExploreCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "explore",
                .summary = "Search the reachable states for deadlock, undefined terms and broken invariants",
                .example = "zrule explore specs/rename.tex --state specs/snapshots/rename.json "
                           "--invariant '\\# (\\ran name) \\leq 3'"};
    }

    Options options() override {
        Options options = input_.options();
        const Options own{
            {"--op", &operations_, "An operation to apply (by default, each that is not part of another)", "OP"},
            {"--init", &initialisation_, "The schema of the initial states", "SCHEMA"},
            {"--state", &snapshot_, "Start from this state, and not from the initial ones", "SNAPSHOT"},
            {"--invariant", &invariants_, "A predicate that must hold in every state", "PREDICATE"},
            {"--allow", &allowed_, "Do not count this as a fault", "FINDING", {"deadlock", "never-enabled"}},
            {"--scope", &search_.scope.size, "New elements in each given set, and the size of an unbounded input", "N"},
            {"--size", &sizes_, "The new elements in one given set", "SET=N"},
            {"--max-int", &search_.scope.maxInteger, "Integers in an unbounded input lie within -N..N", "N"},
            {"--max-states", &search_.maxStates, "Visit no more states than this", "N"},
            {"--depth", &search_.maxDepth, "Take no more steps than this (by default, no limit; 50 in a walk)", "N"},
            {"--random", &search_.walks, "Take this many random walks in place of a breadth-first search", "WALKS"},
            {"--seed", &search_.seed, "The seed of the random walks", "N"},
            {"--itf", &itf_, "Write the trace to a fault as ITF JSON", "PATH"},
            {"--dot", &dot_, "Write the state graph as DOT", "PATH"}};
        append(options, own);
        append(options, controls_.boundOptions());
        return options;
    }

    Exit run(Session& session) override {
        checkUsage();
        controls_.start();
        const auto specification = input_.require(session);
        animator::Snapshot snapshot;
        animator::Layout layout;
        if (!snapshot_.empty()) {
            const auto file = readSnapshotFile(snapshot_);
            layout = file->findLayout(*specification);
            snapshot = file->read(layout);
        }
        const animator::System system = animator::findSystem(*specification, operations_, layout.state);
        completeSearch(session, *specification, system);
        animator::closeGivenSets(snapshot, specification->definitions(), search_.scope);
        animator::Animator animator(*specification, controls_.animatorOptions(*specification));
        animator.load(snapshot);
        const animator::Run start = findStart(*specification, system, animator);
        reportPickedConstants(session, animator);
        const animator::Snapshot model = animator::modelOf(animator);
        if (start.status != RunStatus::Outcomes) {
            return tellNoStart(session, AnimationText(session, *specification, model, nullptr), start);
        }

        const animator::Exploration exploration = search(*specification, system, animator, start);
        const ExplorationReport report{*specification, system, model, search_, exploration, allows("never-enabled")};
        const Exit exit = report.tell(session);
        if (!itf_.empty() && exploration.finding) {
            lang::replaceFile(itf_, writeItf(system, exploration, exploration.finding->state, *model.elements));
        }
        if (!dot_.empty() && !AnimationControls::wasInterrupted()) {
            lang::replaceFile(dot_, writeDot(system, exploration, *model.elements));
        }
        return exit;
    }

private:
    [[nodiscard]] bool allows(std::string_view finding) const { return std::ranges::count(allowed_, finding) > 0; }

    void checkUsage() const {
        if (!snapshot_.empty() && !initialisation_.empty()) {
            throw lang::Failure(codes::usage, {}, "explore starts from either --init or --state");
        }
        requireAtMost("--scope", search_.scope.size, maxExploredScope);
        requirePositive("--max-states", search_.maxStates);
    }

    void completeSearch(Session& session, checker::Specification& specification, const animator::System& system) {
        search_.allowDeadlock = allows("deadlock");
        search_.keepGraph = !dot_.empty();
        for (const std::string& argument : sizes_) {
            const auto [set, size] = readSize(argument, specification.definitions());
            search_.scope.sizes[set] = size;
        }
        lang::Diagnostics diagnostics;
        std::ranges::transform(invariants_, std::back_inserter(search_.invariants), [&](const std::string& text) {
            return specification.readPredicate("--invariant", text, system.layout.state, diagnostics);
        });
        session.report(diagnostics);
        if (lang::hasErrors(diagnostics)) {
            throw AlreadyReported();
        }
    }

    // A snapshot with an empty state gives only the given sets and constants.
    animator::Run findStart(checker::Specification& specification, const animator::System& system,
                            animator::Animator& animator) const {
        if (animator.snapshot().state.empty()) {
            return initialise(animator, system, initialisationOf(specification, system, initialisation_),
                              search_.maxStates);
        }
        // This picks the loose constants. If the axioms fail, the first operation says so.
        animator.checkAxioms();
        return {.status = RunStatus::Outcomes,
                .outcomes = {{.state = animator::rebind(animator.snapshot().state, system.layout.state)}},
                .more = false};
    }

    animator::Exploration search(checker::Specification& specification, const animator::System& system,
                                 animator::Animator& animator, const animator::Run& start) const {
        ProgressLine progress;
        animator::ExploreOptions options = search_;
        options.onProgress = [&](const animator::Exploration& exploration) {
            if (progress.isDue()) {
                progress.show(fmt::format("exploring: {} states", exploration.states.size()));
            }
        };
        return explore(specification.builder(), animator, system, start, options);
    }

    SpecificationInput input_;
    std::vector<std::string> operations_;
    std::string initialisation_;
    std::string snapshot_;
    std::vector<std::string> invariants_;
    std::vector<std::string> allowed_;
    std::vector<std::string> sizes_;
    std::string itf_;
    std::string dot_;
    animator::ExploreOptions search_;
    AnimationControls controls_;
};

} // namespace

std::unique_ptr<Command> makeExploreCommand() {
    return std::make_unique<ExploreCommand>();
}

} // namespace zrule::cli
