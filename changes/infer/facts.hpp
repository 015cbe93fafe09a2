#pragma once

#include "changes/infer/recordings.hpp"
#include "changes/infer/survey.hpp"

namespace zrule::changes::infer {

struct Settings {
    std::size_t leastSupport = 7; // a pattern as likely as not survives so many observations less than once in 100
    bool seeksConditions = true;
};

// A predicate that the animator has found true of every observation of a sample.
struct Fact {
    const checker::Term* predicate = nullptr;
    std::size_t support = 0;     // the observations that speak for it
    bool isPartial = false;      // it is defined only because of earlier facts
    bool mayBeRedundant = false; // the prover could not tell
};

// Many of them follow from others. Those that are not partial come first, and of either kind the equations.
std::vector<Fact> observedFacts(checker::Builder& builder, const Sample& sample, const Survey& survey,
                                const Settings& settings);

} // namespace zrule::changes::infer
