#include "animator/axioms/rules.hpp"

#include "animator/value/spaces.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Constant;
using checker::Rule;

const Term* uniqueValue(checker::Builder& builder, checker::Variables bound, const Term* constraint,
                        const Variable* result, lang::Span span) {
    Term mu = *builder.binder(Op::Mu, bound, constraint, builder.reference(result), span);
    mu.origin = axiomsOrigin;
    return builder.make(mu);
}

class Assembler {
public:
    Assembler(checker::Builder& builder, const Constant* constant, std::vector<Rule> rules)
        : builder_(builder), constant_(constant), rules_(std::move(rules)) {}

    const Term* set() {
        const Variable* member = addArgument(constant_->type->member());
        const Term* holds = someRule([](const Rule& rule) { return rule.result; });
        return builder_.binder(Op::Comprehension, {&member, 1}, holds, arguments_.back(), constant_->span);
    }

    // One \lambda for each argument. `space` is the set that it is declared in, or null.
    const Term* function(const checker::Type* type, const Term* space, const Term* exactDomain) {
        if (arguments_.size() == rules_.front().arguments.size()) {
            return result(type, space);
        }
        space = space != nullptr ? unfolded(builder_, space) : nullptr;
        const bool hasSides = space != nullptr && traitsOf(space->op) && space->operands.size() == 2;
        const Variable* argument = addArgument(type->source());
        const Term* reference = arguments_.back();
        TermList domain;
        if (exactDomain != nullptr || hasSides) {
            domain.push_back(
                builder_.predicate(Op::Member, {reference, exactDomain != nullptr ? exactDomain : space->operand(0)}));
        }
        if (exactDomain == nullptr && !(hasSides && traitsOf(space->op)->total)) {
            domain.push_back(someRule([&](const Rule&) { return builder_.truth(true); }));
        }
        const Term* body = function(type->target(), hasSides ? space->operand(1) : nullptr, nullptr);
        const TermList operands{builder_.conjunction(domain), reference, body};
        return builder_.make(
            {.op = Op::Lambda, .type = type, .span = constant_->span, .operands = operands, .bound = {&argument, 1}});
    }

private:
    const Variable* addArgument(const checker::Type* type) {
        const Variable* argument = builder_.variable({.word = "x"}, type);
        arguments_.push_back(builder_.reference(argument));
        return argument;
    }

    const Term* result(const checker::Type* type, const Term* range) {
        const Variable* value = builder_.variable({.word = "y"}, type);
        const Term* reference = builder_.reference(value);
        TermList constraint{
            someRule([&](const Rule& rule) { return builder_.predicate(Op::Equal, {reference, rule.result}); })};
        // Checking a set at each call would make a recursion over sequences quadratic.
        if (range != nullptr && !type->isSet()) {
            constraint.push_back(builder_.predicate(Op::Member, {reference, range}));
        }
        return uniqueValue(builder_, {&value, 1}, builder_.conjunction(constraint), value, constant_->span);
    }

    // That some rule matches the arguments so far, and has this conclusion.
    template <typename Conclusion>
    const Term* someRule(Conclusion conclusion) {
        TermList cases;
        for (const Rule& rule : rules_) {
            TermList parts;
            for (const Term* argument : arguments_) {
                parts.push_back(builder_.predicate(Op::Equal, {rule.arguments[parts.size()], argument}));
            }
            parts.insert(parts.end(), rule.conditions.begin(), rule.conditions.end());
            cases.push_back(builder_.binder(Op::Exists, rule.bound, builder_.conjunction(parts), conclusion(rule)));
        }
        return builder_.disjunction(cases);
    }

    checker::Builder& builder_;
    const Constant* constant_;
    std::vector<Rule> rules_;
    TermList arguments_;
};

} // namespace

RuleDefinition definitionByRules(checker::Builder& builder, const Constant* constant, const TermList& conjuncts) {
    const std::vector<checker::Clause> clauses = checker::clausesOf(conjuncts);
    std::vector<Rule> rules = rulesFor(constant, clauses);
    if (rules.empty()) {
        return {};
    }
    const Term* declared = checker::declaredSet(constant);
    declared = declared != nullptr ? unfolded(builder, checker::expandSchemas(builder, declared)) : nullptr;
    if (rules.front().result->isPredicate()) {
        return {Assembler(builder, constant, std::move(rules)).set(), declared};
    }
    const auto traits = declared != nullptr ? traitsOf(declared->op) : std::nullopt;
    if (traits && traits->finite) {
        return {};
    }
    const std::size_t arity = rules.front().arguments.size();
    const Term* stated = statedDomain(constant, clauses);
    const Term* function = Assembler(builder, constant, std::move(rules)).function(constant->type, declared, stated);
    if (arity > 1) {
        return {function, declared};
    }
    return {function, stated == nullptr && traits ? declared->operand(0) : stated};
}

const Term* definitionByDescription(checker::Builder& builder, const Constant* constant, const Term* axiom) {
    const auto constants = constant->axiom->constants;
    VariableList variables;
    for (const Constant* declared : constants) {
        variables.push_back(builder.variable(declared->name, declared->type, declared->span));
    }
    const auto variableFor = [&](const Constant* wanted) {
        const auto found = std::ranges::find(constants, wanted);
        return found != constants.end() ? variables[found - constants.begin()] : nullptr;
    };
    const Term* constraint = rewrite(builder, axiom, [&](const Term* term) -> const Term* {
        const Variable* variable = term->op == Op::Constant ? variableFor(term->constant) : nullptr;
        return variable != nullptr && variable->type == term->type ? builder.reference(variable, term->span) : nullptr;
    });
    return uniqueValue(builder, variables, constraint, variableFor(constant), constant->span);
}

} // namespace zrule::animator
