#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::changes {

// One link of the chain by which a change reaches something.
struct Step {
    std::string subject; // a function or a paragraph; empty for what lies between them, such as a mailbox
    std::string text;
    std::optional<lang::Place> place;
};

// A function, a test, a paragraph or a test class.
struct Subject {
    enum class Status : std::uint8_t { Unaffected, Affected, Changed, Added, Removed };

    std::string name;
    std::string kind; // a test's framework, or a paragraph's sort
    Status status = Status::Unaffected;
    std::optional<lang::Place> place;
    std::vector<Step> chain; // from a change to here. Empty if there is none, or it was only added or removed
};

std::string_view nameOf(Subject::Status status);

} // namespace zrule::changes
