#include "machines/component/live.hpp"
#include "machines/formats/formats.hpp"
#include "machines/formats/traces.hpp"
#include "tests/fuzz/peer.hpp"
#include "tests/fuzz/targets.hpp"

#include <algorithm>

namespace zrule::tests::fuzz {
namespace {

using machines::Format;
using machines::Mealy;

// A format may number the states and the symbols anew, so the two are walked side by side.
bool behaveAlike(const Mealy& one, const Mealy& other) {
    std::vector<machines::State> partners(one.size(), machines::none);
    partners[one.initial] = other.initial;
    for (std::vector pending{one.initial}; !pending.empty();) {
        const machines::State state = pending.back();
        pending.pop_back();
        for (machines::Input input = 0; input < one.inputs.size(); ++input) {
            const std::optional otherInput = other.inputs.find(one.inputs[input]);
            if (!otherInput) {
                return false;
            }
            const machines::Step& step = one.step(state, input);
            const machines::Step& otherStep = other.step(partners[state], *otherInput);
            if (partners[step.target] == machines::none) {
                partners[step.target] = otherStep.target;
                pending.push_back(step.target);
            }
            if (one.outputs[step.output] != other.outputs[otherStep.output] ||
                partners[step.target] != otherStep.target) {
                return false;
            }
        }
    }
    return one.inputs.size() == other.inputs.size();
}

void requireRoundTrip(const Mealy& machine, Format format, lang::SourceSet& sources) {
    const std::string written = machines::writeMachine(machine, format, "m");
    lang::Diagnostics warnings;
    try {
        const Mealy reread = machines::readMachine(sources.add("written", written), {}, warnings);
        require(behaveAlike(machine, reread), "a written machine is the same machine\n" + written);
    } catch (const lang::Failure& failure) {
        require(false, "a written machine reads back\n" + written + failure.what());
    }
}

void requireRoundTrips(const Mealy& machine, lang::SourceSet& sources) {
    for (const Format format : {Format::Dot, Format::Aut, Format::Gml, Format::Tml}) {
        requireRoundTrip(machine, format, sources);
    }
}

// What would be learnt from a component that answers its one input with these lines in turn.
Mealy machineAnswering(const std::vector<std::string>& lines) {
    machines::Alphabet inputs;
    inputs.add("next");
    machines::Alphabet outputs;
    std::vector<machines::Step> steps;
    for (const std::string& line : lines) {
        const auto target = static_cast<machines::State>((steps.size() + 1) % lines.size());
        steps.push_back({target, outputs.add(machines::asSymbol(line))});
    }
    return machines::numberedMachine(std::move(inputs), std::move(outputs), std::move(steps));
}

} // namespace

void feedMachine(const std::string& bytes) {
    lang::SourceSet sources;
    const lang::Source& source = sources.add("input", bytes);
    mayRefuse(sources, [&] {
        // With an output for them, missing transitions do not end the reading.
        const machines::ReadingOptions options{bytes.size() % 4 == 0 ? std::nullopt : std::optional("none")};
        lang::Diagnostics warnings;
        const Mealy machine = machines::readMachine(source, options, warnings);
        show(warnings, sources);
        requireRoundTrips(machine, sources);
    });

    machines::Alphabet inputs;
    inputs.add("coin");
    inputs.add("push / pull");
    mayRefuse(sources, [&] { machines::readTraces(source, inputs, "reset"); });
    mayRefuse(sources, [&] { machines::readInputs(source); });

    if (const std::vector lines = messagesIn(bytes, process::Framing::Lines); !lines.empty()) {
        requireRoundTrips(machineAnswering(lines), sources);
    }
}

} // namespace zrule::tests::fuzz
