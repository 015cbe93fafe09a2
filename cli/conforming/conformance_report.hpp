#pragma once

#include "cli/exit.hpp"
#include "conformance/judge/report.hpp"

namespace zrule::cli {

class Session;

// Presents the reports on operations as text, JSON or JUnit, whichever the session wants.
class ConformanceReport {
public:
    struct Settings {
        std::optional<std::uint64_t> seed; // if calls were generated
        std::string findingsFolder;        // if not empty, each new failure is saved there
    };

    ConformanceReport(Session& session, Settings settings) : session_(session), settings_(std::move(settings)) {}

    // `specification` tells apart the reports of a run that has several.
    void add(const conformance::OperationReport& report, const std::string& specification = {});

    // Sets the fields of the JSON document, and gives the exit code that the reports call for.
    Exit finish();

private:
    // A report with the path to which each of its findings is saved, if any.
    struct Entry {
        const conformance::OperationReport& report;
        std::string specification;
        std::string title;
        std::vector<std::string> files;
    };

    std::string save(const conformance::OperationReport& report, const conformance::Finding& finding);
    [[nodiscard]] std::string describe(const Entry& entry, std::size_t position) const;
    void printText(const Entry& entry);
    void addJson(const Entry& entry);
    void addTestCases(const Entry& entry);

    Session& session_;
    Settings settings_;
    std::size_t passed_ = 0;
    std::size_t failed_ = 0;
    std::size_t undecided_ = 0;
    std::vector<std::string> operationsJson_;
    std::vector<std::string> findingsJson_;
    std::vector<std::string> undecidedJson_;
};

} // namespace zrule::cli
