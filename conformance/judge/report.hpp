#pragma once

#include "conformance/judge/oracle.hpp"

#include <numeric>

namespace zrule::conformance {

// Where a call comes from, in the order in which a campaign takes them.
enum class Stage : std::uint8_t { Saved, Derived, Random, Sequence, Recorded };

inline constexpr std::array<std::string_view, 5> stageNames{"saved", "derived", "random", "sequence", "recorded"};

inline std::string_view nameOf(Stage stage) {
    return stageNames.at(static_cast<std::size_t>(stage));
}

struct Origin {
    Stage stage = Stage::Derived;
    std::string name; // a file, a class, "random call 17" or "log.jsonl:3"
};

// A failure, which stands for all that look like it. An undecided judgement is kept in the same form.
struct Finding {
    Origin origin;
    Call call; // from a log, it may lack an expected outcome
    Verdict verdict;
    std::size_t count = 1;
    std::optional<std::size_t> shrunkFrom; // the size of the call that failed first, if this one is simpler
    std::vector<std::string> earlier;      // the requests that a fresh instance needs first, if it is to fail
    bool repeats = true;                   // false if a fresh instance could not be made to fail
};

struct ClassCoverage {
    std::string id;
    std::string title;
    bool isCovered = false;
};

// All that is known of one operation's calls.
struct OperationReport {
    explicit OperationReport(Oracle& oracle) : oracle(&oracle) {}

    Oracle* oracle;
    std::array<std::size_t, stageNames.size()> passedByStage{};
    std::vector<Finding> findings;
    std::vector<Origin> passedByName; // the saved and derived cases among those that passed

    std::vector<ClassCoverage> classes; // the leaves of the tree that are not proved empty
    std::vector<std::size_t> callsByBranch;
    std::size_t largestState = 0; // as `sizeOf` counts
    std::size_t returns = 0;      // calls that undid the one before
    std::size_t timeouts = 0;     // of the search for calls
    std::string stoppedBecause;   // a clause, if calls were left out

    [[nodiscard]] std::size_t passed() const { return std::reduce(passedByStage.begin(), passedByStage.end()); }

    [[nodiscard]] std::size_t failed() const;
    [[nodiscard]] std::size_t undecided() const;

    void addPass(const Origin& origin);

    // Counts it under a finding that looks like it, if there is one. A saved case always stands for itself.
    bool addToKnown(const Origin& origin, const Verdict& verdict);
};

} // namespace zrule::conformance
