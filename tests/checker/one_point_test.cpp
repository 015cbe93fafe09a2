#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "tests/support/checked.hpp"

#include <doctest/doctest.h>

using namespace zrule;

namespace {

void expectSimplified(const std::string& quantified, const std::string& wanted) {
    tests::Checked checked(
        R"(\begin{zed} [X] \end{zed} \begin{axdef} a, b : \num \\ p : \num \cross \num \end{axdef})");
    checker::Builder& builder = checked.specification().builder();
    const checker::Term* term = checked.term(quantified);
    const checker::Term* found = checker::simplifiedExists(builder, term->bound, builder.conjunction(term->operands));
    CHECK(checker::print(found, lang::Notation::Latex) == checker::print(checked.term(wanted), lang::Notation::Latex));
}

} // namespace

TEST_CASE("a defined variable goes, and its declaration stays") {
    expectSimplified(R"(\exists x : \nat @ x = a + 1 \land x < b)", R"(a + 1 \in \nat \land a + 1 < b)");
    expectSimplified(R"(\exists x, y : \nat @ y = x + 1 \land a = x)", R"(a \in \nat \land a + 1 \in \nat)");
}

TEST_CASE("tuples are equated part by part") {
    expectSimplified(R"(\exists x, y : \nat @ (x, y) = p)", R"(first~p \in \nat \land second~p \in \nat)");
}

TEST_CASE("the rule applies in each disjunct") {
    expectSimplified(R"(\exists x : \nat @ x = a \lor x = b)", R"(a \in \nat \lor b \in \nat)");
}

TEST_CASE("an equation with the variable on both sides defines nothing, and an unused variable must still exist") {
    tests::Checked checked(R"(\begin{zed} [X] \end{zed})");
    checker::Builder& builder = checked.specification().builder();
    const checker::Term* term = checked.term(R"(\exists n : \num; x : X @ n = n * n)");
    const auto parts =
        checker::conjuncts(checker::simplifiedExists(builder, term->bound, builder.conjunction(term->operands)));
    REQUIRE(parts.size() == 2);
    CHECK(parts[0]->op == checker::Op::Exists);
    CHECK(parts[1]->op == checker::Op::Exists);
}
