#include "animator/animator.hpp"
#include "proofs/obligations/decision.hpp"
#include "tests/support/checked.hpp"
#include "tests/support/command_line.hpp"
#include "tests/trust/random_term.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <map>

namespace zrule::tests {
namespace {

using animator::Truth;
using proofs::Verdict;

constexpr int samplesOfEachClaim = 40;

// The variables of a random term are loose constants here, so a claim about them is a claim about all their values.
constexpr std::string_view looseVariables = R"(
axdef
  i, j : int; c : COLOUR; k : power COLOUR
  e : COLOUR <-> COLOUR; q : seq COLOUR; m : bag COLOUR
end
)";

// Each model of `randomTermContext` is also a model of this.
constexpr std::string_view anyColours = R"(
[COLOUR]
OPTION ::= none | some<<0 .. 2>>
axdef
  red, green, blue : COLOUR
end
)";

class ProverAndAnimator {
public:
    explicit ProverAndAnimator(std::string_view colours)
        : open_(std::string(colours) + std::string(looseVariables), "open.zr"), paragraphs_(open_.specification()) {}

    struct Trial {
        Verdict verdict = Verdict::Unknown;
        std::string fault; // empty if the engines agree
    };

    Trial compare(const RandomTerm& claim) {
        const checker::Term* goal = open_.term(claim.openText());
        const proofs::Decision decision =
            decide(open_.specification(), paragraphs_, {.claim = goal}, {.timeout = 2, .scope = 3});
        Trial trial{decision.verdict};
        if (decision.verdict == Verdict::Proved) {
            trial.fault = counterexampleTo(claim);
        } else if (decision.verdict == Verdict::Refuted && !replays(*decision.witness, goal)) {
            trial.fault = "the refutation does not replay";
        }
        return trial;
    }

private:
    // A goal that is proved is also defined.
    std::string counterexampleTo(const RandomTerm& claim) {
        std::mt19937 random(1);
        for (int sample = 0; sample < samplesOfEachClaim; ++sample) {
            const std::string values = randomValuesOfVariables(random);
            const Truth truth = sampler_.evaluate(closed_.term(values + claim.openText())).truth;
            if (truth == Truth::False || truth == Truth::Undefined) {
                return "proved, but not true under " + values;
            }
        }
        return {};
    }

    bool replays(const proofs::Witness& witness, const checker::Term* goal) {
        animator::Animator fresh(open_.specification(), {.timeout = 60, .patience = 20'000});
        fresh.load(witness.snapshot);
        if (fresh.checkAxioms().truth != Truth::True) {
            return false;
        }
        // Kleene's logic may get round a term that is undefined when the goal is read from left to right.
        return witness.hazard ? fresh.evaluate(witness.hazard->happens, witness.others).truth == Truth::True
                              : fresh.evaluate(goal).truth == Truth::False;
    }

    Checked open_;
    proofs::Paragraphs paragraphs_;
    Checked closed_{randomTermContext(), "closed.zr"};
    animator::Animator sampler_{closed_.specification(), {.timeout = 60, .patience = 20'000}};
};

} // namespace

TEST_CASE("nothing that the animator falsifies is proved, and each refutation replays") {
    // A longer run: ZRULE_TEST_SEEDS=20000, or a part of one with ZRULE_TEST_FIRST_SEED.
    const unsigned long first = numberFromEnvironment("ZRULE_TEST_FIRST_SEED", 0);
    const unsigned long seeds = numberFromEnvironment("ZRULE_TEST_SEEDS", 150);
    std::map<Verdict, unsigned long> counts;
    for (unsigned long seed = first; seed < first + seeds; ++seed) {
        INFO("seed ", seed);
        ProverAndAnimator engines(seed % 2 == 0 ? randomTermContext() : std::string(anyColours));
        std::mt19937 random(seed);
        const RandomTerm claim = randomPredicate(random, 1 + static_cast<int>(seed % 3));
        const ProverAndAnimator::Trial trial = engines.compare(claim);
        ++counts[trial.verdict];
        if (!trial.fault.empty()) {
            const RandomTerm least = shrink(claim, [&](const RandomTerm& each) {
                return each.sort == claim.sort && !engines.compare(each).fault.empty();
            });
            FAIL_CHECK(least.openText(), ": ", engines.compare(least).fault);
        }
    }
    MESSAGE(counts[Verdict::Proved], " proved, ", counts[Verdict::Refuted], " refuted, ", counts[Verdict::Bounded],
            " bounded, ", counts[Verdict::Unknown], " unknown");
    CHECK(counts[Verdict::Proved] > seeds / 20);
    CHECK(counts[Verdict::Refuted] > seeds / 2);
}

} // namespace zrule::tests
