#include "animator/animator.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/lemmas/library.hpp"
#include "tests/support/checked.hpp"

#include <doctest/doctest.h>

#include <regex>

namespace zrule::tests {
namespace {

using animator::Truth;

constexpr int largestSet = 3;

// The same theorems, with each variable that ranges over an infinite set held to the small members of that set.
std::string atSmallSizes(std::string theorems) {
    for (const auto& [infinite, small] :
         {std::pair{R"(: seq \(seq X\))", ": upToTwo[upToTwo[X]]"}, std::pair{": seq X", ": upToThree[X]"},
          std::pair{": seq int", ": upToThree[0 .. 4]"}, std::pair{": nat", ": 0 .. 3"}}) {
        theorems = std::regex_replace(theorems, std::regex(infinite), small);
    }
    return "SIZE1 ::= a1\nSIZE2 ::= b1 | b2\nSIZE3 ::= c1 | c2 | c3\nSIZE0 == emptyset[SIZE1]\n"
           "upToTwo[X] == {n : 0 .. 2; s : power (int cross X) | s in 1 .. n -> X @ s}\n"
           "upToThree[X] == {n : 0 .. 3; s : power (int cross X) | s in 1 .. n -> X @ s}\n" +
           theorems;
}

class SmallSets {
public:
    explicit SmallSets(std::string theorems) : checked_(atSmallSizes(std::move(theorems)), "lemmas.zr") {}

    const std::vector<const checker::Theorem*>& theorems() { return checked_.specification().definitions().theorems; }

    // With sets of these sizes as its first and second parameter.
    const checker::Term* instanceOf(const checker::Theorem& theorem, int first, int second) {
        std::vector<const checker::Term*> sets{checked_.term("SIZE" + std::to_string(first)),
                                               checked_.term("SIZE" + std::to_string(second))};
        sets.resize(theorem.formals.size());
        return checker::instantiate(checked_.specification().builder(), theorem.predicate, theorem.formals, sets);
    }

    Truth evaluate(const checker::Term* claim) { return animator_.evaluate(claim).truth; }

    bool hypothesesCanHold(const checker::Term* claim) {
        return !animator_.solve(claim->constraint(), claim->bound, 1).found.empty();
    }

private:
    Checked checked_;
    animator::Animator animator_{checked_.specification(), {.timeout = 120}};
};

} // namespace

TEST_CASE("each lemma of the library is defined and true for all small sets, and applies to some") {
    SmallSets library{std::string(proofs::lemmas::libraryText())};
    REQUIRE(library.theorems().size() >= 20);
    for (const checker::Theorem* lemma : library.theorems()) {
        INFO(lemma->name);
        CHECK(library.hypothesesCanHold(library.instanceOf(*lemma, largestSet, largestSet)));
        for (int first = 0; first <= largestSet; ++first) {
            for (int second = lemma->formals.size() > 1 ? 0 : largestSet; second <= largestSet; ++second) {
                INFO("sizes ", first, " and ", second);
                CHECK(library.evaluate(library.instanceOf(*lemma, first, second)) == Truth::True);
            }
        }
    }
}

TEST_CASE("a wrong lemma would be found out") {
    SmallSets wrong(R"(
theorem keeps_order[X]: forall s, t : seq X @ rev (s ^ t) = (rev s) ^ (rev t)
theorem always_onto[X, Y]: forall A : power X; B : power Y; f : X <-> Y | f in A >-> B @ ran f = B
theorem any_count[X]: forall R : X <-> X; n : nat @ iter n R subseteq R^+
)");
    for (const checker::Theorem* lemma : wrong.theorems()) {
        INFO(lemma->name);
        CHECK(wrong.evaluate(wrong.instanceOf(*lemma, largestSet, largestSet)) == Truth::False);
    }
}

} // namespace zrule::tests
