#include "machines/formats/dialects.hpp"
#include "machines/formats/dot_labels.hpp"
#include "machines/formats/picture.hpp"
#include "machines/formats/references.hpp"
#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::machines {
namespace {

// The attributes that matter to a machine.
struct Attributes {
    std::string label;
    bool isRed = false;
    bool isHidden = false;
};

struct Defaults {
    Attributes node;
    Attributes edge;
};

class DotReader {
public:
    explicit DotReader(Scanner& scanner) : scanner_(scanner) {}

    Draft read() {
        scanner_.takeKeyword("strict");
        if (!scanner_.takeKeyword("digraph")) {
            scanner_.failExpecting("`digraph`");
        }
        readBlock({}, 0);
        if (!scanner_.take(";") && !scanner_.isAtEnd()) {
            scanner_.failExpecting("the end of the file");
        }
        findInitial();
        return std::move(draft_);
    }

private:
    using Vertices = std::vector<State>;

    struct Text {
        std::string text;
        bool isHtml = false;
    };

    Text readText(std::string_view wanted) {
        if (scanner_.sees('<')) {
            return {std::string(scanner_.angled()), true};
        }
        if (!scanner_.sees('"')) {
            const std::string_view word = scanner_.word();
            if (word.empty()) {
                scanner_.failExpecting(wanted);
            }
            return {std::string(word)};
        }
        std::string text = textOfDotString(scanner_.quoted(true));
        while (scanner_.take("+")) {
            if (!scanner_.sees('"')) {
                scanner_.failExpecting("a string after `+`");
            }
            text += textOfDotString(scanner_.quoted(true));
        }
        return {std::move(text)};
    }

    void readAttributes(Attributes& attributes) {
        while (scanner_.take("[")) {
            while (!scanner_.take("]")) {
                const std::string name = readText("an attribute or `]`").text;
                Text value = scanner_.take("=") ? readText("a value") : Text{};
                if (name == "label") {
                    attributes.label = value.isHtml ? plainLabelOfHtml(value.text) : std::move(value.text);
                } else if (name == "color") {
                    attributes.isRed = value.text == "red";
                } else if (name == "shape") {
                    attributes.isHidden =
                        value.text == "none" || value.text == "point" || value.text.starts_with("plain");
                } else if (name == "style") {
                    attributes.isHidden = attributes.isHidden || value.text.starts_with("invis");
                }
                std::ignore = scanner_.take(",") || scanner_.take(";");
            }
        }
    }

    // With its name, if it has one. Gives the vertices in it.
    Vertices readBlock(Defaults defaults, std::size_t depth) {
        scanner_.requireShallow(depth);
        if (!scanner_.sees('{')) {
            readText("`{`");
        }
        scanner_.expect("{", "before the statements");
        Vertices vertices;
        while (!scanner_.take("}")) {
            if (scanner_.takeKeyword("node")) {
                readAttributes(defaults.node);
            } else if (scanner_.takeKeyword("edge")) {
                readAttributes(defaults.edge);
            } else if (Attributes ignored; scanner_.takeKeyword("graph")) {
                readAttributes(ignored);
            } else if (!scanner_.take(";")) {
                readStatement(defaults, depth, vertices);
            }
        }
        std::ranges::sort(vertices);
        vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
        return vertices;
    }

    // None for an attribute of the graph.
    Vertices readEnd(const Defaults& defaults, std::size_t depth) {
        if (scanner_.takeKeyword("subgraph") || scanner_.sees('{')) {
            return readBlock(defaults, depth + 1);
        }
        Vertices vertices;
        do {
            const std::size_t start = scanner_.position();
            const std::string name = readText("a state or `}`").text;
            if (scanner_.take("=")) {
                readText("a value");
                return {};
            }
            vertices.push_back(draft_.vertex(name, scanner_.spanSince(start)));
            looks_.resize(draft_.vertices.size(), defaults.node);
            while (scanner_.take(":")) {
                readText("a port");
            }
        } while (scanner_.take(","));
        return vertices;
    }

    void readStatement(const Defaults& defaults, std::size_t depth, Vertices& mentioned) {
        const std::size_t start = scanner_.position();
        std::vector<Vertices> chain;
        do {
            chain.push_back(readEnd(defaults, depth));
            mentioned.insert(mentioned.end(), chain.back().begin(), chain.back().end());
        } while (scanner_.take("->"));
        if (chain.size() == 1 && chain.front().size() == 1) {
            readAttributes(looks_[chain.front().front()]);
            return;
        }
        Attributes attributes = chain.size() == 1 ? defaults.node : defaults.edge;
        readAttributes(attributes);
        for (std::size_t link = 1; link < chain.size(); ++link) {
            addEdges(chain[link - 1], chain[link], attributes.label, scanner_.spanSince(start));
        }
    }

    void addEdges(const Vertices& sources, const Vertices& targets, const std::string& label, lang::Span span) {
        // A short text could otherwise stand for very many long labels.
        labelBytes_ += sources.size() * targets.size() * (label.size() + sizeof(Draft::Edge));
        if (labelBytes_ > 4 * lang::SourceSet::maxSourceBytes) {
            throw lang::Failure(lang::codes::inputLimit, span, "the edges up to here would take more than 1 GiB");
        }
        for (const State source : sources) {
            for (const State target : targets) {
                draft_.edges.push_back({source, target, label, span});
            }
        }
    }

    void findInitial() {
        draft_.howToMarkInitial = "add the edge `__start0 -> STATE`";
        std::vector<bool> isArrowTail(looks_.size());
        for (const Draft::Edge& edge : draft_.edges) {
            isArrowTail[edge.source] = draft_.keys[edge.source].starts_with(startPrefix) ||
                                       (looks_[edge.source].isHidden && edge.label.find('/') == std::string::npos);
        }
        for (const Draft::Edge& edge : draft_.edges) {
            isArrowTail[edge.target] = false;
        }
        draft_.followStartArrows(isArrowTail);
        if (draft_.initial == none && std::ranges::count(looks_, true, &Attributes::isRed) == 1) {
            draft_.initial = static_cast<State>(std::ranges::find(looks_, true, &Attributes::isRed) - looks_.begin());
        }
    }

    Scanner& scanner_;
    Draft draft_;
    std::vector<Attributes> looks_; // by vertex
    std::size_t labelBytes_ = 0;
};

} // namespace

Draft readDot(Scanner& scanner) {
    return DotReader(scanner).read();
}

// Other tools read a line at a time, and want a label on each node and one transition on each edge.
std::string writeDot(const Mealy& machine, std::string_view name) {
    const Labels labels(machine);
    std::vector<std::string> nodes;
    std::string text = fmt::format("digraph {} {{\n  __start0 [label=\"\" shape=\"none\"];\n", dotName(name));
    for (const std::string& state : machine.stateNames) {
        nodes.push_back(dotName(state));
        text += fmt::format("  {} [shape=\"circle\" label=\"{}\"];\n", nodes.back(), escaped(state));
    }
    for (State state = 0; state < machine.size(); ++state) {
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            text += fmt::format("  {} -> {} [label=\"{}\"];\n", nodes[state], nodes[machine.step(state, input).target],
                                labels.of(state, input));
        }
    }
    return text + fmt::format("  __start0 -> {};\n}}\n", nodes[machine.initial]);
}

} // namespace zrule::machines
