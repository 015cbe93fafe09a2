#include "checker/analysis/rules.hpp"

#include <algorithm>
#include <optional>

namespace zrule::checker {
namespace {

void addClauses(const Term* predicate, Clause context, std::vector<Clause>& clauses) {
    if (predicate->op == Op::And) {
        for (const Term* operand : predicate->operands) {
            addClauses(operand, context, clauses);
        }
    } else if (predicate->op == Op::Forall || predicate->op == Op::Implies) {
        context.bound.insert(context.bound.end(), predicate->bound.begin(), predicate->bound.end());
        context.conditions.push_back(predicate->operand(0));
        addClauses(predicate->operand(1), std::move(context), clauses);
    } else {
        context.conclusion = predicate;
        clauses.push_back(std::move(context));
    }
}

// The left side is what is defined, unless only the right side applies a constant.
std::optional<Rule> asEquation(const Clause& clause, const Constant* constant) {
    for (std::size_t side = 0; clause.conclusion->op == Op::Equal && side < 2; ++side) {
        Rule rule{clause, {}, clause.conclusion->operand(1 - side)};
        const Term* head = headOf(clause.conclusion->operand(side), rule.arguments);
        if (head->op == Op::Constant && head->constant->axiom != nullptr && !rule.arguments.empty()) {
            return head->constant == constant ? std::optional(rule) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<Rule> asMembership(const Clause& clause, const Constant* constant) {
    const Term* test = clause.conclusion->op == Op::Iff ? clause.conclusion->operand(0) : nullptr;
    if (test == nullptr || test->op != Op::Member || !isConstant(test->operand(1), constant)) {
        return std::nullopt;
    }
    return Rule{clause, {test->operand(0)}, clause.conclusion->operand(1)};
}

} // namespace

const Term* Clause::claiming(Builder& builder, const Term* claim) const {
    const Term* premise = builder.conjunction(conditions);
    if (!bound.empty()) {
        return builder.binder(Op::Forall, bound, premise, claim);
    }
    return conditions.empty() ? claim : builder.predicate(Op::Implies, {premise, claim});
}

std::vector<Clause> clausesOf(Terms predicates) {
    std::vector<Clause> clauses;
    for (const Term* predicate : predicates) {
        addClauses(predicate, {}, clauses);
    }
    return clauses;
}

std::vector<Rule> rulesFor(const Constant* constant, const std::vector<Clause>& clauses) {
    for (const auto read : {asMembership, asEquation}) {
        std::vector<Rule> rules;
        for (const Clause& clause : clauses) {
            if (std::optional<Rule> rule = read(clause, constant)) {
                rules.push_back(std::move(*rule));
            }
        }
        const auto general = std::ranges::find_if(rules, [](const Rule& rule) { return !rule.bound.empty(); });
        if (general != rules.end()) {
            const std::size_t arity = general->arguments.size();
            std::erase_if(rules, [&](const Rule& rule) { return rule.arguments.size() != arity; });
            return rules;
        }
    }
    return {};
}

const Term* statedDomain(const Constant* constant, const std::vector<Clause>& clauses) {
    for (const Clause& clause : clauses) {
        const Term* claim = clause.conclusion;
        if (clause.conditions.empty() && claim->op == Op::Equal && claim->operand(0)->op == Op::Domain &&
            isConstant(claim->operand(0)->operand(0), constant)) {
            return claim->operand(1);
        }
    }
    return nullptr;
}

const Term* headOf(const Term* term, std::vector<const Term*>& arguments) {
    if (term->op != Op::Apply) {
        return term;
    }
    const Term* head = headOf(term->operand(0), arguments);
    arguments.push_back(term->operand(1));
    return head;
}

const Term* equatedTo(const Term* conjunct, const Constant* constant) {
    for (std::size_t side = 0; conjunct->op == Op::Equal && side < 2; ++side) {
        if (isConstant(conjunct->operand(side), constant)) {
            return conjunct->operand(1 - side);
        }
    }
    return nullptr;
}

} // namespace zrule::checker
