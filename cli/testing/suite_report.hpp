#pragma once

#include "proofs/derive/suite.hpp"

namespace zrule::cli {

class Session;

struct OperationSuite {
    checker::Operation operation;
    proofs::Suite suite;
};

// The fields "classes", "mutants" and "summary" of the JSON document.
void setSuiteFields(Session& session, checker::Specification& specification, const std::vector<OperationSuite>& suites);

// The same as a file, with a line for each entry, so that a change to it can be reviewed.
std::string suiteDocument(checker::Specification& specification, const std::vector<OperationSuite>& suites);

// Whole lines: the counts of cases and classes, the mutation score, and what was left out.
std::string suiteTotals(const proofs::Suite& suite);

// The tree, the cases, the mutants that survive, and the totals. `everything` also lists what is empty or equivalent.
std::string suiteText(const Session& session, checker::Specification& specification, const OperationSuite& derived,
                      bool everything);

} // namespace zrule::cli
