#include "languages/erlang/generate/renderer.hpp"

#include "languages/erlang/spelling.hpp"
#include "languages/program/resolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace zrule::languages::erlang {
namespace {

constexpr std::uint32_t maxArity = 255;

// Such as "P1, P2".
std::string numbered(std::string_view prefix, std::uint32_t count) {
    std::vector<std::string> items;
    for (std::uint32_t item = 1; item <= count; ++item) {
        items.push_back(fmt::format("{}{}", prefix, item));
    }
    return fmt::format("{}", fmt::join(items, ", "));
}

// The variables at a place in the code that is written.
struct Variables {
    std::map<std::string, NodeId> visible;
    std::set<std::string> taken; // a match would compare these instead of binding them
};

class Renderer {
public:
    explicit Renderer(const Program& state) : state_(state), declarations_(resolve(state)) {
        rendering_.names.resize(state.nodes.size());
    }

    std::optional<Rendering> run() && {
        for (ScopeId scope = 0; scope < state_.scopes.size(); ++scope) {
            if (!state_.scopes[scope].outer) {
                modules_.push_back(scope);
            }
        }
        for (const ScopeId module : modules_) {
            writeModule(module);
        }
        return isPossible_ && !modules_.empty() ? std::optional(std::move(rendering_)) : std::nullopt;
    }

private:
    // A node or a scope, by the step at which it starts.
    struct Item {
        std::uint32_t step = 0;
        bool isScope = false;
        std::uint32_t id = 0;

        auto operator<=>(const Item&) const = default;
    };

    [[nodiscard]] std::vector<Item> itemsOf(ScopeId scope) const {
        std::vector<Item> items;
        for (NodeId id = 0; id < state_.nodes.size(); ++id) {
            const Node& node = state_.nodes[id];
            if (node.scope == scope && (isDeclaring(node.kind) || isReferring(node.kind))) {
                items.push_back({node.step, false, id});
            }
        }
        for (ScopeId inner = 0; inner < state_.scopes.size(); ++inner) {
            if (state_.scopes[inner].outer == scope) {
                if (const std::vector<Item> within = itemsOf(inner); !within.empty()) {
                    items.push_back({within.front().step, true, inner});
                }
            }
        }
        std::ranges::sort(items);
        return items;
    }

    [[nodiscard]] std::string moduleName(ScopeId scope) const {
        return fmt::format("part{}", std::ranges::find(modules_, scope) - modules_.begin() + 1);
    }

    void write(std::string_view text) { rendering_.files.back().text += text; }

    void writeName(NodeId id, const std::optional<std::string>& spelling) {
        isPossible_ = isPossible_ && spelling;
        const auto begin = static_cast<std::uint32_t>(rendering_.files.back().text.size());
        write(spelling.value_or(""));
        rendering_.names[id] = Range{static_cast<std::uint32_t>(rendering_.files.size() - 1), begin,
                                     static_cast<std::uint32_t>(rendering_.files.back().text.size())};
    }

    void writeModule(ScopeId module) {
        const std::string entry = module == modules_.front() ? "main" : "run";
        rendering_.files.push_back({moduleName(module) + ".erl", ""});
        write(fmt::format("-module({}).\n-export([{}/0]).\n", moduleName(module), entry));
        std::vector<NodeId> functions;
        std::set<std::pair<std::string, std::uint32_t>> defined{{entry, 0}};
        for (NodeId id = 0; id < state_.nodes.size(); ++id) {
            const Node& node = state_.nodes[id];
            if (node.kind == Kind::Function && node.scope == module) {
                const std::uint32_t arity = node.arity.value_or(0);
                isPossible_ = isPossible_ && arity <= maxArity && defined.emplace(*node.name, arity).second;
                functions.push_back(id);
                write(fmt::format("-export([{}/{}]).\n", spellAtom(*node.name).value_or(""), arity));
            }
        }
        write(fmt::format("\n{}() ->\n", entry));
        Variables variables;
        writeStatements(module, variables, 1);
        for (const ScopeId other : modules_) {
            if (module == modules_.front() && other != module) {
                write(fmt::format(",\n    {}:run()", moduleName(other)));
            }
        }
        write(".\n");
        for (const NodeId id : functions) {
            const std::string parameters = numbered("P", std::min(state_.nodes[id].arity.value_or(0), maxArity));
            write("\n");
            writeName(id, spellAtom(*state_.nodes[id].name));
            write(fmt::format("({0}) -> {{{1}, [{0}]}}.\n", parameters, id + 1));
        }
    }

    void writeStatements(ScopeId scope, Variables& variables, std::size_t depth) {
        const std::string indent(4 * depth, ' ');
        std::vector<NodeId> openFuns;
        for (const Item& item : itemsOf(scope)) {
            if (item.isScope) {
                writeScope(item.id, variables, depth);
                continue;
            }
            const Node& node = state_.nodes[item.id];
            if (isReferring(node.kind)) {
                write(indent + "io:format(\"~p~n\", [");
                writeUse(item.id, variables);
                write("]),\n");
            } else if (node.kind == Kind::Variable) {
                // Only a fun's head can hide a variable, so the rest of the scope becomes its body.
                const bool needsFun = node.isShadowing || variables.taken.contains(*node.name);
                write(indent + (needsFun ? "fun(" : ""));
                writeName(item.id, spellVariable(*node.name));
                write(needsFun ? ") ->\n" : fmt::format(" = {},\n", item.id + 1));
                if (needsFun) {
                    openFuns.push_back(item.id);
                }
                variables.visible[*node.name] = item.id;
                variables.taken.insert(*node.name);
            } else if (node.kind != Kind::Function || state_.scopes[scope].outer) {
                isPossible_ = false;
            }
        }
        write(indent + "ok");
        for (; !openFuns.empty(); openFuns.pop_back()) {
            write(fmt::format(" end({})", openFuns.back() + 1));
        }
    }

    void writeScope(ScopeId scope, Variables& around, std::size_t depth) {
        const std::string indent(4 * depth, ' ');
        const bool leaks = state_.scopes[scope].leaks.has_value();
        write(indent + (leaks ? "case ok of ok ->\n" : "fun() ->\n"));
        Variables inside = around;
        writeStatements(scope, inside, depth + 1);
        write(leaks ? " end,\n" : " end(),\n");
        if (leaks) {
            around.taken = std::move(inside.taken);
        }
    }

    void writeUse(NodeId id, const Variables& variables) {
        const Node& node = state_.nodes[id];
        if (!declarations_[id]) {
            isPossible_ = false;
            return;
        }
        const Node& declared = state_.nodes[*declarations_[id]];
        if (declared.kind != Kind::Function) {
            const auto found = variables.visible.find(*node.name);
            isPossible_ = isPossible_ && found != variables.visible.end() && found->second == declarations_[id];
            writeName(id, spellVariable(*node.name));
            return;
        }
        const std::uint32_t arity = std::min(declared.arity.value_or(0), maxArity);
        write(node.kind == Kind::Call ? "" : "(fun ");
        write(node.qualifier ? moduleName(declared.scope) + ':' : "");
        writeName(id, spellAtom(*node.name));
        write(node.kind == Kind::Call ? "" : fmt::format("/{})", arity));
        write('(' + numbered("", arity) + ')');
    }

    const Program& state_;
    std::vector<std::optional<NodeId>> declarations_;
    std::vector<ScopeId> modules_;
    Rendering rendering_;
    bool isPossible_ = true;
};

} // namespace

std::optional<Rendering> renderState(const Program& state) {
    return Renderer(state).run();
}

} // namespace zrule::languages::erlang
