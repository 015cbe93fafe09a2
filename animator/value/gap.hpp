#pragma once

#include "animator/value/value.hpp"
#include "checker/core/term.hpp"

#include <string>

namespace zrule::animator {

// Strong Kleene logic, with a fourth answer for whatever a limit cut short.
enum class Truth : std::uint8_t { False, True, Undefined, Unknown };

// "true", "false", "undefined" or "unknown".
std::string_view nameOf(Truth truth);

// Why a term has no value, or a predicate is neither true nor false.
struct Gap {
    Truth truth = Truth::Unknown;        // Undefined or Unknown
    const checker::Term* term = nullptr; // the innermost term that is to blame, if one is
    std::string cause;                   // a clause: "the divisor is 0"
    Value argument;                      // if the term is an application: what the function was applied to
};

// Throws a Gap that is Unknown. The evaluator fills in the term.
[[noreturn]] void giveUp(std::string cause);

// Throws a Gap that is Undefined.
[[noreturn]] void undefinedBecause(std::string cause);

} // namespace zrule::animator
