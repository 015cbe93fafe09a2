#include "proofs/obligations/schedule.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

using namespace zrule;
using proofs::Obligation;
using proofs::Verdict;

namespace {

// Theorems 0, 1, 2 and so on, decided by rule: each is proved by the first of its `proofs` whose lemmas it may assume.
class Theorems {
public:
    using Proof = std::vector<std::size_t>;

    explicit Theorems(std::vector<std::vector<Proof>> proofs) : proofs_(std::move(proofs)), theorems_(proofs_.size()) {
        std::vector<const checker::Theorem*> earlier;
        for (const checker::Theorem& theorem : theorems_) {
            all_.push_back({.theorem = &theorem, .lemmas = earlier});
            earlier.push_back(&theorem);
        }
    }

    void settle(const std::vector<std::size_t>& chosen) {
        std::vector<Obligation> obligations;
        std::ranges::transform(chosen, std::back_inserter(obligations), [&](std::size_t i) { return all_[i]; });
        proofs::settle(obligations, all_, [&](const std::vector<const Obligation*>& round) {
            rounds.emplace_back();
            std::vector<proofs::ProvisionalVerdict> results;
            for (const Obligation* obligation : round) {
                const auto number = static_cast<std::size_t>(obligation->theorem - theorems_.data());
                rounds.back().push_back(number);
                verdicts[number] = results.emplace_back(decide(*obligation, proofs_[number])).verdict;
            }
            return results;
        });
    }

    std::vector<std::vector<std::size_t>> rounds;
    std::map<std::size_t, Verdict> verdicts;

private:
    [[nodiscard]] proofs::ProvisionalVerdict decide(const Obligation& obligation,
                                                    const std::vector<Proof>& ways) const {
        for (const Proof& proof : ways) {
            std::vector<const checker::Theorem*> used;
            std::ranges::transform(proof, std::back_inserter(used), [&](std::size_t i) { return &theorems_[i]; });
            if (std::ranges::includes(obligation.lemmas, used)) {
                return {Verdict::Proved, used};
            }
        }
        return {Verdict::Bounded};
    }

    std::vector<std::vector<Proof>> proofs_;
    std::vector<checker::Theorem> theorems_;
    std::vector<Obligation> all_;
};

using Rounds = std::vector<std::vector<std::size_t>>;
using Ways = std::vector<Theorems::Proof>;

const Ways unaided{Theorems::Proof{}};
const Ways never;

Ways from(std::size_t lemma) {
    return {Theorems::Proof{lemma}};
}

} // namespace

TEST_CASE("a chain of true theorems takes one round") {
    Theorems theorems({unaided, from(0), from(1)});
    theorems.settle({0, 1, 2});
    CHECK(theorems.rounds == Rounds{{0, 1, 2}});
    CHECK(theorems.verdicts[2] == Verdict::Proved);
}

TEST_CASE("all that rests on a theorem that is not proved falls with it") {
    Theorems theorems({never, from(0), from(1), unaided});
    theorems.settle({0, 1, 2, 3});
    CHECK(theorems.verdicts[1] == Verdict::Bounded);
    CHECK(theorems.verdicts[2] == Verdict::Bounded);
    CHECK(theorems.rounds == Rounds{{0, 1, 2, 3}, {1}, {2}});
}

TEST_CASE("a verdict stands if its lemma is proved at the second attempt") {
    Theorems theorems({never, Ways{{0}, {}}, from(1)});
    theorems.settle({0, 1, 2});
    CHECK(theorems.verdicts[2] == Verdict::Proved);
    CHECK(theorems.rounds == Rounds{{0, 1, 2}, {1}});
}

TEST_CASE("theorems outside the selection are decided if they are used, and only then") {
    Theorems theorems({never, unaided, from(0), from(2)});
    theorems.settle({3});
    CHECK(theorems.verdicts[3] == Verdict::Bounded);
    CHECK_FALSE(theorems.verdicts.contains(1));
}

TEST_CASE("an obligation's lemmas are the theorems that are read before it") {
    const tests::Workspace workspace;
    workspace.write("base.zr", "section base\ntheorem inherited: 1 = 1\n");
    workspace.write("main.zr", "section main parents base\nA == [n : nat]\ntheorem own: 2 = 2\nB == [n : nat]\n");
    lang::SourceSet sources;
    lang::Diagnostics diagnostics;
    checker::Specification specification(sources, {&sources.read(workspace.path() / "main.zr")}, {}, diagnostics);
    REQUIRE(diagnostics.empty());
    const proofs::Paragraphs paragraphs(specification);
    std::map<std::string, std::size_t> lemmas;
    for (const Obligation& obligation : obligationsOf(specification, paragraphs, {})) {
        lemmas[obligation.id()] = obligation.lemmas.size();
    }
    CHECK(lemmas == std::map<std::string, std::size_t>{{"axioms/consistent", 0},
                                                       {"inherited/theorem", 0},
                                                       {"A/defined", 1},
                                                       {"own/theorem", 1},
                                                       {"B/defined", 2}});
    const proofs::Selection goal{.goal = specification.builder().truth(true)};
    CHECK(obligationsOf(specification, paragraphs, goal).front().lemmas.size() == 2);
}
