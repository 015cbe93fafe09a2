#include "machines/learn/oracles.hpp"

#include "languages/random.hpp"
#include "machines/model/access.hpp"
#include "machines/model/difference.hpp"
#include "machines/suites/identifiers.hpp"

#include <algorithm>
#include <numeric>

namespace zrule::machines {
namespace {

// It stops at the first wrong output.
bool refutes(WordView word, const Mealy& hypothesis, Teacher& teacher) {
    Teacher::Query query(teacher, Observations::root);
    State state = hypothesis.initial;
    const bool agrees = std::ranges::all_of(word, [&](Input input) {
        const Step& step = hypothesis.step(state, input);
        state = step.target;
        return query.step(input) == step.output;
    });
    query.finish();
    return !agrees;
}

// Mostly a few inputs, and now and then many. Some repeat the last one, since counters and queues hide states that
// uniform words almost never reach.
Word randomInputs(languages::Random& random, Input inputs) {
    const std::size_t meanLength = random.oneIn(4) ? 20 : 4;
    const bool stutters = random.oneIn(2);
    Word word;
    do {
        const bool repeats = stutters && !word.empty() && !random.oneIn(4);
        word.push_back(repeats ? word.back() : static_cast<Input>(random.below(inputs)));
    } while (!random.oneIn(meanLength));
    return word;
}

} // namespace

Oracle perfectOracle(const Mealy& machine) {
    return [&machine](const Mealy& hypothesis, Teacher& teacher) {
        const std::optional<Word> word = shortestDifference(hypothesis, machine);
        return word && refutes(*word, hypothesis, teacher);
    };
}

Oracle suiteOracle(SuiteMethod method, std::size_t extraStates, std::uint64_t seed) {
    return [=, random = languages::Random(seed, "suite order")](const Mealy& hypothesis, Teacher& teacher) mutable {
        // A smaller suite is soon done, and often enough.
        for (std::size_t extra = std::min<std::size_t>(extraStates, 1); extra <= extraStates; ++extra) {
            const Suite suite = completeSuite(hypothesis, method, extra);
            std::vector<std::size_t> order(suite.size());
            std::iota(order.begin(), order.end(), 0);
            random.shuffle(order);
            if (std::ranges::any_of(order,
                                    [&](std::size_t test) { return refutes(suite[test], hypothesis, teacher); })) {
                return true;
            }
        }
        return false;
    };
}

Oracle randomOracle(std::size_t words, std::uint64_t seed) {
    return [=, random = languages::Random(seed, "random words")](const Mealy& hypothesis, Teacher& teacher) mutable {
        const AccessTree access(hypothesis);
        const Identifiers identifiers = adaptiveIdentifiers(hypothesis);
        for (std::size_t asked = 0; asked < words; ++asked) {
            const Word start = access.word(random.among(access.order()));
            const Word lead = joined(start, randomInputs(random, hypothesis.inputs.size()));
            const Word& identifier = random.among(identifiers[hypothesis.after(hypothesis.initial, lead)]);
            if (refutes(joined(lead, identifier), hypothesis, teacher)) {
                return true;
            }
        }
        return false;
    };
}

} // namespace zrule::machines
