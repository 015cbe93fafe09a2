#include "cli/proving/settling.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli {

using proofs::Obligation;
using proofs::Verdict;

Records decideAll(ProofRunner& runner, std::vector<Obligation>& obligations, std::vector<Obligation>& theorems) {
    Records records;
    proofs::settle(obligations, theorems, [&](const ProofRunner::Obligations& round) {
        std::vector<proofs::ProvisionalVerdict> verdicts;
        for (Record& record : runner.decide(round)) {
            const Obligation* obligation = round[verdicts.size()];
            verdicts.push_back(verdictIn(record, *obligation));
            records[obligation] = std::move(record);
        }
        return verdicts;
    });
    return records;
}

lang::Diagnostics findWarnings(ProofRunner& runner, const proofs::Reviews& reviews,
                               const std::vector<Finding>& findings) {
    ProofRunner::Obligations due;
    for (const Finding& finding : findings) {
        if (reviews.isDue(*finding.obligation, finding.verdict)) {
            due.push_back(finding.obligation);
        }
    }
    return warningsIn(runner.review(reviews, due));
}

Exit exitOf(const std::vector<Finding>& findings) {
    Exit exit = Exit::Holds;
    for (const Finding& finding : findings) {
        if (finding.failsRun()) {
            if (finding.verdict == Verdict::Refuted) {
                return Exit::SubjectAtFault;
            }
            exit = Exit::Undecided;
        }
    }
    return exit;
}

} // namespace zrule::cli
