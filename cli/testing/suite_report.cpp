#include "cli/testing/suite_report.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/proving/proof_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

using Json = nlohmann::ordered_json;
using proofs::MutantResult;
using proofs::Suite;
using proofs::TestClass;

struct Totals {
    explicit Totals(const Suite& suite)
        : withCase(std::ranges::count(suite.classes, TestClass::Status::Case, &TestClass::status)),
          empty(std::ranges::count(suite.classes, TestClass::Status::Empty, &TestClass::status)),
          unknown(std::ranges::count(suite.classes, TestClass::Status::Unknown, &TestClass::status)),
          killed(std::ranges::count(suite.mutants, MutantResult::Status::Killed, &MutantResult::status)),
          equivalent(std::ranges::count(suite.mutants, MutantResult::Status::Equivalent, &MutantResult::status)),
          survived(std::ranges::count(suite.mutants, MutantResult::Status::Survived, &MutantResult::status)) {}

    // Rounded down, so that 100 means that none survived.
    [[nodiscard]] std::optional<std::ptrdiff_t> scoreInPercent() const {
        return killed + survived == 0 ? std::nullopt : std::optional(100 * killed / (killed + survived));
    }

    std::ptrdiff_t withCase;
    std::ptrdiff_t empty;
    std::ptrdiff_t unknown;
    std::ptrdiff_t killed;
    std::ptrdiff_t equivalent;
    std::ptrdiff_t survived;
};

void addPlace(Json& entry, const checker::Specification& specification, lang::Span span) {
    if (span.isKnown()) {
        const lang::Place place = specification.sources().place(span);
        entry["file"] = place.file;
        entry["line"] = place.line;
    }
}

Json entryOf(const TestClass& testClass, checker::Specification& specification, const OperationSuite& derived) {
    Json entry{{"id", testClass.id},
               {"parent", testClass.parent.empty() ? Json() : Json(testClass.parent)},
               {"tactic", testClass.tactic},
               {"title", testClass.title},
               {"predicate", checker::print(testClass.condition, specification)},
               {"status", nameOf(testClass.status)},
               {"case", Json()}};
    if (testClass.status == TestClass::Status::Case) {
        const proofs::NamedCase& named = derived.suite.cases[testClass.testCase];
        entry["case"] = Json::parse(proofs::CaseFormat(specification, derived.operation).write(named.test));
        entry["case_id"] = named.name;
    } else if (!testClass.obstacle.empty()) {
        entry["message"] = testClass.obstacle;
    }
    addPlace(entry, specification, testClass.span);
    return entry;
}

Json entryOf(const MutantResult& mutant, const checker::Specification& specification, const Suite& suite) {
    Json entry{{"id", mutant.id}, {"kind", mutant.kind}, {"title", mutant.title}, {"status", nameOf(mutant.status)}};
    if (mutant.status == MutantResult::Status::Killed) {
        entry["case_id"] = suite.cases[mutant.testCase].name;
    } else if (!mutant.obstacle.empty()) {
        entry["message"] = mutant.obstacle;
    }
    addPlace(entry, specification, mutant.span);
    return entry;
}

class SuiteText {
public:
    SuiteText(const Session& session, checker::Specification& specification, const OperationSuite& derived,
              bool everything)
        : session_(session), specification_(specification), suite_(derived.suite), everything_(everything),
          layout_(animator::layoutOf(specification, derived.operation)) {}

    std::string text() {
        for (const TestClass& testClass : suite_.classes) {
            if (everything_ || testClass.isBranch || testClass.status != TestClass::Status::Empty) {
                addClass(testClass);
            }
        }
        for (std::size_t number = 0; number < suite_.cases.size(); ++number) {
            addCase(number);
        }
        addMutants(MutantResult::Status::Survived, "No case was found for these mutants:");
        if (everything_) {
            addMutants(MutantResult::Status::Equivalent,
                       "No call within the precondition tells these mutants from the original:");
        }
        text_ += "\n" + suiteTotals(suite_);
        return std::move(text_);
    }

private:
    [[nodiscard]] std::string statusOf(const TestClass& testClass) const {
        switch (testClass.status) {
        case TestClass::Status::Case:
            return " " + session_.paint(Colour::Green, fmt::format("[case {}]", testClass.testCase + 1));
        case TestClass::Status::Empty:
            return " " + session_.paint(Colour::Dim, "[empty]");
        case TestClass::Status::Unknown:
            return " " +
                   session_.paint(Colour::Yellow,
                                  "[unknown" + (testClass.obstacle.empty() ? "" : ": " + testClass.obstacle) + "]");
        default:
            return {};
        }
    }

    void addClass(const TestClass& testClass) {
        const std::string margin(2 * testClass.depth, ' ');

        text_ += margin + (testClass.isBranch ? session_.paint(Colour::Bold, testClass.id) : testClass.title) +
                 statusOf(testClass) + "\n";
        for (const checker::Term* conjunct : checker::conjuncts(testClass.condition)) {
            text_ +=
                margin + "  " + session_.paint(Colour::Dim, "| " + checker::print(conjunct, specification_)) + "\n";
        }
    }

    void addCase(std::size_t number) {
        constexpr std::size_t indent = 4;
        const proofs::NamedCase& named = suite_.cases[number];
        text_ +=
            "\n" + session_.paint(Colour::Bold, fmt::format("Case {}", number + 1)) + ": " + named.name + "\n  given\n";
        text_ += briefSnapshot(session_, specification_, named.test.snapshot, layout_.declarations, indent);
        text_ += named.test.isUnique ? "  expect\n" : "  one allowed outcome\n";
        text_ += AnimationText(session_, specification_, named.test.snapshot, layout_.declarations)
                     .changes(named.test.expected, indent);
    }

    void addMutants(MutantResult::Status status, std::string heading) {
        for (const MutantResult& mutant : suite_.mutants) {
            if (mutant.status != status) {
                continue;
            }
            text_ += heading.empty() ? "" : "\n" + std::exchange(heading, {}) + "\n";
            const std::string place =
                mutant.span.isKnown() ? fmt::format("line {}: ", specification_.sources().place(mutant.span).line) : "";
            text_ += "  " + place + mutant.title + (mutant.obstacle.empty() ? "" : " (" + mutant.obstacle + ")") + "\n";
        }
    }

    const Session& session_;
    checker::Specification& specification_;
    const Suite& suite_;
    bool everything_;
    animator::Layout layout_;
    std::string text_;
};

Json fieldsOf(checker::Specification& specification, const std::vector<OperationSuite>& suites) {
    Json classes = Json::array();
    Json mutants = Json::array();
    Json summary = Json::array();
    for (const OperationSuite& derived : suites) {
        const Suite& suite = derived.suite;
        for (const TestClass& testClass : suite.classes) {
            classes.push_back(entryOf(testClass, specification, derived));
        }
        for (const MutantResult& mutant : suite.mutants) {
            mutants.push_back(entryOf(mutant, specification, suite));
        }
        const auto score = Totals(suite).scoreInPercent();
        summary.push_back({{"op", derived.operation.schema->name.plain()},
                           {"cases", suite.cases.size()},
                           {"mutation_score", score ? Json(*score) : Json()},
                           {"splits_left_out", suite.splitsLeftOut},
                           {"mutants_left_out", suite.mutantsLeftOut}});
    }
    return {{"classes", classes}, {"mutants", mutants}, {"summary", summary}};
}

} // namespace

void setSuiteFields(Session& session, checker::Specification& specification,
                    const std::vector<OperationSuite>& suites) {
    const Json fields = fieldsOf(specification, suites);
    for (const auto& [name, value] : fields.items()) {
        session.setField(name, jsonText(value));
    }
}

std::string suiteDocument(checker::Specification& specification, const std::vector<OperationSuite>& suites) {
    std::string text = "{\n  \"zrule\": 1";
    const Json fields = fieldsOf(specification, suites);
    for (const auto& [name, entries] : fields.items()) {
        text += ",\n  \"" + name + "\": [";
        for (const Json& entry : entries) {
            text += (text.ends_with('[') ? "\n    " : ",\n    ") + jsonText(entry);
        }
        text += "\n  ]";
    }
    return text + "\n}\n";
}

std::string suiteTotals(const Suite& suite) {
    const Totals totals(suite);
    std::string text = fmt::format("{}: {}. Classes: {} with a case, {} empty, {} unknown.\n", suite.classes.front().id,
                                   counted(suite.cases.size(), "case"), totals.withCase, totals.empty, totals.unknown);
    if (const auto score = totals.scoreInPercent()) {
        text += fmt::format("Mutation score {}%: {} killed, {} survived, {} equivalent to the original.\n", *score,
                            totals.killed, totals.survived, totals.equivalent);
    }
    if (suite.splitsLeftOut + suite.mutantsLeftOut > 0) {
        text += fmt::format("{} splits and {} mutants were left out; --max-classes makes room for them.\n",
                            suite.splitsLeftOut, suite.mutantsLeftOut);
    }
    return text;
}

std::string suiteText(const Session& session, checker::Specification& specification, const OperationSuite& derived,
                      bool everything) {
    return SuiteText(session, specification, derived, everything).text();
}

} // namespace zrule::cli
