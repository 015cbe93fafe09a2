#pragma once

#include "changes/infer/redundancy.hpp"

namespace zrule::changes::infer {

struct Declaration {
    const checker::Variable* variable = nullptr;
    const checker::Term* set = nullptr; // the specification's, if the observations bear it out; else the whole type
};

// What was observed of a sample, as a schema that stands on its own. That of calls also includes its state's schema,
// before and after.
struct ObservedSchema {
    const Sample* sample = nullptr;
    std::vector<Declaration> declarations; // of calls: only the inputs and outputs
    std::vector<Fact> facts;
};

// One for each sample, in order. A state must come before the calls on it.
std::vector<ObservedSchema> inferSchemas(checker::Specification& specification, std::span<const Sample* const> samples,
                                         const animator::Options& options, const Settings& settings,
                                         const Implication& implies);

} // namespace zrule::changes::infer
