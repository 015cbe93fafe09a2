#pragma once

#include "cli/proving/proof_text.hpp"
#include "proofs/obligations/schedule.hpp"
#include "proofs/review/review.hpp"

#include <nlohmann/json_fwd.hpp>

// A record is a result put into words, as a worker sends it back and the cache keeps it. It serves every format.

namespace zrule::cli {

using Record = nlohmann::ordered_json;

Record recordOf(const Session& session, const checker::Specification& specification,
                const proofs::Obligation& obligation, const proofs::Decision& decision);

proofs::ProvisionalVerdict verdictIn(const Record& record, const proofs::Obligation& obligation);

Finding findingIn(const Record& record, const proofs::Obligation& obligation);

// The obligation's entry in the JSON document. `theorems` gives the ids of its lemmas.
Record entryOf(const Record& record, checker::Specification& specification, const proofs::Obligation& obligation,
               const std::vector<proofs::Obligation>& theorems);

Record recordOf(const Session& session, const checker::Specification& specification,
                const proofs::Obligation& obligation, const std::vector<proofs::Warning>& warnings);

// Several operations may come upon one slip, which gets one warning.
lang::Diagnostics warningsIn(const std::vector<Record>& records);

} // namespace zrule::cli
