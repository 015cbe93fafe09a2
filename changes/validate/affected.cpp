#include "changes/validate/affected.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace zrule::changes::validate {
namespace {

// Tells whether a call in the old code and one in the new are of counterparts, or of one function outside both.
class CalleeMatcher {
public:
    explicit CalleeMatcher(const Correspondence& correspondence) {
        for (const auto& [functions, order] : correspondence.pairs) {
            successors_[functions.before->label] = functions.after->label;
            defined_.insert({functions.before->label, functions.after->label});
        }
        for (const Age age : languages::bothAges) {
            for (const Function* function : correspondence.single[age]) {
                defined_.insert(function->label);
            }
        }
    }

    [[nodiscard]] bool match(const std::string& before, const std::string& after) const {
        const auto successor = successors_.find(before);
        return successor != successors_.end() ? successor->second == after
                                              : before == after && !defined_.contains(before);
    }

private:
    std::map<std::string_view, std::string_view> successors_;
    std::set<std::string_view> defined_;
};

bool hasChanged(const Counterparts& pair, const CalleeMatcher& matcher) {
    const auto& [before, after] = pair.functions;
    return before->code != after->code || !std::ranges::is_sorted(pair.order) ||
           before->isExported != after->isExported ||
           !std::ranges::equal(before->callees, after->callees,
                               [&](const auto& one, const auto& other) { return matcher.match(one, other); });
}

bool isRenamed(const Counterparts& pair) {
    return pair.functions.before->label != pair.functions.after->label;
}

} // namespace

std::vector<Counterparts> affectedPairs(const Correspondence& correspondence) {
    const CalleeMatcher matcher(correspondence);
    std::multimap<std::string_view, const Function*> callers;
    std::vector<const Function*> pending;
    for (const Counterparts& pair : correspondence.pairs) {
        for (const std::string& callee : pair.functions.before->callees) {
            callers.emplace(callee, pair.functions.before);
        }
        if (hasChanged(pair, matcher)) {
            pending.push_back(pair.functions.before);
        }
    }
    // A call by a computed name also feels a function that comes, goes or is renamed.
    if (!pending.empty() || !correspondence.single.before.empty() || !correspondence.single.after.empty() ||
        std::ranges::any_of(correspondence.pairs, isRenamed)) {
        for (const Counterparts& pair : correspondence.pairs) {
            if (pair.functions.before->mayCallAnything) {
                pending.push_back(pair.functions.before);
            }
        }
    }
    std::set<const Function*> affected;
    while (!pending.empty()) {
        const Function* function = pending.back();
        pending.pop_back();
        if (affected.insert(function).second) {
            for (auto [caller, end] = callers.equal_range(function->label); caller != end; ++caller) {
                pending.push_back(caller->second);
            }
        }
    }
    std::vector<Counterparts> pairs;
    std::ranges::copy_if(correspondence.pairs, std::back_inserter(pairs),
                         [&](const Counterparts& pair) { return affected.contains(pair.functions.before); });
    return pairs;
}

} // namespace zrule::changes::validate
