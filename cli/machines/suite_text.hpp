#pragma once

#include "conformance/emit/test_file.hpp"
#include "machines/component/suite_run.hpp"

namespace zrule::cli {

class Session;

// "spy", "ads" and "w", in the order of SuiteMethod.
std::vector<std::string> suiteMethodNames();

machines::SuiteMethod suiteMethodNamed(const std::string& name);

// A line for each test, with its inputs, a slash and its outputs; or the JSON field "tests".
void listTests(Session& session, const machines::Mealy& machine, const machines::Suite& suite);

conformance::TestFile testFileOf(const machines::Mealy& machine, const machines::Suite& suite);

// A table for each mismatch; or the JSON fields "ran", "failed" and "mismatches".
void showMismatches(Session& session, const machines::Mealy& machine, const machines::SuiteRun& run);

} // namespace zrule::cli
