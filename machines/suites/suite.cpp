#include "machines/suites/suite.hpp"

#include "machines/model/access.hpp"
#include "machines/model/word_tree.hpp"
#include "machines/suites/identifiers.hpp"
#include "machines/suites/spy.hpp"
#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

#include <functional>

namespace zrule::machines {
namespace {

using Node = WordTree::Node;
using WordsOf = std::function<const std::vector<Word>&(State)>;

void requireWithinLimit(double symbols, std::size_t extraStates) {
    if (symbols > static_cast<double>(Suite::maxSymbols)) {
        throw lang::Failure(
            {.code = &lang::codes::inputLimit,
             .message = fmt::format("a suite for {} extra states could have more than the {} million symbols that are "
                                    "the limit",
                                    extraStates, Suite::maxSymbols / 1'000'000),
             .help = "each extra state multiplies the size by the number of inputs"});
    }
}

// Counts the symbols of all tests without making them, and before any is dropped as a prefix of another.
void requireWithinLimit(const Mealy& machine, const AccessTree& access, const WordsOf& wordsOf,
                        std::size_t extraStates) {
    struct Words {
        double count = 0;
        double symbols = 0;
    };

    std::vector<Words> identifiers(machine.size());
    std::vector<Words> arriving(machine.size());
    for (State state = 0; state < machine.size(); ++state) {
        arriving[state] = {1, static_cast<double>(access.depth(state))};
        for (const Word& word : wordsOf(state)) {
            ++identifiers[state].count;
            identifiers[state].symbols += static_cast<double>(word.size());
        }
    }
    double total = 0;
    for (std::size_t length = 0; length <= extraStates; ++length) {
        std::vector<Words> next(machine.size());
        for (State state = 0; state < machine.size(); ++state) {
            for (Input input = 0; input < machine.inputs.size(); ++input) {
                const State target = machine.step(state, input).target;
                if (length > 0 || !access.hasEdge(state, input, target)) {
                    next[target].count += arriving[state].count;
                    next[target].symbols += arriving[state].symbols + arriving[state].count;
                }
            }
        }
        arriving = std::move(next);
        for (State state = 0; state < machine.size(); ++state) {
            total +=
                arriving[state].symbols * identifiers[state].count + arriving[state].count * identifiers[state].symbols;
        }
        requireWithinLimit(total, extraStates);
    }
}

// Each access word, then each word of up to one more input than there are extra states, then each word of the state.
class ProductSuite {
public:
    ProductSuite(const Mealy& machine, const WordsOf& wordsOf)
        : machine_(machine), wordsOf_(wordsOf), tree_(machine.inputs.size()) {}

    Suite make(const AccessTree& access, std::size_t extraStates) {
        std::vector<Node> nodes(machine_.size(), WordTree::root);
        for (const State state : access.order()) {
            identify(nodes[state], state);
            for (Input input = 0; input < machine_.inputs.size(); ++input) {
                const State target = machine_.step(state, input).target;
                const Node child = tree_.extend(nodes[state], input);
                if (access.hasEdge(state, input, target)) {
                    nodes[target] = child;
                } else {
                    traverse(child, target, extraStates);
                }
            }
        }
        collect(WordTree::root);
        return std::move(suite_);
    }

private:
    void identify(Node node, State state) {
        for (const Word& word : wordsOf_(state)) {
            tree_.extend(node, word);
        }
    }

    void traverse(Node node, State state, std::size_t length) {
        for (Input input = 0; length > 0 && input < machine_.inputs.size(); ++input) {
            traverse(tree_.extend(node, input), machine_.step(state, input).target, length - 1);
        }
        identify(node, state);
    }

    void collect(Node node) {
        if (tree_.firstChild(node) == none) {
            suite_.add(path_);
        }
        for (Node child = tree_.firstChild(node); child != none; child = tree_.nextSibling(child)) {
            path_.push_back(tree_.lastInput(child));
            collect(child);
            path_.pop_back();
        }
    }

    const Mealy& machine_;
    const WordsOf& wordsOf_;
    WordTree tree_;
    Word path_;
    Suite suite_;
};

} // namespace

Suite completeSuite(const Mealy& machine, SuiteMethod method, std::size_t extraStates) {
    constexpr std::size_t spyLookahead = 16;
    const AccessTree access(machine);
    // Finding the identifiers takes long if the machine is very deep, and the limit is passed without them.
    const std::vector<Word> onlyEmpty(1);
    requireWithinLimit(machine, access, [&](State) -> const std::vector<Word>& { return onlyEmpty; }, extraStates);

    const Identifiers identifiers = method == SuiteMethod::W
                                        ? Identifiers{characterisingSet(machine)}
                                        : adaptiveIdentifiers(machine, method == SuiteMethod::Spy ? spyLookahead : 0);
    const WordsOf wordsOf = [&](State state) -> const std::vector<Word>& {
        return identifiers[method == SuiteMethod::W ? 0 : state];
    };
    requireWithinLimit(machine, access, wordsOf, extraStates);
    return method == SuiteMethod::Spy ? spySuite(machine, access, identifiers, extraStates)
                                      : ProductSuite(machine, wordsOf).make(access, extraStates);
}

} // namespace zrule::machines
