#include "cli/commands/tests.hpp"

#include "animator/snapshot/format.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/core/print.hpp"
#include "cli/animation_text.hpp"
#include "cli/proof_text.hpp"
#include "cli/session.hpp"
#include "cli/solver_input.hpp"
#include "cli/specification_input.hpp"
#include "proofs/codes.hpp"
#include "proofs/derive/cases.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

using Json = SolverInput::Json;
using proofs::Derivation;
using Status = Derivation::Status;

struct Task {
    const checker::Operation* operation = nullptr;
    proofs::TestClass testClass;
};

// Puts what was derived for one class into JSON or into words.
class ClassReport {
public:
    ClassReport(const Session& session, const checker::Specification& specification, const Task& task,
                const Derivation& derivation)
        : session_(session), specification_(specification), operation_(*task.operation), class_(task.testClass),
          derivation_(derivation), layout_(animator::layoutOf(specification, operation_)) {}

    // What a worker sends back: the class's entry in the JSON document, or else its text.
    [[nodiscard]] Json entry() const {
        if (!session_.wantsJson()) {
            return {{"status", nameOf(derivation_.status)}, {"text", text()}};
        }
        Json entry{{"id", class_.id},
                   {"parent", class_.parent.empty() ? Json() : Json(class_.parent)},
                   {"tactic", class_.tactic},
                   {"predicate", checker::print(class_.condition, specification_.notation())},
                   {"status", nameOf(derivation_.status)},
                   {"case", derivation_.testCase ? caseJson(*derivation_.testCase) : Json()}};
        if (!derivation_.obstacle.empty()) {
            entry["message"] = derivation_.obstacle;
        }
        return entry;
    }

private:
    [[nodiscard]] Json caseJson(const proofs::TestCase& test) const {
        const auto object = [&](const animator::Bindings& bindings) {
            return Json::parse(animator::writeBindings(bindings, layout_, test.snapshot));
        };
        Json json = Json::parse(animator::writeSnapshot(test.snapshot, layout_));
        json.emplace("inputs", Json::object());
        json["op"] = operation_.schema->name.plain();
        json["expected"] = {{"state", object(test.expected.state)}, {"outputs", object(test.expected.outputs)}};
        json["unique"] = test.isUnique;
        return json;
    }

    [[nodiscard]] std::string text() const {
        const std::string margin(2 * class_.depth, ' ');
        const std::size_t indent = margin.size() + 4;
        std::string text = margin + session_.paint(Colour::Bold, class_.id);
        if (derivation_.status == Status::Empty) {
            text += ": empty, no call can reach it";
        } else if (derivation_.status == Status::Unknown) {
            text += ": " + session_.paint(Colour::Yellow, "unknown") + (derivation_.obstacle.empty() ? "" : ", ") +
                    derivation_.obstacle;
        }
        text += "\n";
        std::string_view lead = "  where\n";
        for (const checker::Term* conjunct : checker::conjuncts(class_.condition)) {
            text += fmt::format("{}{}{:{}}{}\n", lead.empty() ? "" : margin, lead, "", indent,
                                checker::print(conjunct, specification_.notation()));
            lead = {};
        }
        if (const std::optional<proofs::TestCase>& test = derivation_.testCase) {
            const AnimationText values(session_, specification_, test->snapshot, layout_.declarations);
            text += margin + "  given\n" +
                    briefSnapshot(session_, specification_, test->snapshot, layout_.declarations, indent);
            text += margin + (test->isUnique ? "  expect\n" : "  one allowed outcome\n") +
                    values.changes(test->expected, indent);
        }
        return text;
    }

    const Session& session_;
    const checker::Specification& specification_;
    const checker::Operation& operation_;
    const proofs::TestClass& class_;
    const Derivation& derivation_;
    animator::Layout layout_;
};

class Tests : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"tests", "Derive test cases, with their expected outcomes, from a specification",
                "zrule tests specs/rename.tex --op RenameVar"};
    }

    Options options() override {
        Options all = input_.options();
        all.push_back({"--op", &operation_, "Only this operation", "OP"});
        std::ranges::copy(solver_.options("class"), std::back_inserter(all));
        return all;
    }

    Exit run(Session& session) override {
        const proofs::Limits limits = solver_.limits();
        const auto specification = input_.require(session);
        const proofs::Paragraphs paragraphs(*specification);
        const std::vector<checker::Operation> operations = chooseOperations(*specification, paragraphs);
        std::vector<Task> tasks;
        for (const checker::Operation& operation : operations) {
            for (proofs::TestClass& testClass : proofs::testClassesOf(specification->builder(), operation)) {
                tasks.push_back({&operation, std::move(testClass)});
            }
        }

        const std::vector<Json> entries = solver_.runAll(
            session, tasks.size(),
            [&](std::size_t i) {
                const Derivation derivation =
                    proofs::deriveCase(*specification, paragraphs, *tasks[i].operation, tasks[i].testClass, limits);
                return ClassReport(session, *specification, tasks[i], derivation).entry();
            },
            [&](std::size_t i, std::string cause) {
                return ClassReport(session, *specification, tasks[i], {.obstacle = std::move(cause)}).entry();
            });

        const auto count = [&](Status status) {
            return std::ranges::count_if(
                entries, [&](const Json& entry) { return entry.value("status", "") == nameOf(status); });
        };
        if (session.wantsJson()) {
            session.setField("classes", Json(entries).dump());
        } else {
            for (const Json& entry : entries) {
                session.print(entry.value("text", "") +
                              (entry.value("status", "") == nameOf(Status::Split) ? "" : "\n"));
            }
            session.print(fmt::format("Classes: {} with a case, {} empty, {} unknown.\n", count(Status::Case),
                                      count(Status::Empty), count(Status::Unknown)));
        }
        return count(Status::Unknown) > 0 ? Exit::Undecided : Exit::Holds;
    }

private:
    // An operation that is only a disjunct or conjunct of another is tested through that one.
    std::vector<checker::Operation> chooseOperations(checker::Specification& specification,
                                                     const proofs::Paragraphs& paragraphs) const {
        if (!operation_.empty()) {
            return {checker::findOperation(specification, operation_)};
        }
        std::vector<checker::Operation> operations = checker::findOperations(specification);
        std::vector<const proofs::Paragraph*> parts;
        for (const checker::Operation& operation : operations) {
            if (!operation.isComposition) {
                std::ranges::copy(paragraphs.usedBy(operation.schema->predicate), std::back_inserter(parts));
            }
        }
        std::erase_if(operations, [&](const checker::Operation& operation) {
            return std::ranges::find(parts, operation.schema, &proofs::Paragraph::schema) != parts.end();
        });
        if (operations.empty()) {
            throw lang::Failure(proofs::codes::nothingToTest, {},
                                "the specification has no operation: no schema has both a component x and x'");
        }
        return operations;
    }

    SpecificationInput input_;
    SolverInput solver_;
    std::string operation_;
};

} // namespace

std::unique_ptr<Command> makeTestsCommand() {
    return std::make_unique<Tests>();
}

} // namespace zrule::cli
