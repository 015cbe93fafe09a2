#include "machines/formats/dialects.hpp"
#include "machines/formats/references.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::machines {
namespace {

// A key with a number, a string or a list of further entries.
struct Entry {
    std::string_view key;
    std::string_view value;
    std::vector<Entry> entries;
    lang::Span span; // of the key

    [[nodiscard]] const Entry* find(std::string_view name) const {
        const auto found = std::ranges::find(entries, name, &Entry::key);
        return found == entries.end() ? nullptr : &*found;
    }

    [[nodiscard]] const Entry& require(std::string_view name) const {
        const Entry* found = find(name);
        if (found == nullptr) {
            Scanner::fail(span, fmt::format("this {} has no `{}`", key, name));
        }
        return *found;
    }

    // yFiles may keep the text apart from the label.
    [[nodiscard]] std::string_view label() const {
        const Entry* plain = find("label");
        if (plain != nullptr && !plain->value.empty()) {
            return plain->value;
        }
        const Entry* graphics = find("LabelGraphics");
        const Entry* text = graphics == nullptr ? nullptr : graphics->find("text");
        return text == nullptr ? "" : text->value;
    }
};

Entry readEntry(Scanner& scanner, std::size_t depth) {
    scanner.requireShallow(depth);
    const std::size_t start = scanner.position();
    Entry entry{.key = scanner.word(), .span = scanner.spanSince(start)};
    if (entry.key.empty()) {
        scanner.failExpecting(depth == 0 ? "a key" : "a key or `]`");
    }
    if (scanner.take("[")) {
        while (!scanner.take("]")) {
            entry.entries.push_back(readEntry(scanner, depth + 1));
        }
    } else if (scanner.sees('"')) {
        entry.value = scanner.quoted(false);
    } else {
        entry.value = scanner.word();
        if (entry.value.empty()) {
            scanner.failExpecting(fmt::format("a value for `{}`", entry.key));
        }
        // The sign of an exponent begins another word.
        if (scanner.restOfLine().starts_with('-') || scanner.restOfLine().starts_with('+')) {
            scanner.word();
        }
    }
    return entry;
}

Entry readGraph(Scanner& scanner) {
    std::optional<Entry> graph;
    while (!scanner.isAtEnd()) {
        Entry entry = readEntry(scanner, 0);
        if (entry.key == "graph" && graph) {
            Scanner::fail(entry.span, "this is a second graph, and a file holds one machine");
        }
        if (entry.key == "graph") {
            graph = std::move(entry);
        }
    }
    if (!graph) {
        scanner.failExpecting("`graph [`");
    }
    return std::move(*graph);
}

void addNode(const Entry& node, Draft& draft) {
    const Entry& id = node.require("id");
    if (draft.keys.find(id.value)) {
        Scanner::fail(id.span, fmt::format("an earlier node has the id {} too", id.value));
    }
    const State vertex = draft.vertex(id.value, node.span);
    draft.vertices[vertex].name = node.label().empty() ? fmt::format("s{}", id.value) : node.label();
    if (const Entry* initial = node.find("initial"); initial != nullptr && initial->value != "0") {
        draft.markInitial(vertex, initial->span);
    }
}

State endOf(const Entry& edge, std::string_view key, const Draft& draft) {
    const Entry& end = edge.require(key);
    const std::optional vertex = draft.keys.find(end.value);
    if (!vertex) {
        Scanner::fail(end.span, fmt::format("no node has the id {}", end.value));
    }
    return *vertex;
}

} // namespace

Draft readGml(Scanner& scanner) {
    const Entry graph = readGraph(scanner);
    Draft draft{.howToMarkInitial = "give its node the key `initial 1`"};
    std::vector<bool> isArrowTail;
    for (const Entry& node : graph.entries) {
        if (node.key == "node") {
            addNode(node, draft);
            isArrowTail.push_back(node.label().starts_with(startPrefix));
        }
    }
    for (const Entry& edge : graph.entries) {
        if (edge.key == "edge") {
            draft.edges.push_back(
                {endOf(edge, "source", draft), endOf(edge, "target", draft), std::string(edge.label()), edge.span});
        }
    }
    draft.followStartArrows(isArrowTail);
    return draft;
}

std::string writeGml(const Mealy& machine, std::string_view name) {
    constexpr Escaping escaping{.characters = "&", .needsAscii = true};
    const Labels labels(machine, escaping);
    // NetworkX refuses two edges between the same nodes without `multigraph`.
    std::string text = fmt::format("graph [\n  directed 1\n  multigraph 1\n  label \"{}\"\n", escaped(name, escaping));
    for (State state = 0; state < machine.size(); ++state) {
        const std::string& label = machine.stateNames[state];
        text += fmt::format("  node [ id {} label \"{}\"{} ]\n", state,
                            label.starts_with(startPrefix) ? disguised(label, escaping) : escaped(label, escaping),
                            state == machine.initial ? " initial 1" : "");
    }
    for (State state = 0; state < machine.size(); ++state) {
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            text += fmt::format("  edge [ source {} target {} label \"{}\" ]\n", state,
                                machine.step(state, input).target, labels.of(state, input));
        }
    }
    return text + "]\n";
}

} // namespace zrule::machines
