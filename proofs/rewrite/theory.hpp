#pragma once

#include "proofs/rewrite/definedness.hpp"
#include "proofs/rewrite/problem.hpp"
#include "proofs/rewrite/question.hpp"

#include <set>
#include <unordered_map>

namespace zrule::proofs::rewrite {

enum class Purpose {
    Proof,
    ProofFromDeclarations, // takes only the boxes that declare the constants in use
    ProofFromNeighbours,   // and the axioms that speak of no other constants

    // Leaves out the axioms of infinite functions that the question does not use. The replay checks them.
    Search,
};

// A specification's constants as variables and its axioms as predicates on those, from which each question takes what
// bears on it. Each instance of a generic constant is a variable of its own.
class Theory {
public:
    // An axiom, or an instance of a generic one.
    struct Premise;

    Theory(checker::Builder& builder, const checker::Definitions& definitions);
    ~Theory();
    Theory(const Theory&) = delete;
    Theory& operator=(const Theory&) = delete;

    // Adds the premises that it assumes to `used`, if that is given.
    Problem problemOf(const Question& question, Purpose purpose, std::set<const Premise*>* used = nullptr);

    // The same problem, for solutions that do not hang on an undefined term.
    Problem definiteVersionOf(Problem problem, const HazardTest& isHarmless = {});

    // One problem for each way in which the premises may be undefined. It assumes only the premises before.
    std::vector<Problem> hazardsIn(const std::set<const Premise*>& premises);

    [[nodiscard]] std::size_t axiomCount() const { return premises_.size(); }

    [[nodiscard]] bool standsForConstant(const checker::Variable* variable) const;

    // Null unless the variable stands for a constant that is not generic.
    [[nodiscard]] const checker::Constant* constantOf(const checker::Variable* variable) const;

private:
    using Term = checker::Term;
    struct Footprint;

    struct Instance {
        const Term* constant = nullptr;
        const checker::Variable* variable = nullptr;
    };

    const Term* lower(const Term* term);
    const Term* lowerConstant(const Term* constant);
    void addPremise(const checker::Axiom* axiom, checker::Terms actuals);
    void trace(const Term* term, Footprint& footprint);
    void trace(const checker::Type* type, Footprint& footprint);
    bool bearsOn(const Premise& premise, const Footprint& footprint, Purpose purpose) const;
    Problem assemble(const Footprint& footprint, checker::Variables variables, const Term* predicate);

    checker::Builder& builder_;
    std::unordered_map<const Term*, const Term*> lowered_;
    std::vector<Instance> instances_;
    std::vector<std::unique_ptr<Premise>> premises_;
    std::size_t genericPremises_ = 0;
};

} // namespace zrule::proofs::rewrite
