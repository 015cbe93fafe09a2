#pragma once

#include "languages/program/program.hpp"

#include <set>

namespace zrule::languages::c {

// What a function's definition does by itself, as its callers see it.
struct Body {
    NodeId function = 0; // its first declaration in the unit
    bool hasEffect = false;
    bool mayFail = false;
    std::vector<NodeId> calls;
};

// What is noted while units are read, and can be settled only once all are.
struct Linking {
    std::vector<Body> bodies;
    std::set<std::string> defined;  // the linked names that have a definition
    std::set<std::string> pinned;   // linked names that something mentions which no edit reaches
    std::set<Range> otherSpellings; // the tokens that name a member, a tag or a label
    std::set<NodeId> addressed;     // the variables whose address is taken
    std::set<std::string> reserved;
};

// Spreads effects and failures through calls, joins the nodes of each token, and fixes what cannot be edited.
void link(Program& program, Linking linking);

} // namespace zrule::languages::c
