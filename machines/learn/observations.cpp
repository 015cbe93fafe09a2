#include "machines/learn/observations.hpp"

#include <algorithm>

namespace zrule::machines {

Answer Observations::answer(Node node, Node ancestor) const {
    Answer answer;
    for (; node != ancestor; node = parent(node)) {
        answer.push_back(output(node));
    }
    std::ranges::reverse(answer);
    return answer;
}

std::optional<Word> Observations::witness(Node one, Node other) const {
    std::vector<std::pair<Node, Node>> pairs{{one, other}};
    for (std::size_t next = 0; next < pairs.size(); ++next) {
        const auto [left, right] = pairs[next];
        for (Node leftChild = firstChild(left); leftChild != none; leftChild = nextSibling(leftChild)) {
            const Node rightChild = child(right, lastInput(leftChild));
            if (rightChild == none) {
                continue;
            }
            if (output(leftChild) != output(rightChild)) {
                return word(leftChild, one);
            }
            pairs.emplace_back(leftChild, rightChild);
        }
    }
    return std::nullopt;
}

bool Observations::areApart(Node one, Node other) const {
    for (Node left = firstChild(one); left != none; left = nextSibling(left)) {
        const Node right = child(other, lastInput(left));
        if (right != none && (output(left) != output(right) || areApart(left, right))) {
            return true;
        }
    }
    return false;
}

bool Observations::differOn(Node one, Node other, WordView word) const {
    for (const Input input : word) {
        one = child(one, input);
        other = child(other, input);
        if (one == none || other == none) {
            return false;
        }
        if (output(one) != output(other)) {
            return true;
        }
    }
    return false;
}

std::optional<Word> Observations::counterexampleTo(const Mealy& machine) const {
    struct Arrival {
        State state = none; // none below a wrong output
        std::uint32_t depth = 0;
    };

    std::vector<Arrival> arrivals(size());
    arrivals[root].state = machine.initial;
    Node nearest = none;
    for (Node node = 1; node < size(); ++node) {
        const Arrival& before = arrivals[parent(node)];
        if (before.state == none) {
            continue;
        }
        const Step& step = machine.step(before.state, lastInput(node));
        arrivals[node].depth = before.depth + 1;
        if (step.output == output(node)) {
            arrivals[node].state = step.target;
        } else if (nearest == none || arrivals[node].depth < arrivals[nearest].depth) {
            nearest = node;
        }
    }
    return nearest == none ? std::nullopt : std::optional(word(nearest));
}

} // namespace zrule::machines
