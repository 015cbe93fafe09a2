#include "tests/proofs/deciding.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace zrule::tests {
namespace {

// Generous, so that the count of resources decides each verdict, also on a busy machine.
const proofs::Limits limits{.timeout = 120};

} // namespace

Deciding::Deciding(std::string text) : checked_(std::move(text)), paragraphs_(checked_.specification()) {}

proofs::Decision Deciding::goal(std::string predicate) {
    return decide(checked_.specification(), paragraphs_, {.claim = checked_.term(std::move(predicate))}, limits);
}

proofs::Decision Deciding::obligation(const std::string& id) {
    for (const proofs::Obligation& obligation : obligationsOf(checked_.specification(), paragraphs_, {})) {
        if (obligation.id() == id) {
            return decide(checked_.specification(), paragraphs_, obligation, limits);
        }
    }
    throw std::invalid_argument("no obligation " + id);
}

std::vector<std::string> Deciding::ids() {
    std::vector<std::string> all;
    std::ranges::transform(obligationsOf(checked_.specification(), paragraphs_, {}), std::back_inserter(all),
                           &proofs::Obligation::id);
    return all;
}

void expectVerdict(const std::string& text, const std::string& verdict, std::initializer_list<std::string> goals) {
    Deciding deciding(text);
    for (const std::string& goal : goals) {
        INFO(goal);
        CHECK(deciding.verdictOfGoal(goal) == verdict);
    }
}

} // namespace zrule::tests
