#include "machines/suites/identifiers.hpp"

#include "machines/model/word_tree.hpp"
#include "machines/suites/splitting_tree.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace zrule::machines {
namespace {

// Where an experiment may have started, and where it is now if it did.
struct Possibility {
    State origin = none;
    State current = none;
};

// The origins that have all answered the word alike.
struct Experiment {
    std::vector<Possibility> possibilities;
    Word word;
};

// Counts pairs of origins with the same key. A state is identified once for each transition into it, so a pair weighs
// as much as both its states.
class PairCounter {
public:
    explicit PairCounter(std::size_t keys) : groups_(keys) {}

    void add(std::uint32_t key, double weight) {
        Group& group = groups_[key];
        if (group.round != round_) {
            group = {.round = round_};
        }
        pairs_ += group.weight + group.members * weight;
        group.weight += weight;
        ++group.members;
    }

    double takeTotal() {
        ++round_;
        return std::exchange(pairs_, 0);
    }

private:
    struct Group {
        std::uint64_t round = 0;
        double members = 0;
        double weight = 0;
    };

    std::vector<Group> groups_;
    std::uint64_t round_ = 0;
    double pairs_ = 0;
};

// Inputs that end with the first to which the possibilities answer differently, if there is one.
struct Choice {
    Word word;
    double separated = 0; // the pairs that it tells apart
    double merged = 0;    // the pairs that nothing can tell apart after it, though something could before

    // A merged pair costs a further word, which is far dearer than a longer one.
    [[nodiscard]] bool isBetterThan(const Choice& other) const {
        if (separated == 0 || other.separated == 0) {
            return separated > 0;
        }
        const double loss = merged * other.separated;
        const double otherLoss = other.merged * separated;
        if (loss != otherLoss) {
            return loss < otherLoss;
        }
        return separated * static_cast<double>(other.word.size()) > other.separated * static_cast<double>(word.size());
    }
};

class Planner {
public:
    Planner(const Mealy& machine, std::size_t lookahead)
        : machine_(machine), lookahead_(lookahead), shortest_(machine, SplittingTree::Words::Shortest),
          injective_(machine, SplittingTree::Words::Injective), weights_(machine.size(), 1),
          outcomes_(machine.steps.size()), byOutput_(machine.outputs.size()), byOutcome_(machine.steps.size()) {
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        for (std::size_t transition = 0; transition < machine.steps.size(); ++transition) {
            const Step& step = machine.steps[transition];
            ++weights_[step.target];
            const std::uint64_t key = std::uint64_t{step.target} * machine.outputs.size() + step.output;
            outcomes_[transition] = numbers.try_emplace(key, numbers.size()).first->second;
        }
    }

    Identifiers plan() {
        Identifiers identifiers(machine_.size());
        std::vector<Experiment> pending(1);
        for (State state = 0; state < machine_.size(); ++state) {
            pending.front().possibilities.push_back({state, state});
        }
        while (!pending.empty()) {
            Experiment experiment = std::move(pending.back());
            pending.pop_back();
            if (currentStates(experiment.possibilities).size() > 1) {
                advance(experiment, pending);
                continue;
            }
            for (Possibility& possibility : experiment.possibilities) {
                identifiers[possibility.origin].push_back(experiment.word);
                possibility.current = possibility.origin;
            }
            if (experiment.possibilities.size() > 1) {
                pending.push_back({.possibilities = std::move(experiment.possibilities)});
            }
        }
        return identifiers;
    }

private:
    using Possibilities = std::vector<Possibility>;

    struct Pairs {
        double withSameOutput = 0;
        double withSameOutcome = 0;
    };

    static std::vector<State> currentStates(const Possibilities& possibilities) {
        std::vector<State> states;
        states.reserve(possibilities.size());
        for (const Possibility& possibility : possibilities) {
            states.push_back(possibility.current);
        }
        std::ranges::sort(states);
        states.erase(std::ranges::unique(states).begin(), states.end());
        return states;
    }

    void apply(Possibilities& possibilities, Input input) const {
        for (Possibility& possibility : possibilities) {
            possibility.current = machine_.step(possibility.current, input).target;
        }
    }

    Pairs pairsAfter(const Possibilities& possibilities, Input input) {
        for (const auto [origin, current] : possibilities) {
            byOutput_.add(machine_.step(current, input).output, weights_[origin]);
            byOutcome_.add(outcomes_[machine_.transition(current, input)], weights_[origin]);
        }
        return {byOutput_.takeTotal(), byOutcome_.takeTotal()};
    }

    Pairs pairsNow(const Possibilities& possibilities) {
        for (const auto [origin, current] : possibilities) {
            byOutput_.add(0, weights_[origin]);
            byOutcome_.add(current, weights_[origin]);
        }
        return {byOutput_.takeTotal(), byOutcome_.takeTotal()};
    }

    static void score(Choice& choice, const Pairs& before, const Pairs& after) {
        choice.separated = before.withSameOutput - after.withSameOutput;
        choice.merged = after.withSameOutcome - before.withSameOutcome;
    }

    Choice follow(Possibilities possibilities, const Word& word, const Pairs& before) {
        Choice choice;
        for (auto input = word.begin(); input != word.end() && choice.separated == 0; ++input) {
            choice.word.push_back(*input);
            score(choice, before, pairsAfter(possibilities, *input));
            apply(possibilities, *input);
        }
        return choice;
    }

    Word choose(const Possibilities& possibilities) {
        const Pairs before = pairsNow(possibilities);
        const std::vector<State> states = currentStates(possibilities);
        Choice best = follow(possibilities, shortest_.separator(states), before);
        if (Choice injective = follow(possibilities, injective_.separator(states), before);
            injective.isBetterThan(best)) {
            best = std::move(injective);
        }
        std::vector<Experiment> detours{{possibilities}};
        std::set<std::vector<State>> seen{states};
        for (std::size_t next = 0; next < detours.size(); ++next) {
            for (Input input = 0; input < machine_.inputs.size(); ++input) {
                Choice choice{joined(detours[next].word, input)};
                score(choice, before, pairsAfter(detours[next].possibilities, input));
                if (choice.isBetterThan(best)) {
                    best = std::move(choice);
                } else if (choice.separated == 0 && choice.merged < best.merged && detours.size() <= lookahead_) {
                    Experiment detour{detours[next].possibilities, std::move(choice.word)};
                    apply(detour.possibilities, input);
                    if (seen.insert(currentStates(detour.possibilities)).second) {
                        detours.push_back(std::move(detour));
                    }
                }
            }
        }
        return best.word;
    }

    void advance(const Experiment& experiment, std::vector<Experiment>& pending) {
        const Word inputs = choose(experiment.possibilities);
        const WordView lead = WordView(inputs).first(inputs.size() - 1);
        std::map<Output, Possibilities> parts;
        for (const auto [origin, current] : experiment.possibilities) {
            const Step& last = machine_.step(machine_.after(current, lead), inputs.back());
            parts[last.output].push_back({origin, last.target});
        }
        for (auto& [output, part] : parts) {
            pending.push_back({std::move(part), joined(experiment.word, inputs)});
        }
    }

    const Mealy& machine_;
    std::size_t lookahead_;
    SplittingTree shortest_;
    SplittingTree injective_;
    std::vector<double> weights_;
    std::vector<std::uint32_t> outcomes_; // by transition: a number for its output and target together
    PairCounter byOutput_;
    PairCounter byOutcome_;
};

} // namespace

Identifiers adaptiveIdentifiers(const Mealy& machine, std::size_t lookahead) {
    return Planner(machine, lookahead).plan();
}

std::vector<Word> characterisingSet(const Mealy& machine) {
    WordTree tree(machine.inputs.size());
    for (const Word& word : SplittingTree(machine, SplittingTree::Words::Shortest).separators()) {
        tree.extend(WordTree::root, word);
    }
    std::vector<Word> words;
    for (WordTree::Node node = 0; node < tree.size(); ++node) {
        if (tree.firstChild(node) == none) {
            words.push_back(tree.word(node));
        }
    }
    return words;
}

} // namespace zrule::machines
