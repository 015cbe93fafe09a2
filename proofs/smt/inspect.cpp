#include "proofs/smt/inspect.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace zrule::proofs::smt {

// Iterative, because a long conjunction is a deep term.
void walk(Expr root, const std::function<bool(Expr)>& visit) {
    std::unordered_set<unsigned> seen;
    Exprs waiting{root};
    while (!waiting.empty()) {
        const Expr term = waiting.back();
        waiting.pop_back();
        if (seen.insert(term.id()).second && visit(term)) {
            const Exprs children = term.children();
            waiting.insert(waiting.end(), children.rbegin(), children.rend());
        }
    }
}

Exprs constantsIn(const Exprs& terms) {
    Exprs constants;
    for (const Expr term : terms) {
        walk(term, [&](Expr part) {
            if (part.kind() == Z3_OP_UNINTERPRETED && part.children().empty() && !part.isFormula() &&
                !isAmong(part, constants)) {
                constants.push_back(part);
            }
            return true;
        });
    }
    return constants;
}

bool isAmong(Expr term, const Exprs& terms) {
    return std::ranges::any_of(terms, [&](Expr other) { return other.is(term); });
}

Exprs positiveAtoms(Expr formula) {
    Exprs atoms;
    std::set<std::pair<unsigned, bool>> seen;
    std::vector<std::pair<Expr, bool>> waiting{{formula, true}};
    while (!waiting.empty()) {
        const auto [part, isPositive] = waiting.back();
        waiting.pop_back();
        const Z3_decl_kind kind = part.kind();
        if (!seen.emplace(part.id(), isPositive).second || !part.isFormula()) {
            continue;
        }
        if (kind == Z3_OP_UNINTERPRETED && isPositive) {
            atoms.push_back(part);
        }
        const bool isEitherWay = kind == Z3_OP_EQ || kind == Z3_OP_ITE;
        if (kind == Z3_OP_AND || kind == Z3_OP_OR || kind == Z3_OP_NOT || isEitherWay) {
            for (const Expr child : part.children()) {
                waiting.emplace_back(child, isPositive != (kind == Z3_OP_NOT));
                if (isEitherWay) {
                    waiting.emplace_back(child, !isPositive);
                }
            }
        }
    }
    return atoms;
}

bool isNonlinear(Expr term) {
    bool found = false;
    walk(term, [&](Expr part) {
        const Z3_decl_kind kind = part.kind();
        if (kind == Z3_OP_MUL) {
            found = found || std::ranges::none_of(part.children(), &Expr::isNumeral);
        } else if (kind == Z3_OP_IDIV || kind == Z3_OP_MOD) {
            found = found || !part.children().back().isNumeral();
        }
        return !found;
    });
    return found;
}

Expr substituted(Expr term, const Exprs& parts, const Exprs& replacements) {
    return {term.context(), Z3_substitute(term.context(), term.ast(), static_cast<unsigned>(parts.size()),
                                          astsOf(parts).data(), astsOf(replacements).data())};
}

} // namespace zrule::proofs::smt
