#include "animator/plan/term_facts.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

bool isSmallType(const checker::Type* type) {
    if (type->kind == checker::TypeKind::Given) {
        const auto isConstant = [](const checker::Branch* branch) { return branch->domain == nullptr; };
        return type->given->isFreeType() && std::ranges::all_of(type->given->branches, isConstant);
    }
    return !type->parts.empty() && std::ranges::all_of(type->parts, isSmallType);
}

} // namespace

bool has(const VariableList& variables, const Variable* variable) {
    return std::ranges::find(variables, variable) != variables.end();
}

const VariableList& TermFacts::freeIn(const Term* term) {
    if (const auto found = free_.find(term); found != free_.end()) {
        return found->second;
    }
    VariableList free;
    if (term->op == Op::Variable) {
        free.push_back(term->variable);
    }
    for (const Term* operand : term->operands) {
        const VariableList& inner = freeIn(operand);
        free.insert(free.end(), inner.begin(), inner.end());
    }
    std::ranges::sort(free, {}, &Variable::serial);
    free.erase(std::unique(free.begin(), free.end()), free.end());
    for (const Variable* bound : term->bound) {
        std::erase(free, bound);
    }
    return free_.emplace(term, std::move(free)).first->second;
}

bool TermFacts::mentionsAny(const Term* term, const VariableList& variables) {
    return std::ranges::any_of(freeIn(term), [&](const Variable* variable) { return has(variables, variable); });
}

bool TermFacts::looksFinite(const Term* set) {
    if (const auto found = finite_.find(set); found != finite_.end()) {
        return found->second;
    }
    const bool guess = guessFinite(set);
    finite_.emplace(set, guess);
    return guess;
}

bool TermFacts::isRestricted(const Variable* variable, const TermList& conjuncts) {
    return std::ranges::any_of(conjuncts, [&](const Term* conjunct) {
        const auto restricts = [&](const Term* part) { return isRestricted(variable, checker::conjuncts(part)); };
        if (conjunct->op == Op::Exists) {
            return std::ranges::any_of(conjunct->operands, restricts);
        }
        if (conjunct->op == Op::Or) {
            return std::ranges::all_of(conjunct->operands, restricts);
        }
        const bool isAboutIt = !conjunct->operands.empty() && isVariable(conjunct->operand(0), variable);
        return isAboutIt &&
               (conjunct->op == Op::Equal || (conjunct->op == Op::Member && looksFinite(conjunct->operand(1))));
    });
}

bool TermFacts::guessFinite(const Term* set) {
    const auto isFinite = [&](const Term* operand) {
        return operand->isPredicate() || !operand->type->isSet() || looksFinite(operand);
    };
    switch (set->op) {
    case Op::Naturals:
    case Op::Naturals1:
    case Op::Sequences:
    case Op::Sequences1:
    case Op::Bags:
    case Op::ReflexiveClosure:
        return false;
    case Op::Carrier:
        return isSmallType(set->type->member());
    case Op::Constant:
        return std::ranges::all_of(set->operands, isFinite) &&
               (set->constant->definition == nullptr || looksFinite(set->constant->definition));
    case Op::Intersection:
    case Op::DomainRestrict:
    case Op::RangeRestrict:
    case Op::Image:
    case Op::Compose:
        return std::ranges::any_of(set->operands, isFinite);
    case Op::Difference:
    case Op::RangeSubtract:
        return looksFinite(set->operand(0));
    case Op::DomainSubtract:
        return looksFinite(set->operand(1));
    case Op::Comprehension:
    case Op::Lambda: {
        const TermList conjuncts = checker::conjuncts(set->constraint());
        return std::ranges::all_of(set->bound, [&](const Variable* bound) { return isRestricted(bound, conjuncts); });
    }
    case Op::SetDisplay:
    case Op::SeqDisplay:
    case Op::Apply:
        return true;
    default:
        return std::ranges::all_of(set->operands, isFinite);
    }
}

} // namespace zrule::animator
