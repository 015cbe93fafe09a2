#include "checker/analysis/operation.hpp"
#include "checker/print/print.hpp"
#include "tests/support/checked.hpp"

#include <doctest/doctest.h>

using namespace zrule;

namespace {

constexpr const char* tank = R"(Tank == [level, size : nat | level <= size]
InitTank == [Tank' | level' = 0]
Fill == [Delta Tank; amount? : nat; ok! : nat | level + amount? <= size and level' = level + amount?]
Spill == [Xi Tank; amount? : nat; ok! : nat | level + amount? > size]
Pour == Fill or Spill
Twice == Fill semi Fill
Either == [Delta Tank | (level = 0 or level = 1) and level' = 2]
Lone == [depth : nat]
)";

std::string names(const std::vector<const checker::Variable*>& variables) {
    std::string listed;
    for (const checker::Variable* variable : variables) {
        listed += (listed.empty() ? "" : " ") + variable->name.spelling(lang::Notation::Text);
    }
    return listed;
}

} // namespace

TEST_CASE("an operation's components are its state, inputs and outputs") {
    tests::Checked checked(tank, "test.zr");
    checker::Specification& specification = checked.specification();
    const checker::Operation fill = checker::findOperation(specification, "Fill");
    CHECK(names(fill.before) == "level size");
    CHECK(names(fill.after) == "level' size'");
    CHECK(names(fill.inputs) == "amount?");
    CHECK(names(fill.outputs) == "ok!");
    CHECK(fill.stateSchemas == std::vector{specification.findSchema("Tank")});
    CHECK_FALSE(fill.isComposition);
    CHECK(checker::findOperation(specification, "Twice").isComposition);
    CHECK(checker::findOperations(specification).size() == 5);
    CHECK_THROWS_AS(checker::findOperation(specification, "Tank"), lang::Failure);
}

TEST_CASE("a disjunction of schemas has branches, and one of conditions has not") {
    tests::Checked checked(tank, "test.zr");
    checker::Specification& specification = checked.specification();
    const auto branches = splitBranches(specification.builder(), checker::findOperation(specification, "Pour"));
    REQUIRE(branches.size() == 2);
    CHECK(branches[0].path == std::vector{specification.findSchema("Fill")});
    CHECK(checker::print(branches[0].guard.back(), lang::Notation::Text) == "level + amount? <= size");
    CHECK(checker::print(branches[1].guard.back(), lang::Notation::Text) == "level + amount? > size");
    CHECK(splitBranches(specification.builder(), checker::findOperation(specification, "Either")).size() == 1);
}

TEST_CASE("the initial state is found by its name") {
    tests::Checked checked(tank, "test.zr");
    checker::Specification& specification = checked.specification();
    const checker::Initialisation start =
        findInitialisation(specification, specification.findSchema("Tank")).value_or(checker::Initialisation{});
    CHECK(start.schema == specification.findSchema("InitTank"));
    CHECK(start.state.size() == 2);
    CHECK(start.others.empty());
    CHECK_FALSE(findInitialisation(specification, specification.findSchema("Lone")).has_value());
}

TEST_CASE("a printed core term reads back as itself") {
    tests::Checked checked(tank, "test.zr");
    for (const char* text : {"1 - (2 - 3) * -4", "(true => false) => true", "forall x : nat @ exists x : {x} @ x > 0",
                             "{n : 1 .. 3 | n /= 2 @ (n, <<n>>)}", "(lambda a, b : nat @ a + b)(1, 2)",
                             "{1 |-> 2}~(| {2} |)", "(let k == 2 @ k * k)", "if 1 < 2 then {: 1 :} else {: 2 :}",
                             "{| a == 1 |}.a", "{Tank @ theta Tank}", "(nat cross nat) cross power (nat -+> nat)"}) {
        const checker::Term* term = checked.term(text);
        for (const lang::Notation notation : {lang::Notation::Text, lang::Notation::Unicode}) {
            const std::string printed = checker::print(term, notation);
            INFO(printed);
            CHECK(checker::print(checked.term(printed), notation) == printed);
            CHECK(checked.term(printed)->type == term->type);
        }
    }
}
