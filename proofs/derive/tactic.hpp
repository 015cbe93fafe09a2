#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace zrule::proofs::derive {

enum class Tactic : std::uint8_t { Dnf, Partitions, FreeTypes, Sets, Boundaries, Quantifiers, Mutants };

std::string_view nameOf(Tactic tactic);

// A tactic, perhaps only for one partition of the table or for the phrases that mention one component.
struct Step {
    Tactic tactic = Tactic::Dnf;
    std::string only;
};

// Each step splits every class that the step before it made. The first splits the operation's branches.
using Chain = std::vector<Step>;

// Each tactic on its own, so that the number of classes is a sum and not a product.
std::vector<Chain> defaultChains();

// From `partitions:override+boundaries,mutants` and the like. `branches` is the empty chain.
// Throws lang::Failure for a name that is no tactic.
std::vector<Chain> readChains(const std::vector<std::string>& arguments);

} // namespace zrule::proofs::derive
