#pragma once

#include "proofs/smt/expr.hpp"

#include <stdexcept>
#include <string_view>
#include <unordered_set>

namespace zrule::proofs::smt {

// Z3 refused a call, or ran out of memory.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;

    // What stood in the way of an answer, as a clause.
    [[nodiscard]] std::string obstacle() const { return std::string("Z3 failed: ") + what(); }
};

// One of a group of datatypes that may refer to each other.
struct DatatypeSketch {
    struct Field {
        Sort sort = nullptr;   // null for a datatype of the group
        unsigned position = 0; // which one, in that case
    };

    struct Constructor {
        std::string name;
        std::vector<Field> fields;
    };

    std::string name;
    std::vector<Constructor> constructors;
};

struct Datatype {
    struct Constructor {
        Function make = nullptr;
        Function test = nullptr;
        std::vector<Function> fields;
    };

    Sort sort = nullptr;
    std::vector<Constructor> constructors;
};

// A formula with holes, in which each largest part that is free of the holes has become a parameter.
// Invariant: two formulas with one `pattern` mean the same wherever their `arguments` are equal.
struct Abstraction {
    Expr pattern;
    Exprs arguments;
};

// Makes and owns terms. It is built on Z3's C interface without reference counts: the C++ header of Z3 4.8.12 leaks
// on move assignment, and every term is needed until the end anyway.
class Context {
public:
    Context();
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    [[nodiscard]] Z3_context raw() const { return context_; }

    // The hint with a serial number. Z3 silently merges sorts and functions that share a name.
    std::string uniqueName(std::string_view hint);

    Sort boolSort();
    Sort intSort();
    Sort uninterpretedSort(std::string_view hint);
    std::vector<Datatype> declareDatatypes(const std::vector<DatatypeSketch>& group);

    Expr truth(bool value);
    Expr number(std::int64_t value);
    Expr number(const std::string& decimal);
    Expr all(const Exprs& formulas);
    Expr any(const Exprs& formulas);
    Expr sum(const Exprs& numbers);

    Function function(const std::string& name, const std::vector<Sort>& domain, Sort range);
    Expr apply(Function function, const Exprs& arguments);
    // The uninterpreted function of that name and signature, applied.
    Expr apply(const std::string& name, const Exprs& arguments, Sort range);
    Expr constant(std::string_view hint, Sort sort);

    // A new constant that stands for a bound variable until a quantifier closes it.
    Expr variable(Sort sort);
    // The variables that no quantifier has closed, in order of first occurrence.
    Exprs openVariables(Expr term);

    // Makes constants of variables that no quantifier is going to close.
    void fix(const Exprs& variables);

    // Those constants, oldest first.
    [[nodiscard]] const Exprs& fixed() const { return fixed_; }

    // From now on, a quantifier applies to all values that are known to be, or not to be, in its variables' sets. Left
    // to itself, Z3 prefers one term with all the variables, and misses the values that have no such term.
    void triggerOnMembership() { triggersOnMembership_ = true; }

    // Formulas that differ only in their choice of variables come out as one object.
    Expr forall(const Exprs& variables, Expr body, const Exprs& trigger = {});
    Expr exists(const Exprs& variables, Expr body);

    Abstraction abstract(Expr formula, const Exprs& holes);

private:
    Z3_symbol symbol(const std::string& name);

    Z3_context context_;
    std::size_t serial_ = 0;
    std::unordered_set<unsigned> variables_;
    Exprs fixed_;
    bool triggersOnMembership_ = false;
};

} // namespace zrule::proofs::smt
