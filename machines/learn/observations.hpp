#pragma once

#include "machines/model/word_tree.hpp"

namespace zrule::machines {

using Node = WordTree::Node;

// Every word that a component has answered, with its answer.
class Observations : private WordTree {
public:
    using WordTree::child;
    using WordTree::firstChild;
    using WordTree::lastInput;
    using WordTree::nextSibling;
    using WordTree::parent;
    using WordTree::root;
    using WordTree::size;
    using WordTree::word;
    using WordTree::WordTree;

    // The node must not have that child yet.
    Node add(Node node, Input input, Output output) {
        outputs_.push_back(output);
        return extend(node, input);
    }

    // The output to the last input of the node's word.
    [[nodiscard]] Output output(Node node) const { return outputs_[node]; }

    // The outputs from an ancestor down to the node.
    [[nodiscard]] Answer answer(Node node, Node ancestor = root) const;

    // A shortest word that has been answered differently after the two nodes. They are then apart.
    [[nodiscard]] std::optional<Word> witness(Node one, Node other) const;

    // Whether there is one. It is quickest if `one` has fewer words after it.
    [[nodiscard]] bool areApart(Node one, Node other) const;

    // Whether a prefix of the word is a witness.
    [[nodiscard]] bool differOn(Node one, Node other, WordView word) const;

    // A shortest word whose last output is not the machine's. The machine must number its symbols alike.
    [[nodiscard]] std::optional<Word> counterexampleTo(const Mealy& machine) const;

private:
    Answer outputs_{none};
};

} // namespace zrule::machines
