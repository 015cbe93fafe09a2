#include "cli/testing/suite_input.hpp"

#include "cli/report/progress_line.hpp"

#include <fmt/core.h>

namespace zrule::cli {
namespace {

constexpr std::uint64_t mostClasses = 100'000;
constexpr double quickSeconds = 3;

} // namespace

Options SuiteInput::options(const std::string& unit) {
    Options all{{"--tactic", &tactics_,
                 "Only these of branches, dnf, partitions, free-types, sets, boundaries, quantifiers and mutants; "
                 "A+B splits each class of A by B",
                 "TACTICS"},
                {"--max-classes", &maxClasses_, "The most classes into which an operation's branches are split", "N"}};
    append(all, solver_.options(unit));
    return all;
}

proofs::SuiteOptions SuiteInput::settings() const {
    requireAtMost("--max-classes", maxClasses_, mostClasses);
    return {.tactics = proofs::derive::readChains(tactics_),
            .maxClasses = maxClasses_,
            .limits = solver_.limits(),
            .memoryBytes = solver_.memoryBytes()};
}

proofs::Suite SuiteInput::derive(checker::Specification& specification, const checker::Operation& operation,
                                 std::vector<proofs::TestCase> known) const {
    proofs::SuiteOptions options = settings();
    options.known = std::move(known);
    return deriveWith(std::move(options), specification, operation);
}

proofs::Suite SuiteInput::deriveQuickly(checker::Specification& specification,
                                        const checker::Operation& operation) const {
    proofs::SuiteOptions options = settings();
    if (tactics_.empty()) {
        options.tactics = proofs::derive::readChains({"branches"});
        options.limits.timeout = std::min(options.limits.timeout, quickSeconds);
    }
    return deriveWith(std::move(options), specification, operation);
}

proofs::Suite SuiteInput::deriveWith(proofs::SuiteOptions options, checker::Specification& specification,
                                     const checker::Operation& operation) {
    ProgressLine progress;
    options.onProgress = [&](std::size_t settled, std::size_t all) {
        progress.show(fmt::format("{}: {} of {} classes and mutants", operation.schema->name.plain(), settled, all));
    };
    return deriveSuite(specification, operation, options);
}

std::vector<checker::Operation> chooseOperations(checker::Specification& specification, const std::string& name) {
    return name.empty() ? proofs::operationsToTest(specification)
                        : std::vector{checker::findOperation(specification, name)};
}

} // namespace zrule::cli
