#include "proofs/smt/solver.hpp"

#include "proofs/smt/inspect.hpp"

#include <algorithm>

namespace zrule::proofs::smt {

Model::Model(Z3_context context, Z3_model model)
    : context_(context), model_(model, [context](Z3_model owned) { Z3_model_dec_ref(context, owned); }) {
    Z3_model_inc_ref(context, model);
}

Expr Model::valueOf(Expr term) const {
    Z3_ast value = nullptr;
    return Z3_model_eval(context_, model_.get(), term.ast(), true, &value) ? Expr(context_, value) : term;
}

Solver::Solver(Context& context, bool modelBased)
    : context_(context), solver_(Z3_mk_simple_solver(context.raw())), modelBased_(modelBased) {
    Z3_solver_inc_ref(context.raw(), solver_);
}

Solver::~Solver() {
    Z3_solver_dec_ref(context_.raw(), solver_);
}

void Solver::add(Expr formula) {
    Z3_solver_assert(context_.raw(), solver_, formula.ast());
    isNonlinear_ = isNonlinear_ || smt::isNonlinear(formula);
}

// Z3's older simplex is the quicker under quantifiers, and its newer one the better at products.
unsigned Solver::arithmetic() const {
    return isNonlinear_ ? 6 : 2;
}

std::string Solver::query() const {
    const std::string options = std::string("(set-option :smt.auto_config false)\n(set-option :smt.mbqi ") +
                                (modelBased_ ? "true" : "false") + ")\n(set-option :smt.arith.solver " +
                                std::to_string(arithmetic()) + ")\n(set-option :smt.qi.eager_threshold " +
                                std::to_string(eagerness_) + ")\n";
    return options + Z3_solver_to_string(context_.raw(), solver_) + "(check-sat)\n";
}

Status Solver::check(Effort effort, Expr assumption) {
    Z3_context z3 = context_.raw();
    const auto name = [&](const char* text) { return Z3_mk_string_symbol(z3, text); };
    const double milliseconds = std::clamp(effort.time.count() * 1000, 1.0, 1e9);
    Z3_params parameters = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, parameters);
    Z3_params_set_bool(z3, parameters, name("auto_config"), false);
    Z3_params_set_bool(z3, parameters, name("mbqi"), modelBased_);
    Z3_params_set_bool(z3, parameters, name("ctrl_c"), false);
    Z3_params_set_uint(z3, parameters, name("arith.solver"), arithmetic());
    Z3_params_set_double(z3, parameters, name("qi.eager_threshold"), eagerness_);
    Z3_params_set_uint(z3, parameters, name("rlimit"), effort.resources);
    Z3_params_set_uint(z3, parameters, name("timeout"), static_cast<unsigned>(milliseconds));
    Z3_solver_set_params(z3, solver_, parameters);
    Z3_params_dec_ref(z3, parameters);

    std::vector<Z3_ast> literals;
    if (assumption.isSet()) {
        const Expr literal = context_.constant("assumed", context_.boolSort());
        add(implies(literal, assumption));
        literals.push_back(literal.ast());
    }
    switch (Z3_solver_check_assumptions(z3, solver_, static_cast<unsigned>(literals.size()), literals.data())) {
    case Z3_L_TRUE:
        return Status::Satisfiable;
    case Z3_L_FALSE:
        return Status::Unsatisfiable;
    default:
        return Status::Unknown;
    }
}

std::optional<Model> Solver::model() {
    try {
        return Model(context_.raw(), Z3_solver_get_model(context_.raw(), solver_));
    } catch (const Error&) {
        return std::nullopt; // Z3 has no other way to ask whether there is one
    }
}

} // namespace zrule::proofs::smt
