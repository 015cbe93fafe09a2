#pragma once

#include <z3.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace zrule::proofs::smt {

using Sort = Z3_sort;
using Function = Z3_func_decl;

// A term of Z3, which lasts as long as its Context. Equal terms are one object. The operators below fold constants,
// which is what keeps a grounded formula small.
class Expr {
public:
    Expr() = default;

    Expr(Z3_context context, Z3_ast ast) : context_(context), ast_(ast) {}

    [[nodiscard]] Z3_context context() const { return context_; }

    [[nodiscard]] Z3_ast ast() const { return ast_; }

    [[nodiscard]] bool isSet() const { return ast_ != nullptr; }

    [[nodiscard]] bool is(Expr other) const { return ast_ == other.ast_; }

    [[nodiscard]] unsigned id() const { return Z3_get_ast_id(context_, ast_); }

    [[nodiscard]] Sort sort() const { return Z3_get_sort(context_, ast_); }

    [[nodiscard]] bool isFormula() const { return Z3_get_sort_kind(context_, sort()) == Z3_BOOL_SORT; }

    [[nodiscard]] bool isTrue() const { return Z3_get_bool_value(context_, ast_) == Z3_L_TRUE; }

    [[nodiscard]] bool isFalse() const { return Z3_get_bool_value(context_, ast_) == Z3_L_FALSE; }

    [[nodiscard]] bool isNumeral() const { return Z3_get_ast_kind(context_, ast_) == Z3_NUMERAL_AST; }

    // Of a numeral that fits.
    [[nodiscard]] std::optional<std::int64_t> smallValue() const;

    // Of a numeral: its digits, after a minus sign if it is negative.
    [[nodiscard]] std::string decimal() const { return Z3_get_numeral_string(context_, ast_); }

    // Null unless it is an application.
    [[nodiscard]] Function function() const;

    // Z3_OP_INTERNAL unless it is an application.
    [[nodiscard]] Z3_decl_kind kind() const;

    // The arguments of an application, or the body of a quantifier.
    [[nodiscard]] std::vector<Expr> children() const;

    [[nodiscard]] Expr simplified() const { return {context_, Z3_simplify(context_, ast_)}; }

private:
    Z3_context context_ = nullptr;
    Z3_ast ast_ = nullptr;
};

using Exprs = std::vector<Expr>;

Exprs joined(Exprs first, const Exprs& second);
std::vector<Z3_ast> astsOf(const Exprs& terms);

Expr operator!(Expr formula);
Expr operator&&(Expr left, Expr right);
Expr operator||(Expr left, Expr right);
Expr implies(Expr premise, Expr conclusion);
Expr equals(Expr left, Expr right);
Expr ifThenElse(Expr condition, Expr then, Expr otherwise);

Expr operator-(Expr number);
Expr operator+(Expr left, Expr right);
Expr operator-(Expr left, Expr right);
Expr operator*(Expr left, Expr right);
Expr operator<(Expr left, Expr right);
Expr operator<=(Expr left, Expr right);

// Rounds down, as in Z. SMT-LIB's own division rounds up for a negative divisor.
Expr floorDivide(Expr dividend, Expr divisor);
// Has the divisor's sign.
Expr floorModulo(Expr dividend, Expr divisor);

} // namespace zrule::proofs::smt
