#include "cli/commands/tests.hpp"

#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "cli/testing/emission.hpp"
#include "cli/testing/suite_input.hpp"
#include "cli/testing/suite_report.hpp"
#include "conformance/emit/schemas.hpp"
#include "conformance/emit/suite_tests.hpp"
#include "proofs/codes.hpp"
#include "proofs/derive/staleness.hpp"
#include "spec-lang/source/file.hpp"

#include <algorithm>
#include <filesystem>

namespace zrule::cli {
namespace {

using proofs::TestClass;
using Suites = std::vector<OperationSuite>;

constexpr std::size_t maxSuiteBytes = std::size_t{256} << 20U;

// Where the tree is not shown, the classes that have no case would otherwise go unnoticed.
Exit exitOf(Session& session, const Suites& suites, bool isTreeShown) {
    Exit exit = Exit::Holds;
    for (const OperationSuite& derived : suites) {
        if (derived.suite.cases.empty() &&
            std::ranges::count(derived.suite.classes, TestClass::Status::Unknown, &TestClass::status) == 0) {
            session.report({.code = &proofs::codes::emptySuite,
                            .span = derived.operation.schema->span,
                            .message = "no call of " + derived.operation.schema->name.plain() +
                                       " has an outcome, so there is nothing to test",
                            .help = "`zrule prove` tells whether the axioms or the operation are at fault"});
        }
        for (const TestClass& testClass : derived.suite.classes) {
            if (testClass.status != TestClass::Status::Unknown) {
                continue;
            }
            exit = Exit::Undecided;
            if (!isTreeShown) {
                session.report({.code = &proofs::codes::undecidedClass,
                                .span = testClass.span,
                                .message = testClass.id + " has neither a case nor a proof that it is empty"});
            }
        }
    }
    return exit;
}

// A name after a colon that selects nothing is most likely mistyped.
void requireEffect(const std::vector<proofs::derive::Chain>& chains, const Suites& suites) {
    for (const proofs::derive::Chain& chain : chains) {
        for (const proofs::derive::Step& step : chain) {
            const auto shows = [&](const OperationSuite& derived) {
                const proofs::Suite& suite = derived.suite;
                const auto isSplitByIt = [&](const TestClass& one) {
                    return one.tactic == nameOf(step.tactic) && !one.isBranch;
                };
                return suite.splitsLeftOut + suite.mutantsLeftOut > 0 ||
                       std::ranges::any_of(suite.classes, isSplitByIt) ||
                       (step.tactic == proofs::derive::Tactic::Mutants && !suite.mutants.empty());
            };
            if (!step.only.empty() && std::ranges::none_of(suites, shows)) {
                throw lang::Failure(proofs::codes::badProofOption, {},
                                    "the tactic " + std::string(nameOf(step.tactic)) + " finds nothing for `" +
                                        step.only + "`");
            }
        }
    }
}

class TestsCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"tests", "Derive test cases, with their expected outcomes, from a specification",
                "zrule tests specs/rename.tex --op RenameVar --emit doctest --out rename_test.cpp"};
    }

    Options options() override {
        Options all = input_.options();
        all.push_back({"--op", &operation_, "Only this operation", "OP"});
        all.push_back({"--all", &everything_, "Also list the empty classes and the equivalent mutants"});
        all.push_back(
            {"--check", &savedSuite_, "Fail if the suite that was saved as JSON in this file is stale", "FILE"});
        append(all, emission_.options({"json", "latex"}));
        append(all, suite_.options());
        return all;
    }

    Exit run(Session& session) override {
        std::ignore = suite_.settings(); // so that a bad one is reported before any file is read
        if (!savedSuite_.empty() && !emission_.target().empty()) {
            throw lang::Failure(codes::usage, {}, "--check cannot go with --emit");
        }
        if (emission_.deliverAdapter(session)) {
            return Exit::Holds;
        }
        const auto specification = input_.require(session);
        if (!savedSuite_.empty()) {
            return check(session, *specification);
        }
        Suites suites;
        for (const checker::Operation& operation : chooseOperations(*specification, operation_)) {
            suites.push_back({operation, suite_.derive(*specification, operation)});
        }
        requireEffect(suite_.settings().tactics, suites);
        if (!emission_.target().empty()) {
            emit(session, *specification, suites);
        }
        if (session.wantsJson()) {
            setSuiteFields(session, *specification, suites);
        } else if (emission_.target().empty()) {
            for (const OperationSuite& derived : suites) {
                session.print((&derived == &suites.front() ? "" : "\n") +
                              suiteText(session, *specification, derived, everything_));
            }
        }
        return exitOf(session, suites, emission_.target().empty());
    }

private:
    void emit(Session& session, checker::Specification& specification, const Suites& suites) {
        if (emission_.target() == "json") {
            emission_.deliver(session, suiteDocument(specification, suites));
            return;
        }
        conformance::TestFile file{.judge = input_.arguments()};
        file.judge.insert(file.judge.begin(), "conform");
        file.judge.emplace_back("--trace");
        std::string schemas;
        for (const auto& [operation, suite] : suites) {
            if (emission_.framework()) {
                std::ranges::move(conformance::testsOf(specification, operation, suite),
                                  std::back_inserter(file.tests));
            } else {
                schemas += conformance::emitSchemas(specification, operation, suite);
            }
        }
        if (emission_.framework()) {
            const std::string fileName = std::filesystem::path(input_.files().back()).stem().string();
            emission_.deliver(session, std::move(file), operation_.empty() ? fileName : operation_);
        } else {
            emission_.deliver(session, schemas);
        }
    }

    Exit check(Session& session, checker::Specification& specification) const {
        const proofs::SavedSuite saved(savedSuite_, lang::readFile(savedSuite_, maxSuiteBytes));
        std::vector<std::string> faults;
        std::vector<std::string> gone = operation_.empty() ? saved.operations() : std::vector<std::string>{};
        Suites suites;
        for (const checker::Operation& operation : chooseOperations(specification, operation_)) {
            proofs::SavedSuite::Audit audit = saved.audit(specification, operation, suite_.settings().limits.timeout);
            suites.push_back({operation, suite_.derive(specification, operation, std::move(audit.valid))});
            std::ranges::move(audit.faults, std::back_inserter(faults));
            std::ranges::move(saved.shortfalls(suites.back().suite), std::back_inserter(faults));
            std::erase(gone, operation.schema->name.plain());
        }
        for (const std::string& name : gone) {
            faults.push_back(name + " is no longer among the operations to test");
        }
        for (const std::string& fault : faults) {
            session.report(
                {.code = &proofs::codes::staleSuite,
                 .message = savedSuite_ + ": " + fault,
                 .help = &fault == &faults.back() ? "derive the suite again, with `--emit json --out`" : ""});
        }
        return faults.empty() ? exitOf(session, suites, false) : Exit::SubjectAtFault;
    }

    SpecificationInput input_;
    SuiteInput suite_;
    Emission emission_;
    std::string operation_;
    std::string savedSuite_;
    bool everything_ = false;
};

} // namespace

std::unique_ptr<Command> makeTestsCommand() {
    return std::make_unique<TestsCommand>();
}

} // namespace zrule::cli
