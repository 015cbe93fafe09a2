#pragma once

#include "checker/infer/type_term.hpp"
#include "spec-lang/tree/term.hpp"

#include <vector>

namespace zrule::checker {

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
