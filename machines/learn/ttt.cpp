// A counterexample splits a leaf of the discrimination tree by a temporary suffix, which may be long. Each block, a
// subtree under temporary suffixes, is then split at its root by a final one: an input, and then an earlier final
// suffix. Transitions are sifted through temporary suffixes only when a counterexample needs their targets.

#include "machines/learn/breakpoint.hpp"
#include "machines/learn/learner.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace zrule::machines {
namespace {

class Ttt final : public Learner {
public:
    Ttt(Teacher& teacher, std::size_t maxStates)
        : teacher_(teacher), maxStates_(maxStates), inputs_(teacher.inputs().size()) {}

    Mealy hypothesis() override {
        if (states_.empty()) {
            addState(Observations::root, branches_.emplace_back());
        }
        closeTransitions();
        for (std::vector<Branch*> roots = blockRoots(); !roots.empty(); roots = blockRoots()) {
            if (!finaliseAny(roots)) {
                exposeInconsistency(roots);
            }
            closeTransitions();
        }
        std::vector<Step> steps;
        steps.reserve(transitions_.size());
        for (const Transition& transition : transitions_) {
            steps.push_back({branchOf(transition)->state, outputOf(transition)});
        }
        return teacher_.machineWith(std::move(steps));
    }

    void refine(const Mealy& hypothesis, WordView counterexample) override {
        splitIfWrong(hypothesis.initial, counterexample);
    }

private:
    // A node of the discrimination tree: a leaf with a state, or a suffix with a child for each answer to it.
    struct Branch {
        Branch* parent = nullptr;
        State state = none;
        Word suffix;
        std::map<Answer, Branch*> children;
        bool isTemporary = false;
        Branch* successor = nullptr; // once it has left the tree, the root of the block that it was in
    };

    struct Known {
        Node node = none;
        Branch* leaf = nullptr;
    };

    struct Transition {
        Node node = none;
        State made = none;        // the state whose access word this is, if any
        Branch* sifted = nullptr; // otherwise, how far down it has come
    };

    Transition& transitionOf(State state, Input input) { return transitions_[std::size_t{state} * inputs_ + input]; }

    [[nodiscard]] Output outputOf(const Transition& transition) const {
        return teacher_.observations().output(transition.node);
    }

    [[nodiscard]] Branch* branchOf(const Transition& transition) const {
        Branch* branch = transition.made != none ? states_[transition.made].leaf : transition.sifted;
        while (branch->successor != nullptr) {
            branch = branch->successor;
        }
        return branch;
    }

    Answer answerTo(Node node, WordView suffix) {
        return teacher_.observations().answer(teacher_.ask(node, suffix), node);
    }

    Branch& addChild(Branch& parent, Answer answer) {
        Branch& child = branches_.emplace_back(Branch{.parent = &parent});
        parent.children[std::move(answer)] = &child;
        return child;
    }

    void place(State state, Branch& leaf) {
        leaf.state = state;
        states_[state].leaf = &leaf;
    }

    State addState(Node node, Branch& leaf) {
        if (states_.size() >= maxStates_) {
            throw TooManyStates{};
        }
        const auto state = static_cast<State>(states_.size());
        states_.push_back({node});
        place(state, leaf);
        for (Input input = 0; input < inputs_; ++input) {
            transitions_.push_back({.node = teacher_.ask(node, {&input, 1}), .sifted = &branches_.front()});
        }
        return state;
    }

    Branch* sift(Transition& transition, bool entersBlocks) {
        Branch* branch = branchOf(transition);
        while (branch->state == none && (entersBlocks || !branch->isTemporary)) {
            Answer answer = answerTo(transition.node, branch->suffix);
            if (const auto child = branch->children.find(answer); child != branch->children.end()) {
                branch = child->second;
            } else {
                branch = &addChild(*branch, std::move(answer));
                transition.made = addState(transition.node, *branch);
            }
        }
        transition.sifted = branch;
        return branch;
    }

    // A new state adds transitions.
    void closeTransitions() {
        std::size_t closed = 0;
        while (closed < transitions_.size()) {
            sift(transitions_[closed++], false);
        }
    }

    // Whether the hypothesis is wrong on the word from that state. It then gains a state.
    bool splitIfWrong(State start, WordView word) {
        const Answer actual = answerTo(states_[start].node, word);
        std::vector<State> path{start};
        while (outputOf(transitionOf(path.back(), word[path.size() - 1])) == actual[path.size() - 1]) {
            if (path.size() == word.size()) {
                return false;
            }
            path.push_back(sift(transitionOf(path.back(), word[path.size() - 1]), true)->state);
        }
        word = word.first(path.size());
        std::vector<Node> access;
        std::ranges::transform(path, std::back_inserter(access), [&](State state) { return states_[state].node; });
        const std::size_t at = findBreakpoint(teacher_, access, word, outputOf(transitionOf(path.back(), word.back())));
        split(path[at + 1], transitionOf(path[at], word[at]), word.subspan(at + 1));
        return true;
    }

    void split(State old, Transition& transition, WordView suffix) {
        Branch& branch = *states_[old].leaf;
        branch.state = none;
        branch.suffix.assign(suffix.begin(), suffix.end());
        branch.isTemporary = true;
        place(old, addChild(branch, answerTo(states_[old].node, suffix)));
        transition.made = addState(transition.node, addChild(branch, answerTo(transition.node, suffix)));
    }

    static Branch* outsideBlocks(Branch* branch) {
        while (branch->parent != nullptr && branch->parent->isTemporary) {
            branch = branch->parent;
        }
        return branch;
    }

    [[nodiscard]] std::vector<Branch*> blockRoots() const {
        std::vector<Branch*> roots;
        for (const Known& state : states_) {
            if (Branch* root = outsideBlocks(state.leaf); root->isTemporary && std::ranges::count(roots, root) == 0) {
                roots.push_back(root);
            }
        }
        return roots;
    }

    static std::vector<Branch*> subtree(Branch* root) {
        std::vector<Branch*> branches{root};
        for (std::size_t next = 0; next < branches.size(); ++next) {
            for (const auto& [answer, child] : branches[next]->children) {
                branches.push_back(child);
            }
        }
        return branches;
    }

    static std::vector<State> statesUnder(Branch* root) {
        std::vector<State> states;
        for (const Branch* branch : subtree(root)) {
            if (branch->state != none) {
                states.push_back(branch->state);
            }
        }
        return states;
    }

    static Branch* commonAncestor(Branch* one, Branch* other) {
        std::set<Branch*> above;
        for (; one != nullptr; one = one->parent) {
            above.insert(one);
        }
        while (!above.contains(other)) {
            other = other->parent;
        }
        return other;
    }

    // A final suffix that starts with the input and splits the states; empty if there is none.
    Word finalSuffix(const std::vector<State>& states, Input input) {
        const Transition& first = transitionOf(states.front(), input);
        Branch* around = outsideBlocks(branchOf(first));
        for (const State state : states) {
            if (outputOf(transitionOf(state, input)) != outputOf(first)) {
                return {input};
            }
            around = commonAncestor(around, outsideBlocks(branchOf(transitionOf(state, input))));
        }
        return around->isTemporary || around->state != none ? Word() : joined({&input, 1}, around->suffix);
    }

    bool finaliseAny(const std::vector<Branch*>& roots) {
        Branch* chosen = nullptr;
        Word shortest;
        for (Branch* root : roots) {
            const std::vector<State> states = statesUnder(root);
            for (Input input = 0; input < inputs_; ++input) {
                Word suffix = finalSuffix(states, input);
                if (!suffix.empty() && (chosen == nullptr || suffix.size() < shortest.size())) {
                    chosen = root;
                    shortest = std::move(suffix);
                }
            }
        }
        if (chosen != nullptr) {
            finalise(*chosen, std::move(shortest));
        }
        return chosen != nullptr;
    }

    void finalise(Branch& root, Word suffix) {
        std::map<Answer, std::vector<State>> parts;
        for (const State state : statesUnder(&root)) {
            parts[answerTo(states_[state].node, suffix)].push_back(state);
        }
        for (Branch* branch : subtree(&root)) {
            branch->successor = branch == &root ? nullptr : &root;
        }
        const Branch old = std::exchange(root, {.parent = root.parent, .suffix = std::move(suffix)});
        for (const auto& [answer, states] : parts) {
            carve(old, states, addChild(root, answer));
        }
    }

    // Makes `copy` what is left of an old subtree when only these of its states remain.
    void carve(const Branch& old, const std::vector<State>& states, Branch& copy) {
        if (states.size() == 1) {
            place(states.front(), copy);
            return;
        }
        std::map<Answer, std::vector<State>> parts;
        for (const State state : states) {
            parts[answerTo(states_[state].node, old.suffix)].push_back(state);
        }
        if (parts.size() == 1) {
            carve(*old.children.at(parts.begin()->first), states, copy);
            return;
        }
        copy.suffix = old.suffix;
        copy.isTemporary = true;
        for (const auto& [answer, part] : parts) {
            carve(*old.children.at(answer), part, addChild(copy, answer));
        }
    }

    // No final suffix splits a block, so the hypothesis takes its states for equal, though their suffixes tell them
    // apart. It is wrong about one of them, unless sifting comes upon a new state first.
    void exposeInconsistency(const std::vector<Branch*>& roots) {
        for (Branch* root : roots) {
            const Word suffix = root->suffix;
            for (const State state : statesUnder(root)) {
                if (splitIfWrong(state, suffix)) {
                    return;
                }
            }
        }
    }

    Teacher& teacher_;
    std::size_t maxStates_;
    Input inputs_;
    std::deque<Branch> branches_; // the root first
    std::vector<Known> states_;
    std::deque<Transition> transitions_;
};

} // namespace

std::unique_ptr<Learner> makeTtt(Teacher& teacher, std::size_t maxStates) {
    return std::make_unique<Ttt>(teacher, maxStates);
}

} // namespace zrule::machines
