#pragma once

#include "conformance/judge/report.hpp"
#include "conformance/recorded/record.hpp"

namespace zrule::conformance {

// The calls in the files *.json at any depth of a folder, in order of their paths. A file that holds none gets a
// diagnostic. Throws lang::Failure if the folder cannot be read.
std::vector<Record> readCaseFolder(const std::string& folder, lang::Diagnostics& diagnostics);

struct SavedCall {
    std::string name;
    Call call;
    std::vector<std::string> earlier;
};

// The expected outcome is worked out anew, since the specification may have changed. Throws lang::Failure if the record
// does not fit the operation, is outside its precondition, or cannot be decided.
SavedCall savedCallOf(const Record& record, Oracle& oracle);

// Such a failure as a warning, unless a limit is its cause.
lang::Diagnostic asStaleCase(lang::Diagnostic fault);

// The finding's call as JSON on one line: a snapshot with "op", and "expected" and "unique" if those are known.
std::string caseJson(const Oracle& oracle, const Finding& finding);

// The outcome as JSON; or else the start of the reply as a string; or else null.
std::string actualJson(const Oracle& oracle, const Finding& finding);

// Gives the path of the file, whose name depends on the call alone. A file that is there already is left as it is.
// Throws lang::Failure.
std::string saveFinding(const std::string& folder, const Oracle& oracle, const Finding& finding, std::uint64_t seed);

} // namespace zrule::conformance
