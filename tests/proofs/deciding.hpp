#pragma once

#include "proofs/obligations/decision.hpp"
#include "tests/support/checked.hpp"

namespace zrule::tests {

// Decides the obligations of a specification in LaTeX, in this process.
class Deciding {
public:
    explicit Deciding(std::string text);

    proofs::Decision goal(std::string predicate);

    // Throws if there is no such obligation.
    proofs::Decision obligation(const std::string& id);

    std::string verdictOfGoal(std::string predicate) { return std::string(nameOf(goal(std::move(predicate)).verdict)); }

    std::string verdictOf(const std::string& id) { return std::string(nameOf(obligation(id).verdict)); }

    std::vector<std::string> ids();

private:
    Checked checked_;
    proofs::Paragraphs paragraphs_;
};

// Checks that each goal about the specification gets the verdict.
void expectVerdict(const std::string& text, const std::string& verdict, std::initializer_list<std::string> goals);

} // namespace zrule::tests
