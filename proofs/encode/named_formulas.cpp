// The part of Translator that gives names to quantified formulas. Schemas that are used as predicates leave many copies
// of one formula, each on other variables. With a name, Z3 sees that they agree, and opens only those that it needs.

#include "proofs/encode/translator.hpp"
#include "proofs/smt/inspect.hpp"

#include <algorithm>

namespace zrule::proofs::encode {

bool Translator::isWorthNaming(const Term* quantifier, Frame* frame) {
    const auto isConjunct = [&](const Term* conjunct) {
        return conjunct == quantifier || (conjunct->op == checker::Op::Not && conjunct->operand(0) == quantifier);
    };
    if (!encoding_.mode().namesFormulas || std::ranges::any_of(problem_.conjuncts, isConjunct)) {
        return false;
    }
    for (; frame != root_; frame = frame->outer) {
        if (!frame->value.scalar.isSet() && dependsOn(quantifier, {&frame->variable, 1})) {
            return false;
        }
    }
    return true;
}

const Translator::NamedFormula& Translator::nameFormula(const Term* quantifier) {
    if (const auto found = namedFormulas_.find(quantifier); found != namedFormulas_.end()) {
        return found->second;
    }
    smt::Context& z3 = encoding_.z3();
    NamedFormula named;
    Exprs parameters;
    Exprs markers;
    Frame* inner = root_;
    for (const Variable* free : freeVariablesOf(quantifier)) {
        if (free->type->isSet() || !free->type->parts.empty()) {
            continue;
        }
        const Case any = encoding_.universe().anyValue(free->type);
        named.parameters.push_back(free);
        parameters.push_back(any.value.scalar);
        markers.push_back(z3.apply("marker" + std::to_string(markers.size()), {}, any.value.scalar.sort()));
        inner = bind(inner, free, any.value, any.variables);
    }
    const Expr body = existential(quantifier->bound, partsOf(quantifier), inner, Polarity::Mixed);
    named.symbol = encoding_.symbolFor(nullptr, smt::substituted(body, parameters, markers)) + ".holds";
    if (encoding_.isNew(z3.apply(named.symbol, markers, z3.boolSort()))) {
        const Expr holds = z3.apply(named.symbol, parameters, z3.boolSort());
        encoding_.assume(z3.forall(parameters, equals(holds, body), {holds}));
    }
    return namedFormulas_.emplace(quantifier, std::move(named)).first->second;
}

Expr Translator::byName(const Term* quantifier, Frame* frame) {
    const NamedFormula& named = nameFormula(quantifier);
    Exprs arguments;
    for (const Variable* parameter : named.parameters) {
        arguments.push_back(value(builder_.reference(parameter), frame).scalar);
    }
    return encoding_.z3().apply(named.symbol, arguments, encoding_.z3().boolSort());
}

} // namespace zrule::proofs::encode
