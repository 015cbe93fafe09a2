#pragma once

#include "languages/language.hpp"
#include "languages/random.hpp"

#include <set>

namespace zrule::languages::erlang {

struct DraftFunction {
    std::string module;
    std::string name;
    std::size_t arity = 0;
    std::size_t cost = 1; // the calls that one call of it makes, about
};

// The program that is being generated, with the parts of the module in hand.
struct Draft {
    explicit Draft(const GeneratorKnobs& settings) : knobs(settings), random(settings.seed, "erlang program") {}

    bool isRare() { return random.below(100) < knobs.rarePercent; }

    // For constructs that matter to few refusals, and that an older engine may not even parse.
    bool isVeryRare() { return knobs.rarePercent > 50 && random.oneIn(6); }

    GeneratorKnobs knobs;
    Random random;
    std::vector<DraftFunction> functions; // those that are finished, so no two call each other
    std::string module;
    bool usesMaybe = false;
    std::set<std::string> attributes;                      // each a line
    std::vector<std::string> definitions;                  // macros and records, which depend on their order
    std::set<std::pair<std::string, std::size_t>> claimed; // the names and arities that the module defines or imports
    std::size_t cost = 0;                                  // of the function in hand
};

// The variables at a place in a function.
struct Locals {
    std::vector<std::string> visible;
    std::set<std::string> taken; // those, and the unsafe ones
};

} // namespace zrule::languages::erlang
