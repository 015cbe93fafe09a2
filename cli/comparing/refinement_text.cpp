#include "cli/comparing/refinement_text.hpp"

#include "cli/animating/animation_text.hpp"
#include "cli/proving/proof_text.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

using namespace proofs::refinement;
using Json = nlohmann::ordered_json;

constexpr std::size_t witnessIndent = 4;

class CounterexampleText {
public:
    CounterexampleText(const Session& session, const checker::Specification& specification,
                       const Comparison& comparison, const Claim& claim, const Counterexample& counterexample)
        : session_(session), specification_(specification), kind_(claim.kind),
          hasTwoStates_(comparison.retrieve != nullptr), allowing_(claim.allowing(comparison)),
          refusing_(claim.refusing(comparison)), found_(counterexample),
          allowingText_(session, specification, found_.allowingStart, allowing_.operation.predicate),
          refusingText_(session, specification, found_.refusingStart, refusing_.operation.predicate) {}

    [[nodiscard]] std::string details() const {
        const std::string why = refusingText_.explanation(found_.why, witnessIndent);
        if (kind_ == Claim::Kind::Initialisation) {
            return fmt::format("  {} allows\n{}  and no state that {} allows corresponds to it, because\n{}",
                               allowing_.initial->schema->name.plain(), start(),
                               refusing_.initial->schema->name.plain(), why);
        }
        std::string text = "  For\n" + start();
        if (hasTwoStates_) {
            text += fmt::format("  which corresponds to this state of {}\n{}", refusing_.name(),
                                refusingText_.bindings(found_.refusingStart.state, witnessIndent));
        }
        text += fmt::format("  {} allows\n{}", allowing_.name(), allowingText_.changes(*found_.outcome, witnessIndent));
        const std::string_view refusal = kind_ == Claim::Kind::Applicability ? "has no outcome"
                                         : hasTwoStates_                     ? "has no outcome that corresponds"
                                                                             : "does not";
        text += fmt::format("  and {} {}, because\n{}", refusing_.name(), refusal, why);
        if (found_.alternative) {
            text += fmt::format("  {} does allow\n{}", refusing_.name(),
                                refusingText_.changes(*found_.alternative, witnessIndent));
        }
        return text;
    }

    [[nodiscard]] Json json() const {
        Json fields{{"witness", snapshot(allowing_, found_.allowingStart)},
                    {"allowed_by", allowing_.name()},
                    {"refused_by", refusing_.name()}};
        if (found_.outcome) {
            fields["outcome"] = outcome(allowing_, *found_.outcome);
            fields["other_witness"] = snapshot(refusing_, found_.refusingStart);
        }
        if (found_.alternative) {
            fields["other_outcome"] = outcome(refusing_, *found_.alternative);
        }
        fields["why"] = Json::parse(refusingText_.explanationJson(found_.why));
        return fields;
    }

private:
    [[nodiscard]] std::string start() const {
        return briefSnapshot(session_, specification_, found_.allowingStart, allowing_.operation.predicate,
                             witnessIndent);
    }

    [[nodiscard]] Json snapshot(const Side& side, const animator::Snapshot& start) const {
        Json written = Json::parse(animator::writeSnapshot(start, animator::layoutOf(specification_, side.operation)));
        written.emplace("inputs", Json::object());
        return written;
    }

    [[nodiscard]] Json outcome(const Side& side, const animator::Outcome& reached) const {
        const animator::Layout layout = animator::layoutOf(specification_, side.operation);
        return {{"state", Json::parse(animator::writeBindings(reached.state, layout, found_.allowingStart))},
                {"outputs", Json::parse(animator::writeBindings(reached.outputs, layout, found_.allowingStart))}};
    }

    const Session& session_;
    const checker::Specification& specification_;
    Claim::Kind kind_;
    bool hasTwoStates_;
    const Side& allowing_;
    const Side& refusing_;
    const Counterexample& found_;
    AnimationText allowingText_;
    AnimationText refusingText_;
};

} // namespace

std::string statementOf(const Comparison& comparison, const Claim& claim) {
    const Side& abstract = claim.abstract(comparison);
    const Side& concrete = claim.concrete(comparison);
    const std::string_view is = comparison.retrieve != nullptr ? "corresponds to" : "is";
    switch (claim.kind) {
    case Claim::Kind::Inclusion:
        return fmt::format("each outcome of {} is one of {}", concrete.name(), abstract.name());
    case Claim::Kind::Initialisation:
        return fmt::format("each state of {} {} one of {}", concrete.initial->schema->name.plain(), is,
                           abstract.initial->schema->name.plain());
    case Claim::Kind::Applicability:
        return fmt::format("where {} has an outcome, so has {}", abstract.name(), concrete.name());
    default:
        return fmt::format("where {0} has an outcome, each of {1} {2} one of {0}", abstract.name(), concrete.name(),
                           is);
    }
}

Json describeJudgement(const Session& session, const checker::Specification& specification,
                       const Comparison& comparison, const Claim& claim, const Judgement& judgement) {
    const proofs::Decision& decision = judgement.decision;
    Json entry{{"id", claim.id()},
               {"statement", statementOf(comparison, claim)},
               {"verdict", nameOf(decision.verdict)},
               {"witness", nullptr}};
    if (const std::string obstacle = whyUndecided(decision); !obstacle.empty()) {
        entry["message"] = obstacle;
    }
    if (decision.verdict == proofs::Verdict::Bounded) {
        entry["scope"] = decision.scope;
    }
    if (judgement.counterexample) {
        const CounterexampleText text(session, specification, comparison, claim, *judgement.counterexample);
        entry.update(session.wantsJson() ? text.json() : Json{{"details", text.details()}});
    }
    return entry;
}

} // namespace zrule::cli
