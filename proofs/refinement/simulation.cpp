#include "proofs/refinement/simulation.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/obligations/inquiry_verdict.hpp"
#include "proofs/obligations/refusal.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::refinement {
namespace {

using checker::Operation;
using checker::Term;
using checker::Variable;
using checker::VariableList;

VariableList joined(VariableList first, const VariableList& second) {
    std::ranges::copy_if(second, std::back_inserter(first),
                         [&](const Variable* one) { return std::ranges::count(first, one) == 0; });
    return first;
}

VariableList without(VariableList variables, const VariableList& removed) {
    std::erase_if(variables, [&](const Variable* one) { return std::ranges::count(removed, one) > 0; });
    return variables;
}

// Each variable, or in its place the one of that name and type among `preferred`.
VariableList sharing(VariableList variables, const VariableList& preferred) {
    for (const Variable*& variable : variables) {
        const Variable* same = named(preferred, variable->name);
        variable = same != nullptr && same->type == variable->type ? same : variable;
    }
    return variables;
}

// The values that the example gives to `asked`, as those of `own`.
animator::Bindings valuesAs(const VariableList& own, const Example& example, const VariableList& asked) {
    animator::Bindings bindings;
    for (std::size_t i = 0; i < own.size(); ++i) {
        bindings.push_back({own[i], animator::valueOf(example.bindings, asked[i])});
    }
    return bindings;
}

// The variables that stand for an operation's results in a question.
struct Results {
    VariableList after;
    VariableList outputs;

    [[nodiscard]] VariableList all() const { return joined(after, outputs); }
};

// The side that refuses keeps its own variables, so that the animator can name the lines by which it refuses. The side
// that allows shares those that have the same names.
class Simulation {
public:
    Simulation(checker::Specification& specification, const Comparison& comparison, const Claim& claim,
               const Limits& limits)
        : builder_(specification.builder()), comparison_(comparison), claim_(claim),
          allowing_(claim.allowing(comparison).operation), refusing_(claim.refusing(comparison).operation),
          allowingState_(sharing(allowing_.before, refusing_.before)),
          allowingInputs_(sharing(allowing_.inputs, refusing_.inputs)), paragraphs_(specification),
          portfolio_(specification, limits) {}

    Judgement decide() {
        switch (claim_.kind) {
        case Claim::Kind::Initialisation:
            return initialisation();
        case Claim::Kind::Applicability:
            return applicability();
        default:
            return matchingOutcomes();
        }
    }

private:
    const Term* renamed(const Term* term, const VariableList& own, const VariableList& others) {
        return checker::substituteVariables(builder_, term, own, others);
    }

    Results freshResults(const Operation& operation) {
        return {builder_.copies(operation.after), builder_.copies(operation.outputs)};
    }

    const Term* denialThatAny(const VariableList& variables, const Term* predicate) {
        return builder_.negation(builder_.exists(variables, predicate));
    }

    // The retrieve schema on two states, each in the order of its operation's components.
    const Term* related(const VariableList& allowingState, const VariableList& refusingState) {
        const checker::Schema* retrieve = comparison_.retrieve;
        if (retrieve == nullptr) {
            return builder_.truth(true);
        }
        const VariableList components(retrieve->components.begin(), retrieve->components.end());
        const Term* relation = checker::expandSchemas(builder_, retrieve->predicate);
        relation = renamed(relation, components, sharing(sharing(components, allowing_.before), refusing_.before));
        relation = renamed(relation, allowing_.before, allowingState);
        return renamed(relation, refusing_.before, refusingState);
    }

    // Asks for related states and an input, from which the allowing side has this outcome.
    rewrite::Question askForAllowed(const Results& results) {
        const VariableList own = joined(givensOf(allowing_), resultsOf(allowing_));
        const VariableList shared = joined(joined(allowingState_, allowingInputs_), results.all());
        rewrite::Question question{.variables = joined(refusing_.before, shared)};
        question.conjuncts = {renamed(allowing_.invariant, own, shared),
                              renamed(allowing_.inputDeclarations, own, shared)};
        if (comparison_.retrieve != nullptr) {
            question.conjuncts.push_back(refusing_.invariant);
            question.conjuncts.push_back(related(allowingState_, refusing_.before));
        }
        question.conjuncts.push_back(renamed(allowing_.predicate, own, shared));
        return question;
    }

    Answer answer(rewrite::Question question, const checker::Schema* one, const checker::Schema* other) {
        Inquiry inquiry{.questions = {std::move(question)}};
        std::vector schemas{one, other, comparison_.retrieve};
        if (claim_.kind == Claim::Kind::Initialisation) {
            // An initialisation need not include the invariant that is added to it.
            schemas.insert(schemas.end(), {allowing_.schema, refusing_.schema});
        }
        std::erase(schemas, nullptr);
        for (const checker::Schema* schema : schemas) {
            std::ranges::copy(hazardsOfSchema(paragraphs_, schema), std::back_inserter(inquiry.hazards));
        }
        return portfolio_.answer(inquiry);
    }

    static animator::Outcome outcomeOf(const Operation& operation, const Example& example, const Results& results) {
        return {valuesAs(operation.before, example, results.after),
                valuesAs(operation.outputs, example, results.outputs)};
    }

    // Leaves the start of the refusing side loaded in the animator.
    Counterexample counterexampleOf(const Example& example, const Results& allowed) {
        Counterexample found{example.snapshot, snapshotOf(example, refusing_.before, refusing_.inputs),
                             outcomeOf(allowing_, example, allowed)};
        found.allowingStart.state = valuesAs(allowing_.before, example, allowingState_);
        found.allowingStart.inputs = valuesAs(allowing_.inputs, example, allowingInputs_);
        portfolio_.animator().load(found.refusingStart);
        return found;
    }

    animator::Explanation refusalOfEachBranch(const Term* further, const VariableList& unknowns,
                                              const animator::Bindings& bindings) {
        animator::Explanation why;
        for (checker::OperationBranch& branch : checker::splitBranches(builder_, refusing_)) {
            branch.conjuncts.push_back(further);
            why.push_back(explainRefusal(builder_, portfolio_.animator(), branch.conjuncts, unknowns, bindings));
            why.back().path = branch.path;
        }
        return why;
    }

    Judgement applicability() {
        const Results allowed = freshResults(allowing_);
        rewrite::Question question = askForAllowed(allowed);
        question.conjuncts.push_back(denialThatAny(resultsOf(refusing_), refusing_.predicate));
        const Answer found = answer(std::move(question), allowing_.schema, refusing_.schema);
        Judgement judgement{verdictOn(found)};
        if (found.kind == Answer::Kind::Found) {
            judgement.counterexample = counterexampleOf(found.example, allowed);
            judgement.counterexample->why = refusalOfEachBranch(builder_.truth(true), resultsOf(refusing_), {});
        }
        return judgement;
    }

    // Inclusion and Correctness, which differ only in whether the abstract precondition is assumed.
    Judgement matchingOutcomes() {
        const Results allowed{sharing(allowing_.after, refusing_.after), sharing(allowing_.outputs, refusing_.outputs)};
        rewrite::Question question = askForAllowed(allowed);
        const Results alternative = freshResults(refusing_);
        if (claim_.kind == Claim::Kind::Correctness) {
            question.variables = joined(question.variables, alternative.all());
            question.conjuncts.push_back(renamed(refusing_.predicate, resultsOf(refusing_), alternative.all()));
        }
        const VariableList unknowns = without(refusing_.after, allowed.after);
        const Term* relatedAfter = related(allowed.after, refusing_.after);
        question.conjuncts.push_back(
            denialThatAny(unknowns, builder_.conjunction(std::array{refusing_.predicate, relatedAfter})));

        const Answer found = answer(std::move(question), allowing_.schema, refusing_.schema);
        if (found.kind != Answer::Kind::Found) {
            return {verdictOn(found)};
        }
        Counterexample counterexample = counterexampleOf(found.example, allowed);
        if (claim_.kind == Claim::Kind::Correctness) {
            counterexample.alternative = outcomeOf(refusing_, found.example, alternative);
        }
        counterexample.why = refusalOfEachBranch(relatedAfter, unknowns, found.example.bindings);
        return {verdictOn(found), std::move(counterexample)};
    }

    Judgement initialisation() {
        const InitialStates& concrete = *claim_.concrete(comparison_).initial;
        const InitialStates& abstract = *claim_.abstract(comparison_).initial;
        // Either schema may be primed, so both are put on the operations' after-states.
        const VariableList state = sharing(allowing_.after, refusing_.after);
        const VariableList others = sharing(concrete.others, abstract.others);
        const VariableList given = joined(state, others);
        const VariableList unknowns = without(joined(refusing_.after, abstract.others), given);
        const Term* matches = builder_.conjunction(
            std::array{renamed(abstract.predicate, abstract.state, refusing_.after), related(state, refusing_.after)});
        const Term* starts = renamed(concrete.predicate, joined(concrete.state, concrete.others), given);

        const Answer found =
            answer({given, {starts, denialThatAny(unknowns, matches)}}, concrete.schema, abstract.schema);
        if (found.kind != Answer::Kind::Found) {
            return {verdictOn(found)};
        }
        Counterexample counterexample{found.example.snapshot, found.example.snapshot};
        counterexample.allowingStart.state = valuesAs(allowing_.before, found.example, state);
        portfolio_.animator().load(counterexample.refusingStart);
        counterexample.why = {portfolio_.animator().explain(matches, unknowns, found.example.bindings)};
        return {verdictOn(found), std::move(counterexample)};
    }

    checker::Builder& builder_;
    const Comparison& comparison_;
    const Claim& claim_;
    const Operation& allowing_;
    const Operation& refusing_;
    VariableList allowingState_;
    VariableList allowingInputs_;
    Paragraphs paragraphs_;
    Portfolio portfolio_;
};

} // namespace

Judgement decide(checker::Specification& specification, const Comparison& comparison, const Claim& claim,
                 const Limits& limits) {
    std::optional<Counterexample> counterexample;
    Decision decision = withoutThrowing([&] {
        Judgement judgement = Simulation(specification, comparison, claim, limits).decide();
        counterexample = std::move(judgement.counterexample);
        return judgement.decision;
    });
    return {std::move(decision), std::move(counterexample)};
}

} // namespace zrule::proofs::refinement
