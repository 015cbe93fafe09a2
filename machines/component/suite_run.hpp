#pragma once

#include "machines/component/component.hpp"
#include "machines/suites/suite.hpp"

#include <functional>

namespace zrule::machines {

// A word whose last output, and no other, is not the machine's.
struct Mismatch {
    Word word;
    std::string actual;
};

struct SuiteRun {
    static constexpr std::size_t maxMismatches = 10;

    std::size_t ran = 0;
    std::size_t failed = 0;
    // Shrunk, shortest first, and each at another transition of the machine.
    std::vector<Mismatch> mismatches;
};

// The component must have the machine's inputs, in its order. `run` is kept up to date, so that it holds what was
// found if the component throws.
void runSuite(const Mealy& machine, const Suite& suite, Component& component, SuiteRun& run,
              const std::function<void()>& afterEachTest);

} // namespace zrule::machines
