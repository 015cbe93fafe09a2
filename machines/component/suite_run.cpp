#include "machines/component/suite_run.hpp"

#include "machines/model/access.hpp"

#include <algorithm>
#include <set>

namespace zrule::machines {
namespace {

class Tester {
public:
    Tester(const Mealy& machine, Component& component) : machine_(machine), access_(machine), component_(component) {}

    std::optional<Mismatch> attempt(WordView word) {
        component_.reset();
        State state = machine_.initial;
        for (std::size_t index = 0; index < word.size(); ++index) {
            const Step& expected = machine_.step(state, word[index]);
            const Output actual = component_.step(word[index]);
            if (component_.outputs()[actual] != machine_.outputs[expected.output]) {
                return Mismatch{joined(word.first(index), word[index]), component_.outputs()[actual]};
            }
            state = expected.target;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::size_t lastTransition(WordView word) const {
        return machine_.transition(machine_.after(machine_.initial, word.first(word.size() - 1)), word.back());
    }

    Mismatch shrink(Mismatch mismatch) {
        while (std::optional<Mismatch> shorter = shorten(mismatch.word)) {
            mismatch = std::move(*shorter);
        }
        return mismatch;
    }

private:
    // A fault in a deep state survives no deletion, but the way there may have a short cut.
    std::optional<Mismatch> shorten(WordView word) {
        for (std::size_t cut = word.size() - 1; cut > 0; --cut) {
            const State state = machine_.after(machine_.initial, word.first(cut));
            if (access_.depth(state) < cut) {
                if (std::optional<Mismatch> found = attempt(joined(access_.word(state), word.subspan(cut)))) {
                    return found;
                }
            }
        }
        for (std::size_t dropped = 0; dropped + 1 < word.size(); ++dropped) {
            if (std::optional<Mismatch> found = attempt(joined(word.first(dropped), word.subspan(dropped + 1)))) {
                return found;
            }
        }
        return std::nullopt;
    }

    const Mealy& machine_;
    AccessTree access_;
    Component& component_;
};

} // namespace

void runSuite(const Mealy& machine, const Suite& suite, Component& component, SuiteRun& run,
              const std::function<void()>& afterEachTest) {
    Tester tester(machine, component);
    std::set<std::size_t> examined;
    std::set<std::size_t> shown;
    for (std::size_t test = 0; test < suite.size(); ++test) {
        const std::optional<Mismatch> mismatch = tester.attempt(suite[test]);
        if (mismatch && run.failed == 0) {
            component.requireQuiet();
        }
        ++run.ran;
        run.failed += mismatch ? 1 : 0;
        if (mismatch && examined.size() < SuiteRun::maxMismatches &&
            examined.insert(tester.lastTransition(mismatch->word)).second) {
            if (Mismatch shrunk = tester.shrink(*mismatch); shown.insert(tester.lastTransition(shrunk.word)).second) {
                run.mismatches.push_back(std::move(shrunk));
                std::ranges::stable_sort(run.mismatches, {}, [](const Mismatch& each) { return each.word.size(); });
            }
        }
        afterEachTest();
    }
    component.requireQuiet();
}

} // namespace zrule::machines
