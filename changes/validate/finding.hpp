#pragma once

#include "changes/validate/mapping.hpp"

namespace zrule::changes::validate {

enum class Verdict : std::uint8_t { Proved, Bounded, Tested, Differs, Skipped };

inline constexpr std::array allVerdicts{Verdict::Proved, Verdict::Bounded, Verdict::Tested, Verdict::Differs,
                                        Verdict::Skipped};

inline std::string_view nameOf(Verdict verdict) {
    constexpr std::array<std::string_view, allVerdicts.size()> names{"proved", "bounded", "tested", "differs",
                                                                     "skipped"};
    return names.at(static_cast<std::size_t>(verdict));
}

// One way through a function, with its calls inlined.
struct PathRow {
    std::string condition;
    std::string result;
};

// What is known of one function's two versions.
struct Finding {
    OldAndNew<const Function*> functions; // the new one is null if it is gone
    Verdict verdict = Verdict::Skipped;
    std::string reason;                   // Skipped: why. Tested: why it is not proved
    std::vector<std::string> assumptions; // Proved, Bounded
    std::optional<OldAndNew<std::vector<PathRow>>> paths;
    bool excusesArguments = false; // an assumption leaves out some that the function takes, so tests may say more
    std::string specification;     // the two versions in Z, if they could be lifted
    languages::Trial trial;        // the tests, or the run that confirms a difference
};

} // namespace zrule::changes::validate
