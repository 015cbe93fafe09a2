#pragma once

#include "conformance/judge/report.hpp"

#include <deque>

namespace zrule::conformance {

// Judges logs of calls: JSON Lines, each a request with the further field "actual".
class TraceJudge {
public:
    // If an operation is named, lines of others are passed over, and a line need not name its own.
    TraceJudge(checker::Specification& specification, const std::string& operation, const animator::Options& options);

    // A line that is no such call gets a diagnostic, and so does a log without any.
    void judge(const std::string& name, std::string bytes, lang::Diagnostics& diagnostics);

    // One for each operation that has been met. They point into this object.
    [[nodiscard]] std::vector<const OperationReport*> reports() const;

private:
    OperationReport& reportFor(const std::string& operation);
    bool judgeLine(const lang::Place& place, const std::string& line);

    checker::Specification& specification_;
    animator::Options options_;
    std::string only_;
    std::deque<Oracle> oracles_;
    std::deque<OperationReport> reports_;
};

} // namespace zrule::conformance
