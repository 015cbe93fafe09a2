#pragma once

#include "proofs/smt/context.hpp"

#include <chrono>
#include <memory>

namespace zrule::proofs::smt {

enum class Status { Satisfiable, Unsatisfiable, Unknown };

// The resource count makes verdicts repeat. The clock is there because nonlinear arithmetic outruns the count.
struct Effort {
    unsigned resources = 0;
    std::chrono::duration<double> time{};
};

class Model {
public:
    Model(Z3_context context, Z3_model model);

    // What the model leaves open gets a value too, and keeps it.
    [[nodiscard]] Expr valueOf(Expr term) const;

private:
    Z3_context context_;
    std::shared_ptr<std::remove_pointer_t<Z3_model>> model_;
};

class Solver {
public:
    // Without `modelBased`, quantifiers are instantiated by matching alone.
    Solver(Context& context, bool modelBased);
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    void add(Expr formula);

    void matchDeeply() { eagerness_ *= 3; }

    [[nodiscard]] bool isModelBased() const { return modelBased_; }

    [[nodiscard]] bool isNonlinear() const { return isNonlinear_; }

    // The formulas as a script in SMT-LIB that ends in `check-sat`.
    [[nodiscard]] std::string query() const;

    // The assumption, if there is one, holds for this check alone.
    Status check(Effort effort, Expr assumption = {});

    // Of the last check. After Unknown it is a guess, if there is one at all.
    std::optional<Model> model();

private:
    [[nodiscard]] unsigned arithmetic() const;

    Context& context_;
    Z3_solver solver_;
    bool modelBased_;
    bool isNonlinear_ = false;
    unsigned eagerness_ =
        10; // the generation of terms up to which instances are made at once; this is the default of Z3
};

} // namespace zrule::proofs::smt
