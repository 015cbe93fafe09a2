#pragma once

#include "proofs/encode/encoding.hpp"
#include "proofs/rewrite/problem.hpp"

#include <unordered_map>

namespace zrule::proofs::encode {

// Turns a problem into first-order formulas, in either mode. Throws Unsupported; it never leaves a part out.
class Translator {
public:
    Translator(smt::Context& z3, checker::Builder& builder, const rewrite::Problem& problem, Mode mode);

    // Satisfiable if the problem has a solution; in the grounded mode, one within the bound. Call it once, and last.
    Exprs translate();

    // Of one of the problem's variables, whether it remains or is defined.
    Value valueOf(const checker::Variable* variable);

    // Whether a term that may be undefined was given a convenient value, which only happens outside the strict mode.
    [[nodiscard]] bool assumedDefined() const { return assumedDefined_; }

    Encoding& encoding() { return encoding_; }

private:
    using Term = checker::Term;
    using Variable = checker::Variable;
    using Conjuncts = std::vector<const Term*>;
    using Unbound = std::vector<const Variable*>;

    // Where a predicate stands. A positive existential quantifier can be replaced by an unknown.
    enum class Polarity { Positive, Negative, Mixed };

    // One bound variable. A term's translation is kept in the innermost frame that it depends on.
    struct Frame {
        Frame* outer = nullptr;
        const Variable* variable = nullptr;
        Value value;
        Exprs scope; // the variables of Z3 that are bound here
        std::unordered_map<const Term*, Value> values;
        std::map<std::pair<const Term*, Polarity>, Expr> formulas;
    };

    // Values for a binder's variables that meet its constraint.
    struct Assignment {
        Exprs variables;
        Expr guard;
        Frame* frame = nullptr;
    };

    // How to get candidates for the variables of `pattern`.
    struct Generator {
        const Term* pattern = nullptr;
        const Term* source = nullptr;            // a set or a value; null for every value of the type
        const Term* conjunct = nullptr;          // which then needs no test
        const checker::Branch* branch = nullptr; // if the pattern is the argument from which this builds the source
    };

    // A predicate of Z3 that stands for a quantified formula.
    struct NamedFormula {
        std::string symbol;
        Unbound parameters;
    };

    Expr formula(const Term* term, Frame* frame, Polarity polarity);
    Expr translateFormula(const Term* term, Frame* frame, Polarity polarity);
    Expr atom(const Term* term, Frame* frame, Polarity polarity);
    Expr conjunction(checker::Terms conjuncts, Frame* frame, Polarity polarity);
    Value value(const Term* term, Frame* frame);
    Value translateValue(const Term* term, Frame* frame);
    Set destructor(const Term* constructor, Frame* frame);
    std::vector<Value> values(checker::Terms terms, Frame* frame);
    Value orUndefined(const Term* term, Frame* frame, const std::vector<Value>& operands, const Value& result);
    Value unknown(const Variable* variable, checker::Terms conjuncts, const Exprs& scope);

    void codeSetsAtHand();

    Conjuncts partsOf(const Term* existential);
    const Unbound& freeVariablesOf(const Term* term);
    bool dependsOn(const Term* term, checker::Variables variables);
    Frame* homeOf(const Term* term, Frame* frame);

    // In binders.cpp.
    Frame* bind(Frame* outer, const Term* pattern, const Value& whole, const Exprs& variables = {});
    Frame* bind(Frame* outer, const Variable* variable, Value bound, const Exprs& variables = {});
    Frame* bindLet(const Term* let, Frame* frame);
    Expr typing(checker::Variables variables, checker::Terms conjuncts, Frame* frame);
    Generator chooseGenerator(const Unbound& unbound, const Conjuncts& conjuncts);
    Cases candidates(const Generator& generator, const Conjuncts& conjuncts, Frame* frame);
    std::vector<Assignment> assignments(checker::Variables bound, const Conjuncts& conjuncts, Frame* frame,
                                        Polarity polarity);
    Expr existential(checker::Variables bound, const Conjuncts& conjuncts, Frame* frame, Polarity polarity);
    Set comprehension(checker::Variables bound, const Conjuncts& conjuncts, const Term* result, Frame* frame);
    Cases partnersOfSingleton(checker::Variables bound, const Conjuncts& conjuncts, const Term* pair, Frame* frame,
                              const Value& argument);

    // In named_formulas.cpp.
    bool isWorthNaming(const Term* quantifier, Frame* frame);
    const NamedFormula& nameFormula(const Term* quantifier);
    Expr byName(const Term* quantifier, Frame* frame);

    checker::Builder& builder_;
    const rewrite::Problem& problem_;
    Encoding encoding_;
    std::deque<Frame> frames_;
    Frame* root_;
    std::unordered_map<const Variable*, std::optional<Value>> globals_; // nothing while it is being worked out
    std::unordered_map<const Term*, Unbound> freeVariables_;
    std::unordered_map<const Term*, const Term*> domainConditions_;
    std::unordered_map<const Term*, NamedFormula> namedFormulas_;
    bool assumedDefined_ = false;
};

} // namespace zrule::proofs::encode
