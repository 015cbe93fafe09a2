#include "machines/learn/adaptive_input.hpp"
#include "machines/learn/frontier.hpp"
#include "machines/learn/learner.hpp"
#include "machines/learn/probe.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace zrule::machines {
namespace {

class LSharp final : public Learner {
public:
    LSharp(Teacher& teacher, std::size_t maxStates)
        : teacher_(teacher), observations_(teacher.observations()), maxStates_(maxStates),
          inputs_(teacher.inputs().size()), frontier_(observations_, inputs_), chooser_(observations_) {}

    Mealy hypothesis() override {
        // The order saves queries: what is learnt of a new state first need not be asked of each old transition.
        while (promoteAny() || exploreNext() || probeNext() || separateNext()) {
        }
        std::vector<Step> steps;
        steps.reserve(frontier_.transitions());
        for (std::size_t transition = 0; transition < frontier_.transitions(); ++transition) {
            steps.push_back(
                {frontier_.firstCandidate(transition), observations_.output(frontier_.nodeAfter(transition))});
        }
        return teacher_.machineWith(std::move(steps));
    }

    // Each round halves the part of the word that lies beyond the frontier. Throughout, the word is apart from the
    // state that the hypothesis gives it.
    void refine(const Mealy& hypothesis, WordView counterexample) override {
        Word word(counterexample.begin(), counterexample.end() - 1);
        while (!promoteAny()) {
            const Word witness = cutAtFirstConflict(hypothesis, word);
            const std::size_t middle = (lengthInBasis(hypothesis, word) + 1 + word.size()) / 2;
            const Node access = frontier_.nodeOf(hypothesis.after(hypothesis.initial, WordView(word).first(middle)));
            const Word rest(word.begin() + static_cast<std::ptrdiff_t>(middle), word.end());
            teacher_.ask(access, joined(rest, witness));
            const Node front = teacher_.ask(Observations::root, WordView(word).first(middle));
            if (observations_.differOn(front, access, joined(rest, witness))) {
                word.resize(middle);
            } else {
                word = joined(observations_.word(access), rest);
            }
        }
    }

private:
    bool promoteAny() {
        frontier_.update();
        const bool hasGrown = frontier_.promoteAny();
        if (frontier_.states() > maxStates_) {
            throw TooManyStates{};
        }
        if (hasGrown) {
            separated_ = 0;
            chooser_.forget();
        }
        return hasGrown;
    }

    // Each of these three is false if it has nothing to do.
    bool exploreNext() {
        for (; explored_ < frontier_.transitions(); ++explored_) {
            if (frontier_.nodeAfter(explored_) == none) {
                std::vector<State> all(frontier_.states());
                std::iota(all.begin(), all.end(), 0);
                identify(explored_, all);
                return true;
            }
        }
        return false;
    }

    bool probeNext() {
        if (probed_ == frontier_.states()) {
            return false;
        }
        const State state = probed_++;
        const Node node = frontier_.nodeOf(state);
        std::vector<Node> claimants = frontier_.claimantsOf(state);
        while (const std::optional<Word> word = bestProbe(observations_, frontier_, state, claimants)) {
            teacher_.ask(node, *word);
            std::erase_if(claimants, [&](Node claimant) { return observations_.differOn(claimant, node, *word); });
        }
        return true;
    }

    bool separateNext() {
        for (; separated_ < frontier_.transitions(); ++separated_) {
            if (!frontier_.otherCandidates(separated_).empty()) {
                std::vector<State> candidates = frontier_.otherCandidates(separated_);
                candidates.insert(candidates.begin(), frontier_.firstCandidate(separated_));
                identify(separated_, candidates);
                return true;
            }
        }
        return false;
    }

    // Leaves the shortest prefix that is apart from its state, and gives the witness.
    Word cutAtFirstConflict(const Mealy& hypothesis, Word& word) const {
        Node node = Observations::root;
        State state = hypothesis.initial;
        for (std::size_t index = 0; index < word.size(); ++index) {
            node = observations_.child(node, word[index]);
            state = hypothesis.step(state, word[index]).target;
            if (node == frontier_.nodeOf(state)) {
                continue;
            }
            if (std::optional<Word> witness = observations_.witness(node, frontier_.nodeOf(state))) {
                word.resize(index + 1);
                return std::move(*witness);
            }
        }
        throw std::logic_error("a counterexample has no conflict");
    }

    [[nodiscard]] std::size_t lengthInBasis(const Mealy& hypothesis, WordView word) const {
        State state = hypothesis.initial;
        std::size_t length = 0;
        while (frontier_.isInBasis(hypothesis.transition(state, word[length]))) {
            state = hypothesis.step(state, word[length++]).target;
        }
        return length;
    }

    // One query, which rules out a candidate or observes the transition for the first time.
    void identify(std::size_t transition, const std::vector<State>& candidates) {
        const auto source = static_cast<State>(transition / inputs_);
        const auto input = static_cast<Input>(transition % inputs_);
        Teacher::Query query(teacher_, frontier_.nodeOf(source));
        const std::vector<float> weights = likelihoods(source, input, query.step(input));
        std::vector<Suspect> suspects;
        suspects.reserve(candidates.size());
        for (const State candidate : candidates) {
            suspects.push_back({frontier_.nodeOf(candidate), weights[candidate]});
        }
        while (const std::optional<Input> next = chooser_.bestInput(suspects)) {
            narrow(suspects, *next, query.step(*next));
        }
        query.finish();
        frontier_.update();
        // That keeps its likely target up to date, for the next transition's sake.
        if (frontier_.firstCandidate(transition) != none) {
            frontier_.otherCandidates(transition);
        }
    }

    void narrow(std::vector<Suspect>& suspects, Input input, Output output) const {
        for (Suspect& suspect : suspects) {
            suspect.node = observations_.child(suspect.node, input);
        }
        std::erase_if(suspects, [&](const Suspect& suspect) {
            return suspect.node == none || observations_.output(suspect.node) != output;
        });
    }

    // In real components, transitions with the same output tend to do the same: they stay, or go to the same state.
    [[nodiscard]] std::vector<float> likelihoods(State source, Input input, Output output) const {
        constexpr float unforeseen = 0.5F;
        std::vector<float> weights(frontier_.states(), unforeseen / static_cast<float>(frontier_.states()));
        const auto learnFrom = [&](State state, Input other) {
            const std::size_t transition = frontier_.transition(state, other);
            const State target = frontier_.likelyTarget(transition);
            if (target != none && observations_.output(frontier_.nodeAfter(transition)) == output) {
                ++weights[target == state ? source : target];
            }
        };
        for (State state = 0; state < frontier_.states(); ++state) {
            learnFrom(state, input);
        }
        for (Input other = 0; other < inputs_; ++other) {
            learnFrom(source, other);
        }
        return weights;
    }

    Teacher& teacher_;
    const Observations& observations_;
    std::size_t maxStates_;
    Input inputs_;
    Frontier frontier_;
    InputChooser chooser_;
    std::size_t explored_ = 0;  // the transitions before this one have been observed
    std::size_t separated_ = 0; // those before this one have at most one candidate
    State probed_ = 0;          // the states before this one have had their probes
};

} // namespace

std::unique_ptr<Learner> makeLSharp(Teacher& teacher, std::size_t maxStates) {
    return std::make_unique<LSharp>(teacher, maxStates);
}

} // namespace zrule::machines
