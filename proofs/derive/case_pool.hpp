#pragma once

#include "proofs/derive/anatomy.hpp"
#include "proofs/derive/suite.hpp"

#include <deque>
#include <set>

namespace zrule::proofs::derive {

// Something that wants a case: a class, or a mutant.
struct Target {
    enum class Status : std::uint8_t { Open, Met, Impossible, Undecided };

    TermList predicates;   // a case must meet one of them
    bool isMutant = false; // so it is worth less effort

    Status status = Status::Open;
    std::string obstacle;        // if Undecided
    std::set<std::size_t> cases; // those that are known to meet it
    std::size_t casesTried = 0;
};

// The cases of one operation. Z3 is asked only for what no case in hand does already, which saves most of its work.
class CasePool {
public:
    CasePool(checker::Specification& specification, const checker::Operation& operation, const SuiteOptions& options);

    // Leaves none of the targets open. `onSettled` is told how many are.
    void settle(const std::vector<Target*>& targets, const std::function<void(std::size_t)>& onSettled);

    // Lets go of each case without which every target is still met, the largest first. Each target that was met then
    // has just the smallest of its cases that are kept.
    void prune(const std::vector<Target*>& targets);

    // Whether the animator shows that the case meets the predicate.
    bool meets(std::size_t position, const checker::Term* predicate);

    [[nodiscard]] const TestCase& operator[](std::size_t position) const { return cases_[position].test; }

private:
    struct Entry {
        TestCase test;
        animator::Bindings results;
        std::size_t size = 0;
    };

    void add(TestCase test);
    void tryNewCases(const std::vector<Target*>& targets);
    void askZ3(const std::vector<Target*>& wave);
    [[nodiscard]] std::string search(const Target& target) const;

    checker::Specification& specification_;
    const checker::Operation& operation_;
    const SuiteOptions& options_;
    CaseFormat format_;
    animator::Animator animator_;
    std::deque<Entry> cases_;
    std::optional<std::size_t> loaded_;
};

} // namespace zrule::proofs::derive
