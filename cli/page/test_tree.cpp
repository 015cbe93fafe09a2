#include "cli/page/test_tree.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "cli/page/graph.hpp"
#include "cli/page/scene_table.hpp"
#include "cli/page/signs.hpp"
#include "cli/report/counted.hpp"

#include <fmt/core.h>

namespace zrule::cli::page {
namespace {

using proofs::TestClass;

class SuiteWriter {
public:
    // `number` keeps the ids of one operation's cases apart from another's.
    SuiteWriter(const checker::Specification& specification, const OperationSuite& derived, std::size_t number,
                const Places& places)
        : operation_(derived.operation), suite_(derived.suite), number_(number), places_(places),
          layout_(animator::layoutOf(specification, operation_)) {
        for (const TestClass& testClass : suite_.classes) {
            children_[testClass.parent].push_back(&testClass);
        }
    }

    [[nodiscard]] Html write() const {
        Html html = element("h3", places_.linkTo(operation_.schema->span, operation_.schema->name.plain())) +
                    styled("p", "note", suiteTotals(suite_)) + styled("div", "tree", treeUnder(""));
        if (suite_.cases.empty()) {
            html += element("p", "No call with an outcome was found, so nothing is tested.");
        }
        for (std::size_t position = 0; position < suite_.cases.size(); ++position) {
            html += caseAt(position);
        }
        return html + survivors();
    }

private:
    [[nodiscard]] std::string idOfCase(std::size_t position) const {
        return fmt::format("case-{}-{}", number_, position + 1);
    }

    [[nodiscard]] Html statusOf(const TestClass& testClass) const {
        switch (testClass.status) {
        case TestClass::Status::Case:
            return link(idOfCase(testClass.testCase),
                        badge(Standing::Neutral, fmt::format("case {}", testClass.testCase + 1)));
        case TestClass::Status::Empty:
            return styled("span", "note", "proved empty");
        case TestClass::Status::Unknown:
            return badge(Standing::Undecided, "unknown") + " " + testClass.obstacle;
        default:
            return {};
        }
    }

    [[nodiscard]] Html treeUnder(const std::string& parent) const {
        const auto found = children_.find(parent);
        if (found == children_.end()) {
            return {};
        }
        Html items;
        for (const TestClass* each : found->second) {
            const Html title = (each->isBranch ? element("b", each->id) : Html(each->title)) + " " + statusOf(*each);
            Html conditions;
            for (const checker::Term* conjunct : checker::conjuncts(each->condition)) {
                conditions += styled("div", "condition", withSigns(checker::print(conjunct, lang::Notation::Unicode)));
            }
            const Html below = treeUnder(each->id);
            const bool isOpen = each->isBranch || hasUnknown(*each);
            items += element("li",
                             below.empty() ? title + conditions : foldable("class", title, conditions + below, isOpen));
        }
        return element("ul", items);
    }

    [[nodiscard]] bool hasUnknown(const TestClass& testClass) const {
        const auto found = children_.find(testClass.id);
        return testClass.status == TestClass::Status::Unknown ||
               (found != children_.end() &&
                std::ranges::any_of(found->second, [&](const TestClass* child) { return hasUnknown(*child); }));
    }

    [[nodiscard]] Html caseAt(std::size_t position) const {
        const proofs::NamedCase& named = suite_.cases[position];
        Scene scene = sceneOf(named.test.snapshot, layout_.declarations);
        scene.outcomes.push_back(columnOf(named.test.isUnique ? "Expected" : "One allowed outcome", named.test.expected,
                                          named.test.snapshot, layout_.declarations));
        return foldable(
            "card", element("b", fmt::format("Case {}", position + 1)) + ": " + named.name,
            element("div", {{"id", idOfCase(position)}, {"class", "scene"}}, graphsOf(scene) + tableOf(scene)), false);
    }

    [[nodiscard]] Html survivors() const {
        Html items;
        for (const proofs::MutantResult& mutant : suite_.mutants) {
            if (mutant.status == proofs::MutantResult::Status::Survived) {
                items += element("li", places_.linkTo(mutant.span, mutant.title) +
                                           (mutant.obstacle.empty() ? "" : " (" + mutant.obstacle + ")"));
            }
        }
        return items.empty() ? items : element("p", "No case was found for these mutants:") + element("ul", items);
    }

    const checker::Operation& operation_;
    const proofs::Suite& suite_;
    std::size_t number_;
    const Places& places_;
    animator::Layout layout_;
    std::map<std::string, std::vector<const TestClass*>> children_;
};

} // namespace

Section testSection(const checker::Specification& specification, const std::vector<OperationSuite>& suites,
                    const Places& places) {
    Section section;
    std::size_t cases = 0;
    std::size_t unknown = 0;
    std::size_t infeasible = 0;
    for (std::size_t i = 0; i < suites.size(); ++i) {
        const proofs::Suite& suite = suites[i].suite;
        section.body += SuiteWriter(specification, suites[i], i + 1, places).write();
        const auto open = std::ranges::count(suite.classes, TestClass::Status::Unknown, &TestClass::status);
        cases += suite.cases.size();
        unknown += static_cast<std::size_t>(open);
        infeasible += suite.cases.empty() && open == 0 ? 1 : 0;
    }
    // The cases are derived and not run, so there is no pass to show.
    section.summary = counted(cases, "case") + " for " + counted(suites.size(), "operation");
    if (unknown > 0) {
        section.summary += ", " + counted(unknown, "class") + " unknown";
        section.standing = Standing::Undecided;
        section.exit = Exit::Undecided;
    }
    if (infeasible > 0) {
        section.summary += ", " + counted(infeasible, "operation") + " without any outcome";
        section.standing = Standing::Fails;
        section.exit = Exit::SubjectAtFault;
    }
    return section;
}

} // namespace zrule::cli::page
