#include "proofs/definitions/dependencies.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::proofs {

using checker::Constant;
using checker::Op;
using checker::Term;

Dependencies::Dependencies(checker::Terms conjuncts) {
    for (const Term* conjunct : conjuncts) {
        for (std::size_t side = 0; conjunct->op == Op::Equal && side < 2; ++side) {
            if (conjunct->operand(side)->op == Op::Constant) {
                equations_.emplace(conjunct->operand(side)->constant, conjunct->operand(1 - side));
            }
        }
    }
}

std::set<const Constant*> Dependencies::of(const Term* term) const {
    std::set<const Constant*> reached;
    std::set<const Term*> seen;
    std::vector<const Term*> waiting;
    const auto follow = [&](const Term* next) {
        if (next != nullptr && seen.insert(next).second) {
            waiting.push_back(next);
        }
    };
    const auto visit = [&](const Term* part) {
        if (part->op == Op::SchemaRef) {
            follow(part->schema->predicate);
        } else if (part->op == Op::Constant && reached.insert(part->constant).second) {
            const Constant* constant = part->constant;
            follow(constant->definition != nullptr || constant->formals.empty() ? constant->definition
                                                                                : constant->axiom->predicate);
            const auto [first, last] = equations_.equal_range(constant);
            std::for_each(first, last, [&](const auto& equation) { follow(equation.second); });
        }
        const checker::Type* type = part->op == Op::Carrier ? part->type->member() : part->type;
        if (type != nullptr && type->given != nullptr) {
            std::ranges::for_each(type->given->branches, follow, &checker::Branch::domain);
        }
        return true;
    };
    for (follow(term); !waiting.empty();) {
        const Term* next = waiting.back();
        waiting.pop_back();
        checker::forEachSubterm(next, visit);
    }
    return reached;
}

bool Dependencies::reachesAny(const Term* term, std::span<const Constant* const> constants) const {
    const std::set<const Constant*> reached = of(term);
    return std::ranges::any_of(constants, [&](const Constant* constant) { return reached.contains(constant); });
}

bool Dependencies::reachesGeneric(const Term* term) const {
    return std::ranges::any_of(of(term),
                               [](const Constant* one) { return one->axiom != nullptr && !one->formals.empty(); });
}

} // namespace zrule::proofs
