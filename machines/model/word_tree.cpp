#include "machines/model/word_tree.hpp"

#include <algorithm>

namespace zrule::machines {

WordTree::Node WordTree::extend(Node node, Input input) {
    if (const Node known = child(node, input); known != none) {
        return known;
    }
    const Node added = size();
    nodes_.push_back({.parent = node, .input = input, .nextSibling = nodes_[node].firstChild});
    nodes_[node].firstChild = added;
    if (nodes_[node].table != none) {
        tables_[std::size_t{nodes_[node].table} * inputs_ + input] = added;
    } else {
        considerTable(node);
    }
    return added;
}

WordTree::Node WordTree::extend(Node node, WordView word) {
    for (const Input input : word) {
        node = extend(node, input);
    }
    return node;
}

Word WordTree::word(Node node, Node ancestor) const {
    Word word;
    for (; node != ancestor; node = parent(node)) {
        word.push_back(lastInput(node));
    }
    std::ranges::reverse(word);
    return word;
}

void WordTree::considerTable(Node node) {
    constexpr std::uint32_t longestList = 3;
    constexpr std::uint32_t slotsForEachChild = 16;
    std::uint32_t children = 0;
    for (Node each = firstChild(node); each != none; each = nextSibling(each)) {
        ++children;
    }
    if (children <= std::max(longestList, inputs_ / slotsForEachChild)) {
        return;
    }
    const std::size_t start = tables_.size();
    nodes_[node].table = static_cast<std::uint32_t>(start / inputs_);
    tables_.resize(start + inputs_, none);
    for (Node each = firstChild(node); each != none; each = nextSibling(each)) {
        tables_[start + lastInput(each)] = each;
    }
}

} // namespace zrule::machines
