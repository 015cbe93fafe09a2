#include "cli/source/generator_input.hpp"

namespace zrule::cli {
namespace {

constexpr std::size_t largestProgram = 100'000;
constexpr std::size_t deepestNesting = 50;
constexpr std::size_t wholeInPercent = 100;

} // namespace

Options GeneratorInput::options() {
    return {{"--size", &knobs_.size, "About this many statements in a generated program", "N"},
            {"--nesting", &knobs_.nesting, "The deepest nesting of scopes within a generated function", "N"},
            {"--rare", &knobs_.rarePercent, "The share of rare constructs in a generated program", "PERCENT"}};
}

languages::GeneratorKnobs GeneratorInput::knobs(std::uint64_t seed) const {
    requireAtMost("--size", knobs_.size, largestProgram);
    requireAtMost("--nesting", knobs_.nesting, deepestNesting);
    requireAtMost("--rare", knobs_.rarePercent, wholeInPercent);
    languages::GeneratorKnobs seeded = knobs_;
    seeded.seed = seed;
    return seeded;
}

} // namespace zrule::cli
