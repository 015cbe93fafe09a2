#include "animator/evaluate/compiler.hpp"

#include "animator/axioms/constants.hpp"
#include "animator/watch/profile.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::animator {

Compiler::Compiler(checker::Specification& specification)
    : builder_(specification.builder()), machine_([this](const checker::Branch* branch) {
          return machine_.orThrow(expression(expanded(branch->domain))->evaluate(machine_));
      }),
      constants_(std::make_unique<Constants>(*this, specification.definitions())) {}

Compiler::~Compiler() = default;

const Term* Compiler::expanded(const Term* term) {
    const Term*& kept = expanded_[term];
    if (kept == nullptr) {
        kept = checker::expandSchemas(builder_, term);
    }
    return kept;
}

const Expression* Compiler::expression(const Term* term) {
    const Expression*& code = expressions_[term];
    if (code == nullptr && isWorthSharing(term) && firstLike(term) != term) {
        code = expression(firstLike(term));
    }
    if (code == nullptr) {
        machine_.budget.checkStack();
        const Expression* plain = translateExpression(*this, term);
        code = isWorthRemembering(term) ? remembered(term, plain) : plain;
        if (machine_.profile != nullptr && term->span.isKnown() && term->type->isSet() && !term->operands.empty()) {
            code = makeExpression([term, timed = code](Machine& machine) {
                const Profile::Charge charge(machine.profile, term);
                return timed->evaluate(machine);
            });
        }
    }
    return code;
}

const Predicate* Compiler::predicate(const Term* term) {
    const Predicate*& code = predicates_[term];
    if (code == nullptr) {
        machine_.budget.checkStack();
        const Predicate* plain = translatePredicate(*this, term);
        code = isWorthRemembering(term) ? remembered(term, plain) : plain;
        if (machine_.profile != nullptr && term->span.isKnown()) {
            code = makePredicate([term, timed = code](Machine& machine) {
                const Profile::Charge charge(machine.profile, term);
                return timed->test(machine);
            });
        }
    }
    return code;
}

std::vector<const Expression*> Compiler::expressions(checker::Terms terms) {
    std::vector<const Expression*> codes;
    codes.reserve(terms.size());
    for (const Term* term : terms) {
        codes.push_back(expression(term));
    }
    return codes;
}

std::vector<Slot*> Compiler::slots(checker::Variables variables) {
    std::vector<Slot*> found;
    found.reserve(variables.size());
    for (const Variable* variable : variables) {
        found.push_back(slot(variable));
    }
    return found;
}

const Variable* Compiler::temporary(const checker::Type* type) {
    return builder_.variable({.word = "it"}, type);
}

const Term* Compiler::placeholder(const checker::Type* type, const Expression* code) {
    const Variable* variable = temporary(type);
    placeholders_.insert(variable);
    const Term* term = builder_.reference(variable);
    expressions_[term] = code;
    return term;
}

// The copies of a schema's sets. They have one span, so the blame for an undefined term falls where it would anyway.
bool Compiler::isWorthSharing(const Term* term) {
    return term->type->isSet() && term->span.isKnown() && isWorthRemembering(term) &&
           firstLike(term)->span.begin == term->span.begin;
}

// Whatever may cost more than a few steps.
bool Compiler::isWorthRemembering(const Term* term) {
    if (term->op == Op::Variable || term->op == Op::Apply || term->op == Op::Select) {
        return false;
    }
    // That includes a declaration such as `f : A -+> B`, which visits each member of f.
    const bool comparesSets = term->isPredicate() && !term->operands.empty() && !term->operand(0)->isPredicate() &&
                              term->operand(0)->type->isSet();
    const bool isCostly = checker::isBinder(term->op) || term->op == Op::Constant || comparesSets ||
                          (!term->isPredicate() && term->type->isSet());
    return isCostly && std::ranges::none_of(facts_.freeIn(term),
                                            [&](const Variable* variable) { return placeholders_.contains(variable); });
}

const Expression* Compiler::remembered(const Term* term, const Expression* code) {
    return makeExpression(
        [code, reads = Dependencies(slots(facts_.freeIn(term))), last = Value()](Machine& machine) mutable {
            if (reads.areUnchanged(machine)) {
                return last;
            }
            Value value = code->evaluate(machine);
            if (value) {
                last = value;
                reads.record(machine);
            }
            return value;
        });
}

const Predicate* Compiler::remembered(const Term* term, const Predicate* code) {
    return makePredicate(
        [code, reads = Dependencies(slots(facts_.freeIn(term))), last = Truth::Unknown](Machine& machine) mutable {
            if (reads.areUnchanged(machine)) {
                return last;
            }
            const Truth truth = code->test(machine);
            if (isDefinite(truth)) {
                last = truth;
                reads.record(machine);
            }
            return truth;
        });
}

} // namespace zrule::animator
