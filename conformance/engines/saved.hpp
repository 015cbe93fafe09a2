#pragma once

#include "conformance/engines/rule.hpp"

// A finding on disk is a folder OP-DIGEST with before/, after/ and request.jsonl.
namespace zrule::conformance::engines {

struct SavedTrial {
    std::string name; // its folder
    Trial trial;
};

// One line: the adapter's request without "root", and with what else it takes to repeat it.
std::string requestJson(const Trial& trial, const Rule& rule, const languages::Language& language);

// Gives the finding's folder, which is left as it is if it exists. Throws lang::Failure.
std::string saveFinding(const std::filesystem::path& folder, const Trial& trial,
                        const std::optional<SourceFiles>& after, const Rule& rule, const languages::Language& language);

// Those of the rule's operation and the language, if the folder exists. One that does not fit is a warning.
std::vector<SavedTrial> loadFindings(const std::filesystem::path& folder, const Rule& rule,
                                     const languages::Language& language, lang::Diagnostics& diagnostics);

} // namespace zrule::conformance::engines
