#include "animator/animator.hpp"
#include "tests/support/checked.hpp"
#include "tests/support/command_line.hpp"
#include "tests/trust/naive.hpp"
#include "tests/trust/random_term.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <map>

namespace zrule::tests {
namespace {

Naive toNaive(const animator::Value& value) {
    Naive result;
    switch (value.kind()) {
    case animator::Kind::Integer:
        return {value.small()};
    case animator::Kind::Construction:
        return value.argument() ? Naive{value.branch(), {toNaive(value.argument())}} : Naive{value.branch()};
    case animator::Kind::Tuple:
        for (std::size_t index = 0; index < value.arity(); ++index) {
            result.parts.push_back(toNaive(value.part(index)));
        }
        return result;
    case animator::Kind::Set:
        for (const animator::Value& member : value.members()) {
            result.parts.push_back(toNaive(member));
        }
        return naiveSet(result.parts);
    default:
        throw std::logic_error("the animator did not list a small set");
    }
}

enum class Comparison : std::uint8_t { SameValue, BothUndefined, AnimatorDecidesMore, Skipped, Differs };

class Engines {
public:
    Comparison compare(const RandomTerm& random) {
        const checker::Term* term = checked_.term(random.text());
        std::optional<Naive> expected;
        try {
            expected = evaluateNaively(term);
        } catch (const TooLarge&) {
            return Comparison::Skipped;
        }
        const animator::Evaluation found = animator_.evaluate(term);
        const bool isDecided = found.truth == animator::Truth::True || found.truth == animator::Truth::False;
        // The naive evaluator gives up on a set with one undefined member, though a result may not hang on that member.
        if (!expected) {
            return isDecided ? Comparison::AnimatorDecidesMore : Comparison::BothUndefined;
        }
        const bool agrees = isDecided && *expected == (term->isPredicate() ? Naive{found.truth == animator::Truth::True}
                                                                           : toNaive(found.value));
        return agrees ? Comparison::SameValue : Comparison::Differs;
    }

private:
    Checked checked_{randomTermContext(), "context.zr"};
    animator::Animator animator_{checked_.specification(), {.timeout = 60, .patience = 20'000}};
};

} // namespace

TEST_CASE("the animator agrees with a naive evaluator on random terms") {
    // A longer run: ZRULE_TEST_SEEDS=100000.
    const unsigned long seeds = numberFromEnvironment("ZRULE_TEST_SEEDS", 2'000);
    Engines engines;
    std::map<Comparison, unsigned long> counts;
    for (unsigned long seed = 0; seed < seeds && counts[Comparison::Differs] < 10; ++seed) {
        std::mt19937 random(seed);
        const RandomTerm term = randomTerm(random, 1 + static_cast<int>(seed % 4));
        const Comparison comparison = engines.compare(term);
        ++counts[comparison];
        if (comparison == Comparison::Differs) {
            const RandomTerm least =
                shrink(term, [&](const RandomTerm& each) { return engines.compare(each) == Comparison::Differs; });
            FAIL_CHECK("seed ", seed, ": ", least.text());
        }
    }
    MESSAGE(counts[Comparison::SameValue], " equal, ", counts[Comparison::BothUndefined], " undefined in both, ",
            counts[Comparison::AnimatorDecidesMore], " decided by the animator alone, ", counts[Comparison::Skipped],
            " too large");
    CHECK(counts[Comparison::SameValue] > seeds / 2);
    CHECK(counts[Comparison::BothUndefined] > 4 * counts[Comparison::AnimatorDecidesMore]);
}

TEST_CASE("a failing term shrinks to its cause") {
    const auto dividesSomewhere = [](const RandomTerm& term) { return term.text().find(" div ") != std::string::npos; };
    std::mt19937 random(1);
    RandomTerm term;
    do {
        term = randomTerm(random, 4);
    } while (!dividesSomewhere(term) || term.text().size() < 300);
    CHECK(shrink(term, dividesSomewhere).pattern == "$I div $I");
}

} // namespace zrule::tests
