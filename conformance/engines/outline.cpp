#include "conformance/engines/outline.hpp"

#include "languages/program/resolution.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace zrule::conformance::engines {
namespace {

using languages::Node;
using languages::ScopeId;

bool isLiteral(const Phrase& phrase) {
    return phrase.label.empty() && phrase.parts.empty();
}

class Outliner {
public:
    Outliner(const Program& program, const FloatingNames& floating)
        : program_(program), declarations_(languages::resolve(program)), parts_(program.nodes.size()),
          isFloating_(program.nodes.size()), opensScope_(program.nodes.size()) {
        for (const languages::Scope& scope : program.scopes) {
            if (scope.opener) {
                opensScope_[*scope.opener] = true;
            }
        }
        std::vector<std::optional<NodeId>> holders(program.nodes.size());
        for (NodeId id = 0; id < program.nodes.size(); ++id) {
            holders[id] = holderOf(id);
        }
        for (NodeId id = 0; id < program.nodes.size(); ++id) {
            if (const Node& node = program.nodes[id]; node.value && std::ranges::count(floating, node.name) > 0) {
                holders[*node.value] = id;
                holders[id] = clauseOf(id);
                isFloating_[id] = true;
                // `X = E` with no use of X is as good as `X = E, X`.
                if (node.whole && std::ranges::count(declarations_, id) == 0) {
                    standIns_.emplace(*node.whole, *node.name);
                } else {
                    dissolved_.push_back(node.whole);
                }
            }
        }
        for (NodeId id = 0; id < program.nodes.size(); ++id) {
            if (std::ranges::count(dissolved_, id) == 0) {
                (holders[id] ? parts_[*holders[id]] : roots_).push_back(id);
            }
        }
    }

    [[nodiscard]] Outline outline() const {
        Outline outline;
        for (const NodeId id : roots_) {
            const Kind kind = program_.nodes[id].kind;
            if (kind != Kind::Listing && (kind != Kind::Heading || opensScope_[id])) {
                outline.push_back(phraseOf(id));
            }
        }
        return outline;
    }

private:
    [[nodiscard]] std::optional<NodeId> holderOf(NodeId id) const {
        const Node& node = program_.nodes[id];
        return node.whole ? node.whole : program_.scopes[node.scope].opener;
    }

    [[nodiscard]] std::optional<NodeId> clauseOf(NodeId id) const {
        std::optional<NodeId> opener;
        for (ScopeId scope = program_.nodes[id].scope; program_.scopes[scope].outer;
             scope = *program_.scopes[scope].outer) {
            opener = program_.scopes[scope].opener;
        }
        return opener;
    }

    // A function is known by the module that has it, whether or not the text names that.
    [[nodiscard]] std::string labelOf(NodeId id) const {
        const Node& node = program_.nodes[id];
        std::optional<ScopeId> module = node.qualifier;
        if (node.kind == Kind::Function || (node.arity && declarations_[id])) {
            module = program_.nodes[declarations_[id].value_or(id)].scope;
        }
        if (!node.name) {
            return node.kind == Kind::Expression ? "" : std::string(nameOf(node.kind));
        }
        return fmt::format("{} `{}{}{}`", nameOf(node.kind), module ? program_.scopes[*module].label + ':' : "",
                           *node.name, node.arity ? fmt::format("/{}", *node.arity) : "");
    }

    [[nodiscard]] Phrase phraseOf(NodeId id) const {
        if (const auto standIn = standIns_.find(id); standIn != standIns_.end()) {
            return {.label = fmt::format("{} `{}`", nameOf(Kind::Use), standIn->second)};
        }
        std::vector<NodeId> parts = parts_[id];
        std::ranges::sort(parts, {}, [&](NodeId part) {
            return std::pair(program_.nodes[part].slot.value_or(UINT32_MAX), program_.nodes[part].step);
        });
        Phrase phrase{.label = labelOf(id), .isDeclaration = isDeclaring(program_.nodes[id].kind)};
        Phrase bindings{.label = "bindings", .isOrdered = false};
        std::optional<std::uint32_t> lastStep;
        for (const NodeId part : parts) {
            (isFloating_[part] ? bindings : phrase).parts.push_back(phraseOf(part));
            if (!isFloating_[part]) {
                phrase.isOrdered = phrase.isOrdered && lastStep != program_.nodes[part].step;
                lastStep = program_.nodes[part].step;
            }
        }
        if (!bindings.parts.empty()) {
            phrase.parts.push_back(std::move(bindings));
        }
        // A reader takes `{1, 2}` for one node, however it came about.
        if (phrase.label.empty() && std::ranges::all_of(phrase.parts, isLiteral)) {
            return {};
        }
        return phrase;
    }

    const Program& program_;
    std::vector<std::optional<NodeId>> declarations_;
    std::vector<std::vector<NodeId>> parts_;
    std::vector<bool> isFloating_;
    std::vector<bool> opensScope_;
    std::vector<std::optional<NodeId>> dissolved_; // the statements of the floating variables
    std::map<NodeId, std::string> standIns_;       // those that also count as a use of their variable
    std::vector<NodeId> roots_;
};

} // namespace

FloatingNames floatingNamesOf(const Program& outcome) {
    FloatingNames names;
    for (const Node& node : outcome.nodes) {
        if (node.name && node.value && !node.whole) {
            names.push_back(*node.name);
        }
    }
    return names;
}

Outline outlineOf(const Program& program, const FloatingNames& floating) {
    return Outliner(program, floating).outline();
}

bool matches(const Phrase& wanted, const Phrase& actual) {
    if (wanted.label != actual.label || wanted.parts.size() != actual.parts.size()) {
        return false;
    }
    return wanted.isOrdered ? std::ranges::equal(wanted.parts, actual.parts, matches)
                            : pairOff(wanted.parts, actual.parts).isEmpty();
}

Leftovers pairOff(const std::vector<Phrase>& wanted, const std::vector<Phrase>& actual) {
    Leftovers left;
    for (const Phrase& phrase : actual) {
        left.actual.push_back(&phrase);
    }
    for (const Phrase& phrase : wanted) {
        const auto partner =
            std::ranges::find_if(left.actual, [&](const Phrase* other) { return matches(phrase, *other); });
        if (partner == left.actual.end()) {
            left.wanted.push_back(&phrase);
        } else {
            left.actual.erase(partner);
        }
    }
    return left;
}

} // namespace zrule::conformance::engines
