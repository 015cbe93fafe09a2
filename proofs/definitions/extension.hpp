#pragma once

#include "proofs/solve/workspace.hpp"

namespace zrule::proofs {

// Can every model of the facts give the constants values that make the claims true?
// A fact that depends on those constants holds wherever they obey their rules.
struct Extension {
    std::vector<const checker::Term*> facts;
    std::vector<const checker::Constant*> constants;
    std::vector<const checker::Term*> claims;
};

// Why that is not certain, as a clause; empty if it is proved. Each constant in turn must be defined by an equation or
// by rules that have a solution, or be merely declared, and the other claims must follow.
std::string doubtAbout(const Workspace& workspace, Extension extension);

} // namespace zrule::proofs
