#pragma once

#include "conformance/engines/trial.hpp"

namespace zrule::conformance::engines {

// Whether an edit that moves code is the one that was asked for.
struct Fulfilment {
    enum class Status : std::uint8_t { Done, NotDone, Unknown };

    Status status = Status::Done;
    std::string cause;  // a few words, the same for all requests that are alike
    std::string detail; // what is particular to this one, if anything
};

// `wanted` is the rule's outcome, and none if the rule refuses.
Fulfilment fulfilmentOf(const Program& before, const std::optional<Program>& wanted, const Program& after);

} // namespace zrule::conformance::engines
