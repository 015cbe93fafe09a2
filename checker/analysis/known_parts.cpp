#include "checker/analysis/known_parts.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>
#include <unordered_map>

namespace zrule::checker {
namespace {

class Eraser {
public:
    Eraser(Builder& builder, Terms known) : builder_(builder) {
        for (const Term* predicate : known) {
            known_.insert(predicate);
        }
    }

    const Term* within(const Term* term) {
        std::vector<const Term*> operands;
        std::ranges::transform(term->operands, std::back_inserter(operands),
                               [&](const Term* operand) { return erased(operand); });
        if (std::ranges::equal(operands, term->operands)) {
            return term;
        }
        if (term->op == Op::Not && (operands[0]->op == Op::True || operands[0]->op == Op::False)) {
            return builder_.truth(operands[0]->op == Op::False);
        }
        if (term->op != Op::And && term->op != Op::Or) {
            return builder_.withOperands(term, operands);
        }
        const Op neutral = term->op == Op::And ? Op::True : Op::False;
        std::erase_if(operands, [&](const Term* operand) { return operand->op == neutral; });
        if (operands.size() < 2) {
            return operands.empty() ? builder_.truth(neutral == Op::True) : operands.front();
        }
        Term shorter = *term;
        shorter.operands = operands;
        return builder_.make(shorter);
    }

private:
    const Term* erased(const Term* part) {
        if (const auto found = done_.find(part); found != done_.end()) {
            return found->second;
        }
        return done_.emplace(part, known_.contains(part) ? builder_.truth(true) : within(part)).first->second;
    }

    Builder& builder_;
    TermSet known_;
    std::unordered_map<const Term*, const Term*> done_;
};

} // namespace

std::vector<const Term*> withoutKnownParts(Builder& builder, Terms conjuncts, Terms known) {
    Eraser eraser(builder, known);
    std::vector<const Term*> shorter;
    std::ranges::transform(conjuncts, std::back_inserter(shorter),
                           [&](const Term* conjunct) { return eraser.within(conjunct); });
    return shorter;
}

} // namespace zrule::checker
