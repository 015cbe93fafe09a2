#pragma once

#include "proofs/solve/attempt.hpp"
#include "proofs/solve/guess.hpp"
#include "proofs/solve/portfolio.hpp"

namespace zrule::proofs {

inline constexpr std::size_t smallScope = 3;

// How far the search for an answer to one question has come.
struct Search {
    rewrite::Question question;
    std::optional<rewrite::Problem> forSearch;
    std::size_t clearedScope = 0; // it has no answer within this scope
    bool searchStalled = false;   // a scope was neither cleared nor gave an answer
};

// Has Z3 look for examples in the grounded encoding. It gives only those that the animator confirms.
class ExampleFinder {
public:
    ExampleFinder(Portfolio& portfolio, rewrite::Theory& theory, const Inquiry& inquiry)
        : builder_(portfolio.specification().builder()), definitions_(portfolio.specification().definitions()),
          animator_(portfolio.animator()), theory_(theory), workspace_(portfolio.workspace()), inquiry_(inquiry) {}

    // In the smallest scope, without splitting the question into its cases.
    std::optional<Example> guess(const rewrite::Question& question);

    std::optional<Example> search(Search& one, std::size_t scope);

    // Beyond the scope, at a capacity that the question names, such as the 100 of `#queue = 100`.
    std::optional<Example> searchAtNamedSizes(const Search& one);

    // The last thing that stood in the way, as a clause; empty if there was none.
    [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

    // The axioms have been beyond the animator so often that no example will be confirmed.
    [[nodiscard]] bool isHopeless() const { return axiomsUndecided_ >= maxAxiomsUndecided; }

    [[nodiscard]] bool ranOutOfTime() const { return ranOutOfTime_; }

private:
    static constexpr int maxAxiomsUndecided = 2;

    std::optional<Example> guessWithin(const Search& one, std::size_t scope);
    std::optional<Example> exampleFrom(const Guess& guess, const rewrite::Question& question);
    std::optional<Example> tryGuess(const Guess& guess, const rewrite::Question& question);
    std::optional<Example> searchWithin(Search& one, std::size_t scope);
    std::optional<Example> confirmedExample(Attempt& attempt, smt::Status status, const rewrite::Question& question);
    bool meetsAxioms(const rewrite::Question& question, animator::Trust& trust);
    bool isPartOfModel(const Example& example, const animator::Trust& trust, const rewrite::Question& question);
    bool replays(Example& example, const rewrite::Question& question);
    void noteObstacle(const Search& one, std::string obstacle);

    checker::Builder& builder_;
    const checker::Definitions& definitions_;
    animator::Animator& animator_;
    rewrite::Theory& theory_;
    const Workspace& workspace_;
    const Inquiry& inquiry_;
    std::string obstacle_;
    animator::Truth lastReplay_ = animator::Truth::Unknown;
    int axiomsUndecided_ = 0;
    bool ranOutOfTime_ = false;
};

} // namespace zrule::proofs
