#include "machines/formats/dialects.hpp"
#include "machines/formats/references.hpp"

#include <fmt/core.h>

namespace zrule::machines {
namespace {

State readState(Scanner& scanner, Draft& draft, std::uint64_t states) {
    const std::size_t start = scanner.position();
    const std::uint64_t number = scanner.number("the number of a state");
    if (number >= states) {
        Scanner::fail(scanner.spanSince(start),
                      fmt::format("there is no state {}, since the header has {} states", number, states));
    }
    return draft.vertex(fmt::format("s{}", number), scanner.spanSince(start));
}

// A label without quotes may hold commas, so it reaches to the last one on its line.
std::string_view readLabel(Scanner& scanner) {
    if (scanner.sees('"')) {
        return scanner.quoted(false);
    }
    const std::string_view line = scanner.restOfLine();
    const std::size_t comma = line.rfind(',');
    if (comma == std::string_view::npos) {
        scanner.failExpecting("a label and a comma");
    }
    scanner.skip(comma);
    return line.substr(0, comma);
}

} // namespace

Draft readAut(Scanner& scanner) {
    const std::size_t headerStart = scanner.position();
    if (!scanner.takeKeyword("des")) {
        scanner.failExpecting("`des`");
    }
    scanner.expect("(", "after `des`");
    const std::uint64_t initial = scanner.number("the initial state");
    scanner.expect(",", "after the initial state");
    const std::uint64_t transitions = scanner.number("the number of transitions");
    scanner.expect(",", "after the number of transitions");
    const std::uint64_t states = scanner.number("the number of states");
    scanner.expect(")", "after the number of states");
    const lang::Span header = scanner.spanSince(headerStart);
    if (initial >= states) {
        Scanner::fail(header, fmt::format("the initial state {} is not among the {} states", initial, states));
    }

    Draft draft;
    draft.initial = draft.vertex(fmt::format("s{}", initial), header);
    while (!scanner.isAtEnd()) {
        const std::size_t start = scanner.position();
        scanner.expect("(", "before a transition");
        const State source = readState(scanner, draft, states);
        scanner.expect(",", "before the label");
        const std::string_view label = readLabel(scanner);
        scanner.expect(",", "after the label");
        const State target = readState(scanner, draft, states);
        scanner.expect(")", "after a transition");
        draft.edges.push_back({source, target, std::string(label), scanner.spanSince(start)});
    }
    if (draft.edges.size() != transitions) {
        Scanner::fail(
            header, fmt::format("the header has {} transitions, but the file has {}", transitions, draft.edges.size()));
    }
    return draft;
}

std::string writeAut(const Mealy& machine) {
    // mCRL2 wants the initial state to be 0, so those two change places.
    const auto swapped = [&](State state) -> State {
        if (state == machine.initial) {
            return 0;
        }
        return state == 0 ? machine.initial : state;
    };
    const Labels labels(machine, {.needsAscii = true});
    std::string text = fmt::format("des (0, {}, {})\n", machine.steps.size(), machine.size());
    for (State number = 0; number < machine.size(); ++number) {
        const State state = swapped(number);
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            text += fmt::format("({}, \"{}\", {})\n", number, labels.of(state, input),
                                swapped(machine.step(state, input).target));
        }
    }
    return text;
}

} // namespace zrule::machines
