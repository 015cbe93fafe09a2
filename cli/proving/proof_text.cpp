#include "cli/proving/proof_text.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::cli {
namespace {

using proofs::Witness;
using Source = proofs::HiddenCondition::Source;
using Kind = proofs::Obligation::Kind;

constexpr std::size_t inner = 4;

struct RoleWords {
    std::string_view key;
    std::string_view phrase;
};

RoleWords wordsFor(Source::Role role) {
    switch (role) {
    case Source::Role::Invariant:
        return {"invariant", "the invariant of the state after"};
    case Source::Role::Declaration:
        return {"declaration", "a declaration"};
    default:
        return {"effect", "the effect"};
    }
}

// The innermost schema of the branch that has an after-state. One that only sets a report is not to blame.
std::string branchName(const animator::Conflict& conflict, const proofs::Obligation& obligation) {
    const auto isPrimed = [](const checker::Variable* component) { return component->name.endsIn('\''); };
    std::string name = obligation.subject;
    for (const checker::Schema* schema : conflict.path) {
        if (std::ranges::any_of(schema->components, isPrimed)) {
            name = schema->name.plain();
        }
    }
    return name;
}

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
    }
    return text;
}

std::string namesOf(const std::vector<const checker::Variable*>& variables) {
    std::vector<std::string> names;
    std::ranges::transform(variables, std::back_inserter(names), [](const auto* one) { return one->name.plain(); });
    return listed(names);
}

std::string summaryOfRefutation(const proofs::Obligation& obligation, const std::optional<Witness>& witness) {
    if (witness && witness->hazard) {
        return "a term can be undefined";
    }
    switch (obligation.kind) {
    case Kind::Consistent:
        return "the axioms contradict each other";
    case Kind::Feasible:
        return "no state and input have an outcome";
    case Kind::Init:
        return "there may be no initial state";
    case Kind::Guard:
        return "a precondition is hidden in the effect or the invariant";
    case Kind::Total:
        return "some state and input have no outcome";
    case Kind::Deterministic:
        return "leaves " + namesOf(witness->leftFree) + " free";
    default:
        return "it has a counterexample";
    }
}

class WitnessText {
public:
    WitnessText(const Session& session, const checker::Specification& specification, const Witness& witness)
        : session_(session), specification_(specification), witness_(witness),
          text_(session, specification, witness.snapshot, witness.layout.declarations) {}

    [[nodiscard]] std::string details(const proofs::Obligation& obligation) const {
        if (witness_.hazard) {
            return undefinedTerm();
        }
        const std::string state =
            briefSnapshot(session_, specification_, witness_.snapshot, witness_.layout.declarations, inner);
        switch (obligation.kind) {
        case Kind::Guard:
            return hiddenCondition(obligation) + "  The guard as written holds for\n" + state +
                   "  and yet there is no outcome, because\n" + text_.explanation(witness_.why, inner);
        case Kind::Total:
            return "  For\n" + state + "  there is no outcome, because\n" + text_.explanation(witness_.why, inner);
        case Kind::Init:
            return (state.empty() ? "  There" : "  For\n" + state + "  there") + " is none, because\n" +
                   text_.explanation(witness_.why, inner);
        case Kind::Deterministic:
            return "  For\n" + state + "  two outcomes differ in\n" + text_.bindings(witness_.others, inner);
        default: {
            const std::string values = text_.snapshot(inner) + text_.bindings(witness_.others, inner);
            return values.empty() ? "  It is false.\n" : "  It is false for\n" + values;
        }
        }
    }

private:
    // The variables of a quantifier are copies, which share the place of their declaration.
    [[nodiscard]] animator::Bindings seenBy(const checker::Term* term) const {
        animator::Bindings seen;
        for (const checker::Variable* variable : checker::freeVariables(term)) {
            for (const animator::Bindings* known :
                 {&witness_.snapshot.state, &witness_.snapshot.inputs, &witness_.others}) {
                std::ranges::copy_if(*known, std::back_inserter(seen), [&](const animator::Binding& binding) {
                    return binding.variable->name == variable->name && binding.variable->span == variable->span;
                });
            }
        }
        return seen;
    }

    [[nodiscard]] std::string undefinedTerm() const {
        const proofs::rewrite::Hazard& hazard = *witness_.hazard;
        const animator::Gap gap{animator::Truth::Undefined, hazard.term, std::string(hazard.cause)};
        animator::Snapshot constants{.elements = witness_.snapshot.elements, .constants = witness_.snapshot.constants};
        std::erase_if(constants.constants, [&](const animator::ConstantValue& one) {
            bool isMentioned = false;
            checker::forEachSubterm(hazard.term, [&](const checker::Term* part) {
                isMentioned = isMentioned || part->constant == one.constant;
                return true;
            });
            return !isMentioned;
        });
        return text_.gap(gap, 2) + AnimationText(session_, specification_, constants, nullptr).snapshot(inner) +
               text_.bindings(seenBy(hazard.term), inner);
    }

    [[nodiscard]] std::string hiddenCondition(const proofs::Obligation& obligation) const {
        if (witness_.hiddenConditions.empty()) {
            return {};
        }
        const std::string name = branchName(witness_.why.front(), obligation);
        std::string text = witness_.frozen.empty()
                               ? fmt::format("  {} has an outcome only where\n", name)
                               : fmt::format("  {} can never change {}. It has an outcome only where already\n", name,
                                             namesOf(witness_.frozen));
        for (const proofs::HiddenCondition& hidden : witness_.hiddenConditions) {
            text += std::string(inner, ' ') + checker::print(hidden.condition, specification_.notation()) + "\n";
            for (const Source& source : hidden.sources) {
                const lang::Place place = specification_.sources().place(source.span);
                text += fmt::format("{:{}}hidden in {}, {}:{}: {}\n", "", 2 * inner, wordsFor(source.role).phrase,
                                    place.file, place.line, specification_.sources().phrase(source.span));
            }
        }
        return text;
    }

    const Session& session_;
    const checker::Specification& specification_;
    const Witness& witness_;
    AnimationText text_;
};

std::string causeOf(const Witness& witness, const lang::SourceSet& sources) {
    std::string cause;
    for (const animator::Conflict& conflict : witness.why) {
        for (const animator::Reason& reason : conflict.reasons) {
            const lang::Place place = sources.place(reason.conjunct->span);
            cause += fmt::format("{}:{}:{} ", place.file, place.line, place.column);
        }
    }
    return cause;
}

} // namespace

Colour colourOf(proofs::Verdict verdict) {
    if (verdict == proofs::Verdict::Proved) {
        return Colour::Green;
    }
    return verdict == proofs::Verdict::Refuted ? Colour::Red : Colour::Yellow;
}

std::string whyUndecided(const proofs::Decision& decision) {
    if (decision.verdict == proofs::Verdict::Bounded) {
        return fmt::format("no counterexample within scope {}, but {}", decision.scope,
                           decision.obstacle.empty() ? "no proof either" : decision.obstacle);
    }
    if (decision.verdict == proofs::Verdict::Unknown) {
        return decision.obstacle.empty() ? "the search found neither a proof nor an example" : decision.obstacle;
    }
    return {};
}

void addHiddenConditions(nlohmann::ordered_json& entry, const checker::Specification& specification,
                         const Witness& witness) {
    for (const proofs::HiddenCondition& hidden : witness.hiddenConditions) {
        nlohmann::ordered_json sources = nlohmann::ordered_json::array();
        for (const Source& source : hidden.sources) {
            const lang::Place place = specification.sources().place(source.span);
            sources.push_back({{"in", wordsFor(source.role).key},
                               {"file", place.file},
                               {"line", place.line},
                               {"text", specification.sources().phrase(source.span)}});
        }
        entry["hidden"].push_back(
            {{"condition", checker::print(hidden.condition, specification.notation())}, {"sources", sources}});
    }
}

Finding describeDecision(const Session& session, const checker::Specification& specification,
                         const proofs::Obligation& obligation, const proofs::Decision& decision) {
    Finding finding{.obligation = &obligation, .verdict = decision.verdict};
    finding.summary = decision.verdict == proofs::Verdict::Refuted ? summaryOfRefutation(obligation, decision.witness)
                                                                   : whyUndecided(decision);
    if (decision.witness) {
        finding.details = WitnessText(session, specification, *decision.witness).details(obligation);
        finding.cause = causeOf(*decision.witness, specification.sources());
    }
    return finding;
}

std::string briefSnapshot(const Session& session, const checker::Specification& specification,
                          const animator::Snapshot& snapshot, const checker::Term* declarations, std::size_t indent) {
    animator::Snapshot shown = snapshot;
    shown.given.clear();
    const std::size_t hidden = std::erase_if(shown.state, [](const animator::Binding& binding) {
        return binding.value.isListed() && binding.value.members().empty();
    });
    std::vector<std::string> notes;
    if (hidden > 0) {
        notes.emplace_back(shown.state.empty() ? "the state is empty" : "the rest of the state is empty");
    }
    std::vector<std::string> sizes;
    sizes.reserve(snapshot.given.size());
    for (const animator::ClosedSet& closed : snapshot.given) {
        sizes.push_back(fmt::format("#{} = {}", closed.set->name.plain(), closed.members.members().size()));
    }
    std::string text = AnimationText(session, specification, shown, declarations).snapshot(indent);
    if (!sizes.empty()) {
        notes.push_back(listed(sizes));
    }
    for (const std::string& note : notes) {
        text += std::string(indent, ' ') + session.paint(Colour::Dim, "(" + note + ")") + "\n";
    }
    return text;
}

} // namespace zrule::cli
