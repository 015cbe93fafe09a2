#pragma once

#include "languages/program/program.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::languages::erlang {

// A routine is code that runs when something else asks for it: a function, or the default of a record's field.
using RoutineId = std::uint32_t;

using FunctionName = std::pair<std::string, std::uint32_t>; // with its arity

// What the walk knows of a node beyond the state.
struct NodeFacts {
    std::optional<std::string> module; // that qualifies its name
    std::optional<RoutineId> routine;  // that runs it; none within a fun
    std::optional<RoutineId> defines;  // of a function
    std::vector<RoutineId> runs;       // the defaults that a new record takes
    bool isSettled = false;            // a call of a built-in function, whose effects and failures are known
    bool isPartial = false;            // a function for whose arguments there may be no clause
    bool isNative = false;             // a function whose code is not what runs
};

struct DeclaredBehaviour {
    std::string module;
    std::optional<std::vector<FunctionName>> callbacks; // if it is one of OTP's
    lang::Diagnostic ifUnknown;
};

// One module, as scripts/zrule_unit.erl reads it. It counts its files, nodes, scopes and routines from 0.
struct Unit {
    std::string module;
    std::vector<std::string> paths; // its own, and then those of its headers
    std::vector<Node> nodes;
    std::vector<NodeFacts> facts; // by node
    std::vector<Scope> scopes;    // the first is the module's
    RoutineId routines = 0;
    std::vector<Range> plainWords; // words that a macro also expands to something other than a node's name
    std::vector<std::pair<std::string, std::string>> unseen; // the modules and names of functions that dead text names
    std::vector<DeclaredBehaviour> behaviours;
    std::vector<FunctionName> callbacks; // that it asks of the modules whose behaviour it is
};

} // namespace zrule::languages::erlang
