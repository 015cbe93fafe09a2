#pragma once

#include "cli/options.hpp"
#include "languages/language.hpp"

namespace zrule::cli {

// The arguments that shape generated programs.
class GeneratorInput {
public:
    // --size, --nesting and --rare.
    Options options();

    // Throws lang::Failure if an argument is out of range.
    [[nodiscard]] languages::GeneratorKnobs knobs(std::uint64_t seed) const;

private:
    languages::GeneratorKnobs knobs_;
};

} // namespace zrule::cli
