#include "cli/commands/tests.hpp"

#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "cli/testing/suite_input.hpp"
#include "cli/testing/suite_report.hpp"

#include <algorithm>

namespace zrule::cli {
namespace {

using proofs::TestClass;

bool isUndecided(const OperationSuite& derived) {
    return std::ranges::count(derived.suite.classes, TestClass::Status::Unknown, &TestClass::status) > 0;
}

class Tests : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"tests", "Derive test cases, with their expected outcomes, from a specification",
                "zrule tests specs/rename.tex --op RenameVar"};
    }

    Options options() override {
        Options all = input_.options();
        all.push_back({"--op", &operation_, "Only this operation", "OP"});
        all.push_back({"--all", &everything_, "Also list the empty classes and the equivalent mutants"});
        std::ranges::copy(suite_.options(), std::back_inserter(all));
        return all;
    }

    Exit run(Session& session) override {
        std::ignore = suite_.settings(); // so that a bad one is reported before any file is read
        const auto specification = input_.require(session);
        std::vector<OperationSuite> suites;
        for (const checker::Operation& operation : chooseOperations(*specification)) {
            suites.push_back({operation, suite_.derive(*specification, operation)});
        }
        present(session, *specification, suites);
        return std::ranges::any_of(suites, isUndecided) ? Exit::Undecided : Exit::Holds;
    }

private:
    std::vector<checker::Operation> chooseOperations(checker::Specification& specification) const {
        return operation_.empty() ? proofs::operationsToTest(specification)
                                  : std::vector{checker::findOperation(specification, operation_)};
    }

    void present(Session& session, checker::Specification& specification,
                 const std::vector<OperationSuite>& suites) const {
        if (session.wantsJson()) {
            setSuiteFields(session, specification, suites);
            return;
        }
        for (const OperationSuite& derived : suites) {
            session.print((&derived == &suites.front() ? "" : "\n") +
                          suiteText(session, specification, derived, everything_));
        }
    }

    SpecificationInput input_;
    SuiteInput suite_;
    std::string operation_;
    bool everything_ = false;
};

} // namespace

std::unique_ptr<Command> makeTestsCommand() {
    return std::make_unique<Tests>();
}

} // namespace zrule::cli
