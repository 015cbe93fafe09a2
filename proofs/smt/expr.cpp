#include "proofs/smt/expr.hpp"

#include <array>

namespace zrule::proofs::smt {
namespace {

using Variadic = Z3_ast (*)(Z3_context, unsigned, const Z3_ast*);

Expr combine(Variadic make, Expr left, Expr right) {
    const std::array operands{left.ast(), right.ast()};
    return {left.context(), make(left.context(), 2, operands.data())};
}

Expr foldedIfNumerals(Expr result, Expr left, Expr right) {
    return left.isNumeral() && right.isNumeral() ? result.simplified() : result;
}

Expr truthBeside(Expr other, bool value) {
    return {other.context(), value ? Z3_mk_true(other.context()) : Z3_mk_false(other.context())};
}

Expr zeroBeside(Expr number) {
    return {number.context(), Z3_mk_int(number.context(), 0, number.sort())};
}

} // namespace

std::optional<std::int64_t> Expr::smallValue() const {
    std::int64_t value = 0;
    if (isNumeral() && Z3_get_numeral_int64(context_, ast_, &value)) {
        return value;
    }
    return std::nullopt;
}

Function Expr::function() const {
    return Z3_is_app(context_, ast_) ? Z3_get_app_decl(context_, Z3_to_app(context_, ast_)) : nullptr;
}

Z3_decl_kind Expr::kind() const {
    return function() == nullptr ? Z3_OP_INTERNAL : Z3_get_decl_kind(context_, function());
}

Exprs Expr::children() const {
    if (Z3_get_ast_kind(context_, ast_) == Z3_QUANTIFIER_AST) {
        return {{context_, Z3_get_quantifier_body(context_, ast_)}};
    }
    Exprs arguments;
    if (Z3_is_app(context_, ast_)) {
        Z3_app application = Z3_to_app(context_, ast_);
        for (unsigned i = 0; i < Z3_get_app_num_args(context_, application); ++i) {
            arguments.emplace_back(context_, Z3_get_app_arg(context_, application, i));
        }
    }
    return arguments;
}

Exprs joined(Exprs first, const Exprs& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<Z3_ast> astsOf(const Exprs& terms) {
    std::vector<Z3_ast> asts;
    asts.reserve(terms.size());
    for (const Expr term : terms) {
        asts.push_back(term.ast());
    }
    return asts;
}

Expr operator!(Expr formula) {
    if (formula.isTrue() || formula.isFalse()) {
        return truthBeside(formula, formula.isFalse());
    }
    if (formula.kind() == Z3_OP_NOT) {
        return formula.children().front();
    }
    return {formula.context(), Z3_mk_not(formula.context(), formula.ast())};
}

Expr operator&&(Expr left, Expr right) {
    if (left.isFalse() || right.isTrue() || left.is(right)) {
        return left;
    }
    return left.isTrue() || right.isFalse() ? right : combine(Z3_mk_and, left, right);
}

Expr operator||(Expr left, Expr right) {
    if (left.isTrue() || right.isFalse() || left.is(right)) {
        return left;
    }
    return left.isFalse() || right.isTrue() ? right : combine(Z3_mk_or, left, right);
}

Expr implies(Expr premise, Expr conclusion) {
    return premise.is(conclusion) ? truthBeside(premise, true) : !premise || conclusion;
}

Expr equals(Expr left, Expr right) {
    if (left.is(right)) {
        return truthBeside(left, true);
    }
    if (left.isTrue() || left.isFalse()) {
        return left.isTrue() ? right : !right;
    }
    if (right.isTrue() || right.isFalse()) {
        return equals(right, left);
    }
    const bool constructed = left.kind() == Z3_OP_DT_CONSTRUCTOR && right.kind() == Z3_OP_DT_CONSTRUCTOR;
    if ((left.isNumeral() && right.isNumeral()) || (constructed && left.function() != right.function())) {
        return truthBeside(left, false);
    }
    return {left.context(), Z3_mk_eq(left.context(), left.ast(), right.ast())};
}

Expr ifThenElse(Expr condition, Expr then, Expr otherwise) {
    if (condition.isTrue() || then.is(otherwise)) {
        return then;
    }
    if (condition.isFalse()) {
        return otherwise;
    }
    return {then.context(), Z3_mk_ite(then.context(), condition.ast(), then.ast(), otherwise.ast())};
}

Expr operator-(Expr number) {
    return foldedIfNumerals({number.context(), Z3_mk_unary_minus(number.context(), number.ast())}, number, number);
}

Expr operator+(Expr left, Expr right) {
    if (left.smallValue() == 0 || right.smallValue() == 0) {
        return left.smallValue() == 0 ? right : left;
    }
    return foldedIfNumerals(combine(Z3_mk_add, left, right), left, right);
}

Expr operator-(Expr left, Expr right) {
    return right.smallValue() == 0 ? left : foldedIfNumerals(combine(Z3_mk_sub, left, right), left, right);
}

Expr operator*(Expr left, Expr right) {
    return foldedIfNumerals(combine(Z3_mk_mul, left, right), left, right);
}

Expr operator<(Expr left, Expr right) {
    return !(right <= left);
}

Expr operator<=(Expr left, Expr right) {
    if (left.is(right)) {
        return truthBeside(left, true);
    }
    return foldedIfNumerals({left.context(), Z3_mk_le(left.context(), left.ast(), right.ast())}, left, right);
}

Expr floorDivide(Expr dividend, Expr divisor) {
    const auto divide = [](Expr above, Expr below) {
        return foldedIfNumerals({above.context(), Z3_mk_div(above.context(), above.ast(), below.ast())}, above, below);
    };
    return ifThenElse(zeroBeside(divisor) < divisor, divide(dividend, divisor), divide(-dividend, -divisor));
}

Expr floorModulo(Expr dividend, Expr divisor) {
    const auto modulo = [](Expr above, Expr below) {
        return foldedIfNumerals({above.context(), Z3_mk_mod(above.context(), above.ast(), below.ast())}, above, below);
    };
    return ifThenElse(zeroBeside(divisor) < divisor, modulo(dividend, divisor), -modulo(-dividend, -divisor));
}

} // namespace zrule::proofs::smt
