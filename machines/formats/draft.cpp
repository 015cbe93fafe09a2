#include "machines/formats/draft.hpp"

#include "machines/codes.hpp"
#include "machines/formats/references.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::machines {
namespace {

struct Arc {
    State source = none;
    Input input = none;
    Step step;
    lang::Span span;
};

std::vector<std::string_view> linesOf(const Draft::Edge& edge) {
    std::vector<std::string_view> lines = lang::splitAt(edge.label, "\n");
    std::erase_if(lines, [](std::string_view line) { return lang::trimmed(line).empty(); });
    return lines;
}

// Where every label has blanks around a slash, one without them is part of a symbol, as in `GET /index / 200`.
std::string_view separatorIn(const Draft& draft) {
    constexpr std::string_view spaced = " / ";
    const auto isSpaced = [&](const Draft::Edge& edge) {
        return std::ranges::all_of(linesOf(edge),
                                   [&](std::string_view line) { return line.find(spaced) != std::string_view::npos; });
    };
    return std::ranges::all_of(draft.edges, isSpaced) ? spaced : "/";
}

class Assembler {
public:
    Assembler(const Draft& draft, const lang::Source& source) : draft_(draft), place_{source.name} {}

    Mealy assemble(const ReadingOptions& options, lang::Diagnostics& warnings) {
        if (draft_.edges.empty()) {
            throw lang::Failure(
                {.code = &codes::badMachine, .message = "this machine has no transition", .place = place_});
        }
        numberStates();
        const std::string_view separator = separatorIn(draft_);
        for (const Draft::Edge& edge : draft_.edges) {
            addArcs(edge, separator);
        }
        std::ranges::stable_sort(arcs_, {}, [](const Arc& arc) { return std::pair(arc.source, arc.input); });
        dropRepeats();
        fillSteps(options);
        machine_.initial = draft_.initial == none ? 0 : numbers_[draft_.initial];
        if (draft_.initial == none) {
            lang::report(warnings, codes::assumedStart, spans_.front(),
                         fmt::format("no state is marked as initial, so the first one, `{}`, is taken",
                                     machine_.stateNames.front()))
                .suggest(draft_.howToMarkInitial);
        }
        return std::move(machine_);
    }

private:
    void numberStates() {
        std::vector<bool> isUsed(draft_.vertices.size());
        for (const Draft::Edge& edge : draft_.edges) {
            isUsed[edge.source] = true;
            isUsed[edge.target] = true;
        }
        numbers_.resize(isUsed.size(), none);
        Alphabet names;
        for (State vertex = 0; vertex < isUsed.size(); ++vertex) {
            if (isUsed[vertex] || vertex == draft_.initial) {
                std::string name = unescaped(draft_.vertices[vertex].name);
                std::ranges::replace(name, '\n', ' ');
                while (name.empty() || names.find(name)) {
                    name += fmt::format("_{}", vertex);
                }
                numbers_[vertex] = names.add(name);
                spans_.push_back(draft_.vertices[vertex].span);
            }
        }
        machine_.stateNames = names.names();
    }

    void addArcs(const Draft::Edge& edge, std::string_view separator) {
        const std::vector<std::string_view> lines = linesOf(edge);
        if (lines.empty()) {
            failOnLabel(edge, "this edge has no label");
        }
        for (const std::string_view line : lines) {
            const std::size_t slash = line.find(separator);
            if (slash == std::string_view::npos || lang::trimmed(line.substr(0, slash)).empty()) {
                failOnLabel(edge,
                            fmt::format("this label has no {}", slash == std::string_view::npos ? "output" : "input"));
            }
            const Input input = machine_.inputs.add(unescaped(lang::trimmed(line.substr(0, slash))));
            const Output output = machine_.outputs.add(unescaped(lang::trimmed(line.substr(slash + separator.size()))));
            arcs_.push_back({numbers_[edge.source], input, {numbers_[edge.target], output}, edge.span});
        }
    }

    [[noreturn]] static void failOnLabel(const Draft::Edge& edge, std::string message) {
        throw lang::Failure({.code = &codes::badMachine,
                             .span = edge.span,
                             .message = std::move(message),
                             .help = "the label of a transition is `input / output`"});
    }

    [[nodiscard]] std::string effectOf(const Arc& arc) const {
        return fmt::format("gives `{}` and goes to `{}`", machine_.outputs[arc.step.output],
                           machine_.stateNames[arc.step.target]);
    }

    void dropRepeats() {
        const auto repeats = [&](const Arc& first, const Arc& second) {
            const bool isSameStart = first.source == second.source && first.input == second.input;
            if (isSameStart && first.step != second.step) {
                lang::Diagnostic fault{
                    .code = &codes::nondeterministic,
                    .span = second.span,
                    .message =
                        fmt::format("state `{}` has a second transition for the input `{}`, which {}",
                                    machine_.stateNames[first.source], machine_.inputs[first.input], effectOf(second))};
                throw lang::Failure(fault.note(first.span, "the first " + effectOf(first)));
            }
            return isSameStart;
        };
        arcs_.erase(std::ranges::unique(arcs_, repeats).begin(), arcs_.end());
    }

    void fillSteps(const ReadingOptions& options) {
        const std::size_t transitions = std::size_t{machine_.size()} * machine_.inputs.size();
        if (options.missingOutput && transitions > Draft::maxTransitions) {
            throw lang::Failure({.code = &lang::codes::inputLimit,
                                 .message = fmt::format("this machine would have {} transitions, and the limit is {}",
                                                        transitions, Draft::maxTransitions),
                                 .place = place_});
        }
        auto arc = arcs_.begin();
        for (State state = 0; state < machine_.size(); ++state) {
            for (Input input = 0; input < machine_.inputs.size(); ++input) {
                if (arc != arcs_.end() && arc->source == state && arc->input == input) {
                    machine_.steps.push_back((arc++)->step);
                } else if (options.missingOutput) {
                    machine_.steps.push_back({state, machine_.outputs.add(*options.missingOutput)});
                } else {
                    failOnGap(state, input, transitions);
                }
            }
        }
    }

    [[noreturn]] void failOnGap(State state, Input input, std::size_t transitions) const {
        lang::Diagnostic fault{.code = &codes::incomplete,
                               .span = spans_[state],
                               .message = fmt::format("state `{}` has no transition for the input `{}`",
                                                      machine_.stateNames[state], machine_.inputs[input]),
                               .help = "`zrule machine convert --missing OUTPUT` fills each gap with a loop"};
        throw lang::Failure(
            fault.with("missing", fmt::format("{} of {} transitions", transitions - arcs_.size(), transitions)));
    }

    const Draft& draft_;
    lang::Place place_;
    Mealy machine_;
    std::vector<State> numbers_;    // by vertex
    std::vector<lang::Span> spans_; // by state
    std::vector<Arc> arcs_;
};

} // namespace

State Draft::vertex(std::string_view key, lang::Span span) {
    const State number = keys.add(key);
    if (number == vertices.size()) {
        vertices.push_back({std::string(key), span});
    }
    return number;
}

void Draft::markInitial(State state, lang::Span span) {
    if (initial != none && initial != state) {
        throw lang::Failure(
            codes::badMachine, span,
            fmt::format("both `{}` and `{}` are marked as initial", vertices[initial].name, vertices[state].name));
    }
    initial = state;
}

void Draft::followStartArrows(const std::vector<bool>& isArrowTail) {
    for (const Edge& edge : edges) {
        if (isArrowTail[edge.source]) {
            markInitial(edge.target, edge.span);
        }
    }
    std::erase_if(edges, [&](const Edge& edge) { return isArrowTail[edge.source]; });
}

Mealy assemble(const Draft& draft, const lang::Source& source, const ReadingOptions& options,
               lang::Diagnostics& warnings) {
    return Assembler(draft, source).assemble(options, warnings);
}

} // namespace zrule::machines
