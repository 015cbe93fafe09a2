#include "changes/infer/recordings.hpp"

#include "animator/explore/system.hpp"
#include "changes/infer/codes.hpp"
#include "conformance/protocol/messages.hpp"
#include "conformance/recorded/record.hpp"
#include "spec-lang/source/encoding.hpp"

#include <algorithm>
#include <sstream>

namespace zrule::changes::infer {
namespace {

using checker::Variable;

bool areAlike(const Variable* one, const Variable* other) {
    return one->name == other->name && one->type == other->type;
}

std::string nameOfState(const checker::Specification& specification, checker::Variables state,
                        const checker::Operation* operation) {
    std::vector<const checker::Schema*> schemas = specification.definitions().schemas;
    if (operation != nullptr) {
        schemas.insert(schemas.begin(), operation->stateSchemas.begin(), operation->stateSchemas.end());
    }
    const auto fitting = std::ranges::find_if(
        schemas, [&](const checker::Schema* schema) { return animator::isSameState(schema->components, state); });
    if (fitting != schemas.end()) {
        return (*fitting)->name.plain();
    }
    return (operation != nullptr ? operation->schema->name.plain() : "") + "State";
}

} // namespace

Recordings::Recordings(checker::Specification& specification, const std::string& operation,
                       const animator::Options& options)
    : specification_(specification), options_(options), animator_(specification, options) {
    if (!operation.empty()) {
        only_ = callsOf(operation).sample.name;
    }
}

Recordings::Collector& Recordings::statesOf(const animator::Layout& layout, const checker::Operation* operation) {
    const auto known = std::ranges::find_if(
        states_, [&](const Collector& states) { return animator::isSameState(states.sample.variables, layout.state); });
    if (known != states_.end()) {
        return *known;
    }
    return states_.emplace_back(
        Collector{{nameOfState(specification_, layout.state, operation), layout.state, layout.declarations}});
}

Recordings::Calls& Recordings::callsOf(const std::string& operation) {
    const checker::Schema* schema = specification_.findSchema(operation);
    const auto known =
        std::ranges::find_if(calls_, [&](const Calls& calls) { return calls.sample.operation->schema == schema; });
    if (known != calls_.end()) {
        return *known;
    }
    const conformance::Oracle& oracle =
        oracles_.emplace_back(specification_, checker::findOperation(specification_, operation), options_);
    const checker::Operation& found = oracle.operation();
    Calls& calls = calls_.emplace_back();
    calls.oracle = &oracle;
    calls.states = &statesOf(oracle.format().layout(), &found);
    calls.sample = {.name = found.schema->name.plain(),
                    .declarations = found.predicate,
                    .operation = &found,
                    .state = &calls.states->sample};
    for (const auto* part : {&found.before, &found.inputs, &found.after, &found.outputs}) {
        std::ranges::copy(*part, std::back_inserter(calls.sample.variables));
    }
    return calls;
}

// Facts that follow from the axioms are left out, which would hide what such a record shows.
void Recordings::requireModel(const animator::Snapshot& snapshot) {
    animator_.load(snapshot);
    if (animator_.checkAxioms().truth == animator::Truth::False) {
        throw lang::Failure(codes::badObservation, {}, "the given sets and constants break the axioms");
    }
}

void Recordings::addState(Collector& states, const animator::Snapshot& model, const animator::Bindings& values) const {
    Sample& sample = states.sample;
    animator::Snapshot state{model.elements, model.given, model.constants};
    for (const Variable* variable : sample.variables) {
        const auto binding =
            std::ranges::find_if(values, [&](const auto& each) { return areAlike(each.variable, variable); });
        state.state.push_back({variable, binding->value});
    }
    const animator::Layout layout{&specification_.definitions(), sample.variables, {}, sample.declarations};
    if (states.seen.insert(animator::writeSnapshot(state, layout)).second) {
        sample.observations.push_back(std::move(state));
    }
}

// False if the line is passed over.
bool Recordings::addLine(const lang::Place& place, const std::string& line) {
    const std::optional record = conformance::readLogLine(place, line, specification_, only_);
    if (!record) {
        return false;
    }
    Calls& calls = callsOf(record->operation);
    const animator::Snapshot before = snapshotIn(*record, *calls.oracle);
    const conformance::Verdict reply = readReply(*calls.oracle, before, line, "actual");
    if (!reply.actual) {
        throw lang::Failure(codes::badObservation, {}, reply.message);
    }
    if (!calls.seen.insert(logLineFor(*calls.oracle, before, *reply.actual)).second) {
        return true;
    }
    requireModel(before);
    addState(*calls.states, before, before.state);
    addState(*calls.states, before, reply.actual->state);

    animator::Snapshot call{before.elements, before.given, before.constants, before.state};
    std::ranges::copy(before.inputs, std::back_inserter(call.state));
    std::ranges::copy(animator::resultsIn(*reply.actual, *calls.sample.operation), std::back_inserter(call.state));
    calls.sample.observations.push_back(std::move(call));
    return true;
}

void Recordings::addLog(const std::string& name, std::string bytes) {
    std::istringstream lines(lang::decode(std::move(bytes)));
    lang::Place place{name, 0, 1};
    bool hasCalls = false;
    for (std::string line; std::getline(lines, line);) {
        ++place.line;
        try {
            hasCalls = addLine(place, line) || hasCalls;
        } catch (const lang::Failure& failure) {
            lang::Diagnostic fault = failure.diagnostic();
            fault.place = fault.place.value_or(place);
            throw lang::Failure(std::move(fault));
        }
    }
    if (!hasCalls) {
        throw lang::Failure({.code = &codes::emptyTrace,
                             .message = "the log holds no call" + (only_.empty() ? "" : " of " + only_),
                             .help = "`zrule conform --impl COMMAND --record LOG` records calls",
                             .place = lang::Place{name}});
    }
}

void Recordings::addSnapshot(const std::string& name, std::string bytes) {
    try {
        const animator::SnapshotText text(name, std::move(bytes));
        const animator::Layout layout = text.findLayout(specification_);
        const animator::Snapshot snapshot = text.read(layout);
        if (layout.state.empty()) {
            throw lang::Failure(codes::emptyTrace, {}, "the snapshot has no state");
        }
        requireModel(snapshot);
        addState(statesOf(layout, nullptr), snapshot, snapshot.state);
    } catch (const lang::Failure& failure) {
        lang::Diagnostic fault = failure.diagnostic();
        fault.place = fault.place.value_or(lang::Place{name});
        throw lang::Failure(std::move(fault));
    }
}

std::vector<const Sample*> Recordings::samples() const {
    std::vector<const Sample*> all;
    const auto sampleOf = [](const Collector& collector) { return &collector.sample; };
    std::ranges::transform(states_, std::back_inserter(all), sampleOf);
    std::ranges::transform(calls_, std::back_inserter(all), sampleOf);
    return all;
}

} // namespace zrule::changes::infer
