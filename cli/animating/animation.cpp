#include "cli/animating/animation.hpp"

#include "animator/codes.hpp"
#include "animator/value/print.hpp"
#include "animator/value/spaces.hpp"
#include "checker/analysis/structure.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/session.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using checker::Op;
using checker::Term;

constexpr std::size_t maxPickedMembers = 12;

// The operands that cannot be infinite if a term is to hold, or have a value, for the finite values of a snapshot.
std::vector<const Term*> operandsThatMustBeFinite(const Term* term) {
    if (const auto traits = animator::traitsOf(term->op)) {
        std::vector<const Term*> covered;
        if (traits->total) {
            covered.push_back(term->operand(0));
        }
        if (traits->surjective) {
            covered.push_back(term->operand(1));
        }
        return covered;
    }
    switch (term->op) {
    case Op::Size:
    case Op::Member:
    case Op::SubsetEqual:
        return {term->operand(0)};
    case Op::Equal:
    case Op::Partition:
        return {term->operand(0), term->operand(1)};
    default:
        return {};
    }
}

} // namespace

Option timeoutOption(animator::Options& options) {
    return {.names = "--timeout",
            .target = &options.timeout,
            .help = "Give up on each evaluation after this long (by default, never)",
            .valueName = "SECONDS"};
}

std::unique_ptr<animator::SnapshotText> readSnapshotFile(const std::string& path) {
    return std::make_unique<animator::SnapshotText>(path, lang::readFile(path, animator::SnapshotText::maxBytes));
}

void reportPickedConstants(Session& session, const animator::Animator& animator) {
    for (const auto& [constant, value] : animator.pickedConstants()) {
        const std::string shown =
            animator::print(value, constant->type, *animator.snapshot().elements,
                            {.maxMembers = maxPickedMembers, .declared = checker::declaredSet(constant)});
        session.report(
            {.code = &animator::codes::pickedConstant,
             .span = constant->span,
             .message = fmt::format("the axioms leave {} loose; it is taken to be {}", constant->name.plain(), shown),
             .help = "a snapshot can set it under \"constants\""});
    }
}

lang::Diagnostic diagnosticOf(const animator::Gap& gap, const AnimationText& text, lang::Span fallback) {
    const bool isUndefined = gap.truth == animator::Truth::Undefined;
    return {.code = isUndefined ? &animator::codes::undefinedTerm : &animator::codes::undecided,
            .span = gap.term != nullptr && gap.term->span.isKnown() ? gap.term->span : fallback,
            .message = fmt::format("{}: {}", isUndefined ? "this is undefined" : "undecided", text.cause(gap))};
}

void reportOpenSets(Session& session, const animator::Explanation& why, const animator::Snapshot& snapshot) {
    std::vector<const checker::GivenSet*> reported;
    const auto reportIfOpen = [&](const Term* operand) {
        const checker::GivenSet* set = operand->op == Op::Carrier ? operand->type->member()->given : nullptr;
        if (set == nullptr || set->isFreeType() || std::ranges::count(reported, set) > 0 ||
            std::ranges::count(snapshot.given, set, &animator::ClosedSet::set) > 0) {
            return;
        }
        reported.push_back(set);
        session.report({.code = &animator::codes::needsGiven,
                        .span = operand->span,
                        .message = fmt::format("{} must be finite here, but is infinite unless a snapshot lists it",
                                               set->name.plain()),
                        .help = fmt::format(R"(add "given": {{"{}": [...]}} to the snapshot)", set->name.key())});
    };
    for (const animator::Conflict& conflict : why) {
        for (const animator::Reason& reason : conflict.reasons) {
            checker::forEachSubterm(reason.conjunct, [&](const Term* term) {
                std::ranges::for_each(operandsThatMustBeFinite(term), reportIfOpen);
                return true;
            });
        }
    }
}

} // namespace zrule::cli
