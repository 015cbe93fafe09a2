#include "cli/comparing/comparison_report.hpp"

#include "changes/compare/codes.hpp"
#include "checker/print/print.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/proving/proof_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::cli {
namespace {

namespace compare = changes::compare;
using compare::Conclusion;
using compare::Verdicts;
using proofs::Verdict;
using Json = ComparisonReport::Json;

constexpr std::size_t detailIndent = 4;
constexpr std::array<std::size_t, 2> sides{0, 1};

Verdict verdictOf(const Json& entry) {
    return *proofs::verdictNamed(entry.value("verdict", ""));
}

std::string_view wordFor(Verdict verdict) {
    return verdict == Verdict::Proved ? "implied" : verdict == Verdict::Refuted ? "not implied" : nameOf(verdict);
}

// A design need not be an operation, so the values go by their full names, and not in the parts of a snapshot.
Json counterexampleOf(const proofs::Witness& witness) {
    Json values = Json::object();
    for (const animator::Binding& binding : witness.others) {
        values[binding.variable->name.plain()] =
            Json::parse(animator::writeBindings({binding}, witness.layout, witness.snapshot)).front();
    }
    return {{"given", Json::parse(animator::writeGiven(witness.snapshot))},
            {"constants", Json::parse(animator::writeConstants(witness.snapshot))},
            {"values", values}};
}

} // namespace

Json describeImplication(const Session& session, const checker::Specification& specification,
                         const proofs::Decision& decision) {
    Json entry{{"verdict", nameOf(decision.verdict)}};
    if (const std::string obstacle = whyUndecided(decision); !obstacle.empty()) {
        entry["message"] = obstacle;
    }
    if (decision.verdict == Verdict::Bounded) {
        entry["scope"] = decision.scope;
    }
    if (!decision.witness) {
        return entry;
    }
    const proofs::Witness& witness = *decision.witness;
    entry["message"] = witness.hazard ? fmt::format("`{}` is undefined, since {}",
                                                    checker::print(witness.hazard->term, specification.notation()),
                                                    witness.hazard->cause)
                                      : "it is false";
    if (!session.wantsJson()) {
        const AnimationText text(session, specification, witness.snapshot, witness.layout.declarations);
        entry["details"] = text.snapshot(detailIndent) + text.bindings(witness.others, detailIndent);
        return entry;
    }
    try {
        entry["counterexample"] = counterexampleOf(witness);
    } catch (const lang::Failure&) {
        entry["counterexample"] = nullptr; // it has an infinite set that JSON cannot spell
    }
    return entry;
}

ComparisonReport::ComparisonReport(const Designs& designs, const std::vector<Json>& entries)
    : designs_(designs), entries_(entries), consistency_{verdictOf(entries[0]), verdictOf(entries[1])} {
    for (std::size_t i = 0; i < designs.assertions.front().size(); ++i) {
        verdicts_.push_back({verdictOf(entryOn(i, 0)), verdictOf(entryOn(i, 1))});
    }
    conclusion_ = conclude(consistency_, verdicts_);
}

const Json& ComparisonReport::entryOn(std::size_t assertion, std::size_t side) const {
    return entries_[sides.size() * (assertion + 1) + side];
}

lang::Diagnostics ComparisonReport::diagnostics() const {
    lang::Diagnostics found;
    for (const std::size_t side : sides) {
        if (verdictOf(entries_[side]) == Verdict::Refuted) {
            report(found, compare::codes::inconsistentDesign, designs_.schemas.at(side)->span,
                   fmt::format("the facts of `{}` and the axioms contradict each other", nameOf(side)))
                .suggest("a contradiction implies every assertion, so it says nothing of the design");
            continue;
        }
        for (std::size_t i = 0; i < verdicts_.size(); ++i) {
            if (entryOn(i, side).value("vacuous", false)) {
                report(found, compare::codes::vacuousAssertion, designs_.assertions.front()[i].predicate->span,
                       fmt::format("`{}` implies this only because it rules out the condition", nameOf(side)));
            }
        }
    }
    return found;
}

Json ComparisonReport::json() const {
    Json fields{{"a", nameOf(0)},
                {"b", nameOf(1)},
                {"conclusion", compare::nameOf(conclusion_)},
                {"consistent", {{"a", entries_[0]}, {"b", entries_[1]}}}};
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
        fields["assertions"].push_back({{"assertion", designs_.assertions[0][i].text},
                                        {"mapped", designs_.assertions[1][i].text},
                                        {"a", entryOn(i, 0)},
                                        {"b", entryOn(i, 1)}});
    }
    return fields;
}

std::string ComparisonReport::table(const Session& session) const {
    const auto widthOf = [&](std::size_t side) {
        return std::max(nameOf(side).size(), wordFor(Verdict::Refuted).size());
    };
    const std::size_t numberWidth = std::to_string(verdicts_.size()).size();
    std::string text =
        fmt::format("{:{}}  {:{}}  {:{}}  Assertion\n", "", numberWidth, nameOf(0), widthOf(0), nameOf(1), widthOf(1));
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
        text += fmt::format("{:{}}  ", i + 1, numberWidth);
        for (const std::size_t side : sides) {
            const Verdict verdict = verdictOf(entryOn(i, side));
            text += session.paint(colourOf(verdict), fmt::format("{:{}}", wordFor(verdict), widthOf(side))) + "  ";
        }
        text += designs_.assertions.front()[i].text + "\n";
    }
    return text;
}

std::string ComparisonReport::details(const Session& session) const {
    std::string text;
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
        for (const std::size_t side : sides) {
            const Json& entry = entryOn(i, side);
            const Verdict verdict = verdictOf(entry);
            if (verdict == Verdict::Proved) {
                continue;
            }
            const std::string heading =
                verdict == Verdict::Refuted
                    ? fmt::format("{} does not imply {}:", nameOf(side), i + 1)
                    : fmt::format("It is undecided whether {} implies {}:", nameOf(side), i + 1);
            text += fmt::format("\n{} {}\n  {}{}\n{}", session.paint(Colour::Bold, heading),
                                designs_.assertions.at(side)[i].text,
                                verdict == Verdict::Refuted ? "The facts allow these values, for which " : "",
                                entry.value("message", ""), entry.value("details", ""));
        }
    }
    return text;
}

std::string ComparisonReport::sentence() const {
    const auto count = [&](auto isCounted) {
        return counted(static_cast<std::size_t>(std::ranges::count_if(verdicts_, isCounted)), "assertion");
    };
    const std::string gains = count(&Verdicts::isGain);
    const std::string losses = count(&Verdicts::isLoss);
    switch (conclusion_) {
    case Conclusion::Better:
        return fmt::format("{} is better verifiable than {}: it gains {}, and loses none.", nameOf(1), nameOf(0),
                           gains);
    case Conclusion::Equal:
        return fmt::format("{} and {} are equally verifiable: they imply the same assertions.", nameOf(0), nameOf(1));
    case Conclusion::Worse:
        return fmt::format("{} is worse verifiable than {}: it loses {}, and gains none.", nameOf(1), nameOf(0),
                           losses);
    case Conclusion::Incomparable:
        return fmt::format("{0} and {1} are incomparable: {1} gains {2}, and loses {3}.", nameOf(0), nameOf(1), gains,
                           losses);
    case Conclusion::Undecided:
        break;
    }
    for (const std::size_t side : sides) {
        if (verdictOf(entries_[side]) == Verdict::Refuted) {
            return fmt::format("The comparison is undecided: {} is inconsistent.", nameOf(side));
        }
    }
    for (const std::size_t side : sides) {
        if (verdictOf(entries_[side]) != Verdict::Proved) {
            return fmt::format("The comparison is undecided: {} is not known to be consistent ({}).", nameOf(side),
                               entries_[side].value("message", ""));
        }
    }
    return fmt::format("The comparison is undecided: {} gains {} and loses {}, but the open verdicts could change the "
                       "conclusion.",
                       nameOf(1), gains, losses);
}

std::string ComparisonReport::text(const Session& session) const {
    return table(session) + details(session) + "\n" + sentence() + "\n";
}

} // namespace zrule::cli
