#include "animator/search/steps.hpp"

namespace zrule::animator {
namespace {

template <typename Function>
std::unique_ptr<Step> makeStep(Function function) {
    struct Node final : Step {
        explicit Node(Function&& given) : body(std::move(given)) {}

        bool run(Search& search) const override { return body(search); }

        Function body;
    };

    return std::make_unique<Node>(std::move(function));
}

bool runProduct(Search& search, const Plan& first, const Plan& second) {
    const auto emit = [&] { return search.emit(); };
    bool secondHasNone = false;
    bool goOn = true;
    const auto runSecond = [&] {
        Search inner = search.inner(emit);
        goOn = second.run(inner);
        search.absorb(inner);
        secondHasNone = inner.found == 0;
        return goOn && !secondHasNone;
    };
    Search outer = search.inner(runSecond);
    const bool firstEnded = first.run(outer);
    if (secondHasNone || outer.isRefutation()) {
        return goOn;
    }
    if (outer.found == 0) {
        const auto stop = [] { return false; };
        Search trial = search.inner(stop);
        second.run(trial);
        if (trial.isRefutation()) {
            return true;
        }
    }
    search.absorb(outer);
    return firstEnded;
}

} // namespace

std::unique_ptr<Step> emitStep() {
    return makeStep([](Search& search) { return search.emit(); });
}

std::unique_ptr<Step> filterStep(std::vector<const Predicate*> tests, Plan next) {
    return makeStep([tests = std::move(tests), next = std::move(next)](Search& search) {
        std::optional<Gap> gap;
        for (const Predicate* test : tests) {
            const Truth truth = test->test(search.machine);
            if (truth == Truth::False) {
                return true;
            }
            if (truth != Truth::True) {
                keepGraver(gap, search.machine.gap);
            }
        }
        return gap ? search.doubt(*gap, next) : next.run(search);
    });
}

std::unique_ptr<Step> assignStep(Pattern pattern, const Expression* value, Plan next, Plan withoutIt) {
    return makeStep([pattern = std::move(pattern), value, next = std::move(next),
                     withoutIt = std::move(withoutIt)](Search& search) {
        const Value known = value->evaluate(search.machine);
        if (!known) {
            return search.doubt(search.machine.gap, withoutIt);
        }
        return pattern.match(known, [&] { return next.run(search); });
    });
}

std::unique_ptr<Step> splitStep(const Predicate* ready, Plan rest, std::vector<Plan> branches) {
    return makeStep([ready, rest = std::move(rest), branches = std::move(branches)](Search& search) {
        const Truth truth = ready->test(search.machine);
        if (truth == Truth::True) {
            return rest.run(search);
        }
        if (truth != Truth::False) {
            search.doubt(search.machine.gap, rest);
        }
        return std::ranges::all_of(branches, [&](const Plan& branch) {
            search.machine.budget.tick();
            return branch.run(search);
        });
    });
}

std::unique_ptr<Step> productStep(Plan first, Plan second) {
    return makeStep([first = std::move(first), second = std::move(second)](Search& search) {
        return runProduct(search, first, second);
    });
}

} // namespace zrule::animator
