#pragma once

#include "machines/formats/traces.hpp"
#include "machines/learn/teacher.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::machines {

// Asks each trace. A hypothesis must hold all that has been asked, so each then serves as a counterexample. Gives an
// error for each trace that records another output than the component gives.
lang::Diagnostics askTraces(Teacher& teacher, const std::vector<Trace>& traces);

// What traces do in a machine.
struct Marking {
    // The first step of a trace whose recorded output is not the machine's.
    struct Disagreement {
        std::size_t trace = 0;
        std::size_t step = 0;
        State state = none;
    };

    std::vector<std::size_t>
        uses; // by transition. A trace counts up to its disagreement, after which its state is unknown
    std::vector<Disagreement> disagreements;
};

Marking markTraces(const Mealy& machine, const std::vector<Trace>& traces);

} // namespace zrule::machines
