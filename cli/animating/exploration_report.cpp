#include "cli/animating/exploration_report.hpp"

#include "animator/snapshot/json_document.hpp"
#include "cli/animating/animation.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/session.hpp"

#include <fmt/format.h>

#include <numeric>

namespace zrule::cli {
namespace {

using animator::Transition;

// A finding's name in JSON, and its heading in text.
std::pair<std::string_view, std::string_view> namesOf(animator::Finding::Kind kind) {
    switch (kind) {
    case animator::Finding::Kind::Invariant:
        return {"invariant", "The invariant is broken"};
    case animator::Finding::Kind::Deadlock:
        return {"deadlock", "No operation is enabled"};
    case animator::Finding::Kind::Undefined:
        return {"undefined", "A term is undefined"};
    case animator::Finding::Kind::InvalidState:
        break;
    }
    return {"invalid-state", "The state breaks the specification"};
}

class Teller {
public:
    Teller(Session& session, const ExplorationReport& report)
        : session_(session), report_(report), system_(report.system), result_(report.exploration),
          shown_(report.model) {
        if (result_.finding) {
            trace_ = result_.traceTo(result_.finding->state);
        }
        // A search that stopped early says nothing of what is never enabled.
        for (std::size_t index = 0; index < result_.taken.size() && !result_.finding && !result_.limit; ++index) {
            if (result_.taken[index] == 0) {
                neverEnabled_.push_back(nameOf(index));
            }
        }
    }

    Exit tell() {
        if (session_.wantsJson()) {
            setFields();
        } else {
            session_.print(summary());
            session_.print(verdict());
        }
        if (result_.finding || hasIdleOperations()) {
            return Exit::SubjectAtFault;
        }
        if (result_.limit) {
            session_.report(diagnosticOf(*result_.limit, textFor(std::nullopt)));
            return Exit::Undecided;
        }
        return Exit::Holds;
    }

private:
    [[nodiscard]] bool hasIdleOperations() const { return !neverEnabled_.empty() && !report_.allowNeverEnabled; }

    [[nodiscard]] std::string nameOf(std::size_t operation) const {
        return system_.operations[operation].schema->name.plain();
    }

    [[nodiscard]] AnimationText textFor(std::optional<std::size_t> operation) const {
        return {session_, report_.specification, shown_, system_.operations[operation.value_or(0)].predicate};
    }

    [[nodiscard]] std::string call(std::size_t operation, const animator::Bindings& inputs) const {
        return nameOf(operation) + (inputs.empty() ? "" : " with " + textFor(operation).inOneLine(inputs));
    }

    [[nodiscard]] std::uint64_t transitionCount() const {
        return std::reduce(result_.taken.begin(), result_.taken.end());
    }

    [[nodiscard]] const animator::Bindings& firstState() const {
        return result_.states[trace_.empty() ? result_.finding->state : trace_.front().from];
    }

    [[nodiscard]] std::string summary() const {
        const animator::ExploreOptions& options = report_.options;
        std::string text =
            fmt::format("Explored {} and {} {}\n", counted(result_.states.size(), "state"),
                        counted(transitionCount(), "transition"),
                        options.walks == 0 ? "breadth first" : fmt::format("at random, with seed {}", options.seed));
        text += textFor(std::nullopt).snapshot(2);
        for (std::size_t index = 0; index < result_.taken.size(); ++index) {
            text += fmt::format("  {}: {}", nameOf(index), counted(result_.taken[index], "transition"));
            for (const checker::Variable* input : result_.narrowed[index]) {
                text += fmt::format("; {} is kept to the scope", input->name.plain());
            }
            text += '\n';
        }
        return text;
    }

    std::string verdict() {
        if (result_.finding) {
            return findingText(*result_.finding);
        }
        if (result_.limit) {
            return session_.paint(Colour::Yellow, "No fault was found, but the search is incomplete") + "\n";
        }
        std::string text;
        for (const std::string& name : neverEnabled_) {
            text += session_.paint(hasIdleOperations() ? Colour::Red : Colour::Yellow,
                                   name + " is never enabled within the scope");
            text += '\n';
        }
        return hasIdleOperations() ? text : text + session_.paint(Colour::Green, "No fault within the scope") + "\n";
    }

    std::string findingText(const animator::Finding& finding) {
        const std::string when = trace_.empty() ? "at the start" : "after " + counted(trace_.size(), "step");
        std::string text = session_.paint(Colour::Red, fmt::format("{} {}", namesOf(finding.kind).second, when));
        text += "\n  start\n" + textFor(std::nullopt).bindings(firstState(), 4);
        for (const Transition& step : trace_) {
            const std::vector<const checker::Variable*>& variables = system_.operations[step.operation].before;
            shown_.state = animator::rebind(result_.states[step.from], variables);
            text += fmt::format("  {}. {}\n", &step - trace_.data() + 1, call(step.operation, step.inputs));
            text += textFor(step.operation)
                        .changes({animator::rebind(result_.states[step.to], variables), step.outputs}, 4);
        }
        text +=
            finding.operation ? fmt::format("  then, in {}:\n", call(*finding.operation, finding.inputs)) : "  then:\n";
        const AnimationText last = textFor(finding.operation);
        return text +
               (finding.why.empty() && finding.gap ? last.gap(*finding.gap, 4) : last.explanation(finding.why, 4));
    }

    [[nodiscard]] std::string json(const animator::Bindings& bindings, std::size_t operation = 0) const {
        return animator::writeBindings(bindings, {.declarations = system_.operations[operation].predicate}, shown_);
    }

    [[nodiscard]] std::string_view status() const {
        if (result_.finding) {
            return namesOf(result_.finding->kind).first;
        }
        if (result_.limit) {
            return "unknown";
        }
        return hasIdleOperations() ? "never-enabled" : "holds";
    }

    void setFields() {
        session_.setField("status", animator::jsonString(status()));
        session_.setField("states", std::to_string(result_.states.size()));
        session_.setField("transitions", std::to_string(transitionCount()));
        session_.setField("given", animator::writeGiven(shown_));
        session_.setField("constants", animator::writeConstants(shown_));
        std::vector<std::string> operations(result_.taken.size());
        for (std::size_t index = 0; index < operations.size(); ++index) {
            operations[index] = fmt::format("{}: {}", animator::jsonString(nameOf(index)), result_.taken[index]);
        }
        session_.setField("operations", fmt::format("{{{}}}", fmt::join(operations, ", ")));
        if (!result_.finding) {
            return;
        }
        std::string trace = fmt::format(R"([{{"state": {}}})", json(firstState()));
        for (const Transition& step : trace_) {
            trace += fmt::format(R"(, {{"op": {}, "inputs": {}, "outputs": {}, "state": {}}})",
                                 animator::jsonString(nameOf(step.operation)), json(step.inputs, step.operation),
                                 json(step.outputs, step.operation), json(result_.states[step.to]));
        }
        session_.setField("trace", trace + "]");
        const animator::Finding& finding = *result_.finding;
        if (finding.operation) {
            session_.setField("op", animator::jsonString(nameOf(*finding.operation)));
            session_.setField("inputs", json(finding.inputs, *finding.operation));
        }
        session_.setField("why", textFor(finding.operation).explanationJson(finding.why));
        if (finding.why.empty() && finding.gap) {
            session_.report(diagnosticOf(*finding.gap, textFor(finding.operation)));
        }
    }

    Session& session_;
    const ExplorationReport& report_;
    const animator::System& system_;
    const animator::Exploration& result_;
    animator::Snapshot shown_; // the model, and the state that a step's changes start from
    std::vector<Transition> trace_;
    std::vector<std::string> neverEnabled_;
};

} // namespace

Exit ExplorationReport::tell(Session& session) const {
    return Teller(session, *this).tell();
}

} // namespace zrule::cli
