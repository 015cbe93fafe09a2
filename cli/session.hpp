#pragma once

#include "cli/exit.hpp"
#include "cli/report/colour.hpp"
#include "cli/report/junit.hpp"
#include "cli/warning_policy.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace zrule::cli {

// What one run of a command has read and has to say.
class Session {
public:
    explicit Session(std::string format);

    lang::SourceSet& sources() { return sources_; }

    // The value of --format.
    [[nodiscard]] const std::string& format() const { return format_; }

    [[nodiscard]] bool wantsJson() const { return format_ == "json"; }

    // It holds for all that is reported from now on.
    void follow(WarningPolicy policy) { policy_ = std::move(policy); }

    [[nodiscard]] bool hasPromotedWarnings() const;

    // Goes out at once, or into the JSON or SARIF document. An error also goes into the JUnit document.
    void report(const lang::Diagnostic& diagnostic);
    void report(const lang::Diagnostics& diagnostics);

    // Writes a result to stdout.
    void print(std::string_view text);

    // The same for text that goes in a field where stdout is one document.
    void printListing(std::string field, std::string_view text);

    // The text in colour, if stdout is a terminal that wants it.
    [[nodiscard]] std::string paint(Colour colour, std::string_view text) const;

    // Adds or replaces a field of the JSON document. The value is JSON text, so that a large one need not be a tree.
    void setField(std::string name, std::string json);

    // Adds all fields of a JSON object, which must have one.
    void setFields(std::string object);

    void addTestCase(TestCase test) { testCases_.push_back(std::move(test)); }

    // Writes the JSON, SARIF or JUnit document, if there is one, and settles the exit code.
    Exit finish(Exit outcome);

private:
    void emit(const lang::Diagnostic& diagnostic);

    std::string format_;
    bool colourOnStdout_;
    bool colourOnStderr_;
    lang::SourceSet sources_;
    std::optional<WarningPolicy> policy_;
    lang::Diagnostics diagnostics_;
    std::vector<TestCase> testCases_;
    std::vector<std::pair<std::string, std::string>> fields_;
    std::string furtherFields_; // each with a comma after it
};

// Thrown to end a command whose errors have all been reported.
struct AlreadyReported {};

} // namespace zrule::cli
