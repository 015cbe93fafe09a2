#include "proofs/rewrite/theory.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/rewrite/normal_form.hpp"
#include "proofs/rewrite/shape.hpp"
#include "proofs/rewrite/witnesses.hpp"

#include <algorithm>

namespace zrule::proofs::rewrite {
namespace {

using checker::Op;
using checker::Variable;

// A generic definition may ask for ever larger instances of itself. Past this many, they go without their axioms.
constexpr std::size_t maxGenericPremises = 64;

// A property of a whole system that is written as an axiom would swamp every question. To leave an axiom out is safe:
// a proof then assumes less, and a replay still checks it.
bool isUnwieldy(checker::Builder& builder, const checker::Axiom& axiom) {
    constexpr std::size_t mostPhrases = 400;
    if (!axiom.constants.empty()) {
        return false;
    }
    std::size_t phrases = 0;
    checker::forEachSubterm(checker::expandSchemas(builder, axiom.predicate),
                            [&](const checker::Term*) { return ++phrases <= mostPhrases; });
    return phrases > mostPhrases;
}

bool sameTerms(checker::Terms one, checker::Terms other) {
    return std::ranges::equal(one, other, checker::sameTerm);
}

template <typename Item>
bool overlap(const std::set<Item>& one, const std::set<Item>& other) {
    return std::ranges::any_of(one, [&](const Item& item) { return other.contains(item); });
}

} // namespace

// The globals that a term depends on.
struct Theory::Footprint {
    std::set<const Variable*> constants;
    std::set<const checker::GivenSet*> givenSets; // without free types
    std::set<const checker::Type*> types;
    std::map<const checker::Branch*, const Term*> domains;
};

struct Theory::Premise {
    const checker::Axiom* axiom = nullptr;
    std::vector<const Term*> actuals;
    const Term* predicate = nullptr;
    Footprint footprint;
    bool hasInfiniteFunction = false;
};

Theory::Theory(checker::Builder& builder, const checker::Definitions& definitions) : builder_(builder) {
    for (const checker::Axiom* axiom : definitions.axioms) {
        if (axiom->formals.empty() && !isUnwieldy(builder, *axiom)) {
            addPremise(axiom, {});
        }
    }
}

Theory::~Theory() = default;

void Theory::addPremise(const checker::Axiom* axiom, checker::Terms actuals) {
    // It is entered first, so that its own constants find it, and then moved behind the instances that it uses.
    Premise& premise = *premises_.emplace_back(new Premise{axiom, {actuals.begin(), actuals.end()}});
    const auto position = static_cast<std::ptrdiff_t>(premises_.size()) - 1;
    const Term* instance =
        actuals.empty() ? axiom->predicate : checker::instantiate(builder_, axiom->predicate, axiom->formals, actuals);
    premise.predicate = lower(checker::expandSchemas(builder_, instance));
    trace(premise.predicate, premise.footprint);
    const std::vector<const Term*> conjuncts = checker::conjuncts(premise.predicate);
    premise.hasInfiniteFunction = std::ranges::any_of(premise.footprint.constants, [&](const Variable* constant) {
        return declaredShape(constant, conjuncts).hasInfiniteDomain;
    });
    std::rotate(premises_.begin() + position, premises_.begin() + position + 1, premises_.end());
}

const checker::Term* Theory::lower(const Term* term) {
    if (const auto found = lowered_.find(term); found != lowered_.end()) {
        return found->second;
    }
    const Term* result = builder_.mapOperands(term, [&](const Term* operand) { return lower(operand); });
    if (term->op == Op::Constant) {
        result = lowerConstant(result);
    } else if (term->op == Op::SchemaRef) {
        result = lower(checker::expandSchemas(builder_, result));
    }
    lowered_.emplace(term, result);
    return result;
}

const checker::Term* Theory::lowerConstant(const Term* constant) {
    if (constant->constant->definition != nullptr) {
        return lower(constant->operands.empty() ? constant->constant->definition
                                                : checker::unfoldAbbreviation(builder_, constant));
    }
    const auto known = std::ranges::find_if(instances_, [&](const Instance& instance) {
        return instance.constant->constant == constant->constant &&
               sameTerms(instance.constant->operands, constant->operands);
    });
    if (known != instances_.end()) {
        return builder_.reference(known->variable, constant->span);
    }
    const auto isGlobal = [&](const Variable* free) { return standsForConstant(free); };
    if (!std::ranges::all_of(checker::freeVariables(constant), isGlobal)) {
        return constant; // the translator names it
    }
    const Variable* variable = builder_.variable(constant->constant->name, constant->type, constant->constant->span);
    instances_.push_back({constant, variable});
    const checker::Axiom* axiom = constant->constant->axiom;
    const bool isNewInstance = !constant->operands.empty() && std::ranges::none_of(premises_, [&](const auto& premise) {
        return premise->axiom == axiom && sameTerms(premise->actuals, constant->operands);
    });
    if (isNewInstance && genericPremises_++ < maxGenericPremises) {
        addPremise(axiom, constant->operands);
    }
    return builder_.reference(variable, constant->span);
}

void Theory::trace(const Term* term, Footprint& footprint) {
    checker::forEachSubterm(term, [&](const Term* part) {
        trace(part->type, footprint);
        for (const Variable* bound : part->bound) {
            trace(bound->type, footprint);
        }
        if (part->op == Op::Variable && standsForConstant(part->variable)) {
            footprint.constants.insert(part->variable);
        }
        return true;
    });
}

void Theory::trace(const checker::Type* type, Footprint& footprint) {
    if (type == nullptr || !footprint.types.insert(type).second) {
        return;
    }
    for (const checker::Type* part : type->parts) {
        trace(part, footprint);
    }
    if (type->given == nullptr) {
        return;
    }
    if (!type->given->isFreeType()) {
        footprint.givenSets.insert(type->given);
    }
    for (const checker::Branch* branch : type->given->branches) {
        if (branch->domain != nullptr) {
            footprint.domains[branch] = normalForm(builder_, lower(branch->domain));
            trace(footprint.domains[branch], footprint);
        }
    }
}

bool Theory::bearsOn(const Premise& premise, const Footprint& footprint, Purpose purpose) const {
    const auto isDeclaredHere = [&](const Instance& instance) {
        return instance.constant->constant->axiom == premise.axiom && footprint.constants.contains(instance.variable) &&
               sameTerms(instance.constant->operands, premise.actuals);
    };
    if (!premise.actuals.empty() || purpose == Purpose::ProofFromDeclarations) {
        return std::ranges::any_of(instances_, isDeclaredHere);
    }
    const Footprint& own = premise.footprint;
    if (purpose == Purpose::ProofFromNeighbours) {
        return std::ranges::any_of(instances_, isDeclaredHere) ||
               (!own.constants.empty() && std::ranges::includes(footprint.constants, own.constants));
    }
    if (overlap(own.constants, footprint.constants) || (own.constants.empty() && own.givenSets.empty())) {
        return true;
    }
    // An axiom can demand that a given set be finite, which a snapshot must then list even if the question ignores it.
    return purpose == Purpose::Proof ? overlap(own.givenSets, footprint.givenSets)
                                     : !own.givenSets.empty() && !premise.hasInfiniteFunction;
}

Problem Theory::assemble(const Footprint& footprint, checker::Variables variables, const Term* predicate) {
    Problem problem{.domains = footprint.domains};
    for (const Instance& instance : instances_) {
        if (footprint.constants.contains(instance.variable)) {
            problem.variables.push_back(instance.variable);
        }
    }
    std::ranges::copy(variables, std::back_inserter(problem.variables));
    restate(builder_, problem, predicate);
    return problem;
}

Problem Theory::problemOf(const Question& question, Purpose purpose, std::set<const Premise*>* used) {
    const Term* own = lower(builder_.conjunction(question.conjuncts));
    Footprint footprint;
    trace(own, footprint);
    for (const Variable* variable : question.variables) {
        trace(variable->type, footprint);
    }
    std::set<const Premise*> chosen;
    for (std::size_t before = 1; before != chosen.size();) {
        before = chosen.size();
        // By index, because tracing a free type can add instances.
        for (std::size_t i = 0; i < premises_.size(); ++i) {
            const Premise& premise = *premises_[i];
            const bool isWanted = (question.needsAllAxioms && premise.actuals.empty() &&
                                   (purpose == Purpose::Proof || !premise.hasInfiniteFunction)) ||
                                  bearsOn(premise, footprint, purpose);
            if (isWanted && premise.axiom != question.ignoredAxiom && chosen.insert(&premise).second) {
                trace(premise.predicate, footprint);
            }
        }
    }
    std::vector<const Term*> conjuncts;
    for (const auto& premise : premises_) {
        if (chosen.contains(premise.get())) {
            conjuncts.push_back(premise->predicate);
        }
    }
    conjuncts.push_back(own);
    if (used != nullptr) {
        used->merge(chosen);
    }
    Problem problem = assemble(footprint, question.variables, builder_.conjunction(conjuncts));
    return purpose == Purpose::Search ? withWitnesses(builder_, std::move(problem)) : problem;
}

Problem Theory::definiteVersionOf(Problem problem, const HazardTest& isHarmless) {
    const Term* definite = lower(definitely(builder_, builder_.conjunction(problem.conjuncts), isHarmless));
    problem.conjuncts = checker::conjuncts(withFactsApplied(builder_, normalForm(builder_, definite)));
    return problem;
}

std::vector<Problem> Theory::hazardsIn(const std::set<const Premise*>& premises) {
    std::vector<const Term*> predicates;
    for (const auto& premise : premises_) {
        if (premises.contains(premise.get())) {
            predicates.push_back(premise->predicate);
        }
    }
    std::vector<Problem> problems;
    for (const Hazard& hazard : hazardsOf(builder_, builder_.conjunction(predicates))) {
        const Term* happens = lower(hazard.happens);
        Footprint footprint;
        trace(happens, footprint);
        problems.push_back(assemble(footprint, {}, happens));
    }
    return problems;
}

bool Theory::standsForConstant(const Variable* variable) const {
    return std::ranges::find(instances_, variable, &Instance::variable) != instances_.end();
}

const checker::Constant* Theory::constantOf(const Variable* variable) const {
    const auto found = std::ranges::find(instances_, variable, &Instance::variable);
    return found != instances_.end() && found->constant->operands.empty() ? found->constant->constant : nullptr;
}

} // namespace zrule::proofs::rewrite
