#include "proofs/obligations/consistency.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace zrule::proofs {
namespace {

using checker::GivenSet;
using checker::Op;
using checker::Term;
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
    bool found = false;
    std::set<const Type*> seen;
    checker::forEachSubterm(term, [&](const Term* part) {
        found = found || reaches(part->type, set, seen);
        return !found;
    });
    return found;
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
    constexpr std::array finitary{Op::Product,          Op::Finite,    Op::Finite1,    Op::FiniteFunctions,
                                  Op::FiniteInjections, Op::Sequences, Op::Sequences1, Op::InjectiveSequences};
    return std::ranges::find(finitary, domain->op) != finitary.end() &&
           std::ranges::all_of(domain->operands, [&](const Term* part) { return isFinitary(builder, part, set); });
}

} // namespace

std::string doubtAboutModels(checker::Builder& builder, const checker::Definitions& definitions) {
    for (const GivenSet* set : definitions.givenSets) {
        for (const checker::Branch* branch : set->branches) {
            if (branch->domain != nullptr && !isFinitary(builder, branch->domain, set)) {
                return "the free type " + set->name.plain() + " may have no solution";
            }
        }
    }
    for (const checker::Axiom* axiom : definitions.axioms) {
        if (!axiom->formals.empty()) {
            return "no example can show that a generic definition holds for all sets";
        }
    }
    return {};
}

} // namespace zrule::proofs
