#include "proofs/encode/translator.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/encode/breach.hpp"
#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/cells.hpp"
#include "proofs/encode/offered_sets.hpp"
#include "proofs/encode/path_induction.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/symbols.hpp"
#include "proofs/encode/toolkit.hpp"
#include "proofs/rewrite/definedness.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::encode {
namespace {

using checker::Op;
using checker::Term;

bool holdsSet(const Type* type) {
    return std::ranges::any_of(leavesOf(type), &Type::isSet);
}

// Its ends need no further names for an induction to vary them.
bool isPathBetweenVariables(const Term* membership) {
    const Term* ends = membership->operand(0);
    const Op closure = membership->operand(1)->op;
    return (closure == Op::TransitiveClosure || closure == Op::ReflexiveClosure) && ends->op == Op::Tuple &&
           std::ranges::all_of(ends->operands, [](const Term* end) { return end->op == Op::Variable; }) &&
           ends->operand(0)->variable != ends->operand(1)->variable;
}

// Makes the name depend on the value.
void extendName(Name& name, const Value& value) {
    if (value.set != nullptr) {
        const Name own = nameOf(value.set);
        name = {name.symbol + "," + own.symbol, joined(name.arguments, own.arguments)};
    } else if (value.scalar.isSet()) {
        name = {name.symbol + ",", joined(name.arguments, {value.scalar})};
    }
    for (const Value& part : value.parts) {
        extendName(name, part);
    }
}

} // namespace

Translator::Translator(smt::Context& z3, checker::Builder& builder, const rewrite::Problem& problem, Mode mode)
    : builder_(builder), problem_(problem),
      encoding_(z3, builder, std::move(mode),
                {.domainOf = [this](const checker::Branch* branch) { return problem_.domains.at(branch); },
                 .setOf = [this](const Term* set) { return value(set, root_).set; }}),
      root_(&frames_.emplace_back()) {
    if (encoding_.mode().namesFormulas) {
        z3.triggerOnMembership();
    }
}

Exprs Translator::translate() {
    Exprs formulas{typing(problem_.variables, problem_.conjuncts, root_)};
    for (const Term* conjunct : problem_.conjuncts) {
        formulas.push_back(formula(conjunct, root_, Polarity::Positive));
    }
    if (encoding_.mode().codesSetsAtHand) {
        codeSetsAtHand();
    }
    if (const std::optional<std::size_t> choice = encoding_.mode().pathInduction) {
        return withPathInduction(encoding_, formulas, *choice);
    }
    return joined(encoding_.finish(), formulas);
}

void Translator::codeSetsAtHand() {
    std::vector<Value> variables;
    std::vector<Value> others;
    variables.reserve(problem_.variables.size());
    for (const Variable* variable : problem_.variables) {
        variables.push_back(valueOf(variable));
    }
    checker::forEachSubterm(builder_.conjunction(problem_.conjuncts), [&](const Term* part) {
        if (const auto found = root_->values.find(part); found != root_->values.end()) {
            others.push_back(found->second);
        }
        return true;
    });
    offerSets(encoding_, variables, others);
}

Value Translator::valueOf(const Variable* variable) {
    if (const auto [known, added] = globals_.try_emplace(variable); !added) {
        if (!known->second) {
            throw Unsupported("the circular definition of " + variable->name.plain());
        }
        return *known->second;
    }
    const auto definition = std::ranges::find(problem_.definitions, variable, &checker::Definition::variable);
    if (definition == problem_.definitions.end() &&
        std::ranges::find(problem_.variables, variable) == problem_.variables.end()) {
        throw std::logic_error("the variable " + variable->name.plain() + " is not bound");
    }
    Value found = definition != problem_.definitions.end() ? value(definition->value, root_)
                                                           : unknown(variable, problem_.conjuncts, {});
    globals_[variable] = found;
    return found;
}

// The shape is safe to build in, because the conjuncts that declare it are asserted wherever the variable is used.
Value Translator::unknown(const Variable* variable, checker::Terms conjuncts, const Exprs& scope) {
    const Shape shape = encoding_.mode().isGuess ? rewrite::likelyShape(variable, conjuncts)
                                                 : rewrite::declaredShape(variable, conjuncts);
    // A domain that speaks only of earlier variables of the problem cannot lead back to this one.
    const DomainSource domains = [this, variable](const Term* domain) -> Set {
        const std::span earlier(problem_.variables.begin(), std::ranges::find(problem_.variables, variable));
        const bool isSettled = std::ranges::all_of(freeVariablesOf(domain), [&](const Variable* free) {
            return std::ranges::find(earlier, free) != earlier.end();
        });
        return isSettled ? value(domain, root_).set : nullptr;
    };
    if (encoding_.mode().isGrounded() && std::ranges::count(encoding_.mode().ruled, variable) == 0) {
        return freeCells(encoding_, variable->type, shape, domains);
    }
    return unknownValue(encoding_, {encoding_.z3().uniqueName(variable->name.plain()), scope}, variable->type, shape,
                        domains);
}

Translator::Conjuncts Translator::partsOf(const Term* existential) {
    return checker::conjuncts(builder_.conjunction(existential->operands));
}

const Translator::Unbound& Translator::freeVariablesOf(const Term* term) {
    const auto [place, added] = freeVariables_.try_emplace(term);
    if (added) {
        place->second = checker::freeVariables(term);
    }
    return place->second;
}

bool Translator::dependsOn(const Term* term, checker::Variables variables) {
    const Unbound& free = freeVariablesOf(term);
    return std::ranges::find_first_of(free, variables) != free.end();
}

Translator::Frame* Translator::homeOf(const Term* term, Frame* frame) {
    while (frame != root_ && !dependsOn(term, {&frame->variable, 1})) {
        frame = frame->outer;
    }
    return frame;
}

Expr Translator::formula(const Term* term, Frame* frame, Polarity polarity) {
    frame = homeOf(term, frame);
    if (const auto found = frame->formulas.find({term, polarity}); found != frame->formulas.end()) {
        return found->second;
    }
    encoding_.spend(1);
    const Expr translated = translateFormula(term, frame, polarity);
    frame->formulas.emplace(std::pair(term, polarity), translated);
    return translated;
}

Expr Translator::conjunction(checker::Terms conjuncts, Frame* frame, Polarity polarity) {
    Exprs parts;
    for (const Term* conjunct : conjuncts) {
        if (parts.emplace_back(formula(conjunct, frame, polarity)).isFalse()) {
            break;
        }
    }
    return encoding_.z3().all(parts);
}

Expr Translator::translateFormula(const Term* term, Frame* frame, Polarity polarity) {
    const Polarity opposite = polarity == Polarity::Mixed      ? polarity
                              : polarity == Polarity::Positive ? Polarity::Negative
                                                               : Polarity::Positive;
    const auto constraintAnd = [&](const Term* last) {
        return checker::conjuncts(builder_.conjunction(std::array{term->constraint(), last}));
    };
    switch (term->op) {
    case Op::True:
    case Op::False:
        return encoding_.z3().truth(term->op == Op::True);
    case Op::Not:
        return !formula(term->operand(0), frame, opposite);
    case Op::And:
        return conjunction(term->operands, frame, polarity);
    case Op::Or: {
        Exprs parts;
        for (const Term* disjunct : term->operands) {
            parts.push_back(formula(disjunct, frame, polarity));
        }
        return encoding_.z3().any(parts);
    }
    case Op::Implies:
        return !formula(term->operand(0), frame, opposite) || formula(term->operand(1), frame, polarity);
    case Op::Iff: {
        const Expr left = formula(term->operand(0), frame, Polarity::Mixed);
        return equals(left, formula(term->operand(1), frame, Polarity::Mixed));
    }
    case Op::Exists:
        return isWorthNaming(term, frame) ? byName(term, frame)
                                          : existential(term->bound, partsOf(term), frame, polarity);
    case Op::Forall:
        return !existential(term->bound, constraintAnd(builder_.negation(term->body())), frame, opposite);
    case Op::Let:
        return formula(term->body(), bindLet(term, frame), polarity);
    case Op::ExistsOne:
    case Op::SchemaRef:
        throw std::logic_error("a problem is not in normal form");
    default:
        return atom(term, frame, polarity);
    }
}

Expr Translator::atom(const Term* term, Frame* frame, Polarity polarity) {
    const std::vector<Value> operands = values(term->operands, frame);
    const Value& left = operands.front();
    const Value& right = operands.back();
    const bool mayName = frame->scope.empty() && !encoding_.mode().isGrounded();
    if (mayName && polarity == Polarity::Positive && term->op == Op::Equal && right.set != nullptr && right.set->only) {
        countOf(right.set); // so that a set which equals a singleton is seen to have one member
    }
    if (mayName && polarity == Polarity::Negative) {
        switch (term->op) {
        case Op::Equal:
            return !failsToBeEqual(left, right);
        case Op::Member:
            return !failsToBelong(left, right.set);
        case Op::SubsetEqual:
            return !failsToBeSubset(left.set, right.set);
        default:
            break;
        }
    }
    if (mayName && polarity == Polarity::Positive && term->op == Op::Member && encoding_.mode().pathInduction &&
        checker::hasClosure(term->operand(1)) && !left.type->isSet() && !isPathBetweenVariables(term)) {
        return hasWitness(right.set, [&](const Value& other) { return equal(other, left); });
    }
    return applyRelation(term->op, operands);
}

Value Translator::value(const Term* term, Frame* frame) {
    frame = homeOf(term, frame);
    if (term->op == Op::Variable) {
        return frame == root_ ? valueOf(term->variable) : frame->value;
    }
    if (const auto found = frame->values.find(term); found != frame->values.end()) {
        return found->second;
    }
    encoding_.spend(1);
    Value translated = translateValue(term, frame);
    frame->values.emplace(term, translated);
    return translated;
}

std::vector<Value> Translator::values(checker::Terms terms, Frame* frame) {
    std::vector<Value> translated;
    for (const Term* term : terms) {
        translated.push_back(value(term, frame));
    }
    return translated;
}

// The inverse of a constructor is a function that Z3 has already.
Set Translator::destructor(const Term* constructor, Frame* frame) {
    const checker::Branch* branch = constructor->body()->branch;
    const Set arguments = domainOf(value(constructor, frame).set);
    const Map argumentOf = [this, branch](const Value& tree) { return encoding_.universe().argumentOf(branch, tree); };
    View domain = *rangeOf(value(constructor, frame).set);
    domain.test = [=, this](const Value& tree) {
        const Expr isBuilt = encoding_.universe().isBuiltBy(branch, tree.scalar);
        return isBuilt.isFalse() ? isBuilt : isBuilt && member(arguments, argumentOf(tree));
    };
    return function(encoding_.keep(std::move(domain)), constructor->type->source(), argumentOf);
}

Value Translator::translateValue(const Term* term, Frame* frame) {
    if ((term->op == Op::Inverse || term->op == Op::Range) &&
        term->operand(0)->origin == checker::Origin::Constructor) {
        const Set inverse = destructor(term->operand(0), frame);
        return setValue(term->op == Op::Range ? domainOf(inverse) : inverse);
    }
    switch (term->op) {
    case Op::Constant:
        throw Unsupported("the generic constant " + term->constant->name.plain() + " at parameters that vary");
    case Op::Let:
        return value(term->body(), bindLet(term, frame));
    case Op::Conditional: {
        const Expr condition = formula(term->operand(0), frame, Polarity::Mixed);
        const std::vector<Value> ways = values(term->operands.subspan(1), frame);
        return conditional(condition, ways[0], ways[1]);
    }
    case Op::Comprehension:
    case Op::Lambda:
    case Op::Mu: {
        const Term* result = term->op == Op::Lambda ? builder_.tuple(term->operands.subspan(1)) : term->body();
        const Value all = setValue(comprehension(term->bound, checker::conjuncts(term->constraint()), result, frame));
        return term->op == Op::Mu ? orUndefined(term, frame, {all}, choose(all.set)) : all;
    }
    default: {
        const std::vector<Value> operands = values(term->operands, frame);
        return orUndefined(term, frame, operands, applyOperator(encoding_, term, operands));
    }
    }
}

Value Translator::orUndefined(const Term* term, Frame* frame, const std::vector<Value>& operands, const Value& result) {
    const auto [place, added] = domainConditions_.try_emplace(term);
    if (added) {
        const Term* domain =
            term->op == Op::Construct && !operands.empty() ? problem_.domains.at(term->branch) : nullptr;
        place->second = rewrite::domainCondition(builder_, term, domain);
    }
    const Term* condition = place->second;
    const Set function = term->op == Op::Apply && operands[0].set->domain != nullptr ? operands[0].set : nullptr;
    if (condition->op == Op::True || (function != nullptr && function->freeOutsideDomain && !holdsSet(term->type))) {
        return result;
    }
    if (!encoding_.mode().strict) {
        assumedDefined_ = true;
        return result;
    }
    const Expr isDefined =
        function != nullptr ? member(function->domain, operands[1]) : formula(condition, frame, Polarity::Mixed);
    if (isDefined.isTrue()) {
        return result;
    }
    const std::uint32_t branch = term->branch != nullptr ? term->branch->index : 0;
    Name name{"undefined" + std::to_string(static_cast<int>(term->op)) + "." + std::to_string(branch)};
    for (const Value& operand : operands) {
        extendName(name, operand);
    }
    return conditional(isDefined, result, unknownValue(encoding_, name, term->type));
}

} // namespace zrule::proofs::encode
