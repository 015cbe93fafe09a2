#include "animator/plan/implied.hpp"

namespace zrule::animator {
namespace {

class Implications {
public:
    Implications(Compiler& compiler, const Agenda& agenda, const Variable* set)
        : compiler_(compiler), builder_(compiler.builder()), knowledge_(compiler.facts(), agenda.unknowns), set_(set) {}

    Implied take() { return std::move(implied_); }

    void read(const Term* conjunct) {
        if (conjunct->operands.size() != 2 || conjunct->operand(0)->isPredicate() || checker::isBinder(conjunct->op)) {
            return;
        }
        if (knowledge_.isReady(conjunct->operand(1))) {
            readKnownRight(conjunct->op, conjunct->operand(0), conjunct->operand(1));
        } else if (knowledge_.isReady(conjunct->operand(0))) {
            readKnownLeft(conjunct->op, conjunct->operand(0), conjunct->operand(1));
        }
    }

private:
    [[nodiscard]] bool isIt(const Term* term) const { return isVariable(term, set_); }

    [[nodiscard]] bool isOfIt(Op op, const Term* term) const { return term->op == op && isIt(term->operand(0)); }

    void limit(Limit::Kind kind, const Term* value) { implied_.limits.push_back({kind, compiler_.expression(value)}); }

    const Term* side(Op op, const Term* relation) {
        const checker::Type* type = op == Op::Domain ? relation->type->source() : relation->type->target();
        return builder_.expression(op, builder_.powerType(type), {relation});
    }

    const Term* plus(const Term* number, std::int64_t offset) {
        return builder_.expression(Op::Add, number->type, {number, builder_.number(offset)});
    }

    void readKnownRight(Op op, const Term* open, const Term* known) {
        switch (op) {
        case Op::Member:
            if (isIt(open)) {
                limit(Limit::Kind::MemberOf, known);
            } else if (known->op == Op::Interval) {
                atLeast(open, known->operand(0));
                atMost(open, known->operand(1));
            }
            break;
        case Op::Equal:
            equal(open, known);
            break;
        case Op::SubsetEqual:
        case Op::ProperSubset:
            within(open, known);
            break;
        case Op::Less:
        case Op::LessEqual:
            atMost(open, plus(known, op == Op::Less ? -1 : 0));
            break;
        case Op::Greater:
        case Op::GreaterEqual:
            atLeast(open, plus(known, op == Op::Greater ? 1 : 0));
            break;
        case Op::Prefix:
        case Op::Suffix:
        case Op::Infix:
            drawnFrom(open, known);
            break;
        default:
            break;
        }
    }

    void readKnownLeft(Op op, const Term* known, const Term* open) {
        if (op == Op::Equal || isOrdering(op)) {
            readKnownRight(converseOf(op), open, known);
        }
        if (op == Op::SubsetEqual || op == Op::ProperSubset) {
            includes(open, known);
        }
    }

    void atLeast(const Term* open, const Term* number) {
        if (isOfIt(Op::Size, open)) {
            limit(Limit::Kind::SizeAtLeast, number);
        }
    }

    void atMost(const Term* open, const Term* number) {
        if (isOfIt(Op::Size, open)) {
            limit(Limit::Kind::SizeAtMost, number);
        }
    }

    void equal(const Term* open, const Term* known) {
        if (!open->type->isSet()) {
            atLeast(open, known);
            atMost(open, known);
            return;
        }
        within(open, known);
        includes(open, known);
        if (isOfIt(Op::Items, open)) {
            limit(Limit::Kind::ItemsAre, known);
        } else if (isOfIt(Op::Reverse, open)) {
            const checker::Type* bag = builder_.relationType(known->type->target(), builder_.integerType());
            limit(Limit::Kind::ItemsAre, builder_.expression(Op::Items, bag, {known}));
        }
    }

    void drawnFrom(const Term* open, const Term* sequence) {
        if (isIt(open)) {
            limit(Limit::Kind::SizeAtMost, builder_.expression(Op::Size, builder_.integerType(), {sequence}));
            limit(Limit::Kind::RangeWithin, side(Op::Range, sequence));
        }
    }

    // open \subseteq known
    void within(const Term* open, const Term* known) {
        const auto united = [&](const Term* one, const Term* other) {
            return builder_.expression(Op::Union, one->type, {one, other});
        };
        if (isIt(open)) {
            limit(Limit::Kind::Within, known);
        } else if (isOfIt(Op::Domain, open) || isOfIt(Op::Range, open)) {
            limit(open->op == Op::Domain ? Limit::Kind::DomainWithin : Limit::Kind::RangeWithin, known);
        } else if (open->op == Op::Union) {
            within(open->operand(0), known);
            within(open->operand(1), known);
        } else if (open->op == Op::Difference && knowledge_.isReady(open->operand(1))) {
            within(open->operand(0), united(known, open->operand(1)));
        } else if (open->op == Op::DomainSubtract && isIt(open->operand(1)) && knowledge_.isReady(open->operand(0))) {
            limit(Limit::Kind::DomainWithin, united(open->operand(0), side(Op::Domain, known)));
        }
    }

    // known \subseteq open
    void includes(const Term* open, const Term* known) {
        if (isOfIt(Op::Domain, open)) {
            limit(Limit::Kind::DomainIncludes, known);
        } else if (open->op == Op::DomainSubtract || open->op == Op::DomainRestrict) {
            includes(open->operand(1), known);
        } else if (open->op == Op::Difference || open->op == Op::RangeSubtract || open->op == Op::RangeRestrict) {
            includes(open->operand(0), known);
        } else if (isIt(open)) {
            limit(Limit::Kind::Includes, known);
            const Variable* each = compiler_.temporary(known->type->member());
            const Term* member = builder_.reference(each);
            implied_.goals.push_back(builder_.binder(Op::Forall, {&each, 1},
                                                     builder_.predicate(Op::Member, {member, known}),
                                                     builder_.predicate(Op::Member, {member, open})));
        }
    }

    Compiler& compiler_;
    checker::Builder& builder_;
    Knowledge knowledge_;
    const Variable* set_;
    Implied implied_;
};

} // namespace

Implied impliedAbout(Compiler& compiler, const Agenda& agenda, const Variable* set) {
    Implications implications(compiler, agenda, set);
    for (const Term* conjunct : agenda.conjuncts) {
        if (compiler.facts().mentions(conjunct, set)) {
            implications.read(conjunct);
        }
    }
    return implications.take();
}

} // namespace zrule::animator
