#include "proofs/obligations/decision.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/obligations/hidden_condition.hpp"
#include "proofs/obligations/inquiry_verdict.hpp"
#include "proofs/obligations/questions.hpp"
#include "proofs/obligations/skeleton.hpp"
#include "proofs/smt/context.hpp"
#include "proofs/solve/guess.hpp"
#include "proofs/solve/portfolio.hpp"

#include <algorithm>
#include <numeric>

namespace zrule::proofs {
namespace {

using animator::RunStatus;
using checker::Term;
using checker::Variable;
using rewrite::Question;

constexpr std::size_t manyComponents = 10;
constexpr std::size_t maxExamplesOfFreedom = 5;

class Decider {
public:
    Decider(checker::Specification& specification, const Paragraphs& paragraphs, const Obligation& obligation,
            const Limits& limits)
        : specification_(specification), builder_(specification.builder()), obligation_(obligation), limits_(limits),
          portfolio_(specification, limits), layout_(layoutFor(obligation)) {
        if (obligation.kind == Obligation::Kind::Defined || obligation.claim != nullptr) {
            // The hazards of the term itself are among the questions.
            inquiry_.hazards =
                paragraphs.hazardsBehind(obligation.claim != nullptr ? obligation.claim : obligation.paragraph->term);
        } else if (obligation.paragraph != nullptr) {
            inquiry_.hazards = paragraphs.hazardsWithin(*obligation.paragraph);
        }
        inquiry_.needsLemmas = obligation.needsLemmas;
        for (const checker::Theorem* theorem : obligation.lemmas) {
            inquiry_.lemmas.push_back({theorem, paragraphs.hazardsBehind(theorem->predicate)});
        }
        if (obligation.kind == Obligation::Kind::Init) {
            const Paragraph& state = paragraphs.of(obligation.initialisation->stateSchema);
            std::ranges::copy(paragraphs.hazardsWithin(state), std::back_inserter(inquiry_.hazards));
        }
    }

    Decision decide() {
        switch (obligation_.kind) {
        case Obligation::Kind::Consistent:
            return existence({.needsAllAxioms = true});
        case Obligation::Kind::Feasible:
            return existence(askForOutcome(operation(), operation().predicate));
        case Obligation::Kind::Init:
            return initialState();
        case Obligation::Kind::Guard:
            return guard();
        case Obligation::Kind::Total:
            return total();
        case Obligation::Kind::Deterministic:
            return deterministic();
        default:
            return definedAndTrue();
        }
    }

private:
    [[nodiscard]] const checker::Operation& operation() const { return *obligation_.operation; }

    animator::Layout layoutFor(const Obligation& obligation) {
        if (obligation.operation) {
            return animator::layoutOf(specification_, *obligation.operation);
        }
        animator::Layout layout{.definitions = &specification_.definitions()};
        if (obligation.kind == Obligation::Kind::Defined && obligation.paragraph->schema != nullptr) {
            layout.declarations = checker::expandSchemas(builder_, obligation.paragraph->term);
            for (const Variable* component : obligation.paragraph->components) {
                if (component->name.endsIn('?')) {
                    layout.inputs.push_back(component);
                } else if (component->name.decoration.empty()) {
                    layout.state.push_back(component);
                }
            }
        }
        return layout;
    }

    // For a claim about all models, whose questions ask for counterexamples. Leaves a witness loaded in the animator.
    Decision universality(const Answer& answer) {
        switch (answer.kind) {
        case Answer::Kind::None:
            return {.verdict = Verdict::Proved, .lemmasUsed = answer.lemmasUsed};
        case Answer::Kind::NoneWithinScope:
            return {.verdict = Verdict::Bounded, .scope = answer.scope, .obstacle = answer.obstacle};
        case Answer::Kind::Unknown:
            return {.verdict = Verdict::Unknown, .obstacle = answer.obstacle};
        case Answer::Kind::Found:
            break;
        }
        Witness witness{.snapshot = snapshotOf(answer.example, layout_.state, layout_.inputs), .layout = layout_};
        std::ranges::copy_if(answer.example.bindings, std::back_inserter(witness.others), [&](const auto& binding) {
            return !valueOf(witness.snapshot.state, binding.variable) &&
                   !valueOf(witness.snapshot.inputs, binding.variable);
        });
        portfolio_.animator().load(witness.snapshot);
        return {.verdict = Verdict::Refuted, .witness = std::move(witness)};
    }

    // For a claim that there is a model: an example proves it, and only a proof refutes it.
    Decision existence(Question question) {
        inquiry_.questions = {std::move(question)};
        inquiry_.isExampleShown = false;
        // With paths, a failed proof costs more than a search, and an example is what is expected.
        const bool hasPaths = std::ranges::any_of(inquiry_.questions.front().conjuncts, checker::hasClosure);
        const Answer answer = portfolio_.answer(inquiry_, hasPaths ? Thoroughness::ExampleFirst : Thoroughness::Full);
        switch (answer.kind) {
        case Answer::Kind::None:
            return {.verdict = Verdict::Refuted, .lemmasUsed = answer.lemmasUsed};
        case Answer::Kind::Found:
            return {.verdict = Verdict::Proved};
        case Answer::Kind::NoneWithinScope:
            return {.obstacle = "there is no example within scope " + std::to_string(answer.scope)};
        default:
            return {.obstacle = answer.obstacle};
        }
    }

    Decision definedAndTrue() {
        const Paragraph* paragraph = obligation_.paragraph;
        const std::vector<rewrite::Hazard> hazards =
            rewrite::hazardsOf(builder_, paragraph != nullptr ? paragraph->term : obligation_.claim);
        for (const rewrite::Hazard& hazard : hazards) {
            Question question{.conjuncts = {checker::expandSchemas(builder_, hazard.happens)}};
            if (paragraph != nullptr) {
                question.variables = paragraph->components;
                question.ignoredAxiom = paragraph->axiom;
            }
            inquiry_.questions.push_back(std::move(question));
        }
        if (obligation_.claim != nullptr) {
            inquiry_.questions.push_back(
                {.conjuncts = {builder_.negation(checker::expandSchemas(builder_, obligation_.claim))}});
        }
        const Answer answer = portfolio_.answer(inquiry_);
        Decision decision = universality(answer);
        if (decision.witness && answer.question < hazards.size()) {
            decision.witness->hazard = hazards[answer.question];
        }
        return decision;
    }

    Decision initialState() {
        const checker::Initialisation& initialisation = *obligation_.initialisation;
        inquiry_.questions = {askForNoInitialState(builder_, initialisation)};
        Decision decision = universality(portfolio_.answer(inquiry_));
        if (decision.witness) {
            std::vector<const Variable*> unknowns = initialisation.state;
            std::ranges::copy(initialisation.others, std::back_inserter(unknowns));
            decision.witness->why = {portfolio_.animator().explain(initialisation.predicate, unknowns)};
        }
        return decision;
    }

    // As `zrule run` would.
    RunStatus statusOfRun(const Example& example) {
        portfolio_.animator().load(snapshotOf(example, layout_.state, layout_.inputs));
        return portfolio_.animator().run(operation(), {.explain = false}).status;
    }

    // That an output's given set may be empty is a true reason for no outcome, but it would hide any better one.
    Answer withRoomForOutputs(Answer answer) {
        const std::vector<const Term*> room = roomForOutputs(builder_, operation());
        if (answer.kind != Answer::Kind::Found || room.empty()) {
            return answer;
        }
        Inquiry narrower = inquiry_;
        narrower.wasGuessedAt = false;
        for (rewrite::Question& question : narrower.questions) {
            question.conjuncts.insert(question.conjuncts.begin(), room.begin(), room.end());
        }
        Answer better = portfolio_.answer(narrower, Thoroughness::InPassing);
        return better.kind == Answer::Kind::Found ? std::move(better) : std::move(answer);
    }

    // The guard is assumed, so it is left out of the claim, where it might be too long to recognise.
    Question askForHiddenCondition(const checker::OperationBranch& branch) {
        std::vector<const Term*> rest = branch.conjuncts;
        std::erase_if(rest, [&](const Term* conjunct) { return std::ranges::count(branch.guard, conjunct) > 0; });
        return askForNoOutcome(builder_, operation(), branch.guard, builder_.conjunction(rest));
    }

    // Where an operation leaves much of a large state loose, the outcome that changes none of that is the one to try.
    bool hasOutcomeThatKeepsState(checker::Terms guard, const Term* predicate) {
        const Term* stronger = operation().after.size() < manyComponents
                                   ? predicate
                                   : withLooseStateKept(builder_, operation(), predicate);
        if (stronger == predicate) {
            return false;
        }
        const Inquiry inquiry{.questions = {askForNoOutcome(builder_, operation(), guard, stronger)},
                              .hazards = inquiry_.hazards};
        return portfolio_.answer(inquiry, Thoroughness::QuickProof).kind == Answer::Kind::None;
    }

    // It is far easier to show that some guard always holds and that each is enough, than to take all branches at once.
    Answer totalByGuards() {
        if (operation().isComposition) {
            return {};
        }
        Inquiry uncovered{.hazards = inquiry_.hazards,
                          .lemmas = inquiry_.lemmas,
                          .needsLemmas = inquiry_.needsLemmas,
                          .isExampleShown = false,
                          .wasGuessedAt = true};
        Inquiry hidden = uncovered;
        std::vector<const Term*> noGuard;
        for (const checker::OperationBranch& branch : checker::splitBranches(builder_, operation())) {
            noGuard.push_back(builder_.negation(builder_.conjunction(branch.guard)));
            hidden.questions.push_back(askForHiddenCondition(branch));
        }
        if (noGuard.size() < 2) {
            return {};
        }
        uncovered.questions = {askForNoOutcome(builder_, operation(), noGuard, builder_.truth(false))};
        const Inquiry bare{.questions = {skeletonOf(builder_, uncovered.questions.front())},
                           .isExampleShown = false,
                           .wasGuessedAt = true};
        Answer coverage = portfolio_.answer(bare, Thoroughness::Brief);
        if (coverage.kind != Answer::Kind::None) {
            coverage = portfolio_.answer(uncovered, Thoroughness::Brief);
        }
        if (coverage.kind != Answer::Kind::None) {
            return {};
        }
        Answer answer = portfolio_.answer(hidden);
        std::ranges::copy(coverage.lemmasUsed, std::back_inserter(answer.lemmasUsed));
        return answer;
    }

    // Of a large operation, a false claim is far cheaper to refute than to fail to prove.
    Answer guess() {
        Answer answer = portfolio_.answer(inquiry_, Thoroughness::Guess);
        inquiry_.wasGuessedAt = true;
        return answer;
    }

    Answer answerTotal() {
        if (Answer answer = guess(); answer.kind == Answer::Kind::Found) {
            return answer;
        }
        if (hasOutcomeThatKeepsState({}, operation().predicate)) {
            return {.kind = Answer::Kind::None};
        }
        Answer answer = totalByGuards();
        return answer.kind == Answer::Kind::None ? answer : portfolio_.answer(inquiry_);
    }

    Decision total() {
        inquiry_.questions = {askForNoOutcome(builder_, operation(), {}, operation().predicate)};
        inquiry_.accept = [&](const Example& example) { return statusOfRun(example) == RunStatus::NoOutcome; };
        Decision decision = universality(withRoomForOutputs(answerTotal()));
        if (decision.witness) {
            decision.witness->why = portfolio_.animator().run(operation()).why;
        }
        return decision;
    }

    Decision guard() {
        std::vector<checker::OperationBranch> branches = checker::splitBranches(builder_, operation());
        for (const checker::OperationBranch& branch : branches) {
            inquiry_.questions.push_back(askForHiddenCondition(branch));
        }
        inquiry_.accept = [&](const Example& example) {
            const RunStatus status = statusOfRun(example);
            return status == RunStatus::NoOutcome || status == RunStatus::Outcomes; // another branch may step in
        };
        Answer answer = guess();
        if (answer.kind != Answer::Kind::Found) {
            while (!branches.empty() &&
                   hasOutcomeThatKeepsState(branches.front().guard, builder_.conjunction(branches.front().conjuncts))) {
                branches.erase(branches.begin());
                inquiry_.questions.erase(inquiry_.questions.begin());
            }
            answer = portfolio_.answer(inquiry_);
        }
        answer = withRoomForOutputs(std::move(answer));
        Decision decision = universality(answer);
        if (decision.witness) {
            explainHiddenCondition(portfolio_, limits_, operation(), branches[answer.question], *decision.witness);
        }
        return decision;
    }

    Decision deterministic() {
        const TwoOutcomes two(builder_, operation());
        std::vector<std::size_t> notSeenFree(two.first().size());
        std::iota(notSeenFree.begin(), notSeenFree.end(), 0);
        inquiry_.questions = {two.askForDifference(notSeenFree)};
        Answer answer = guess();
        if (answer.kind != Answer::Kind::Found) {
            answer = portfolio_.answer(inquiry_);
        }
        Decision decision = universality(answer);
        if (!decision.witness) {
            return decision;
        }
        inquiry_.isExampleShown = false;
        inquiry_.wasGuessedAt = false;
        // Each example shows only one or two more, and for a large operation each is a search of its own.
        const std::size_t maxExamples = two.first().size() < manyVariables ? two.first().size() : maxExamplesOfFreedom;
        for (std::size_t seen = 1; answer.kind == Answer::Kind::Found; ++seen) {
            const animator::Bindings& values = answer.example.bindings;
            std::erase_if(notSeenFree, [&](std::size_t i) {
                return valueOf(values, two.first()[i]) != valueOf(values, two.second()[i]);
            });
            inquiry_.questions = {two.askForDifference(notSeenFree)};
            answer = seen < maxExamples ? portfolio_.answer(inquiry_, Thoroughness::InPassing) : Answer{};
        }
        for (std::size_t i = 0; i < two.first().size(); ++i) {
            if (std::ranges::find(notSeenFree, i) == notSeenFree.end()) {
                decision.witness->leftFree.push_back(two.first()[i]);
            }
        }
        // Of the two outcomes, only where they differ is worth showing.
        animator::Bindings differences;
        for (std::size_t i = 0; i < two.first().size(); ++i) {
            const animator::Binding one{two.first()[i], valueOf(decision.witness->others, two.first()[i])};
            const animator::Binding other{one.variable, valueOf(decision.witness->others, two.second()[i])};
            if (one.value != other.value) {
                differences.insert(differences.end(), {one, other});
            }
        }
        decision.witness->others = std::move(differences);
        return decision;
    }

    checker::Specification& specification_;
    checker::Builder& builder_;
    const Obligation& obligation_;
    const Limits& limits_;
    Portfolio portfolio_;
    animator::Layout layout_;
    Inquiry inquiry_;
};

} // namespace

Decision decide(checker::Specification& specification, const Paragraphs& paragraphs, const Obligation& obligation,
                const Limits& limits) {
    return withoutThrowing([&] { return Decider(specification, paragraphs, obligation, limits).decide(); });
}

} // namespace zrule::proofs
