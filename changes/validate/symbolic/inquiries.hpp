#pragma once

#include "changes/validate/symbolic/lifting.hpp"

// What the prover is asked about the specification that `operationsOf` writes. Each question gets a worker process.

namespace zrule::changes::symbolic {

struct Equivalence {
    enum class Status : std::uint8_t { Proved, Refuted, Undecided };

    Status status = Status::Undecided;
    Assignment inputs;    // Refuted
    std::string obstacle; // Undecided
};

// Of OldCompared and NewCompared, as `zrule equiv` decides it. `restriction` is a predicate on the inputs, or empty.
Equivalence decideEquivalence(const std::string& specification, const std::string& restriction,
                              const proofs::Limits& limits);

// For each predicate on the inputs, whether a short attempt proves that no Arguments satisfy it. The time may run out
// before the later ones are tried.
std::vector<bool> proveImpossible(const std::string& specification, const std::vector<std::string>& predicates,
                                  const proofs::Limits& limits);

// Whether some inputs satisfy the schema and the predicate. Nothing if that is not settled.
std::optional<bool> hasInputs(const std::string& specification, std::string_view schema, const std::string& predicate,
                              const proofs::Limits& limits);

} // namespace zrule::changes::symbolic
