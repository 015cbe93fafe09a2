#pragma once

#include "proofs/derive/test_case.hpp"

#include <array>

namespace zrule::conformance {

// A state and inputs within an operation's precondition, with one outcome that the operation allows.
using Call = proofs::TestCase;

// What came of one call.
struct Verdict {
    enum class Kind : std::uint8_t {
        Allowed,
        Undecided,
        Mismatch,
        Malformed,
        Crash,
        Hang,
        Flood,
        InvalidCall, // only in a log: the call itself is outside the precondition
    };

    Kind kind = Kind::Allowed;
    std::string message;                     // a clause: "the process exited with status 1"
    std::string symptom;                     // equal for failures that look like one defect
    std::optional<animator::Outcome> actual; // if the reply could be read
    std::string reply;                       // otherwise its start, if there was one
    std::string remarks;                     // the end of the process's stderr

    [[nodiscard]] bool isFailure() const { return kind != Kind::Allowed && kind != Kind::Undecided; }

    [[nodiscard]] bool looksLike(const Verdict& other) const { return kind == other.kind && symptom == other.symptom; }
};

inline std::string_view nameOf(Verdict::Kind kind) {
    constexpr std::array<std::string_view, 8> names{"allowed", "undecided", "mismatch", "malformed",
                                                    "crash",   "hang",      "flood",    "invalid-call"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace zrule::conformance
