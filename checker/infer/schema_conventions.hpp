#pragma once

#include "checker/infer/type_term.hpp"
#include "spec-lang/tree/term.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <vector>

namespace zrule::checker {

// Finds components by name in constant time, where each of many must be looked up.
class ComponentIndex {
public:
    explicit ComponentIndex(const Signature& signature) {
        byName_.reserve(signature.components.size());
        for (const Component& component : signature.components) {
            byName_.emplace(component.name.id, &component);
        }
    }

    [[nodiscard]] const Component* find(lang::Name name) const {
        const auto found = byName_.find(name.id);
        return found == byName_.end() ? nullptr : found->second;
    }

private:
    boost::unordered_flat_map<std::uint32_t, const Component*> byName_;
};

// What the schema operators make of decorations. Spivey looks at a name's whole decoration, and ISO Z at its last
// stroke.

struct ComponentPair {
    const Component* left;
    const Component* right;
};

// The components that \semi or \pipe identifies and hides.
std::vector<ComponentPair> joinedComponents(lang::NameTable& names, lang::Kind kind, lang::Dialect dialect,
                                            const Signature& left, const Signature& right);

bool isHiddenByPrecondition(const lang::NameTable& names, lang::Dialect dialect, lang::Name name);

// The new name that a Kind::Rename gives to a component, which is its own if it is not renamed.
lang::Name renamed(const lang::Term& renaming, lang::Name name);

} // namespace zrule::checker
