#pragma once

#include "proofs/obligations/decision.hpp"

namespace zrule::cli {

class Session;

// An obligation's decision, put into words.
struct Finding {
    const proofs::Obligation* obligation = nullptr;
    proofs::Verdict verdict = proofs::Verdict::Unknown;
    std::string summary; // a clause; empty if it is proved
    std::string details; // indented lines about the witness
    std::string cause;   // equal for findings that blame the same lines; may be empty
};

Finding describeDecision(const Session& session, const checker::Specification& specification,
                         const proofs::Obligation& obligation, const proofs::Decision& decision);

// The sizes of the closed given sets, the constants, the inputs and the state, less what is empty in it.
std::string briefSnapshot(const Session& session, const checker::Specification& specification,
                          const animator::Snapshot& snapshot, const checker::Term* declarations, std::size_t indent);

} // namespace zrule::cli
