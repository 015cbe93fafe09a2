#pragma once

#include "animator/evaluate/machine.hpp"
#include "animator/plan/term_facts.hpp"
#include "animator/search/join.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/specification.hpp"

#include <unordered_set>

namespace zrule::animator {

class Constants;

// Turns terms into trees of closures, each term once, and owns them and the machine on which they run.
// The terms must have their schemas expanded.
class Compiler {
public:
    explicit Compiler(checker::Specification& specification);
    ~Compiler();
    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;

    Machine& machine() { return machine_; }

    checker::Builder& builder() { return builder_; }

    TermFacts& facts() { return facts_; }

    Constants& constants() { return *constants_; }

    // The term with its schemas expanded, remembered so that it is compiled only once.
    const Term* expanded(const Term* term);

    const Expression* expression(const Term* term);
    const Predicate* predicate(const Term* term);
    std::vector<const Expression*> expressions(checker::Terms terms);

    Slot* slot(const Variable* variable) { return &slots_[variable]; }

    std::vector<Slot*> slots(checker::Variables variables);

    // The same for all terms that are the same. It is null at first.
    std::shared_ptr<Join::Memory>& joinMemory(const Term* content) { return joinMemories_[firstLike(content)]; }

    // A variable that the animator needs for its own purposes.
    const Variable* temporary(const checker::Type* type);

    // A term that runs the given code. Nothing that holds it is ever remembered, and no binder may hold it.
    const Term* placeholder(const checker::Type* type, const Expression* code);

    template <typename Function>
    const Expression* makeExpression(Function function) {
        struct Node final : Expression {
            explicit Node(Function&& given) : body(std::move(given)) {}

            Value evaluate(Machine& machine) const override { return body(machine); }

            mutable Function body;
        };

        return expressionNodes_.emplace_back(std::make_unique<Node>(std::move(function))).get();
    }

    template <typename Function>
    const Predicate* makePredicate(Function function) {
        struct Node final : Predicate {
            explicit Node(Function&& given) : body(std::move(given)) {}

            Truth test(Machine& machine) const override { return body(machine); }

            mutable Function body;
        };

        return predicateNodes_.emplace_back(std::make_unique<Node>(std::move(function))).get();
    }

private:
    const Term* firstLike(const Term* term) { return distinct_.insert(term); }

    bool isWorthSharing(const Term* term);
    bool isWorthRemembering(const Term* term);
    const Expression* remembered(const Term* term, const Expression* code);
    const Predicate* remembered(const Term* term, const Predicate* code);

    checker::Builder& builder_;
    Machine machine_;
    TermFacts facts_;
    std::unique_ptr<Constants> constants_;
    std::unordered_map<const Variable*, Slot> slots_;
    std::unordered_set<const Variable*> placeholders_;
    std::unordered_map<const Term*, const Term*> expanded_;
    checker::TermSet distinct_;
    std::unordered_map<const Term*, std::shared_ptr<Join::Memory>> joinMemories_;
    std::unordered_map<const Term*, const Expression*> expressions_;
    std::unordered_map<const Term*, const Predicate*> predicates_;
    std::vector<std::unique_ptr<Expression>> expressionNodes_;
    std::vector<std::unique_ptr<Predicate>> predicateNodes_;
};

// The translation of each kind of term, which Compiler calls.
const Expression* translateExpression(Compiler& compiler, const Term* term);
const Predicate* translatePredicate(Compiler& compiler, const Term* term);

} // namespace zrule::animator
