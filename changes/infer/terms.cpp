#include "changes/infer/terms.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::changes::infer {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::Type;
using checker::TypeKind;

const Term* domainOf(Builder& builder, const Term* relation) {
    return builder.expression(Op::Domain, builder.powerType(relation->type->source()), {relation});
}

const Term* singleton(Builder& builder, const Term* member) {
    return builder.expression(Op::SetDisplay, builder.powerType(member->type), {member});
}

void addWithFields(Builder& builder, const Term* term, std::vector<const Term*>& terms) {
    terms.push_back(term);
    const bool isPair = term->type->isPair();
    // Spivey's Z cannot select from a longer tuple.
    for (std::uint32_t i = 0; (isPair || term->type->kind == TypeKind::Binding) && i < term->type->parts.size(); ++i) {
        addWithFields(builder, builder.select(term, i), terms);
    }
}

// Only those that every observation has: any other would take a value that nobody saw.
std::vector<const Term*> recordedConstants(Builder& builder, const Sample& sample) {
    std::vector<const Term*> constants;
    for (const animator::ConstantValue& first : sample.observations.front().constants) {
        const auto hasIt = [&](const animator::Snapshot& observation) {
            return std::ranges::count(observation.constants, first.constant, &animator::ConstantValue::constant) > 0;
        };
        if (first.constant->formals.empty() && std::ranges::all_of(sample.observations, hasIt)) {
            constants.push_back(
                builder.make({.op = Op::Constant, .type = first.constant->type, .constant = first.constant}));
        }
    }
    return constants;
}

std::vector<const Term*> changesOf(Builder& builder, const Term* old, checker::Terms arguments) {
    const Type* type = old->type;
    const bool mayBeSequence = type->isRelation() && type->source()->kind == TypeKind::Integer;
    std::vector<const Term*> changes;
    const auto add = [&](Op op, const Term* left, const Term* right) {
        changes.push_back(builder.expression(op, type, {left, right}));
    };
    for (const Term* argument : arguments) {
        if (argument->type == type || argument->type == type->member()) {
            const Term* set = argument->type == type ? argument : singleton(builder, argument);
            add(Op::Union, old, set);
            add(Op::Difference, old, set);
        }
        if (mayBeSequence && argument->type == type->target()) {
            const Term* item = builder.expression(Op::SeqDisplay, type, {argument});
            add(Op::Concatenate, old, item);
            add(Op::Concatenate, item, old);
        }
        if (!type->isRelation() || argument->type != type->source()) {
            continue;
        }
        add(Op::DomainSubtract, singleton(builder, argument), old);
        for (const Term* value : arguments) {
            if (value->type == type->target() && value != argument) {
                const Term* pair = singleton(builder, builder.tuple(std::array{argument, value}));
                add(Op::Override, old, pair);
                add(Op::Union, old, pair);
            }
        }
    }
    if (mayBeSequence) {
        changes.push_back(builder.expression(Op::Tail, type, {old}));
        changes.push_back(builder.expression(Op::Front, type, {old}));
    }
    return changes;
}

} // namespace

std::vector<const Term*> featuresOf(Builder& builder, const Sample& sample) {
    std::vector<const Term*> plain = recordedConstants(builder, sample);
    for (const checker::Variable* variable : sample.variables) {
        addWithFields(builder, builder.reference(variable), plain);
    }
    std::vector<const Term*> features = plain;
    for (const Term* term : plain) {
        if (term->type->isSet()) {
            features.push_back(sizeOf(builder, term));
        }
        if (!term->type->isRelation()) {
            continue;
        }
        features.push_back(domainOf(builder, term));
        features.push_back(builder.expression(Op::Range, builder.powerType(term->type->target()), {term}));
        if (term->type->source()->kind == TypeKind::Integer) {
            features.push_back(builder.expression(Op::Head, term->type->target(), {term}));
            features.push_back(builder.expression(Op::Last, term->type->target(), {term}));
        }
        for (const Term* argument : plain) {
            if (argument->type == term->type->source()) {
                addWithFields(builder, builder.expression(Op::Apply, term->type->target(), {term, argument}), features);
            }
        }
    }
    if (const checker::Operation* operation = sample.operation) {
        std::ranges::stable_partition(features, [&](const Term* term) {
            return !mentionsAny(term, operation->after) && !mentionsAny(term, operation->outputs);
        });
    }
    return features;
}

std::vector<const Term*> effectsOf(Builder& builder, const Sample& sample) {
    const checker::Operation* operation = sample.operation;
    if (operation == nullptr) {
        return {};
    }
    std::vector<const Term*> arguments;
    for (const auto* part : {&operation->inputs, &operation->outputs}) {
        for (const checker::Variable* variable : *part) {
            arguments.push_back(builder.reference(variable));
        }
    }
    std::vector<const Term*> effects;
    for (std::size_t i = 0; i < operation->before.size(); ++i) {
        const Term* old = builder.reference(operation->before[i]);
        const Term* changed = builder.reference(operation->after[i]);
        if (!old->type->isSet()) {
            continue;
        }
        for (const Term* change : changesOf(builder, old, arguments)) {
            effects.push_back(builder.predicate(Op::Equal, {changed, change}));
        }
        for (const Term* argument : arguments) {
            if (old->type->isRelation() && argument->type == old->type->source()) {
                const auto elsewhere = [&](const Term* relation) {
                    return builder.expression(Op::DomainSubtract, old->type, {singleton(builder, argument), relation});
                };
                effects.push_back(builder.predicate(Op::Equal, {elsewhere(changed), elsewhere(old)}));
            }
        }
    }
    return effects;
}

const Term* isOfBranch(Builder& builder, const Term* term, const checker::Branch* branch) {
    if (branch->domain == nullptr) {
        return builder.predicate(Op::Equal, {term, constantTerm(builder, branch)});
    }
    const checker::Variable* variable = builder.variable({"x"}, branch->domain->type->member());
    const Term* argument = builder.reference(variable);
    const Term* built =
        builder.make({.op = Op::Construct, .type = term->type, .operands = {&argument, 1}, .branch = branch});
    return builder.binder(Op::Exists, {&variable, 1}, declaration(builder, argument, branch->domain),
                          builder.predicate(Op::Equal, {term, built}));
}

std::vector<const Term*> guardsOf(Builder& builder, const Term* term) {
    std::vector<const Term*> guards;
    const auto requireIn = [&](const Term* member, Op space, const Type* of) {
        guards.push_back(builder.predicate(
            Op::Member,
            {member, builder.expression(space, builder.powerType(member->type), {wholeType(builder, of)})}));
    };
    checker::forEachSubterm(term, [&](const Term* part) {
        if (part->op == Op::Size) {
            requireIn(part->operand(0), Op::Finite, part->operand(0)->type->member());
        } else if (part->op == Op::Apply) {
            guards.push_back(isInSpace(builder, part->operand(0), Op::PartialFunctions));
            guards.push_back(builder.predicate(Op::Member, {part->operand(1), domainOf(builder, part->operand(0))}));
        } else if (part->op == Op::Head || part->op == Op::Last || part->op == Op::Tail || part->op == Op::Front) {
            requireIn(part->operand(0), Op::Sequences1, part->operand(0)->type->target());
        } else if (part->op == Op::Concatenate) {
            requireIn(part->operand(part->operand(0)->op == Op::SeqDisplay ? 1 : 0), Op::Sequences,
                      part->type->target());
        }
        return true;
    });
    return guards;
}

const Term* wholeType(Builder& builder, const Type* type) {
    if (type->parts.empty()) {
        return builder.carrier(type);
    }
    std::vector<const Term*> parts;
    std::ranges::transform(type->parts, std::back_inserter(parts),
                           [&](const Type* part) { return wholeType(builder, part); });
    if (type->kind != TypeKind::Binding) {
        return builder.make(
            {.op = type->isSet() ? Op::Power : Op::Product, .type = builder.powerType(type), .operands = parts});
    }
    std::vector<const checker::Variable*> fields;
    std::vector<const Term*> values;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        fields.push_back(builder.variable(type->fields[i], type->parts[i]));
        values.push_back(builder.reference(fields.back()));
        parts[i] = declaration(builder, values.back(), parts[i]);
    }
    return builder.binder(Op::Comprehension, fields, builder.conjunction(parts),
                          builder.make({.op = Op::Binding, .type = type, .operands = values}));
}

const Term* declaration(Builder& builder, const Term* variable, const Term* set) {
    const std::array operands{variable, set};
    return builder.make({.op = Op::Member, .origin = checker::Origin::Declaration, .operands = operands});
}

const Term* constantTerm(Builder& builder, const checker::Branch* branch) {
    return builder.make({.op = Op::Construct, .type = branch->owner->type, .branch = branch});
}

const Term* emptySet(Builder& builder, const Type* set) {
    return builder.expression(Op::SetDisplay, set, {});
}

const Term* sizeOf(Builder& builder, const Term* set) {
    return builder.expression(Op::Size, builder.integerType(), {set});
}

const Term* integerTerm(Builder& builder, std::string_view digits) {
    if (digits.starts_with('-')) {
        return builder.expression(Op::Negate, builder.integerType(), {integerTerm(builder, digits.substr(1))});
    }
    return builder.make({.op = Op::Number, .type = builder.integerType(), .digits = digits});
}

const Term* isInSpace(Builder& builder, const Term* relation, Op space) {
    const Type* type = relation->type;
    const Term* relations = builder.expression(
        space, builder.powerType(type), {wholeType(builder, type->source()), wholeType(builder, type->target())});
    return builder.predicate(Op::Member, {relation, relations});
}

bool hasOperator(const Term* term, Op op) {
    bool isFound = false;
    checker::forEachSubterm(term, [&](const Term* part) {
        isFound = isFound || part->op == op;
        return !isFound;
    });
    return isFound;
}

} // namespace zrule::changes::infer
