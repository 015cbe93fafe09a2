#pragma once

#include "animator/animator.hpp"

namespace zrule::cli {

// How each status is told: its name in JSON, and what follows the call in text.
struct Telling {
    std::string_view name;
    std::string_view text;
};

inline Telling tellingOf(animator::RunStatus status) {
    using animator::RunStatus;
    switch (status) {
    case RunStatus::Outcomes:
        return {"outcomes", "has an outcome"};
    case RunStatus::NoOutcome:
        return {"no-outcome", "has no outcome"};
    case RunStatus::Undefined:
        return {"undefined", "hangs on an undefined term"};
    case RunStatus::BrokenAxioms:
        return {"broken-axioms", "was not run: the given sets and constants break the axioms"};
    case RunStatus::BrokenInvariant:
        return {"broken-invariant", "was not run: the snapshot breaks the invariant"};
    case RunStatus::BrokenInputs:
        return {"broken-inputs", "was not run: an input breaks its declaration"};
    case RunStatus::Unknown:
        break;
    }
    return {"unknown", "is undecided"};
}

} // namespace zrule::cli
