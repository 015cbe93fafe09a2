#pragma once

#include "proofs/encode/encoding.hpp"
#include "proofs/smt/solver.hpp"
#include "proofs/solve/example.hpp"

namespace zrule::proofs {

// Lists the members of every set in a grounded value. Listing can add axioms, so this must come before solving.
void prepareToRead(const encode::Value& value);

// Turns a model of a grounded formula into values of the animator. Elements are named after their set.
class ModelReader {
public:
    // Closes each given set of the formula in the snapshot, unless the model makes it open.
    ModelReader(encode::Encoding& encoding, const smt::Model& model, animator::Snapshot& snapshot);

    // No value if the model does not settle it, or a snapshot could not hold it.
    animator::Value read(const encode::Value& value, std::size_t depth = 0);

private:
    animator::Value readSet(encode::Set set, std::size_t depth);
    animator::Value readMembers(const encode::Cases& list, std::size_t depth);
    animator::Value readDefaulted(encode::Set function, std::size_t depth);
    animator::Value readInverted(const encode::Inversion& inversion, std::size_t depth);
    animator::Value readTree(const encode::Value& tree, std::size_t depth);
    animator::Value withStandInSpread(const animator::Value& set, const checker::Type* member);

    encode::Encoding& encoding_;
    const smt::Model& model_;
    animator::Snapshot& snapshot_;
    std::map<const checker::GivenSet*, std::vector<animator::Value>> openSets_; // each ends with its stand-in
    std::map<unsigned, animator::Value> elements_;                              // by the id of their term
};

} // namespace zrule::proofs
