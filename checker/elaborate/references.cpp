// Names, and their application: the toolkit's and the constructors become operators of the core.

#include "checker/analysis/confinement.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/elaborate/elaborator.hpp"

#include <array>

namespace zrule::checker {

using lang::Kind;

const Term* Elaborator::declare(const Term* value, const Term* set, Span span) {
    return builder_.make(
        {.op = Op::Member, .origin = Origin::Declaration, .span = span, .operands = std::array{value, set}});
}

const Term* Elaborator::variableNamed(lang::Name name, Span span) {
    const Term* local = scope_.at(name);
    if (local == nullptr) {
        return referenceTo(*checker_.environment().findGlobal(name), {}, span);
    }
    Term placed = *local;
    placed.span = span;
    return builder_.make(placed);
}

// An implicit actual is the whole of its type.
std::vector<const Term*> Elaborator::actualsOf(const lang::Term& use, lang::Terms written) {
    std::vector<const Term*> actuals = expressions(written);
    if (written.empty()) {
        for (const TypeTerm* type : annotationOf(use).actuals) {
            actuals.push_back(builder_.carrier(coreType(type)));
        }
    }
    return actuals;
}

const Term* Elaborator::reference(const lang::Term& use, lang::Terms actuals) {
    const Global* global = annotationOf(use).global;
    // The span of an operation covers its operands, so it is not the span of a function's name.
    const Span span = use.kind == Kind::Operation && actuals.empty() ? Span{} : spanOf(use);
    if (global == nullptr) {
        return variableNamed(use.name, span);
    }
    return global->kind == GlobalKind::Schema ? schemaAsSet(use) : referenceTo(*global, actualsOf(use, actuals), span);
}

const Term* Elaborator::referenceTo(const Global& global, Terms actuals, Span span) {
    const Type* type = builder_.instantiate(coreType(global.type), memberTypes(actuals));
    const Entity& entity = entityOf(global);
    if (global.kind == GlobalKind::Given) {
        return builder_.carrier(type->member(), span);
    }
    if (entity.constant != nullptr) {
        return builder_.make(
            {.op = Op::Constant, .type = type, .span = span, .operands = actuals, .constant = entity.constant});
    }
    if (entity.branch != nullptr && entity.branch->domain == nullptr) {
        return builder_.make({.op = Op::Construct, .type = type, .span = span, .branch = entity.branch});
    }
    if (entity.branch != nullptr) {
        const Variable* variable = builder_.variable({"x"}, type->source());
        const Term* argument = builder_.reference(variable);
        const Term* result = builder_.make({.op = Op::Construct,
                                            .type = type->target(),
                                            .span = span,
                                            .operands = {&argument, 1},
                                            .branch = entity.branch});
        const std::array operands{declare(argument, entity.branch->domain, span), argument, result};
        return builder_.make({.op = Op::Lambda,
                              .origin = Origin::Constructor,
                              .type = type,
                              .span = span,
                              .operands = operands,
                              .bound = {&variable, 1}});
    }
    if (entity.toolkit != nullptr && entity.toolkit->form == ToolkitForm::Set) {
        return applyToolkit(*entity.toolkit, {actuals.begin(), actuals.end()}, type, span);
    }
    const Term* meaning = instantiate(builder_, entity.meaning, entity.formals, actuals);
    return entity.toolkit != nullptr ? toolkitAsValue(*entity.toolkit, meaning, {}, span) : meaning;
}

const Term* Elaborator::applyToolkit(const ToolkitOperator& toolkit, std::vector<const Term*> operands,
                                     const Type* type, Span span) {
    if (toolkit.rewrite == Rewrite::First || toolkit.rewrite == Rewrite::Second) {
        return builder_.select(operands[0], toolkit.rewrite == Rewrite::First ? 0 : 1, span);
    }
    if (toolkit.rewrite == Rewrite::Swapped) {
        std::swap(operands[0], operands[1]);
    } else if (toolkit.rewrite == Rewrite::NoOperands) {
        operands.clear();
    }
    if (toolkit.rewrite == Rewrite::Negated) {
        return builder_.predicate(Op::Not, {builder_.make({.op = toolkit.op, .span = span, .operands = operands})},
                                  span);
    }
    return builder_.make({.op = toolkit.op, .type = type, .span = span, .operands = operands});
}

// `declared` is `Domain \fun Range`, `Left \rel Right` or `\power Domain`. `earlier` holds the arguments of a curried
// function so far.
const Term* Elaborator::toolkitAsValue(const ToolkitOperator& toolkit, const Term* declared,
                                       std::vector<const Term*> earlier, Span span) {
    const bool isRelation = toolkit.form == ToolkitForm::Relation;
    const Terms domains = isRelation                            ? declared->operands
                          : toolkit.form == ToolkitForm::Binary ? declared->operand(0)->operands
                                                                : declared->operands.first(1);
    std::vector<const Variable*> variables;
    std::vector<const Term*> arguments;
    std::vector<const Term*> conjuncts;
    for (const Term* domain : domains) {
        variables.push_back(
            builder_.variable({variables.empty() && earlier.empty() ? "x" : "y"}, domain->type->member()));
        arguments.push_back(builder_.reference(variables.back()));
        conjuncts.push_back(declare(arguments.back(), domain, span));
    }
    const Term* argument = arguments.size() == 1 ? arguments[0] : builder_.tuple(arguments);
    if (isRelation) {
        conjuncts.push_back(applyToolkit(toolkit, arguments, nullptr, span));
        return builder_.binder(Op::Comprehension, variables, builder_.conjunction(conjuncts, span), argument, span);
    }
    earlier.insert(earlier.end(), arguments.begin(), arguments.end());
    const Term* range = declared->operand(1);
    const Term* result = toolkit.form == ToolkitForm::Curried && earlier.size() == 1
                             ? toolkitAsValue(toolkit, range, earlier, span)
                             : applyToolkit(toolkit, earlier, range->type->member(), span);
    if (!range->operands.empty()) {
        result = confinedResult(builder_, result, range->operand(0));
    }
    const std::array operands{builder_.conjunction(conjuncts, span), argument, result};
    return builder_.make(
        {.op = Op::Lambda, .type = declared->type->member(), .span = span, .operands = operands, .bound = variables});
}

// Written actuals may narrow a function's domain, so only a name without them can become an operator.
const Elaborator::Entity* Elaborator::implicitlyInstantiated(const lang::Term& name) {
    const bool isPlainName = name.kind == Kind::Operation || (name.kind == Kind::Name && name.operandCount == 0);
    const Global* global = isPlainName ? annotationOf(name).global : nullptr;
    return global == nullptr ? nullptr : &entityOf(*global);
}

const Term* Elaborator::applyName(const lang::Term& term, const lang::Term& name, const Term* argument) {
    const Type* type = coreType(annotationOf(term).type);
    const Entity* entity = implicitlyInstantiated(name);
    if (entity != nullptr && entity->branch != nullptr) {
        return builder_.make({.op = Op::Construct,
                              .type = type,
                              .span = spanOf(term),
                              .operands = {&argument, 1},
                              .branch = entity->branch});
    }
    const ToolkitOperator* toolkit = entity == nullptr ? nullptr : entity->toolkit;
    if (toolkit != nullptr && toolkit->form == ToolkitForm::Unary) {
        return applyToolkit(*toolkit, {argument}, type, spanOf(term));
    }
    if (toolkit != nullptr && toolkit->form == ToolkitForm::Binary && argument->op == Op::Tuple) {
        return applyToolkit(*toolkit, {argument->operand(0), argument->operand(1)}, type, spanOf(term));
    }
    const Term* function = reference(name, name.kind == Kind::Name ? name.operands() : lang::Terms());
    return builder_.expression(Op::Apply, type, {function, argument}, spanOf(term));
}

const Term* Elaborator::application(const lang::Term& term) {
    const lang::Term& function = *term.operand(0);
    if (function.kind == Kind::Name) {
        return applyName(term, function, expression(*term.operand(1)));
    }
    if (function.kind == Kind::Apply && function.operand(0)->kind == Kind::Name) {
        const Entity* entity = implicitlyInstantiated(*function.operand(0));
        if (entity != nullptr && entity->toolkit != nullptr && entity->toolkit->form == ToolkitForm::Curried) {
            return make(entity->toolkit->op, term,
                        std::array{expression(*function.operand(1)), expression(*term.operand(1))});
        }
    }
    return make(Op::Apply, term, expressions(term.operands()));
}

} // namespace zrule::checker
