// A usage model has one source and one sink, and a machine has neither. So the source gets an arc to the initial
// state, and each state an arc to the sink, whose stimuli have no slash.

#include "conformance/emit/source_text.hpp"
#include "machines/formats/dialects.hpp"
#include "machines/formats/references.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::machines {
namespace {

class TmlReader {
public:
    explicit TmlReader(Scanner& scanner) : scanner_(scanner) {}

    Draft read() {
        skipAnnotations();
        if (!scanner_.takeKeyword("model")) {
            scanner_.failExpecting("`model`");
        }
        scanner_.word();
        for (skipAnnotations(); !scanner_.takeKeyword("end"); skipAnnotations()) {
            readItem();
        }
        if (!scanner_.isAtEnd()) {
            scanner_.failExpecting("the end of the file");
        }
        dropSourceAndSink();
        return std::move(draft_);
    }

private:
    // Probabilities and labels, each perhaps after a key, mean nothing to a machine.
    void skipAnnotations() {
        for (;;) {
            Scanner ahead = scanner_;
            if (!ahead.word().empty() && ahead.take(":")) {
                scanner_.word();
                scanner_.take(":");
            } else if (scanner_.take("($")) {
                scanner_.upTo("$)");
            } else if (scanner_.take("{$")) {
                scanner_.upTo("$}");
            } else if (scanner_.take("|$")) {
                scanner_.skip(scanner_.restOfLine().size());
            } else {
                return;
            }
        }
    }

    State readState(std::string_view wanted) {
        const std::size_t start = scanner_.position();
        if (!scanner_.take("[")) {
            scanner_.failExpecting(wanted);
        }
        const std::string_view name = scanner_.upTo("]");
        if (name.find_first_of("[\n") != std::string_view::npos) {
            Scanner::fail(scanner_.spanSince(start), "the name of a state holds no bracket and no line end");
        }
        return draft_.vertex(lang::trimmed(name), scanner_.spanSince(start));
    }

    void readItem() {
        if (scanner_.takeKeyword("source")) {
            source_ = current_ = readState("the source, in square brackets");
        } else if (scanner_.takeKeyword("sink")) {
            sink_ = current_ = readState("the sink, in square brackets");
        } else if (current_ != none && scanner_.sees('"')) {
            const std::size_t start = scanner_.position();
            const std::string_view stimulus = scanner_.quoted(true);
            skipAnnotations();
            const State target = readState("the target in square brackets (a machine includes no other model)");
            draft_.edges.push_back({current_, target, std::string(stimulus), scanner_.spanSince(start)});
        } else {
            current_ = readState(current_ == none ? "a state in square brackets" : "a state, a stimulus or `end`");
        }
    }

    void dropSourceAndSink() {
        source_ = source_ != none ? source_ : draft_.keys.find("Enter").value_or(none);
        sink_ = sink_ != none ? sink_ : draft_.keys.find("Exit").value_or(none);
        const auto isPair = [](const Draft::Edge& edge) { return edge.label.find('/') != std::string::npos; };
        std::erase_if(draft_.edges, [&](const Draft::Edge& edge) { return edge.target == sink_ && !isPair(edge); });
        draft_.howToMarkInitial = "give the model a source: `[Enter] \"start\" [STATE]`";
        if (std::ranges::any_of(draft_.edges,
                                [&](const Draft::Edge& edge) { return edge.source == source_ && isPair(edge); })) {
            draft_.initial = source_;
        } else if (source_ != none) {
            std::vector<bool> isArrowTail(draft_.vertices.size());
            isArrowTail[source_] = true;
            draft_.followStartArrows(isArrowTail);
        }
    }

    Scanner& scanner_;
    Draft draft_;
    State current_ = none;
    State source_ = none;
    State sink_ = none;
};

} // namespace

Draft readTml(Scanner& scanner) {
    return TmlReader(scanner).read();
}

std::string writeTml(const Mealy& machine, std::string_view name) {
    constexpr Escaping escaping{.characters = "[]"};
    std::vector<std::string> states;
    states.reserve(machine.size());
    for (const std::string& state : machine.stateNames) {
        states.push_back(state == "Enter" || state == "Exit" ? disguised(state) : escaped(state, escaping));
    }
    // JUMBL looks for a model in the file of its name.
    const auto isPlain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    const bool isIdentifier = !name.empty() && std::isalpha(static_cast<unsigned char>(name.front())) != 0 &&
                              std::ranges::all_of(name, isPlain);
    const Labels labels(machine);
    std::string text =
        fmt::format("model {}\n\n[Enter]\n  \"start\" [{}]\n",
                    isIdentifier ? std::string(name) : conformance::camelCase(name), states[machine.initial]);
    for (State state = 0; state < machine.size(); ++state) {
        text += fmt::format("\n[{}]\n", states[state]);
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            text += fmt::format("  \"{}\" [{}]\n", labels.of(state, input), states[machine.step(state, input).target]);
        }
        text += "  \"stop\" [Exit]\n";
    }
    return text + "\nend\n";
}

} // namespace zrule::machines
