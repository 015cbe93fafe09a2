#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// A set of words that is closed under prefixes. Each is a node, and nodes are numbered in the order of their making.
class WordTree {
public:
    using Node = std::uint32_t;
    static constexpr Node root = 0;

    explicit WordTree(std::uint32_t inputs) : inputs_(inputs) {}

    [[nodiscard]] Node size() const { return static_cast<Node>(nodes_.size()); }

    // `none` if there is none.
    [[nodiscard]] Node child(Node node, Input input) const {
        if (nodes_[node].table != none) {
            return tables_[std::size_t{nodes_[node].table} * inputs_ + input];
        }
        Node found = nodes_[node].firstChild;
        while (found != none && nodes_[found].input != input) {
            found = nodes_[found].nextSibling;
        }
        return found;
    }

    // The same, but it is added if it is new.
    Node extend(Node node, Input input);
    Node extend(Node node, WordView word);

    // Children come newest first, and `none` ends them.
    [[nodiscard]] Node firstChild(Node node) const { return nodes_[node].firstChild; }

    [[nodiscard]] Node nextSibling(Node node) const { return nodes_[node].nextSibling; }

    [[nodiscard]] Node parent(Node node) const { return nodes_[node].parent; }

    [[nodiscard]] Input lastInput(Node node) const { return nodes_[node].input; }

    // The inputs from an ancestor down to the node.
    [[nodiscard]] Word word(Node node, Node ancestor = root) const;

private:
    // Most nodes have one child, so only those with many get a table.
    struct Entry {
        Node parent = none;
        Input input = none;
        Node nextSibling = none;
        Node firstChild = none;
        std::uint32_t table = none;
    };

    void considerTable(Node node);

    std::uint32_t inputs_;
    std::vector<Entry> nodes_{1};
    std::vector<Node> tables_;
};

} // namespace zrule::machines
