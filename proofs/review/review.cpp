#include "proofs/review/review.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/print/print.hpp"
#include "proofs/codes.hpp"
#include "proofs/obligations/questions.hpp"
#include "proofs/review/choices.hpp"
#include "proofs/review/hypotheses.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/smt/context.hpp"
#include "proofs/solve/portfolio.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::proofs {
namespace {

using checker::Op;
using checker::Term;
using rewrite::Question;

// A warning is not worth a long search.
constexpr std::size_t reviewScope = 3;

// "the branch Borrow", or `otherwise` if it is more than schemas' names. The first of several is the telling one.
std::string nameOf(const Alternative& alternative, std::string_view otherwise) {
    const std::vector<const Term*> conjuncts = checker::conjuncts(alternative.written);
    return !conjuncts.empty() &&
                   std::ranges::all_of(conjuncts, [](const Term* one) { return one->op == Op::SchemaRef; })
               ? "the branch " + conjuncts.front()->schema->name.plain()
               : std::string(otherwise);
}

// Two branches that are made of named schemas are one pair in whichever disjunction they meet.
std::string identityOf(const Alternative& one, const Alternative& other) {
    std::set<std::string> texts;
    for (const Alternative* each : {&one, &other}) {
        if (nameOf(*each, "").empty()) {
            return {};
        }
        texts.insert(checker::print(each->written, lang::Notation::Text));
    }
    return *texts.begin() + " or " + *texts.rbegin();
}

class Reviewer {
public:
    Reviewer(checker::Specification& specification, const Paragraphs& paragraphs, const Obligation& obligation,
             const Limits& limits, std::vector<Warning>& warnings)
        : definitions_(specification.definitions()), builder_(specification.builder()), obligation_(obligation),
          portfolio_(specification, limits), warnings_(warnings) {
        if (obligation.paragraph != nullptr) {
            hazards_ = paragraphs.hazardsWithin(*obligation.paragraph);
        } else if (obligation.claim != nullptr) {
            hazards_ = paragraphs.hazardsBehind(obligation.claim);
            for (const rewrite::Hazard& hazard : rewrite::hazardsOf(builder_, obligation.claim)) {
                hazards_.push_back(hazard.happens);
            }
        }
    }

    void run(const std::set<const checker::Schema*>& operations) {
        switch (obligation_.kind) {
        case Obligation::Kind::Consistent:
            blamesAxioms();
            return;
        case Obligation::Kind::Defined:
            return reviewBranches(choicesOf(builder_, operation(), operations));
        case Obligation::Kind::Feasible:
            return reviewStart();
        default:
            return reviewHypotheses();
        }
    }

private:
    [[nodiscard]] const checker::Operation& operation() const { return *obligation_.operation; }

    lang::Diagnostic& warn(const lang::Code& code, lang::Span span, std::string message) {
        return warnings_.emplace_back(Warning{{.code = &code, .span = span, .message = std::move(message)}}).diagnostic;
    }

    bool isImpossible(Question question, Thoroughness thoroughness = Thoroughness::Full) {
        const Inquiry inquiry{
            .questions = {std::move(question)}, .hazards = hazards_, .isExampleShown = false, .trustsAxioms = true};
        return portfolio_.answer(inquiry, thoroughness).kind == Answer::Kind::None;
    }

    // Nothing is possible if the axioms have no model, and then only they are worth a warning.
    bool blamesAxioms() {
        if (definitions_.axioms.empty() || !isImpossible({.needsAllAxioms = true})) {
            return false;
        }
        warn(codes::inconsistentAxioms, definitions_.axioms.front()->span,
             "the axioms have no model, so every proof from them is vacuous");
        return true;
    }

    void reviewHypotheses() {
        // A goal is the only obligation of its run, so there is no `axioms/consistent` to tell of the axioms.
        // Only those that bear on the goal can have made its proof vacuous, and a conjunct that is always true and
        // mentions the goal calls in just those.
        if (obligation_.kind == Obligation::Kind::Goal) {
            const Term* claim = checker::expandSchemas(builder_, obligation_.claim);
            const Question axioms{.conjuncts = {builder_.predicate(Op::Or, {builder_.truth(true), claim})}};
            if (isImpossible(axioms) && blamesAxioms()) {
                return;
            }
        }
        for (auto& [question, span] : hypothesesOf(obligation_.claim)) {
            question.conjuncts = {checker::expandSchemas(builder_, builder_.conjunction(question.conjuncts))};
            if (!isImpossible(question)) {
                continue;
            }
            if (blamesAxioms()) {
                return;
            }
            warn(codes::vacuousProof, span.isKnown() ? span : obligation_.span,
                 fmt::format("the hypotheses of {} can never hold, so any conclusion would follow",
                             obligation_.kind == Obligation::Kind::Goal ? "the goal" : obligation_.subject));
        }
    }

    void reviewStart() {
        const Question state{operation().before, {operation().invariant}};
        const Question start = askForValidStart(operation());
        if (!isImpossible(start) || blamesAxioms()) {
            return;
        }
        if (!isImpossible(state)) {
            warn(codes::vacuousProof, obligation_.span,
                 fmt::format(
                     "no input meets the declarations of {} in any valid state, so every proof about it is vacuous",
                     obligation_.subject));
            return;
        }
        const bool hasOneSchema = operation().stateSchemas.size() == 1;
        const checker::Schema* schema = hasOneSchema ? operation().stateSchemas.front() : operation().schema;
        warn(codes::vacuousProof, schema->span,
             fmt::format("no state meets the invariant of {}, so every proof about such states is vacuous",
                         schema->name.plain()));
    }

    void reviewBranches(const std::vector<Choice>& choices) {
        for (const Choice& choice : choices) {
            std::vector<Alternative> live;
            std::vector<Alternative> dead;
            for (const Alternative& alternative : choice.alternatives) {
                (isImpossible(askForOutcome(operation(), alternative.predicate)) ? dead : live).push_back(alternative);
            }
            // The fault is then further out: in a branch that has had its warning, or in `feasible`.
            if (live.empty()) {
                continue;
            }
            if (!dead.empty() && blamesAxioms()) {
                return;
            }
            for (const Alternative& alternative : dead) {
                warn(codes::deadBranch, alternative.written->span,
                     fmt::format("in {}, {} has no outcome for any state and input", obligation_.subject,
                                 nameOf(alternative, "this branch")));
            }
            // One warning for a branch is enough, where there could be one for each pair.
            for (std::size_t later = 1; later < live.size() && !isMeantToChoose(); ++later) {
                std::size_t earlier = 0;
                while (earlier < later && !findsOverlap(live[earlier], live[later])) {
                    ++earlier;
                }
            }
        }
    }

    [[nodiscard]] bool isMeantToChoose() const {
        return std::ranges::any_of(definitions_.allowances, [&](const checker::Allowance& allowance) {
            return allowance.obligation == obligation_.subject + "/deterministic" && allowance.verdict == "refuted";
        });
    }

    bool findsOverlap(const Alternative& earlier, const Alternative& later) {
        Question both = askForOutcome(operation(), earlier.predicate);
        const std::vector<const checker::Variable*> results = resultsOf(operation());
        const std::vector<const checker::Variable*> otherResults = builder_.copies(results);
        both.variables.insert(both.variables.end(), otherResults.begin(), otherResults.end());
        both.conjuncts.push_back(checker::substituteVariables(builder_, later.predicate, results, otherResults));
        // Most branches have guards that plainly exclude each other, which is quicker to prove than to search through.
        if (isImpossible(both, Thoroughness::QuickProof)) {
            return false;
        }
        const Answer answer = portfolio_.answer({.questions = {both}}, Thoroughness::SmallExamples);
        if (answer.kind != Answer::Kind::Found) {
            return false;
        }
        warn(codes::overlappingBranches, later.written->span,
             fmt::format("in {}, {} and {} both have an outcome for one state and input", obligation_.subject,
                         nameOf(later, "this branch"), nameOf(earlier, "an earlier one")))
            .note(earlier.written->span, "the other branch");
        warnings_.back().slip = identityOf(earlier, later);
        warnings_.back().example = snapshotOf(answer.example, operation().before, operation().inputs);
        return true;
    }

    const checker::Definitions& definitions_;
    checker::Builder& builder_;
    const Obligation& obligation_;
    Portfolio portfolio_;
    std::vector<const Term*> hazards_;
    std::vector<Warning>& warnings_;
};

} // namespace

Reviews::Reviews(checker::Specification& specification, const Paragraphs& paragraphs,
                 const std::vector<Obligation>& obligations)
    : specification_(specification), paragraphs_(paragraphs) {
    for (const Obligation& obligation : obligations) {
        if (obligation.operation) {
            operations_.insert(obligation.operation->schema);
        }
    }
}

bool Reviews::isDue(const Obligation& obligation, Verdict verdict) const {
    switch (obligation.kind) {
    case Obligation::Kind::Consistent:
    case Obligation::Kind::Feasible:
        return verdict == Verdict::Refuted;
    case Obligation::Kind::Defined:
        return obligation.operation && !choicesOf(specification_.builder(), *obligation.operation, operations_).empty();
    case Obligation::Kind::Theorem:
    case Obligation::Kind::Goal: {
        const bool mayBlameAxioms =
            obligation.kind == Obligation::Kind::Goal && !specification_.definitions().axioms.empty();
        return verdict == Verdict::Proved && (mayBlameAxioms || !hypothesesOf(obligation.claim).empty());
    }
    default:
        return false;
    }
}

std::vector<Warning> Reviews::warningsAbout(const Obligation& obligation, Limits limits) const {
    limits.scope = std::min(limits.scope, reviewScope);
    std::vector<Warning> warnings;
    const auto giveUp = [&](std::string_view cause) { warnings.push_back({unfinishedReview(obligation, cause)}); };
    try {
        Reviewer(specification_, paragraphs_, obligation, limits, warnings).run(operations_);
    } catch (const smt::Error& error) {
        giveUp(error.obstacle());
    } catch (const lang::Failure& failure) {
        giveUp(failure.diagnostic().message);
    }
    return warnings;
}

lang::Diagnostic unfinishedReview(const Obligation& obligation, std::string_view cause) {
    return {.code = &codes::unfinishedReview,
            .span = obligation.span,
            .message = fmt::format("warnings about {} may be missing: {}",
                                   obligation.kind == Obligation::Kind::Goal ? "the goal" : obligation.subject, cause)};
}

} // namespace zrule::proofs
