#pragma once

#include "checker/core/builder.hpp"

namespace zrule::proofs::rewrite {

// Builds the toolkit's common phrases, so that a law reads as it does in a book.
class Phrases {
public:
    using Term = checker::Term;
    using Op = checker::Op;

    explicit Phrases(checker::Builder& builder) : builder_(builder) {}

    const Term* both(const Term* left, const Term* right) { return builder_.predicate(Op::And, {left, right}); }

    const Term* either(const Term* left, const Term* right) { return builder_.predicate(Op::Or, {left, right}); }

    const Term* equal(const Term* left, const Term* right) { return builder_.predicate(Op::Equal, {left, right}); }

    const Term* in(const Term* member, const Term* set) { return builder_.predicate(Op::Member, {member, set}); }

    const Term* notIn(const Term* member, const Term* set) { return builder_.negation(in(member, set)); }

    const Term* subset(const Term* part, const Term* whole) {
        return builder_.predicate(Op::SubsetEqual, {part, whole});
    }

    const Term* isEmpty(const Term* set, Op display = Op::SetDisplay) {
        return equal(set, builder_.expression(display, set->type, {}));
    }

    const Term* isNotEmpty(const Term* set, Op display = Op::SetDisplay) {
        return builder_.negation(isEmpty(set, display));
    }

    const Term* isFinite(const Term* set) {
        return in(set, builder_.expression(Op::Finite, builder_.powerType(set->type),
                                           {builder_.carrier(set->type->member())}));
    }

    // An operator whose result has the type of its right operand.
    const Term* binary(Op op, const Term* left, const Term* right) {
        return builder_.expression(op, right->type, {left, right});
    }

    const Term* singleton(const Term* member) {
        return builder_.expression(Op::SetDisplay, builder_.powerType(member->type), {member});
    }

    const Term* domain(const Term* relation) {
        return builder_.expression(Op::Domain, builder_.powerType(relation->type->source()), {relation});
    }

    const Term* range(const Term* relation) {
        return builder_.expression(Op::Range, builder_.powerType(relation->type->target()), {relation});
    }

    const Term* size(const Term* set) { return builder_.expression(Op::Size, builder_.integerType(), {set}); }

    const Term* apply(const Term* function, const Term* argument) {
        return builder_.expression(Op::Apply, function->type->target(), {function, argument});
    }

protected:
    checker::Builder& builder_;
};

} // namespace zrule::proofs::rewrite
