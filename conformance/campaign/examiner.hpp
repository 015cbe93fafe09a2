#pragma once

#include "conformance/edit/sketch.hpp"
#include "conformance/judge/report.hpp"
#include "conformance/judge/scout.hpp"
#include "conformance/protocol/implementation.hpp"
#include "proofs/derive/suite.hpp"

namespace zrule::conformance {

// Puts calls of one operation to the implementation, and keeps the report on them.
class Examiner {
public:
    Examiner(Implementation& implementation, OperationReport& report);

    // From now on the report tells which of the suite's classes the calls cover. The suite must outlive the examiner.
    void watchClasses(const proofs::Suite& suite);

    // From now on the listener is given each call whose reply can be read, allowed or not, as a line of a log.
    void logTo(std::function<void(const std::string& line)> listener) { log_ = std::move(listener); }

    // Whether the implementation has hung or broken down so often that further calls would only cost time.
    [[nodiscard]] bool hasGivenUp() const { return !report_.stoppedBecause.empty(); }

    // The outcome, if it is allowed. A failure of a new kind is shrunk, unless the call is a saved one.
    // `earlier` are requests that a fresh instance is to get first.
    std::optional<animator::Outcome> examine(const Call& call, const Origin& origin,
                                             std::span<const std::string> earlier = {});

private:
    void noteCoverage(const Call& call, const Origin& origin);
    void noteFailure(Finding finding);

    Implementation& implementation_;
    OperationReport& report_;
    Oracle& oracle_;
    Sketcher sketcher_;
    Scout scout_;
    const proofs::Suite* suite_ = nullptr;
    std::vector<const proofs::TestClass*> classes_; // as in the report
    std::function<void(const std::string& line)> log_;
    std::size_t hangs_ = 0;
    std::size_t breakdowns_ = 0;
};

} // namespace zrule::conformance
