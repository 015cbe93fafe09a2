#include "proofs/assist/z3_solver.hpp"
#include "tests/animator/animated.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

std::string withZ3(const std::string& term, const std::string& text = {}) {
    Checked checked(text);
    proofs::Z3Solver solver(checked.specification().builder());
    animator::Animator animator(checked.specification(), {.solver = &solver, .patience = 2'000});
    return std::string(nameOf(animator.evaluate(checked.term(term)).truth));
}

TEST_CASE("Z3 finds what is too far for the search, and proves that there is nothing to find") {
    for (const std::string claim :
         {R"(\exists n : \num @ n \div 1000 = -123456789)", R"(\forall a, b : \num @ a + a \neq b + b + 1)"}) {
        CHECK(Animated().evaluate(claim) == "unknown");
        CHECK(withZ3(claim) == "true");
    }
    CHECK(withZ3(R"(\forall n : \nat @ n \div 1000 < 123456789)") == "false");
}

TEST_CASE("Z3 shows that a comprehension has no further members") {
    CHECK(withZ3(R"(\# \{ n : \num | n \div 3 = 1000000000 \} = 3)") == "true");
    CHECK(withZ3(R"(\# \{ a, b : \num | a \div 2 = 5 \land b > a @ a \} = 2)") == "true");
    CHECK(withZ3(R"(\# \{ n : \num | n \mod 3 = 1 \} = 3)") == "unknown");
}

TEST_CASE("Z3 is told the values of constants and abbreviations") {
    const std::string text = R"(\begin{axdef} c : \nat \where c = 6 \end{axdef}
                                \begin{zed} Odd == \{ n : \num | n \mod 2 = 1 \} \end{zed})";
    CHECK(withZ3(R"(\exists n : \num @ c * n \in Odd)", text) == "false");
    CHECK(withZ3(R"(\exists n : Odd @ n \div c = 1000000000)", text) == "true");
}

TEST_CASE("Z3 does not rule out a candidate that is undefined") {
    CHECK(withZ3(R"(\forall n : \nat @ 1 \div (n - 123456789) = 1 \div (n - 123456789))") == "unknown");
    CHECK(withZ3(R"(\forall s : \power \nat @ \# s = \# s)") == "unknown");
}

TEST_CASE("an axiom does not vouch for itself through Z3") {
    const Workspace workspace;
    workspace.write("false.tex", R"(\begin{zed} \forall n : \nat @ n \div 1000 < 123456789 \end{zed})");
    const Run run = workspace.zrule({"eval", "false.tex", "-e", "1"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out, "The axioms do not hold"));
}

TEST_CASE("run gets outcomes of any type from Z3, and learns that there are no more") {
    const Workspace workspace;
    workspace.write("far.zr", R"(
        [NAME]
        TAG ::= plain | marked <<int>>
        schema S
          owner : NAME; n : int; seen : power (NAME cross TAG)
        end
        schema Far
          Delta S
        where
          n' div 2 = n
          owner' = owner
          seen' = seen union {(owner, marked(n'))}
        end)");
    workspace.write("far.json", R"({"given": {"NAME": ["a", "b"]},
                                    "state": {"owner": "b", "n": 5000000000, "seen": [["a", "plain"]]}})");
    std::vector<std::string> call{"run",      "far.zr",  "--op", "Far",      "--state",
                                  "far.json", "--limit", "5",    "--format", "json"};
    nlohmann::json json = workspace.zrule(call).json();
    REQUIRE(json["outcomes"].size() == 2);
    CHECK(json["more"] == false);
    CHECK(json["outcomes"][0]["state"] == nlohmann::json::parse(R"({"owner": "b", "n": 10000000000,
              "seen": [["a", "plain"], ["b", {"marked": 10000000000}]]})"));

    call.emplace_back("--no-solver");
    CHECK(workspace.zrule(call).exitCode == 3);
}

} // namespace
} // namespace zrule::tests
