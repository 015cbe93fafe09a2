#pragma once

#include "animator/evaluate/compiler.hpp"

namespace zrule::animator {

// A term that can be solved for its unknowns by taking a value apart: variables within tuples, bindings, constructors,
// sequence displays and concatenations. It ignores the term's other parts, so the equation must still be tested.
class Pattern {
public:
    Pattern(Compiler& compiler, const Term* term, const VariableList& unknowns);

    // The unknowns that it gives values.
    [[nodiscard]] const VariableList& binds() const { return binds_; }

    // Calls `next` for each way to match, until that answers false.
    bool match(const Value& value, Callback<bool()> next) const { return match(root_, value, next); }

private:
    struct Node {
        const Term* term = nullptr; // null if it matches anything
        Slot* slot = nullptr;
        std::vector<Node> parts;
    };

    Node build(Compiler& compiler, const Term* term, const VariableList& unknowns);

    static bool match(const Node& node, const Value& value, Callback<bool()> next);
    static bool matchEach(std::span<const Node> nodes, std::span<const Value> values, Callback<bool()> next);
    static bool matchSplits(const Node& node, std::span<const Value> items, Callback<bool()> next);

    VariableList binds_;
    Node root_;
};

} // namespace zrule::animator
