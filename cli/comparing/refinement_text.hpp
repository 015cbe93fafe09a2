#pragma once

#include "proofs/refinement/simulation.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::cli {

class Session;

// What the claim says, as a clause.
std::string statementOf(const proofs::refinement::Comparison& comparison, const proofs::refinement::Claim& claim);

// A claim's entry in the JSON document. For a session that wants text, it has the counterexample as indented lines
// under "details".
nlohmann::ordered_json describeJudgement(const Session& session, const checker::Specification& specification,
                                         const proofs::refinement::Comparison& comparison,
                                         const proofs::refinement::Claim& claim,
                                         const proofs::refinement::Judgement& judgement);

} // namespace zrule::cli
