#pragma once

#include "changes/validate/symbolic/formula.hpp"

#include <map>
#include <set>

namespace zrule::changes::symbolic {

// What the conditions of a path say at a glance, so that it does not fork on what it has decided. It keeps a range for
// the difference of the two sides of each comparison, and leaves all else to the prover.
class Knowledge {
public:
    void assume(const Formula& condition);

    // Nothing if it does not follow either way.
    [[nodiscard]] std::optional<bool> truthOf(const Formula& condition) const;

    // With a number in place of the whole, or of a term of its sums and products, if only one is left for that.
    [[nodiscard]] Formula simplified(const Formula& integer) const;

private:
    struct Range {
        std::optional<Integer> low;
        std::optional<Integer> high;
        std::set<Integer> excluded;

        void narrow(Op relation, const Integer& bound);

        [[nodiscard]] bool isEmpty() const { return low && high && *high < *low; }
    };

    [[nodiscard]] Range recorded(const std::string& difference) const;
    [[nodiscard]] Range rangeOf(const Formula& integer) const;
    [[nodiscard]] bool rulesOut(const Formula& condition) const;

    std::map<std::string, Range> ranges_;
    std::set<std::string> disjunctions_; // that hold, though it is not known by which part
};

} // namespace zrule::changes::symbolic
