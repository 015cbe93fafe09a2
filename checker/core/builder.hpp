#pragma once

#include "checker/core/definitions.hpp"
#include "spec-lang/tree/arena.hpp"

#include <initializer_list>
#include <memory>
#include <vector>

namespace zrule::checker {

// Makes and owns core types, variables and terms. It is not thread-safe: parallel work takes processes.
class Builder {
public:
    Builder();
    ~Builder();
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    lang::Arena& arena() { return arena_; }

    const Type* integerType();
    const Type* givenType(const GivenSet* given);
    const Type* parameterType(std::uint32_t index);
    const Type* powerType(const Type* member);
    const Type* productType(std::span<const Type* const> factors);
    const Type* pairType(const Type* first, const Type* second);
    const Type* relationType(const Type* source, const Type* target);
    // The names must be sorted.
    const Type* bindingType(std::span<const Identifier> names, std::span<const Type* const> types);
    // The type with `actuals[i]` in place of each Parameter i.
    const Type* instantiate(const Type* type, std::span<const Type* const> actuals);

    // A new variable, unlike any other. The name's text is copied.
    const Variable* variable(Identifier name, const Type* type, Span span = {});

    // New variables with the same names, types and spans.
    std::vector<const Variable*> copies(Variables variables);

    // Any term. Its operands, bound variables and digits are copied.
    const Term* make(const Term& term);
    // The term with other operands; itself if they are the same.
    const Term* withOperands(const Term* term, Terms operands);

    // The same with what `change` makes of each operand, from left to right.
    template <typename Change>
    const Term* mapOperands(const Term* term, Change change) {
        std::vector<const Term*> operands;
        operands.reserve(term->operands.size());
        for (const Term* operand : term->operands) {
            operands.push_back(change(operand));
        }
        return withOperands(term, operands);
    }

    const Term* expression(Op op, const Type* type, std::initializer_list<const Term*> operands, Span span = {});
    const Term* predicate(Op op, std::initializer_list<const Term*> operands, Span span = {});
    const Term* reference(const Variable* variable, Span span = {});
    std::vector<const Term*> references(Variables variables);
    const Term* number(std::int64_t value, Span span = {});
    const Term* carrier(const Type* member, Span span = {});
    const Term* tuple(Terms parts, Span span = {});
    const Term* select(const Term* whole, std::uint32_t index, Span span = {});
    const Term* truth(bool value, Span span = {});
    // Forall, Exists, ExistsOne, Comprehension or Mu.
    const Term* binder(Op op, Variables bound, const Term* constraint, const Term* body, Span span = {});

    // `\exists bound | predicate @ true`, or the predicate itself if nothing is bound.
    const Term* exists(Variables bound, const Term* predicate);

    // These three drop `true` and `false` where they change nothing, and give a lone operand back as it is.
    const Term* conjunction(Terms conjuncts, Span span = {});
    const Term* disjunction(Terms disjuncts, Span span = {});
    const Term* negation(const Term* predicate, Span span = {});

private:
    struct TypeTable;

    const Type* intern(const Type& type);
    const Term* connect(Op op, Op neutral, Terms operands, Span span);

    lang::Arena arena_;
    std::unique_ptr<TypeTable> types_;
    std::uint32_t variableCount_ = 0;
};

} // namespace zrule::checker
