#include "languages/program/state_text.hpp"

#include "animator/snapshot/json_document.hpp"

#include <algorithm>
#include <array>

namespace zrule::languages {
namespace {

using animator::jsonString;

constexpr std::array<std::string_view, 13> kindNames{"variable",   "function",  "constant", "use",     "call",
                                                     "heading",    "reference", "listing",  "dynamic", "pattern",
                                                     "expression", "jump",      "context"};

std::string kindText(Kind kind) {
    return jsonString(nameOf(kind));
}

std::string nodeText(NodeId node) {
    return '"' + nameOfNode(node) + '"';
}

std::string scopeText(ScopeId scope) {
    return '"' + nameOfScope(scope) + '"';
}

std::string numberText(std::uint32_t number) {
    return std::to_string(number);
}

// Writes one component to a line.
class StateWriter {
public:
    explicit StateWriter(const Program& program) : program_(program) {}

    template <typename Field, typename Spell>
    void function(std::string_view key, Field Node::* field, Spell spell) {
        table(key, program_.nodes, nodeText, field, spell);
    }

    template <typename Field, typename Spell>
    void function(std::string_view key, Field Scope::* field, Spell spell) {
        table(key, program_.scopes, scopeText, field, spell);
    }

    void set(std::string_view key, bool Node::* flag) {
        open(key, '[');
        for (NodeId node = 0; node < program_.nodes.size(); ++node) {
            if (program_.nodes[node].*flag) {
                add(nodeText(node));
            }
        }
        text_ += ']';
    }

    template <typename Item, typename Spell>
    void list(std::string_view key, const std::vector<Item>& items, Spell spell) {
        open(key, '[');
        for (const Item& item : items) {
            add(spell(item));
        }
        text_ += ']';
    }

    std::string finish() && { return std::move(text_) + "\n  }"; }

private:
    template <typename Item, typename Field, typename Spell>
    void table(std::string_view key, const std::vector<Item>& items, std::string (*spellKey)(std::uint32_t),
               Field Item::* field, Spell spell) {
        open(key, '{');
        for (std::uint32_t position = 0; position < items.size(); ++position) {
            if (const std::optional value = items[position].*field) {
                add(spellKey(position) + ':' + spell(*value));
            }
        }
        text_ += '}';
    }

    void open(std::string_view key, char bracket) {
        text_ += text_.empty() ? "{\n    " : ",\n    ";
        text_ += jsonString(key) + ": " + bracket;
        isFirst_ = true;
    }

    void add(std::string_view member) {
        if (!std::exchange(isFirst_, false)) {
            text_ += ',';
        }
        text_ += member;
    }

    const Program& program_;
    std::string text_;
    bool isFirst_ = true;
};

void writeErlangComponents(StateWriter& writer, const Program& program) {
    writer.set("shadowing", &Node::isShadowing);
    writer.function("leaks", &Scope::leaks, numberText);
    writer.set("restricted", &Node::isRestricted);
    writer.set("exported", &Node::isExported);
    writer.set("imports", &Node::isImport);
    writer.list("builtin", program.builtin, [](const auto& function) {
        return '[' + jsonString(function.first) + ',' + numberText(function.second) + ']';
    });
}

} // namespace

std::string_view nameOf(Kind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

std::optional<Kind> kindNamed(std::string_view name) {
    const auto* found = std::ranges::find(kindNames, name);
    return found != kindNames.end() ? std::optional(static_cast<Kind>(found - kindNames.begin())) : std::nullopt;
}

std::string nameOfNode(NodeId node) {
    return 'n' + std::to_string(node);
}

std::string nameOfScope(ScopeId scope) {
    return 's' + std::to_string(scope);
}

std::string stateText(const Program& program) {
    StateWriter writer(program);
    writer.function("depth", &Scope::depth, numberText);
    writer.function("outer", &Scope::outer, scopeText);
    writer.function("kind", &Node::kind, kindText);
    writer.function("scope", &Node::scope, scopeText);
    writer.function("step", &Node::step, numberText);
    writer.function("name", &Node::name, jsonString);
    writer.function("arity", &Node::arity, numberText);
    writer.function("qualifier", &Node::qualifier, scopeText);
    writer.function("whole", &Node::whole, nodeText);
    writer.function("slot", &Node::slot, numberText);
    writer.function("opener", &Scope::opener, nodeText);
    writer.function("value", &Node::value, nodeText);
    writer.function("anchor", &Node::anchor, scopeText);
    writer.set("effects", &Node::hasEffect);
    writer.set("failures", &Node::mayFail);
    writer.function("token", &Node::token, nodeText);
    writer.set("fixed", &Node::isFixed);
    writer.list("reserved", program.reserved, jsonString);
    if (program.schema == StateSchema::CProgram) {
        writer.set("linked", &Node::isLinked);
    } else {
        writeErlangComponents(writer, program);
    }
    return std::move(writer).finish();
}

} // namespace zrule::languages
