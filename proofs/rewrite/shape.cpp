#include "proofs/rewrite/shape.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::proofs::rewrite {
namespace {

using checker::Op;
using checker::Term;

bool isInfiniteType(const checker::Type* type, std::vector<const checker::GivenSet*>& entered) {
    if (type->kind != checker::TypeKind::Given) {
        return type->kind == checker::TypeKind::Integer ||
               std::ranges::any_of(type->parts,
                                   [&](const checker::Type* part) { return isInfiniteType(part, entered); });
    }
    if (std::ranges::find(entered, type->given) != entered.end()) {
        return true;
    }
    entered.push_back(type->given);
    const bool infinite = std::ranges::any_of(type->given->branches, [&](const checker::Branch* branch) {
        return branch->domain != nullptr && isInfiniteType(branch->domain->type->member(), entered);
    });
    entered.pop_back();
    return infinite;
}

// Of a comprehension's result, where that is made of the bound variables.
Shape shapeOfPattern(const Term* pattern, checker::Terms conjuncts) {
    if (pattern->op == Op::Variable) {
        return declaredShape(pattern->variable, conjuncts);
    }
    Shape shape;
    if (pattern->isTupleOrBinding()) {
        for (const Term* part : pattern->operands) {
            shape.parts.push_back(shapeOfPattern(part, conjuncts));
        }
    }
    return shape;
}

bool saysSomething(const Shape& shape) {
    return shape.kind != Shape::Kind::Plain || std::ranges::any_of(shape.parts, saysSomething);
}

} // namespace

bool isInfiniteType(const checker::Type* type) {
    std::vector<const checker::GivenSet*> entered;
    return isInfiniteType(type, entered);
}

bool isLikelyInfinite(const Term* set) {
    if (set->op == Op::Carrier) {
        return isInfiniteType(set->type->member());
    }
    return isOneOf(set->op, {Op::Naturals, Op::Naturals1, Op::Sequences, Op::Sequences1, Op::Bags}) ||
           (isTypeLike(set) && std::ranges::any_of(set->operands, isLikelyInfinite));
}

const Shape& Shape::part(std::size_t index) const {
    static const Shape plain;
    return index < parts.size() ? parts[index] : plain;
}

Shape shapeOfMembers(const Term* set) {
    const auto operandShapes = [&] {
        std::vector<Shape> shapes;
        std::ranges::transform(set->operands, std::back_inserter(shapes), shapeOfMembers);
        return shapes;
    };
    switch (set->op) {
    case Op::Power:
    case Op::Power1:
        return {.parts = operandShapes(), .base = set->operand(0)};
    case Op::Finite:
    case Op::Finite1:
    case Op::Product:
        return {.parts = operandShapes()};
    case Op::Relations:
        return {.parts = {{.parts = operandShapes()}}};
    case Op::PartialFunctions:
    case Op::PartialInjections:
    case Op::PartialSurjections:
    case Op::FiniteFunctions:
    case Op::FiniteInjections:
        return {Shape::Kind::Function, operandShapes()};
    case Op::TotalFunctions:
    case Op::TotalInjections:
    case Op::TotalSurjections:
    case Op::Bijections:
        return {Shape::Kind::Function, operandShapes(), set->operand(0), isLikelyInfinite(set->operand(0))};
    case Op::Bags:
        return {Shape::Kind::Function, operandShapes()};
    case Op::Sequences:
    case Op::Sequences1:
    case Op::InjectiveSequences:
        return {Shape::Kind::Sequence, {{}, shapeOfMembers(set->operand(0))}};
    case Op::Intersection:
    case Op::Difference:
        return shapeOfMembers(set->operand(0));
    case Op::Comprehension:
        return shapeOfPattern(set->body(), checker::conjuncts(set->constraint()));
    default:
        return {};
    }
}

Shape declaredShape(const checker::Variable* variable, checker::Terms conjuncts) {
    Shape best;
    for (const Term* conjunct : conjuncts) {
        if (conjunct->op == Op::Member && conjunct->operand(0)->variable == variable) {
            Shape shape = shapeOfMembers(conjunct->operand(1));
            if (shape.kind > best.kind || !saysSomething(best)) {
                best = std::move(shape);
            }
        }
    }
    return best;
}

Shape likelyShape(const checker::Variable* variable, checker::Terms conjuncts) {
    Shape shape = declaredShape(variable, conjuncts);
    for (const Term* conjunct : conjuncts) {
        const bool hasCases = conjunct->op == Op::And || conjunct->op == Op::Or || conjunct->op == Op::Exists;
        if (hasCases && !variable->type->parts.empty() && !saysSomething(shape)) {
            shape = likelyShape(variable, conjunct->operands);
        }
    }
    return shape;
}

std::vector<const Term*> piecesOf(const Term* sequence) {
    if (sequence->op != Op::Concatenate) {
        return {sequence};
    }
    std::vector<const Term*> pieces = piecesOf(sequence->operand(0));
    std::ranges::copy(piecesOf(sequence->operand(1)), std::back_inserter(pieces));
    return pieces;
}

bool isTypeLike(const Term* set) {
    if (set->op == Op::Product) {
        return std::ranges::any_of(set->operands, isTypeLike);
    }
    return set->op == Op::Carrier || (Op::Power <= set->op && set->op <= Op::Bags);
}

} // namespace zrule::proofs::rewrite
