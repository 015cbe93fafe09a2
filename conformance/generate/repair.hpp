#pragma once

#include "conformance/edit/sketch.hpp"
#include "conformance/judge/scout.hpp"

namespace zrule::conformance {

// Brings an edited state back within the invariant, where a broken conjunct shows how: `x = e` and `e \subseteq x` give
// x a value, an integer that it mentions is solved for, and a loose integer constant is raised as a bound would be.
class Repairer {
public:
    explicit Repairer(Scout& scout);

    // A sketch whose state is valid, or nothing.
    std::optional<Sketch> repaired(Sketch sketch);

private:
    struct Conjunct {
        const checker::Term* term = nullptr;
        std::vector<Component::Owner> integers; // the variables and constants of that type in it
    };

    bool mend(Sketch& sketch, const Conjunct& broken);
    bool assign(Sketch& sketch, const checker::Term* variable, const checker::Term* source, bool keepsMembers);
    bool adjust(Sketch& sketch, const Conjunct& broken, const Component::Owner& integer);

    Scout& scout_;
    std::vector<Conjunct> conjuncts_;
};

} // namespace zrule::conformance
