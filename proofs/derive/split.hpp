#pragma once

#include "proofs/derive/anatomy.hpp"
#include "proofs/derive/tactic.hpp"

namespace zrule::proofs::derive {

struct Cell {
    std::string title;
    const checker::Term* condition = nullptr;
};

// The ways that one phrase of a branch can go.
struct Split {
    std::string label; // a word for its kind, such as `override`
    Occurrence subject;
    std::vector<Cell> cells;
};

// All that the tactic finds in the branch, in the order written.
std::vector<Split> splitsOf(checker::Specification& specification, const checker::Operation& operation,
                            const Anatomy& branch, Tactic tactic);

} // namespace zrule::proofs::derive
