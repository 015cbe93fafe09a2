// The part of Translator that deals with bound variables. A variable takes its candidates from the conjunct that says
// most about it, so `\forall x : \ran s` ranges over the indices of s.

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/cells.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/translator.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::encode {
namespace {

using checker::Op;
using checker::Term;
using checker::Variable;

// Whether the term is made of tuples and bindings of distinct variables from the list, which loses those variables.
bool takePattern(const Term* term, std::vector<const Variable*>& variables) {
    if (term->op == Op::Variable) {
        return std::erase(variables, term->variable) == 1;
    }
    return term->isTupleOrBinding() && !term->operands.empty() &&
           std::ranges::all_of(term->operands, [&](const Term* part) { return takePattern(part, variables); });
}

bool isPatternOfSome(const Term* term, std::vector<const Variable*> variables) {
    return takePattern(term, variables);
}

bool isPatternOfAll(const Term* term, checker::Variables bound) {
    std::vector<const Variable*> left(bound.begin(), bound.end());
    return takePattern(term, left) && left.empty();
}

bool isKeyedBySingleton(const Term* result, checker::Variables bound) {
    const Term* key = result->op == Op::Tuple && result->type->isPair() ? result->operand(0) : nullptr;
    return key != nullptr && key->isSingleton() && isPatternOfAll(key->operand(0), bound);
}

bool declares(const Term* conjunct, const Variable* variable) {
    return conjunct->op == Op::Member && conjunct->operand(0)->variable == variable;
}

} // namespace

Translator::Frame* Translator::bind(Frame* outer, const Variable* variable, Value bound, const Exprs& variables) {
    encoding_.spend(1);
    return &frames_.emplace_back(Frame{outer, variable, std::move(bound), joined(outer->scope, variables)});
}

Translator::Frame* Translator::bind(Frame* outer, const Term* pattern, const Value& whole, const Exprs& variables) {
    if (pattern->op == Op::Variable) {
        return bind(outer, pattern->variable, whole, variables);
    }
    for (std::size_t i = 0; i < pattern->operands.size(); ++i) {
        outer = bind(outer, pattern->operand(i), whole.parts[i], i == 0 ? variables : Exprs{});
    }
    return outer;
}

Translator::Frame* Translator::bindLet(const Term* let, Frame* frame) {
    Frame* inner = frame;
    for (std::size_t i = 0; i < let->bound.size(); ++i) {
        inner = bind(inner, let->bound[i], value(let->operand(i), frame));
    }
    return inner;
}

// That each variable belongs to its type, where no declaration says so already.
Expr Translator::typing(checker::Variables variables, checker::Terms conjuncts, Frame* frame) {
    Exprs conditions;
    for (const Variable* variable : variables) {
        const bool isDeclared = std::ranges::any_of(conjuncts, [&](const Term* conjunct) {
            return declares(conjunct, variable) && !dependsOn(conjunct->operand(1), variables);
        });
        if (!isDeclared) {
            conditions.push_back(encoding_.universe().inhabits(value(builder_.reference(variable), frame)));
        }
    }
    return encoding_.z3().all(conditions);
}

Translator::Generator Translator::chooseGenerator(const Unbound& unbound, const Conjuncts& conjuncts) {
    std::vector<Generator> all;
    for (const Term* conjunct : conjuncts) {
        if (conjunct->op == Op::Equal) {
            all.push_back({conjunct->operand(0), conjunct->operand(1), conjunct});
            all.push_back({conjunct->operand(1), conjunct->operand(0), conjunct});
        } else if (conjunct->op == Op::Member) {
            all.push_back({conjunct->operand(0), conjunct->operand(1), conjunct});
        }
    }
    for (Generator& one : all) {
        const bool isConstructed = one.pattern->op == Op::Construct && !one.pattern->operands.empty();
        if (encoding_.mode().isGuess && isConstructed && one.conjunct->op == Op::Equal) {
            one = {one.pattern->operand(0), one.source, one.conjunct, one.pattern->branch};
        }
    }
    std::erase_if(all, [&](const Generator& one) { return !isPatternOfSome(one.pattern, unbound); });
    const auto isNarrow = [](const Generator& one) {
        return one.conjunct->op == Op::Equal || !rewrite::isTypeLike(one.source);
    };
    const auto isReady = [&](const Generator& one) { return !dependsOn(one.source, unbound); };
    std::ranges::stable_partition(all, [](const Generator& one) { return one.conjunct->op == Op::Equal; });
    if (const auto best = std::ranges::find_if(all, [&](const auto& one) { return isReady(one) && isNarrow(one); });
        best != all.end()) {
        return *best;
    }
    // A variable that will have a narrow generator once others are bound waits for it.
    const auto next = std::ranges::find_if(unbound, [&](const Variable* variable) {
        return std::ranges::none_of(
            all, [&](const Generator& one) { return isNarrow(one) && dependsOn(one.pattern, {&variable, 1}); });
    });
    const Variable* variable = next != unbound.end() ? *next : unbound.front();
    const auto declaration = std::ranges::find_if(
        all, [&](const Generator& one) { return isReady(one) && declares(one.conjunct, variable); });
    if (declaration == all.end() || variable->type->isSet()) {
        return {builder_.reference(variable)};
    }
    return *declaration;
}

Cases Translator::candidates(const Generator& generator, const Conjuncts& conjuncts, Frame* frame) {
    if (generator.source == nullptr) {
        const Variable* variable = generator.pattern->variable;
        if (variable->type->isSet() && encoding_.mode().isGrounded()) {
            return {boundCells(encoding_, variable->type, rewrite::declaredShape(variable, conjuncts))};
        }
        return encoding_.universe().everyValue(variable->type);
    }
    const Value source = value(generator.source, frame);
    if (generator.branch != nullptr) {
        Universe& universe = encoding_.universe();
        return {{.guard = universe.isBuiltBy(generator.branch, source.scalar),
                 .value = universe.argumentOf(generator.branch, source)}};
    }
    return generator.conjunct->op == Op::Member ? casesOf(source.set)
                                                : Cases{{.guard = encoding_.z3().truth(true), .value = source}};
}

std::vector<Translator::Assignment> Translator::assignments(checker::Variables bound, const Conjuncts& conjuncts,
                                                            Frame* frame, Polarity polarity) {
    std::vector<Assignment> partial{{.guard = encoding_.z3().truth(true), .frame = frame}};
    Unbound unbound(bound.begin(), bound.end());
    Conjuncts untested = conjuncts;
    while (!unbound.empty()) {
        const Generator generator = chooseGenerator(unbound, untested);
        takePattern(generator.pattern, unbound);
        std::erase(untested, generator.conjunct);
        std::vector<Assignment> longer;
        for (const Assignment& start : partial) {
            for (const Case& next : candidates(generator, conjuncts, start.frame)) {
                longer.push_back({joined(start.variables, next.variables), start.guard && next.guard,
                                  bind(start.frame, generator.pattern, next.value, next.variables)});
            }
        }
        partial = std::move(longer);
    }
    for (Assignment& whole : partial) {
        whole.guard =
            whole.guard && typing(bound, conjuncts, whole.frame) && conjunction(untested, whole.frame, polarity);
    }
    std::erase_if(partial, [](const Assignment& whole) { return whole.guard.isFalse(); });
    return partial;
}

Expr Translator::existential(checker::Variables bound, const Conjuncts& conjuncts, Frame* frame, Polarity polarity) {
    if (polarity == Polarity::Positive && (!encoding_.mode().isGrounded() || frame->scope.empty())) {
        Frame* inner = frame;
        for (const Variable* variable : bound) {
            inner = bind(inner, variable, unknown(variable, conjuncts, frame->scope));
        }
        return typing(bound, conjuncts, inner) && conjunction(conjuncts, inner, polarity);
    }
    Exprs ways;
    for (const Assignment& way : assignments(bound, conjuncts, frame, polarity)) {
        ways.push_back(encoding_.z3().exists(way.variables, way.guard));
    }
    return encoding_.z3().any(ways);
}

// In \{ x : S @ \{x\} \mapsto e \}, only the members of the argument can be x.
Cases Translator::partnersOfSingleton(checker::Variables bound, const Conjuncts& conjuncts, const Term* pair,
                                      Frame* frame, const Value& argument) {
    Cases cases = casesOf(argument.set);
    for (Case& one : cases) {
        Frame* inner = bind(frame, pair->operand(0)->operand(0), one.value, one.variables);
        one.guard = one.guard && equal(value(pair->operand(0), inner), argument) && typing(bound, conjuncts, inner) &&
                    conjunction(conjuncts, inner, Polarity::Mixed);
        one.value = value(pair->operand(1), inner);
    }
    return cases;
}

Set Translator::comprehension(checker::Variables bound, const Conjuncts& conjuncts, const Term* result, Frame* frame) {
    if (result->op == Op::Tuple && result->type->isPair() && isPatternOfAll(result->operand(0), bound)) {
        const Map apply = [=, this](const Value& argument) {
            return value(result->operand(1), bind(frame, result->operand(0), argument));
        };
        return function(comprehension(bound, conjuncts, result->operand(0), frame), result->type->parts[1], apply);
    }
    if (result->op == Op::Tuple && result->type->isPair() && !dependsOn(result->operand(1), bound)) {
        const Map apply = [=, this](const Value&) { return value(result->operand(1), frame); };
        return function(comprehension(bound, conjuncts, result->operand(0), frame), result->type->parts[1], apply);
    }
    const bool hasPartners = encoding_.mode().isGuess && isKeyedBySingleton(result, bound);
    if (result->op == Op::Tuple && result->type->isPair() && isPatternOfAll(result->operand(1), bound) &&
        !hasPartners) {
        const Term* swapped = builder_.tuple(std::array{result->operand(1), result->operand(0)});
        return inverseOf(comprehension(bound, conjuncts, swapped, frame));
    }
    if (bound.size() == 1 && result->variable == bound.front() && conjuncts.size() == 1 &&
        declares(conjuncts.front(), bound.front()) && !dependsOn(conjuncts.front()->operand(1), bound)) {
        return value(conjuncts.front()->operand(1), frame).set;
    }
    View view{.element = result->type};
    view.generate = [=, this] {
        Cases cases;
        for (const Assignment& way : assignments(bound, conjuncts, frame, Polarity::Mixed)) {
            cases.push_back({way.variables, way.guard, value(result, way.frame)});
        }
        return cases;
    };
    if (isPatternOfAll(result, bound)) {
        view.test = [=, this](const Value& candidate) {
            Frame* inner = bind(frame, result, candidate);
            return typing(bound, conjuncts, inner) && conjunction(conjuncts, inner, Polarity::Mixed);
        };
    }
    if (hasPartners) {
        view.partners = [=, this](const Value& argument) {
            return partnersOfSingleton(bound, conjuncts, result, frame, argument);
        };
    }
    view.countLaw = [=, this](const Count& own) {
        Exprs laws;
        for (const Term* conjunct : conjuncts) {
            if (conjunct->op == Op::Member && isPatternOfAll(conjunct->operand(0), bound) &&
                !dependsOn(conjunct->operand(1), bound)) {
                laws.push_back(isNoLarger(own, countOf(value(conjunct->operand(1), frame).set)));
            }
        }
        return encoding_.z3().all(laws);
    };
    return encoding_.keep(std::move(view));
}

} // namespace zrule::proofs::encode
