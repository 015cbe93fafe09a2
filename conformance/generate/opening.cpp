#include "conformance/generate/opening.hpp"

#include "conformance/edit/values.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

bool isListed(const animator::Bindings& bindings) {
    return std::ranges::all_of(bindings, [](const animator::Binding& each) { return isFullyListed(each.value); });
}

bool staysInItsClasses(Scout& scout, const proofs::Suite& suite, std::size_t position,
                       const animator::Snapshot& opened) {
    const checker::Operation& operation = scout.oracle().operation();
    const animator::Bindings results = animator::resultsIn(suite.cases[position].test.expected, operation);
    scout.load(opened);
    return scout.holds(operation.predicate, results) &&
           std::ranges::all_of(suite.classes, [&](const proofs::TestClass& each) {
               const bool isOwn = each.status == proofs::TestClass::Status::Case && each.testCase == position;
               return !isOwn || scout.holds(each.predicate, results);
           });
}

} // namespace

void openGivenSets(Scout& scout, proofs::Suite& suite) {
    for (std::size_t position = 0; position < suite.cases.size(); ++position) {
        Call& call = suite.cases[position].test;
        for (std::size_t set = call.snapshot.given.size(); set-- > 0;) {
            animator::Snapshot opened = call.snapshot;
            opened.given.erase(opened.given.begin() + static_cast<std::ptrdiff_t>(set));
            if (!staysInItsClasses(scout, suite, position, opened)) {
                continue;
            }
            const std::optional<Call> same = scout.admit(opened);
            if (same && isListed(same->expected.state) && isListed(same->expected.outputs)) {
                call.snapshot = std::move(opened);
                call.isUnique = same->isUnique;
            }
        }
    }
}

} // namespace zrule::conformance
