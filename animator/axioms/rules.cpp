#include "animator/axioms/rules.hpp"

#include "animator/value/spaces.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Constant;

// \forall bound | conditions @ f(arguments) = result, or the same with `argument \in s \iff result`.
struct Rule {
    VariableList bound;
    TermList conditions;
    TermList arguments;
    const Term* result = nullptr;
};

// What an application applies in the end; its arguments are added in the order written.
const Term* headOf(const Term* term, TermList& arguments) {
    if (term->op != Op::Apply) {
        return term;
    }
    const Term* head = headOf(term->operand(0), arguments);
    arguments.push_back(term->operand(1));
    return head;
}

class RuleReader {
public:
    explicit RuleReader(const Constant* constant) : constant_(constant) {}

    void read(const Term* predicate, Rule context) {
        if (predicate->op == Op::And) {
            for (const Term* operand : predicate->operands) {
                read(operand, context);
            }
        } else if (predicate->op == Op::Forall || predicate->op == Op::Implies) {
            context.bound.insert(context.bound.end(), predicate->bound.begin(), predicate->bound.end());
            context.conditions.push_back(predicate->operand(0));
            read(predicate->operand(1), std::move(context));
        } else if (predicate->op == Op::Equal) {
            readEquation(predicate, std::move(context));
        } else if (predicate->op == Op::Iff && predicate->operand(0)->op == Op::Member &&
                   isConstant(predicate->operand(0)->operand(1), constant_)) {
            context.arguments = {predicate->operand(0)->operand(0)};
            context.result = predicate->operand(1);
            memberships.push_back(std::move(context));
        }
    }

    std::vector<Rule> equations;
    std::vector<Rule> memberships;

private:
    // The left side is what is defined, unless only the right side applies a constant.
    void readEquation(const Term* equation, Rule rule) {
        for (std::size_t side = 0; side < 2; ++side) {
            rule.arguments.clear();
            const Term* head = headOf(equation->operand(side), rule.arguments);
            if (head->op == Op::Constant && head->constant->axiom != nullptr && !rule.arguments.empty()) {
                rule.result = equation->operand(1 - side);
                if (head->constant == constant_) {
                    equations.push_back(std::move(rule));
                }
                return;
            }
        }
    }

    const Constant* constant_;
};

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

const Term* statedDomain(const Constant* constant, const TermList& conjuncts) {
    for (const Term* conjunct : conjuncts) {
        if (conjunct->op == Op::Equal && conjunct->operand(0)->op == Op::Domain &&
            isConstant(conjunct->operand(0)->operand(0), constant)) {
            return conjunct->operand(1);
        }
    }
    return nullptr;
}

} // namespace

RuleDefinition definitionByRules(checker::Builder& builder, const Constant* constant, const TermList& conjuncts) {
    RuleReader reader(constant);
    for (const Term* conjunct : conjuncts) {
        reader.read(conjunct, {});
    }
    const Term* declared = checker::declaredSet(constant);
    declared = declared != nullptr ? unfolded(builder, checker::expandSchemas(builder, declared)) : nullptr;
    const auto isQuantified = [](const Rule& rule) { return !rule.bound.empty(); };
    if (std::ranges::any_of(reader.memberships, isQuantified)) {
        return {Assembler(builder, constant, std::move(reader.memberships)).set(), declared};
    }
    const auto general = std::ranges::find_if(reader.equations, isQuantified);
    const auto traits = declared != nullptr ? traitsOf(declared->op) : std::nullopt;
    if (general == reader.equations.end() || (traits && traits->finite)) {
        return {};
    }
    const std::size_t arity = general->arguments.size();
    std::erase_if(reader.equations, [&](const Rule& rule) { return rule.arguments.size() != arity; });
    const Term* stated = statedDomain(constant, conjuncts);
    const Term* function =
        Assembler(builder, constant, std::move(reader.equations)).function(constant->type, declared, stated);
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
