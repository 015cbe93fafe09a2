#pragma once

#include "cli/report/colour.hpp"
#include "proofs/obligations/decision.hpp"

#include <nlohmann/json_fwd.hpp>

#include <array>

namespace zrule::cli {

class Session;

// An obligation's decision, put into words.
struct Finding {
    const proofs::Obligation* obligation = nullptr;
    proofs::Verdict verdict = proofs::Verdict::Unknown;
    std::string summary; // a clause; empty if it is proved
    std::string details; // indented lines about the witness
    std::string cause;   // equal for findings that blame the same lines; may be empty

    [[nodiscard]] bool failsRun() const { return !obligation->isSatisfiedBy(verdict); }
};

// The columns of a table of operations.
inline constexpr std::array operationKinds{proofs::Obligation::Kind::Defined, proofs::Obligation::Kind::Feasible,
                                           proofs::Obligation::Kind::Guard, proofs::Obligation::Kind::Total,
                                           proofs::Obligation::Kind::Deterministic};

Colour colourOf(proofs::Verdict verdict);

Finding describeDecision(const Session& session, const checker::Specification& specification,
                         const proofs::Obligation& obligation, const proofs::Decision& decision);

// What kept a decision from being proved or refuted, as a clause; empty if nothing did.
std::string whyUndecided(const proofs::Decision& decision);

// Gives an obligation's JSON entry the field "hidden", if the witness shows a hidden precondition.
void addHiddenConditions(nlohmann::ordered_json& entry, const checker::Specification& specification,
                         const proofs::Witness& witness);

// The sizes of the closed given sets, the constants, the inputs and the state, less what is empty in it.
std::string briefSnapshot(const Session& session, const checker::Specification& specification,
                          const animator::Snapshot& snapshot, const checker::Term* declarations, std::size_t indent);

} // namespace zrule::cli
