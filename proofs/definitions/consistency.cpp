#include "proofs/definitions/consistency.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/definitions/dependencies.hpp"
#include "proofs/definitions/extension.hpp"
#include "proofs/definitions/rule_conditions.hpp"

#include <algorithm>
#include <set>

namespace zrule::proofs {
namespace {

using checker::GivenSet;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Type;

bool reaches(const Type* type, const GivenSet* set, std::set<const Type*>& seen) {
    if (type == nullptr || !seen.insert(type).second) {
        return false;
    }
    if (type->given == nullptr) {
        return std::ranges::any_of(type->parts, [&](const Type* part) { return reaches(part, set, seen); });
    }
    return type->given == set || std::ranges::any_of(type->given->branches, [&](const checker::Branch* branch) {
               return branch->domain != nullptr && reaches(branch->domain->type, set, seen);
           });
}

bool involves(const Term* term, const GivenSet* set) {
    std::set<const Type*> seen;
    return checker::hasSubterm(term, [&](const Term* part) { return reaches(part->type, set, seen); });
}

// Whether each member of the domain is built from finitely many members of the free type.
bool isFinitary(checker::Builder& builder, const Term* domain, const GivenSet* set) {
    if (!involves(domain, set)) {
        return true;
    }
    if (domain->op == Op::Constant && domain->constant->definition != nullptr) {
        return isFinitary(builder, checker::unfoldAbbreviation(builder, domain), set);
    }
    if (domain->op == Op::Carrier) {
        return domain->type->member()->kind == checker::TypeKind::Given;
    }
    return isOneOf(domain->op, {Op::Product, Op::Finite, Op::Finite1, Op::FiniteFunctions, Op::FiniteInjections,
                                Op::Sequences, Op::Sequences1, Op::InjectiveSequences}) &&
           std::ranges::all_of(domain->operands, [&](const Term* part) { return isFinitary(builder, part, set); });
}

TermList conjunctsOf(checker::Builder& builder, const Term* axiom) {
    return checker::conjuncts(checker::expandSchemas(builder, axiom));
}

// That the given sets which have members in the example are not empty, and what its numbers are.
TermList factsOf(checker::Builder& builder, const checker::Definitions& definitions,
                 const animator::Snapshot& example) {
    TermList facts;
    for (const GivenSet* set : definitions.givenSets) {
        const auto closed = std::ranges::find(example.given, set, &animator::ClosedSet::set);
        if (!set->isFreeType() && (closed == example.given.end() || !closed->members.members().empty())) {
            facts.push_back(isInhabited(builder, builder.carrier(set->type)));
        }
    }
    for (const auto& [constant, value] : example.constants) {
        if (value.isSmall()) {
            const Term* name = builder.make({.op = Op::Constant, .type = constant->type, .constant = constant});
            facts.push_back(builder.predicate(Op::Equal, {name, builder.number(value.small())}));
        }
    }
    return facts;
}

// A generic box as an ordinary one, about new constants and new given sets. Nothing if it uses its own constants at
// other parameters.
std::optional<Extension> asOrdinaryBox(checker::Builder& builder, const checker::Axiom* box) {
    const Term* predicate = checker::expandSchemas(builder, checker::forAnySets(builder, box->predicate, box->formals));
    Extension extension;
    std::map<const checker::Constant*, const checker::Constant*> standIns;
    const checker::Axiom* noBox = builder.arena().make(checker::Axiom{});
    const Term* instance = nullptr;
    bool isUniform = true;
    predicate = checker::rewrite(builder, predicate, [&](const Term* term) -> const Term* {
        if (term->op != Op::Constant || term->constant->axiom != box) {
            return nullptr;
        }
        instance = instance == nullptr ? term : instance;
        isUniform = isUniform && std::ranges::equal(term->operands, instance->operands, checker::sameTerm);
        const checker::Constant*& standIn = standIns[term->constant];
        if (standIn == nullptr) {
            standIn = builder.arena().make(
                checker::Constant{.name = term->constant->name, .type = term->type, .axiom = noBox});
            extension.constants.push_back(standIn);
        }
        return builder.make({.op = Op::Constant, .type = term->type, .constant = standIn});
    });
    extension.claims = checker::conjuncts(predicate);
    return isUniform ? std::optional(std::move(extension)) : std::nullopt;
}

} // namespace

std::string doubtAboutFreeTypes(checker::Builder& builder, const checker::Definitions& definitions) {
    for (const GivenSet* set : definitions.givenSets) {
        for (const checker::Branch* branch : set->branches) {
            if (branch->domain != nullptr && !isFinitary(builder, branch->domain, set)) {
                return "the free type " + set->name.plain() + " may have no solution";
            }
        }
    }
    return {};
}

std::string doubtAboutModels(const Workspace& workspace, const checker::Definitions& definitions,
                             const animator::Snapshot& example, animator::Trust trust, const checker::Axiom* ignored) {
    checker::Builder& builder = workspace.builder;
    if (std::string doubt = doubtAboutFreeTypes(builder, definitions); !doubt.empty()) {
        return doubt;
    }
    std::vector<const checker::Axiom*> axioms = definitions.axioms;
    if (std::erase(axioms, ignored) > 0) {
        std::erase_if(trust.conjuncts, [&](const Term* conjunct) { return ignored->span.contains(conjunct->span); });
        std::erase_if(trust.definitions, [&](const checker::Constant* constant) { return constant->axiom == ignored; });
    }
    if (trust.conjuncts.empty() &&
        std::ranges::all_of(axioms, [](const checker::Axiom* axiom) { return axiom->formals.empty(); })) {
        return {};
    }
    Extension ordinary{
        .facts = factsOf(builder, definitions, example), .constants = trust.definitions, .claims = trust.conjuncts};
    for (const checker::Axiom* axiom : axioms) {
        for (const Term* conjunct : axiom->formals.empty() ? conjunctsOf(builder, axiom->predicate) : TermList()) {
            if (!checker::isAmong(conjunct, trust.conjuncts)) {
                ordinary.facts.push_back(conjunct);
            }
        }
    }
    // A generic box comes before all that is in doubt, so it may not rest on any of that.
    const Dependencies dependencies(ordinary.facts);
    const auto isSettled = [&](const Term* term) { return !dependencies.reachesAny(term, ordinary.constants); };
    for (const checker::Axiom* axiom : axioms) {
        if (axiom->formals.empty()) {
            continue;
        }
        std::optional<Extension> generic = isSettled(axiom->predicate) ? asOrdinaryBox(builder, axiom) : std::nullopt;
        if (!generic) {
            return "no example can show that a generic definition holds for all sets";
        }
        std::ranges::copy_if(ordinary.facts, std::back_inserter(generic->facts),
                             [&](const Term* fact) { return isSettled(fact) && !dependencies.reachesGeneric(fact); });
        if (std::string doubt = doubtAbout(workspace, std::move(*generic)); !doubt.empty()) {
            return doubt;
        }
    }
    return ordinary.claims.empty() ? "" : doubtAbout(workspace, std::move(ordinary));
}

} // namespace zrule::proofs
