#include "checker/analysis/structure.hpp"

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <unordered_map>

namespace zrule::checker {
namespace {

using Visited = boost::unordered_flat_set<const Term*>;
using VariableSet = boost::unordered_flat_set<const Variable*>;

void visitOnce(const Term* term, const std::function<bool(const Term*)>& visit, Visited& seen) {
    if (seen.insert(term).second && visit(term)) {
        for (const Term* operand : term->operands) {
            visitOnce(operand, visit, seen);
        }
    }
}

// A variable may be bound in one place and free in another, so what was seen holds only under the same binder.
class FreeVariables {
public:
    // It may leave out variables that are not in the mask.
    explicit FreeVariables(std::uint64_t mask = ~std::uint64_t{0}) : mask_(mask) {}

    const std::vector<const Variable*>& of(const Term* term) {
        if (const auto known = underBinder_.find(term); known != underBinder_.end()) {
            return known->second;
        }
        std::vector<const Variable*> found;
        VariableSet excluded(term->bound.begin(), term->bound.end());
        Visited seen;
        const auto add = [&](const Variable* variable) {
            if (excluded.insert(variable).second) {
                found.push_back(variable);
            }
        };
        visitOnce(
            term,
            [&](const Term* part) {
                if ((part->summary.variables & mask_) == 0) {
                    return false;
                }
                if (part->op == Op::Variable) {
                    add(part->variable);
                } else if (part != term && isBinder(part->op)) {
                    std::ranges::for_each(of(part), add);
                    return false;
                }
                return true;
            },
            seen);
        return underBinder_.emplace(term, std::move(found)).first->second;
    }

private:
    std::uint64_t mask_;
    std::unordered_map<const Term*, std::vector<const Variable*>> underBinder_;
};

class Comparison {
public:
    bool same(const Term* one, const Term* other) {
        if (one == other && partners_.empty()) {
            return true;
        }
        if (one->summary.outline != other->summary.outline || one->op != other->op || one->type != other->type ||
            one->index != other->index || one->constant != other->constant || one->branch != other->branch ||
            one->schema != other->schema || one->digits != other->digits ||
            one->operands.size() != other->operands.size() ||
            !std::ranges::equal(one->bound, other->bound, {}, &Variable::type, &Variable::type)) {
            return false;
        }
        if (one->op == Op::Variable) {
            return sameVariable(one->variable, other->variable);
        }
        if (one->operands.empty() || known_.contains({one, other})) {
            return true;
        }
        const bool result = one->bound.empty() ? sameOperands(one, other) : sameUnderBinder(one, other);
        if (result) {
            known_.emplace(one, other);
        }
        return result;
    }

private:
    [[nodiscard]] bool sameVariable(const Variable* one, const Variable* other) const {
        for (auto pair = partners_.rbegin(); pair != partners_.rend(); ++pair) {
            if (pair->first == one || pair->second == other) {
                return pair->first == one && pair->second == other;
            }
        }
        return one == other;
    }

    bool sameOperands(const Term* one, const Term* other) {
        return std::ranges::equal(one->operands, other->operands,
                                  [&](const Term* a, const Term* b) { return same(a, b); });
    }

    bool sameUnderBinder(const Term* one, const Term* other) {
        Comparison inner;
        inner.partners_ = partners_;
        for (std::size_t index = 0; index < one->bound.size(); ++index) {
            inner.partners_.emplace_back(one->bound[index], other->bound[index]);
        }
        return inner.sameOperands(one, other);
    }

    std::vector<std::pair<const Variable*, const Variable*>> partners_;
    boost::unordered_flat_set<std::pair<const Term*, const Term*>> known_;
};

std::vector<const Term*> flatten(const Term* predicate, Op connective, Op neutral) {
    if (predicate->op != connective && predicate->op != neutral) {
        return {predicate};
    }
    std::vector<const Term*> parts;
    TermSet distinct;
    forEachSubterm(predicate, [&](const Term* part) {
        if (part->op == connective || part->op == neutral) {
            return true;
        }
        if (distinct.insert(part) == part) {
            parts.push_back(part);
        }
        return false;
    });
    return parts;
}

const Term* findDeclaration(const Term* predicate, const std::function<bool(const Term*)>& isDeclared) {
    const Term* set = nullptr;
    forEachSubterm(predicate, [&](const Term* part) {
        if (set == nullptr && part->op == Op::Member && part->origin == Origin::Declaration &&
            isDeclared(part->operand(0))) {
            set = part->operand(1);
        }
        return set == nullptr && part->isPredicate();
    });
    return set;
}

} // namespace

void forEachSubterm(const Term* term, const std::function<bool(const Term*)>& visit) {
    Visited seen;
    visitOnce(term, visit, seen);
}

bool hasSubterm(const Term* term, const std::function<bool(const Term*)>& test) {
    bool found = false;
    forEachSubterm(term, [&](const Term* part) {
        found = found || test(part);
        return !found;
    });
    return found;
}

std::vector<const Variable*> freeVariables(const Term* term) {
    return FreeVariables().of(term);
}

bool mentions(const Term* term, const Variable* variable) {
    return mentionsAny(term, {&variable, 1});
}

bool hasQuantifier(const Term* predicate) {
    return hasSubterm(predicate,
                      [](const Term* part) { return isOneOf(part->op, {Op::Exists, Op::Forall, Op::ExistsOne}); });
}

bool hasClosure(const Term* term) {
    return hasSubterm(
        term, [](const Term* part) { return isOneOf(part->op, {Op::TransitiveClosure, Op::ReflexiveClosure}); });
}

bool mentionsAny(const Term* term, Variables variables) {
    std::uint64_t mask = 0;
    for (const Variable* variable : variables) {
        mask |= maskOf(variable);
    }
    if ((term->summary.variables & mask) == 0) {
        return false;
    }
    const std::vector<const Variable*> free = FreeVariables(mask).of(term);
    return std::ranges::find_first_of(free, variables) != free.end();
}

bool sameTerm(const Term* one, const Term* other) {
    return Comparison().same(one, other);
}

bool isAmong(const Term* term, Terms terms) {
    return std::ranges::any_of(
        terms, [&](const Term* other) { return other->summary.hash == term->summary.hash && sameTerm(other, term); });
}

const Term* TermSet::find(const Term* term) const {
    const auto [first, last] = byHash_.equal_range(term->summary.hash);
    const auto found = std::find_if(first, last, [&](const auto& entry) { return sameTerm(entry.second, term); });
    return found != last ? found->second : nullptr;
}

const Term* TermSet::insert(const Term* term) {
    const Term* same = find(term);
    return same != nullptr ? same : byHash_.emplace(term->summary.hash, term)->second;
}

std::vector<const Term*> conjuncts(const Term* predicate) {
    return flatten(predicate, Op::And, Op::True);
}

std::vector<const Term*> disjuncts(const Term* predicate) {
    return flatten(predicate, Op::Or, Op::False);
}

const Term* declaredSet(const Term* predicate, const Variable* variable) {
    return findDeclaration(predicate, [&](const Term* declared) { return declared->variable == variable; });
}

const Term* declaredSet(const Constant* constant) {
    if (constant->axiom == nullptr) {
        return nullptr;
    }
    return findDeclaration(constant->axiom->predicate,
                           [&](const Term* declared) { return declared->constant == constant; });
}

} // namespace zrule::checker
