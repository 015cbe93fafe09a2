#include "conformance/engines/fulfilment.hpp"

#include "conformance/engines/outline.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace zrule::conformance::engines {
namespace {

using Labels = std::multiset<std::string>;

Labels declarationsIn(const std::vector<Phrase>& phrases) {
    Labels labels;
    for (const Phrase& phrase : phrases) {
        if (phrase.isDeclaration) {
            labels.insert(phrase.label);
        }
        labels.merge(declarationsIn(phrase.parts));
    }
    return labels;
}

// However an engine goes about it, what the rule declares must be there, or what it only removes must be gone.
std::optional<Fulfilment> faultInDeclarations(const Labels& old, const Labels& wanted, const Labels& actual) {
    for (const std::string& label : wanted) {
        if (!old.contains(label) && !actual.contains(label)) {
            return Fulfilment{Fulfilment::Status::NotDone, "a new declaration is missing", "there is no " + label};
        }
    }
    if (!std::ranges::includes(old, wanted)) {
        return std::nullopt;
    }
    for (const std::string& label : old) {
        if (wanted.count(label) < old.count(label) && actual.count(label) >= old.count(label)) {
            return Fulfilment{Fulfilment::Status::NotDone, "a declaration is not removed",
                              "the " + label + " is still there"};
        }
    }
    return std::nullopt;
}

// An engine may keep a function that the rule replaces for callers outside the sources, as one call of the new one.
bool isForwarder(const Phrase& clause, const Labels& old, const Labels& wanted) {
    if (!old.contains(clause.label) || wanted.contains(clause.label) || clause.parts.empty()) {
        return false;
    }
    const auto nameIn = [](const std::string& label) { return label.substr(std::min(label.find('`'), label.size())); };
    const Phrase& last = clause.parts.back();
    const auto isCallee = [&](const std::string& label) {
        return !old.contains(label) && nameIn(label) == nameIn(last.label);
    };
    return std::all_of(clause.parts.begin(), clause.parts.end() - 1, std::mem_fn(&Phrase::isDeclaration)) &&
           std::ranges::any_of(wanted, isCallee);
}

} // namespace

Fulfilment fulfilmentOf(const Program& before, const std::optional<Program>& wanted, const Program& after) {
    const FloatingNames floating = wanted ? floatingNamesOf(*wanted) : FloatingNames();
    const Outline old = outlineOf(before, floating);
    const Outline actual = outlineOf(after, floating);
    const Outline goal = wanted ? outlineOf(*wanted, floating) : Outline();
    if (wanted && pairOff(goal, old).isEmpty()) {
        return {Fulfilment::Status::Unknown, "the rule's change is not one that shows in the code"};
    }
    if (pairOff(old, actual).isEmpty()) {
        return {Fulfilment::Status::NotDone, "nothing is refactored",
                "the code has the same names and structure as before"};
    }
    if (!wanted) {
        return {Fulfilment::Status::Unknown,
                "the edit shows no harm, but the rule refuses it and so has no result to compare"};
    }
    const Labels oldLabels = declarationsIn(old);
    const Labels wantedLabels = declarationsIn(goal);
    if (std::optional fault = faultInDeclarations(oldLabels, wantedLabels, declarationsIn(actual))) {
        return *fault;
    }
    Leftovers left = pairOff(goal, actual);
    std::erase_if(left.actual, [&](const Phrase* extra) { return isForwarder(*extra, oldLabels, wantedLabels); });
    if (left.isEmpty()) {
        return {};
    }
    const std::string& label = (left.wanted.empty() ? left.actual : left.wanted).front()->label;
    return {Fulfilment::Status::Unknown, "the edit shows no harm, but its result is not the rule's",
            "they differ in " + (label.empty() ? "an expression outside the functions" : "the " + label)};
}

} // namespace zrule::conformance::engines
