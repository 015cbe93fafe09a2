#include "tests/animator/animated.hpp"

#include "animator/snapshot/format.hpp"
#include "animator/value/print.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {

Animated::Animated(std::string text, animator::Options options)
    : checked_(std::move(text)), animator_(checked_.specification(), options) {}

void Animated::load(std::string json) {
    const animator::SnapshotText text("test.json", std::move(json));
    animator_.load(text.read(text.findLayout(specification())));
}

std::string Animated::evaluate(std::string term) {
    const checker::Term* read = checked_.term(std::move(term));
    const animator::Evaluation evaluation = animator_.evaluate(read);
    if (!evaluation.value) {
        return std::string(nameOf(evaluation.truth));
    }
    return animator::print(evaluation.value, read->type, *animator_.snapshot().elements, {});
}

animator::Run Animated::run(const std::string& operation, std::string snapshot, std::size_t limit) {
    operation_ = checker::findOperation(specification(), operation);
    animator_.load(
        animator::SnapshotText("test.json", std::move(snapshot)).read(animator::layoutOf(specification(), operation_)));
    return animator_.run(operation_, {.limit = limit});
}

std::vector<std::string> Animated::outcomes(const animator::Run& run) {
    std::vector<std::string> written;
    for (const animator::Outcome& outcome : run.outcomes) {
        animator::Bindings all = outcome.state;
        all.insert(all.end(), outcome.outputs.begin(), outcome.outputs.end());
        written.push_back(
            animator::writeBindings(all, animator::layoutOf(specification(), operation_), animator_.snapshot()));
    }
    return written;
}

std::vector<std::vector<std::string>> Animated::phrases(const animator::Explanation& why) {
    std::vector<std::vector<std::string>> all;
    for (const animator::Conflict& conflict : why) {
        all.emplace_back();
        for (const animator::Reason& reason : conflict.reasons) {
            all.back().push_back(specification().sources().phrase(reason.conjunct->span));
        }
    }
    return all;
}

void checkAllAre(Animated& animated, const std::string& expected, const std::vector<std::string>& terms) {
    for (const std::string& term : terms) {
        CHECK_MESSAGE(animated.evaluate(term) == expected, term);
    }
}

void checkAllTrue(Animated& animated, const std::vector<std::string>& claims) {
    checkAllAre(animated, "true", claims);
}

} // namespace zrule::tests
