#pragma once

#include "proofs/derive/split.hpp"

namespace zrule::proofs::derive {

// The table for one tactic: the standard entries, and the specification's theorems that are named like them.
class Partitions {
public:
    // Throws lang::Failure for a theorem that has the name of an entry but not its form.
    Partitions(checker::Specification& specification, Tactic tactic);

    [[nodiscard]] std::vector<Split> splitsOf(const Occurrence& phrase) const;

private:
    struct Entry {
        std::string label;
        checker::Variables formals;
        checker::Variables holes;
        const checker::Term* pattern = nullptr;
        std::vector<Cell> cells;
    };

    void add(const checker::Specification& source, std::string_view prefix);
    void addMatches(const Occurrence& phrase, const checker::Term* reading, std::vector<Split>& splits) const;

    checker::Builder& builder_;
    std::vector<Entry> entries_;
};

} // namespace zrule::proofs::derive
