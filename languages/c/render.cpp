#include "languages/c/render.hpp"

#include "languages/c/names.hpp"
#include "languages/program/resolution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace zrule::languages::c {
namespace {

constexpr std::size_t firstValue = 101;

// A node, or else an inner scope, of a scope.
struct Item {
    std::uint32_t step = UINT32_MAX; // of a scope: that of the first use within it
    bool isDeclaration = false;      // a use does not see a declaration of its own step
    bool isScope = false;
    std::uint32_t number = 0;

    auto operator<=>(const Item&) const = default;
};

bool isUsable(std::string_view name) {
    return isIdentifier(name) && std::ranges::count(keywords(), name) == 0 && name != "main" && name != "printf";
}

// C leaves it undefined what a program means that defines such a name.
bool belongsToCompiler(std::string_view name) {
    return name.size() > 1 && name[0] == '_' && (name[1] == '_' || ('A' <= name[1] && name[1] <= 'Z'));
}

class Renderer {
public:
    explicit Renderer(const Program& state)
        : state_(state), targets_(resolve(state)), items_(state.scopes.size()), names_(state.nodes.size()) {}

    std::optional<Rendering> render() {
        if (!arrange()) {
            return std::nullopt;
        }
        text_ = "int printf(const char *, ...);\n";
        for (const std::string& name : state_.reserved) {
            if (isUsable(name) && taken_.insert(name).second && !belongsToCompiler(name)) {
                text_ += fmt::format("#define {} 0\n", name);
            }
        }
        std::string calls;
        for (const Item& item : items_[*root_]) {
            if (item.isDeclaration) {
                write(item, 0);
                continue;
            }
            const std::string part = freshName();
            text_ += fmt::format("static void {}(void) {{\n", part);
            for (const Item& inner : item.isScope ? items_[item.number] : std::vector{item}) {
                write(inner, 1);
            }
            text_ += "}\n";
            calls += fmt::format("    {}();\n", part);
        }
        text_ += fmt::format("int main(void) {{\n{}}}\n", calls);
        return keepsOrder() ? std::optional(Rendering{{{"main.c", text_}}, names_}) : std::nullopt;
    }

private:
    // False unless the nodes that can be shown are all in one file.
    bool arrange() {
        std::vector<std::optional<std::uint32_t>> firstSteps(state_.scopes.size());
        for (NodeId id = 0; id < state_.nodes.size(); ++id) {
            const Node& node = state_.nodes[id];
            if (!isDeclaring(node.kind) && !targets_[id]) {
                continue;
            }
            if (!node.name || !isUsable(*node.name)) {
                return false;
            }
            taken_.insert(*node.name);
            items_[node.scope].push_back({node.step, isDeclaring(node.kind), false, id});
            const std::vector<ScopeId> path = scopesAround(node.scope);
            for (const ScopeId scope : path) {
                firstSteps[scope] =
                    std::min(firstSteps[scope].value_or(UINT32_MAX), targets_[id] ? node.step : UINT32_MAX);
            }
            if (std::exchange(root_, path.back()).value_or(path.back()) != path.back() || state_.scopes[*root_].outer) {
                return false;
            }
        }
        for (ScopeId scope = 0; scope < state_.scopes.size(); ++scope) {
            if (const std::optional outer = state_.scopes[scope].outer; outer && firstSteps[scope]) {
                items_[*outer].push_back({*firstSteps[scope], false, true, scope});
            }
        }
        std::ranges::for_each(items_, [](std::vector<Item>& items) { std::ranges::sort(items); });
        return root_.has_value();
    }

    // Itself first. It ends even if the scopes form a cycle.
    [[nodiscard]] std::vector<ScopeId> scopesAround(ScopeId scope) const {
        std::vector<ScopeId> path{scope};
        while (state_.scopes[path.back()].outer && path.size() <= state_.scopes.size()) {
            path.push_back(*state_.scopes[path.back()].outer);
        }
        return path;
    }

    // The steps of a state may run in and out of a scope, which text cannot.
    [[nodiscard]] bool keepsOrder() const {
        for (NodeId use = 0; use < state_.nodes.size(); ++use) {
            const std::vector<ScopeId> around = scopesAround(state_.nodes[use].scope);
            for (NodeId id = 0; targets_[use] && id < state_.nodes.size(); ++id) {
                const Node& node = state_.nodes[id];
                if (isDeclaring(node.kind) && std::ranges::count(around, node.scope) > 0 &&
                    (node.step < state_.nodes[use].step) != (names_[id] < names_[use])) {
                    return false;
                }
            }
        }
        return true;
    }

    std::string freshName() {
        std::string name;
        for (std::size_t number = 1; name.empty() || !taken_.insert(name).second; ++number) {
            name = fmt::format("part{}", number);
        }
        return name;
    }

    // The definition at file scope that a linked declaration in a block stands for.
    [[nodiscard]] std::optional<NodeId> definitionOf(NodeId id) const {
        const Node& node = state_.nodes[id];
        for (const Item& item : items_[*root_]) {
            const Node* other = item.isDeclaration ? &state_.nodes[item.number] : nullptr;
            if (other != nullptr && item.number != id && other->name == node.name && node.isLinked && other->isLinked &&
                other->kind != Kind::Constant) {
                return item.number;
            }
        }
        return std::nullopt;
    }

    // A block cannot define a function, so it gets a variable.
    [[nodiscard]] bool isFunction(NodeId declaration) const {
        const Node& node = state_.nodes[definitionOf(declaration).value_or(declaration)];
        return node.kind == Kind::Function && node.scope == root_;
    }

    void write(const Item& item, std::size_t depth) {
        text_.append(4 * depth, ' ');
        if (item.isScope) {
            text_ += "{\n";
            std::ranges::for_each(items_[item.number], [&](const Item& inner) { write(inner, depth + 1); });
            text_.append(4 * depth, ' ').append("}\n");
        } else if (item.isDeclaration) {
            declare(item.number);
        } else {
            line(R"(printf("%d\n", )", item.number, isFunction(*targets_[item.number]) ? "());" : ");");
        }
    }

    void declare(NodeId id) {
        const Node& node = state_.nodes[id];
        const std::size_t value = firstValue + id;
        const std::string_view type = node.scope == root_ && !node.isLinked ? "static int " : "int ";
        if (definitionOf(id)) {
            line("extern int ", id, isFunction(id) ? "(void);" : ";");
        } else if (node.kind == Kind::Constant) {
            line("enum { ", id, fmt::format(" = {} }};", value));
        } else {
            line(type, id,
                 isFunction(id) ? fmt::format("(void) {{ return {}; }}", value) : fmt::format(" = {};", value));
        }
    }

    void line(std::string_view before, NodeId id, std::string_view after) {
        text_ += before;
        const auto begin = static_cast<std::uint32_t>(text_.size());
        text_ += *state_.nodes[id].name;
        names_[id] = Range{0, begin, static_cast<std::uint32_t>(text_.size())};
        text_.append(after).push_back('\n');
    }

    const Program& state_;
    std::vector<std::optional<NodeId>> targets_;
    std::vector<std::vector<Item>> items_; // by scope
    std::vector<std::optional<Range>> names_;
    std::optional<ScopeId> root_;
    std::set<std::string> taken_;
    std::string text_;
};

} // namespace

std::optional<Rendering> renderState(const Program& state) {
    return Renderer(state).render();
}

} // namespace zrule::languages::c
