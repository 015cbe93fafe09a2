// Transitions are verified one at a time. A transition is verified once the tests hold every middle and identifier
// both after it and after its target: an implementation within the bound that passes them must then take it as the
// machine does. From then on any path of verified transitions may stand in for an access word, so a new check can go
// on where an old test ends, and needs no reset.

#include "machines/suites/spy.hpp"

#include "machines/model/word_tree.hpp"
#include "machines/suites/middles.hpp"

#include <algorithm>
#include <memory>

namespace zrule::machines {
namespace {

// Longer tests would save little more, and are hard to read.
constexpr std::size_t longestExtendedTest = 60;

// The transitions looked at in a search for a test that ends nearby.
constexpr std::size_t searchedTransitions = 400;

class Spy {
public:
    Spy(const Mealy& machine, const AccessTree& access, const Identifiers& identifiers, std::size_t extraStates)
        : machine_(machine), access_(access), identifiers_(identifiers), extraStates_(extraStates),
          isVerified_(machine.steps.size()), waiting_(machine.steps.size()), verifiedInto_(machine.size()),
          endingIn_(machine.size()), searchOf_(machine.size()) {}

    Suite make() {
        const std::vector<Incoming> others = takeAccessTree();
        for (const State state : access_.order()) {
            requireIdentified(state, {}, 0);
        }
        std::vector<bool> isTraversed(machine_.size());
        for (const auto [source, input] : inOrderOfUse(others)) {
            const State target = machine_.step(source, input).target;
            requireIdentified(source, {input}, extraStates_);
            if (!isTraversed[target]) {
                requireIdentified(target, {}, extraStates_);
                isTraversed[target] = true;
            }
            markVerified(source, input);
        }
        std::ranges::sort(tests_, {}, &Test::word);
        Suite suite;
        for (std::size_t index = 0; index < tests_.size(); ++index) {
            const Word& word = tests_[index].word;
            if (index + 1 == tests_.size() ||
                !std::ranges::equal(word, prefixOf(tests_[index + 1].word, word.size()))) {
                suite.add(word);
            }
        }
        return suite;
    }

private:
    using TestNumber = std::uint32_t;

    struct Test {
        Word word;
        std::size_t verified = 0; // the inputs at its front that take verified transitions
        State state = none;       // where those lead
    };

    // The tests whose verified fronts end just before one transition, and what they do from there.
    struct Waiting {
        explicit Waiting(std::uint32_t inputs) : rests(inputs) {}

        std::vector<TestNumber> tests;
        WordTree rests;
        std::vector<TestNumber> endingAt; // by node
    };

    // A state from which verified transitions lead to the state in hand.
    struct Approach {
        State state = none;
        Input input = none;
        std::size_t next = 0; // among the approaches
        std::size_t distance = 0;
    };

    static WordView prefixOf(WordView word, std::size_t length) { return word.first(std::min(length, word.size())); }

    // Its transitions are verified just by being in a test. Gives the others.
    std::vector<Incoming> takeAccessTree() {
        std::vector<Incoming> others;
        for (const State source : access_.order()) {
            const std::size_t earlier = others.size();
            for (Input input = 0; input < machine_.inputs.size(); ++input) {
                if (access_.hasEdge(source, input, machine_.step(source, input).target)) {
                    markVerified(source, input);
                } else {
                    others.push_back({source, input});
                }
            }
            if (others.size() - earlier == machine_.inputs.size()) {
                endingIn_[source].push_back(startTest(source));
            }
        }
        return others;
    }

    // A test can go on only when its identifier is verified, so the transitions that identifiers take come first.
    [[nodiscard]] std::vector<Incoming> inOrderOfUse(std::vector<Incoming> transitions) const {
        std::vector<std::size_t> arrivals(machine_.size());
        for (const Step& step : machine_.steps) {
            ++arrivals[step.target];
        }
        std::vector<std::size_t> uses(machine_.steps.size());
        for (State origin = 0; origin < machine_.size(); ++origin) {
            for (const Word& word : identifiers_[origin]) {
                State state = origin;
                for (const Input input : word) {
                    uses[machine_.transition(state, input)] += arrivals[origin];
                    state = machine_.step(state, input).target;
                }
            }
        }
        std::ranges::stable_sort(transitions, std::greater(), [&](const Incoming& transition) {
            return uses[machine_.transition(transition.source, transition.input)];
        });
        return transitions;
    }

    void markVerified(State source, Input input) {
        const std::size_t transition = machine_.transition(source, input);
        isVerified_[transition] = true;
        if (const State target = machine_.steps[transition].target; target != source) {
            verifiedInto_[target].push_back({source, input});
        }
        approaches_.clear();
        if (const std::unique_ptr<Waiting> waiting = std::move(waiting_[transition])) {
            for (const TestNumber test : waiting->tests) {
                advance(test);
            }
        }
    }

    // Moves the state along the verified front of the word, and gives the rest.
    WordView skipVerified(State& state, WordView word) const {
        while (!word.empty() && isVerified_[machine_.transition(state, word.front())]) {
            state = machine_.step(state, word.front()).target;
            word = word.subspan(1);
        }
        return word;
    }

    Waiting& waitingAt(State state, Input input) {
        std::unique_ptr<Waiting>& waiting = waiting_[machine_.transition(state, input)];
        if (!waiting) {
            waiting = std::make_unique<Waiting>(machine_.inputs.size());
        }
        return *waiting;
    }

    static void noteEnd(Waiting& waiting, WordTree::Node node, TestNumber test) {
        waiting.endingAt.resize(waiting.rests.size(), none);
        waiting.endingAt[node] = test;
    }

    void advance(TestNumber number) {
        Test& test = tests_[number];
        const WordView rest = skipVerified(test.state, WordView(test.word).subspan(test.verified));
        test.verified = test.word.size() - rest.size();
        if (!rest.empty()) {
            Waiting& waiting = waitingAt(test.state, rest.front());
            waiting.tests.push_back(number);
            noteEnd(waiting, waiting.rests.extend(WordTree::root, rest), number);
        } else if (test.word.size() <= longestExtendedTest) {
            endingIn_[test.state].push_back(number);
        }
    }

    void requireIdentified(State start, Word word, std::size_t middleLength) {
        forEachMiddle(machine_, machine_.after(start, word), middleLength, word, [&](State reached) {
            const std::size_t length = word.size();
            for (const Word& identifier : identifiers_[reached]) {
                word.insert(word.end(), identifier.begin(), identifier.end());
                require(start, word);
                word.resize(length);
            }
        });
    }

    // Sees to it that the tests show what the state answers to the word.
    void require(State state, WordView word) {
        word = skipVerified(state, word);
        if (word.empty()) {
            return;
        }
        Waiting& waiting = waitingAt(state, word.front());
        WordTree::Node node = WordTree::root;
        WordTree::Node lastEnd = none;
        std::size_t known = 0;
        std::size_t knownAtLastEnd = 0;
        for (; known < word.size() && waiting.rests.child(node, word[known]) != none; ++known) {
            node = waiting.rests.child(node, word[known]);
            if (waiting.endingAt[node] != none) {
                lastEnd = node;
                knownAtLastEnd = known + 1;
            }
        }
        if (known == word.size()) {
            return;
        }
        if (lastEnd != none) {
            const TestNumber test = std::exchange(waiting.endingAt[lastEnd], none);
            const WordView more = word.subspan(knownAtLastEnd);
            tests_[test].word.insert(tests_[test].word.end(), more.begin(), more.end());
            noteEnd(waiting, waiting.rests.extend(lastEnd, more), test);
            return;
        }
        const TestNumber test = testEndingIn(state);
        tests_[test].word.insert(tests_[test].word.end(), word.begin(), word.end());
        advance(test);
    }

    // Those that are nearer to the state than the initial state is, nearest first.
    void findApproaches(State goal) {
        approaches_.assign(1, {.state = goal});
        searchOf_[goal] = ++searches_;
        std::size_t work = 0;
        for (std::size_t next = 0; next < approaches_.size() && approaches_[next].distance + 1 < access_.depth(goal);
             ++next) {
            for (const auto [source, input] : verifiedInto_[approaches_[next].state]) {
                if (++work > searchedTransitions) {
                    return;
                }
                if (std::exchange(searchOf_[source], searches_) != searches_) {
                    approaches_.push_back({source, input, next, approaches_[next].distance + 1});
                }
            }
        }
    }

    TestNumber testEndingIn(State state) {
        if (approaches_.empty() || approaches_.front().state != state) {
            findApproaches(state);
        }
        for (const Approach& start : approaches_) {
            if (std::vector<TestNumber>& ending = endingIn_[start.state]; !ending.empty()) {
                const TestNumber test = ending.back();
                ending.pop_back();
                for (const Approach* step = &start; step->input != none; step = &approaches_[step->next]) {
                    tests_[test].word.push_back(step->input);
                }
                return test;
            }
        }
        return startTest(state);
    }

    TestNumber startTest(State state) {
        tests_.push_back({.word = access_.word(state), .state = machine_.initial});
        return static_cast<TestNumber>(tests_.size() - 1);
    }

    const Mealy& machine_;
    const AccessTree& access_;
    const Identifiers& identifiers_;
    std::size_t extraStates_;
    std::vector<Test> tests_;
    std::vector<bool> isVerified_;                  // by transition
    std::vector<std::unique_ptr<Waiting>> waiting_; // by transition
    std::vector<std::vector<Incoming>> verifiedInto_;
    std::vector<std::vector<TestNumber>> endingIn_; // the tests that are verified to their ends, by state
    std::vector<Approach> approaches_;
    std::vector<std::size_t> searchOf_; // by state, the last search that met it
    std::size_t searches_ = 0;
};

} // namespace

Suite spySuite(const Mealy& machine, const AccessTree& access, const Identifiers& identifiers,
               std::size_t extraStates) {
    return Spy(machine, access, identifiers, extraStates).make();
}

} // namespace zrule::machines
