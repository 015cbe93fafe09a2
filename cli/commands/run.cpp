#include "cli/commands/run.hpp"

#include "animator/snapshot/json_document.hpp"
#include "cli/animating/animation.hpp"
#include "cli/animating/animation_controls.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/animating/operation_inputs.hpp"
#include "cli/animating/run_status.hpp"
#include "cli/animating/source_outcome.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/source/source_input.hpp"
#include "cli/source/source_subject.hpp"
#include "cli/specification_input.hpp"
#include "languages/program/snapshot_file.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

namespace zrule::cli {
namespace {

using animator::Run;
using animator::RunStatus;

std::string countOf(const Run& run) {
    const std::size_t count = run.outcomes.size();
    const std::string outcomes = count == 1 ? "one outcome" : fmt::format("{} outcomes", count);
    if (!run.more) {
        return fmt::format("has {}, and may have more", outcomes);
    }
    return *run.more ? fmt::format("has more than {} (--limit shows more)", outcomes) : "has exactly " + outcomes;
}

void printText(Session& session, const AnimationText& text, const std::string& call, const Run& run) {
    const bool hasOutcomes = run.status == RunStatus::Outcomes;
    const std::string verdict = hasOutcomes ? countOf(run) : std::string(tellingOf(run.status).text);
    std::string output =
        fmt::format("{} {}\n", call, session.paint(hasOutcomes ? Colour::Green : Colour::Red, verdict));
    for (const animator::Outcome& outcome : run.outcomes) {
        const bool isNumbered = run.outcomes.size() > 1;
        output += isNumbered ? fmt::format("  outcome {}:\n", &outcome - run.outcomes.data() + 1) : "";
        output += text.changes(outcome, isNumbered ? 4 : 2);
    }
    if (hasOutcomes && run.gap) {
        output += "whether there are more is undecided:\n" + text.gap(*run.gap, 2);
    }
    session.print(output + text.explanation(run.why, 2));
}

void setFields(Session& session, const AnimationText& text, const animator::Snapshot& snapshot,
               const animator::Layout& layout, const Run& run) {
    std::string outcomes = "[";
    for (const animator::Outcome& outcome : run.outcomes) {
        outcomes += &outcome == run.outcomes.data() ? "{\"state\": " : ", {\"state\": ";
        outcomes += animator::writeBindings(outcome.state, layout, snapshot);
        outcomes += fmt::format(", \"outputs\": {}}}", animator::writeBindings(outcome.outputs, layout, snapshot));
    }
    outcomes += ']';
    session.setField("status", animator::jsonString(tellingOf(run.status).name));
    session.setField("outcomes", std::move(outcomes));
    session.setField("more", run.more ? fmt::format("{}", *run.more) : "null");
    if (!snapshot.constants.empty()) {
        session.setField("constants", animator::writeConstants(snapshot));
    }
    if (run.status != RunStatus::Outcomes && run.status != RunStatus::Unknown) {
        session.setField("why", text.explanationJson(run.why));
    }
}

class RunCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "run",
                .summary = "Apply an operation to a snapshot or to source code, or say why it does not apply",
                .example = "zrule run specs/rename.tex --op RenameVar --state specs/snapshots/rename.json "
                           "--in node=step_base --in new=X"};
    }

    Options options() override {
        Options options = input_.options();
        options.push_back({.names = "--op",
                           .target = &operation_,
                           .help = "The operation schema",
                           .valueName = "OP",
                           .required = true});
        options.push_back({.names = "--state",
                           .target = &snapshot_,
                           .help = "The JSON file with the state before",
                           .valueName = "SNAPSHOT"});
        append(options, code_.options("Source files and folders, in place of --state; -I holds for them too"));
        append(options, inputs_.options());
        options.push_back(
            {.names = "--limit", .target = &limit_, .help = "The most outcomes to list", .valueName = "N"});
        options.push_back({.names = "--out",
                           .target = &output_,
                           .help = "Write the state after the first outcome to this file",
                           .valueName = "SNAPSHOT"});
        append(options, controls_.options());
        return options;
    }

    Exit run(Session& session) override {
        requirePositive("--limit", limit_);
        if (snapshot_.empty() == code_.paths.empty()) {
            throw lang::Failure(codes::usage, {}, "give either --state SNAPSHOT, or --language and --sources");
        }
        // A language's tools must not inherit the limit on memory, so code is read before that is in force.
        std::string state = code_.paths.empty() ? "" : readCode(session);
        controls_.start();
        const auto specification = input_.require(session);
        return controls_.finish(session, *specification, apply(session, *specification, std::move(state)));
    }

private:
    // Gives the text of its snapshot.
    std::string readCode(Session& session) {
        code_.reading.includePaths = input_.includePaths();
        auto language = code_.requireLanguage();
        languages::Program program = code_.read(session, *language);
        std::string state = languages::snapshotText(program);
        source_ = std::make_unique<SourceSubject>(std::move(language), std::move(program));
        return state;
    }

    animator::Snapshot readState(const animator::Layout& layout, std::string stateOfCode) {
        const auto text = source_ ? std::make_unique<animator::SnapshotText>("--sources", std::move(stateOfCode))
                                  : readSnapshotFile(snapshot_);
        animator::Snapshot snapshot = text->read(layout);
        if (!source_) {
            source_ = SourceSubject::behind(*text, snapshot_);
        }
        if (source_) {
            source_->attach(snapshot);
        }
        return snapshot;
    }

    Exit apply(Session& session, checker::Specification& specification, std::string stateOfCode) {
        const checker::Operation operation = checker::findOperation(specification, operation_);
        const animator::Layout layout = animator::layoutOf(specification, operation);
        animator::Snapshot before = readState(layout, std::move(stateOfCode));
        animator::Animator animator(specification, controls_.animatorOptions(specification));
        inputs_.load(session, specification, layout, std::move(before), animator, source_.get());

        const Run run = animator.run(operation, {.limit = limit_});
        const animator::Snapshot& snapshot = animator.snapshot();
        AnimationText text(session, specification, snapshot, operation.predicate);
        text.locateIn(source_.get());
        reportPickedConstants(session, animator);
        const std::string call = operation.schema->name.plain() +
                                 (snapshot.inputs.empty() ? "" : " with " + text.inOneLine(snapshot.inputs));
        const bool isTold =
            source_ && run.outcomes.size() == 1 &&
            tellOutcome(session, {specification, operation, animator, text, *source_}, call, run.outcomes.front());
        if (session.wantsJson()) {
            setFields(session, text, snapshot, layout, run);
        } else if (!isTold) {
            printText(session, text, call, run);
        }
        if (run.status == RunStatus::Unknown) {
            session.report(diagnosticOf(*run.gap, text));
            return Exit::Undecided;
        }
        if (run.status != RunStatus::Outcomes) {
            if (run.status != RunStatus::NoOutcome) {
                reportOpenSets(session, run.why, snapshot);
            }
            return Exit::SubjectAtFault;
        }
        if (!output_.empty() && !AnimationControls::wasInterrupted()) {
            animator::Snapshot after = snapshot;
            after.state = run.outcomes.front().state;
            after.inputs.clear();
            lang::replaceFile(output_, animator::writeSnapshotFile(after, layout));
        }
        return Exit::Holds;
    }

    SpecificationInput input_;
    OperationInputs inputs_;
    SourceInput code_;
    std::unique_ptr<SourceSubject> source_;
    std::string operation_;
    std::string snapshot_;
    std::string output_;
    std::uint64_t limit_ = 1;
    AnimationControls controls_;
};

} // namespace

std::unique_ptr<Command> makeRunCommand() {
    return std::make_unique<RunCommand>();
}

} // namespace zrule::cli
