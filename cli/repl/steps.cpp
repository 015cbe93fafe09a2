// The commands of the REPL that take steps, take them back, and show them.

#include "animator/codes.hpp"
#include "animator/explore/codes.hpp"
#include "checker/print/print.hpp"
#include "cli/animating/animation.hpp"
#include "cli/animating/operation_inputs.hpp"
#include "cli/animating/run_status.hpp"
#include "cli/codes.hpp"
#include "cli/repl/repl.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using animator::RunStatus;
using animator::Truth;
using checker::Operation;

bool isOn(const Operation& operation, const animator::Bindings& state) {
    std::vector<const checker::Variable*> variables;
    std::ranges::transform(state, std::back_inserter(variables), &animator::Binding::variable);
    return animator::isSameState(operation.before, variables);
}

std::string nameIn(const std::string& assignment) {
    return assignment.substr(0, assignment.find_first_of(":="));
}

OperationInputs inputsOf(std::span<const std::string> assignments) {
    std::vector<std::string> values;
    std::vector<std::string> terms;
    for (std::string assignment : assignments) {
        const std::size_t end = nameIn(assignment).size();
        if (assignment.compare(end, 2, ":=") == 0) {
            terms.push_back(assignment.erase(end, 1));
        } else if (assignment.compare(end, 1, "=") == 0) {
            values.push_back(assignment);
        } else {
            throw lang::Failure({.code = &codes::usage,
                                 .message = fmt::format("`{}` is not NAME=VALUE or NAME:=TERM", assignment),
                                 .help = "put a term that has blanks in parentheses"});
        }
    }
    return {std::move(values), std::move(terms)};
}

} // namespace

Repl::Step& Repl::lastStep() {
    if (steps_.empty()) {
        throw lang::Failure({.code = &codes::usage,
                             .message = "there is no state yet",
                             .help = "`:init` or `:restore FILE` gives one"});
    }
    return steps_.back();
}

animator::Snapshot Repl::current() const {
    if (steps_.empty()) {
        return {};
    }
    const Step& step = steps_.back();
    animator::Snapshot snapshot = step.before;
    snapshot.state = step.run.outcomes[step.chosen].state;
    snapshot.inputs.clear();
    return snapshot;
}

animator::Snapshot Repl::currentFor(const Operation& operation) {
    lastStep();
    animator::Snapshot snapshot = current();
    if (!isOn(operation, snapshot.state)) {
        throw lang::Failure(animator::codes::otherState, operation.schema->span,
                            operation.schema->name.plain() + " has other state components than the state in hand");
    }
    snapshot.state = animator::rebind(snapshot.state, operation.before);
    return snapshot;
}

// The animator keeps a plan for each predicate, so an operation is not made anew at each step.
Operation Repl::operationOf(const Line& line) {
    const std::string name = line.words().front();
    const auto known = std::ranges::find(operations_, specification_->findSchema(name), &Operation::schema);
    return known != operations_.end() ? *known : checker::findOperation(*specification_, name);
}

void Repl::loadInputs(const Operation& operation, const Line& line) {
    std::vector<std::string> assignments = line.words();
    assignments.erase(assignments.begin());
    const auto load = [&] {
        inputsOf(assignments)
            .load(session_, *specification_, animator::layoutOf(*specification_, operation), currentFor(operation),
                  *animator_, source_.get());
    };
    try {
        load();
        return;
    } catch (const lang::Failure& failure) {
        if (failure.diagnostic().code != &animator::codes::missingInput) {
            throw;
        }
    }
    for (const checker::Variable* input : operation.inputs) {
        const std::string key = input->name.key();
        const std::string name = input->name.plain();
        if (std::ranges::count(assignments, key, nameIn) + std::ranges::count(assignments, name, nameIn) > 0) {
            continue;
        }
        const std::string prompt = fmt::format("{} : {} = ", name, checker::print(input->type, lang::Notation::Text));
        const std::string answer = settings_.ask ? settings_.ask(prompt).value_or("") : "";
        if (answer.empty()) {
            throw lang::Failure({.code = &animator::codes::missingInput,
                                 .message = "no value is given for " + name,
                                 .help = fmt::format("add {}=VALUE", key)});
        }
        assignments.push_back(fmt::format("{}{}{}", key, answer.starts_with(":=") ? "" : "=", answer));
    }
    load();
}

Repl::Step Repl::stepOf(std::string title, const checker::Term* declarations, animator::Run run) const {
    reportPickedConstants(session_, *animator_);
    Step step{std::move(title), animator::modelOf(*animator_), declarations, std::move(run)};
    step.before.state = animator_->snapshot().state;
    step.before.inputs = animator_->snapshot().inputs;
    return step;
}

Repl::Step Repl::attempt(const Line& line) {
    const Operation operation = operationOf(line);
    loadInputs(operation, line);
    animator::Run run = animator_->run(operation, {.limit = settings_.maxOutcomes});
    const std::string inputs = text(operation.predicate).inOneLine(animator_->snapshot().inputs);
    return stepOf(operation.schema->name.plain() + (inputs.empty() ? "" : " with " + inputs), operation.predicate,
                  std::move(run));
}

std::string Repl::describe(const Step& step) const {
    std::string heading = step.title;
    if (step.run.outcomes.size() > 1 || step.run.more != false) {
        const std::string_view bound = step.run.more == true ? "more than " : "at least ";
        heading += fmt::format(": outcome {} of {}{}", step.chosen + 1, step.run.more == false ? "" : bound,
                               step.run.outcomes.size());
    }
    const AnimationText shown(session_, *specification_, step.before, step.declarations);
    const animator::Outcome& outcome = step.run.outcomes[step.chosen];
    return heading + "\n" +
           (step.before.state.empty() ? shown.bindings(outcome.state, 2) + shown.bindings(outcome.outputs, 2)
                                      : shown.changes(outcome, 2));
}

Exit Repl::tellNoOutcome(const Step& step) {
    settings_.print(fmt::format("{} {}\n{}", step.title, session_.paint(Colour::Red, tellingOf(step.run.status).text),
                                text(step.declarations).explanation(step.run.why, 2)));
    if (step.run.gap && step.run.why.empty()) {
        return tellGap(*step.run.gap);
    }
    if (step.run.status != RunStatus::NoOutcome) {
        reportOpenSets(session_, step.run.why, step.before);
    }
    return Exit::SubjectAtFault;
}

Exit Repl::take(Step step) {
    if (step.run.status != RunStatus::Outcomes) {
        return tellNoOutcome(step);
    }
    const auto isLasting = [](const animator::Outcome& outcome) {
        return animator::isLasting(outcome.state) && animator::isLasting(outcome.outputs);
    };
    if (!animator::isLasting(step.before.inputs) || !std::ranges::all_of(step.run.outcomes, isLasting)) {
        return tellGap({.cause = "the step holds a set that is infinite or too large to list, so it cannot be kept"});
    }
    settings_.print(describe(step));
    steps_.push_back(std::move(step));
    return Exit::Holds;
}

// The given sets and constants stay as they are.
Exit Repl::init(const Line& line) {
    const animator::System system = animator::findSystem(*specification_, {});
    const checker::Initialisation initialisation = animator::initialisationOf(*specification_, system, line.rest);
    animator::Snapshot model = current();
    model.state.clear();
    animator_->load(std::move(model));
    animator::Run run = animator::initialise(*animator_, system, initialisation, settings_.maxOutcomes);
    return take(stepOf(initialisation.schema->name.plain(), system.layout.declarations, std::move(run)));
}

Exit Repl::apply(const Line& line) {
    return take(attempt(line));
}

Exit Repl::next(const Line& line) {
    Step& step = lastStep();
    if (step.chosen + 1 < step.run.outcomes.size()) {
        ++step.chosen;
        return diff(line);
    }
    if (step.run.more != false) {
        return tellGap({.cause = step.run.more ? "there are more outcomes than --limit keeps"
                                               : "there may be more outcomes, but none was found"});
    }
    settings_.print("there is no further outcome\n");
    return Exit::SubjectAtFault;
}

Exit Repl::previous(const Line& line) {
    if (lastStep().chosen == 0) {
        settings_.print("this is the first outcome\n");
        return Exit::SubjectAtFault;
    }
    --lastStep().chosen;
    return diff(line);
}

Exit Repl::undo(const Line& /*line*/) {
    settings_.print(fmt::format("took back: {}\n", lastStep().title));
    steps_.pop_back();
    return Exit::Holds;
}

Exit Repl::diff(const Line& /*line*/) {
    settings_.print(describe(lastStep()));
    return Exit::Holds;
}

Exit Repl::state(const Line& /*line*/) {
    const animator::Snapshot snapshot = current();
    settings_.print(AnimationText(session_, *specification_, snapshot, lastStep().declarations).snapshot(0));
    return Exit::Holds;
}

Exit Repl::trace(const Line& /*line*/) {
    for (const Step& step : steps_) {
        settings_.print(fmt::format("{}. {}", &step - steps_.data() + 1, describe(step)));
    }
    return Exit::Holds;
}

std::string Repl::describe(const Operation& operation, const animator::Enabling& enabling) const {
    const std::string name = operation.schema->name.plain();
    const AnimationText shown = text(operation.predicate);
    if (enabling.gap) {
        return fmt::format("{}: {}\n{}", name, session_.paint(Colour::Yellow, nameOf(enabling.truth)),
                           shown.gap(*enabling.gap, 2));
    }
    if (enabling.truth == Truth::False) {
        return fmt::format("{}: {}\n", name, session_.paint(Colour::Red, "not enabled"));
    }
    return fmt::format("{}: {}{}{}\n", name, session_.paint(Colour::Green, "enabled"),
                       enabling.inputs.empty() ? "" : ", for example with ", shown.inOneLine(enabling.inputs));
}

Exit Repl::enabled(const Line& /*line*/) {
    lastStep();
    for (const Operation& operation : operations_) {
        if (isOn(operation, current().state)) {
            animator_->load(currentFor(operation));
            settings_.print(describe(operation, animator::findEnabling(*animator_, operation)));
        }
    }
    return Exit::Holds;
}

Exit Repl::why(const Line& line) {
    if (line.words().size() > 1) {
        const Step step = attempt(line);
        if (step.run.status == RunStatus::Outcomes) {
            settings_.print(fmt::format("{} {}\n", step.title, tellingOf(step.run.status).text));
        } else if (tellNoOutcome(step) == Exit::Undecided) {
            return Exit::Undecided;
        }
        return Exit::Holds;
    }
    const Operation operation = operationOf(line);
    animator_->load(currentFor(operation));
    const animator::Enabling enabling = animator::findEnabling(*animator_, operation);
    settings_.print(describe(operation, enabling));
    if (enabling.truth == Truth::False) {
        const animator::Explanation why = animator::explainDisabled(specification_->builder(), *animator_, operation);
        settings_.print(text(operation.predicate).explanation(why, 2));
    }
    return Exit::Holds;
}

Exit Repl::expectRefused(const Line& line) {
    const Step step = attempt(line);
    if (step.run.status == RunStatus::NoOutcome || step.run.status == RunStatus::BrokenInputs) {
        settings_.print(session_.paint(Colour::Green, "as expected") + "\n");
        return Exit::Holds;
    }
    if (step.run.status != RunStatus::Outcomes) {
        return tellNoOutcome(step);
    }
    settings_.print(failed(line) + describe(step));
    return Exit::SubjectAtFault;
}

} // namespace zrule::cli
