#include "proofs/derive/slips.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/phrases.hpp"
#include "proofs/rewrite/shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace zrule::proofs::derive {
namespace {

using checker::Op;
using checker::Term;
using checker::Variable;

// Each may be written for the other, where the types allow it.
constexpr std::array<std::pair<Op, Op>, 22> confusions{{
    {Op::Less, Op::LessEqual},
    {Op::Greater, Op::GreaterEqual},
    {Op::SubsetEqual, Op::ProperSubset},
    {Op::Prefix, Op::Infix},
    {Op::Suffix, Op::Infix},
    {Op::And, Op::Or},
    {Op::Implies, Op::Iff},
    {Op::Forall, Op::Exists},
    {Op::Exists, Op::ExistsOne},
    {Op::Add, Op::Subtract},
    {Op::Multiply, Op::Add},
    {Op::Divide, Op::Modulo},
    {Op::Min, Op::Max},
    {Op::Union, Op::Intersection},
    {Op::Difference, Op::SymmetricDifference},
    {Op::DomainRestrict, Op::DomainSubtract},
    {Op::RangeRestrict, Op::RangeSubtract},
    {Op::Domain, Op::Range},
    {Op::Head, Op::Last},
    {Op::Tail, Op::Front},
    {Op::TransitiveClosure, Op::ReflexiveClosure},
    {Op::BagUnion, Op::BagDifference},
}};

// Where the order of the operands matters.
constexpr std::array ordered{Op::Less,         Op::LessEqual,     Op::Greater,    Op::GreaterEqual, Op::SubsetEqual,
                             Op::ProperSubset, Op::Prefix,        Op::Suffix,     Op::Implies,      Op::Subtract,
                             Op::Divide,       Op::Modulo,        Op::Difference, Op::Override,     Op::Compose,
                             Op::Concatenate,  Op::BagDifference, Op::Tuple};

// Of one type, a few are enough to show that components are not mixed up.
constexpr std::size_t maxNamesakes = 2;

bool isHomogeneous(const checker::Type* type) {
    return type != nullptr && type->isRelation() && type->source() == type->target();
}

class SlipFinder : rewrite::Phrases {
public:
    SlipFinder(checker::Builder& builder, const checker::Operation& operation, const Term* phrase)
        : Phrases(builder), operation_(operation), phrase_(phrase) {}

    std::vector<Slip> all() {
        otherOperators();
        otherOperands();
        missingParts();
        nearbyNumbers();
        otherComponents();
        if (isHomogeneous(phrase_->type) && phrase_->op == Op::Variable && isGiven(phrase_->variable)) {
            add("invert", builder_.expression(Op::Inverse, phrase_->type, {phrase_}));
        }
        if (isSetOfInterest()) {
            tooFewMembers();
            bystanders();
        }
        return std::move(slips_);
    }

private:
    void add(std::string kind, const Term* replacement) {
        add(std::move(kind), fmt::format("`{}` for `{}`", briefly(replacement), briefly(phrase_)), replacement);
    }

    void add(std::string kind, std::string title, const Term* replacement) {
        slips_.push_back({std::move(kind), std::move(title), {replacement}});
    }

    [[nodiscard]] bool isGiven(const Variable* variable) const {
        return std::ranges::count(operation_.before, variable) + std::ranges::count(operation_.inputs, variable) > 0;
    }

    const Term* withOperator(Op op) {
        Term changed = *phrase_;
        changed.op = op;
        return builder_.make(changed);
    }

    void otherOperators() {
        const bool keepsType =
            (phrase_->op != Op::Domain && phrase_->op != Op::Range) || isHomogeneous(phrase_->operand(0)->type);
        for (const auto& [one, other] : confusions) {
            if (keepsType && (phrase_->op == one || phrase_->op == other)) {
                add("operator", withOperator(phrase_->op == one ? other : one));
            }
        }
        if (phrase_->op == Op::Override) {
            add("operator", withOperator(Op::Union));
        }
    }

    void otherOperands() {
        const checker::Terms operands = phrase_->operands;
        if (std::ranges::count(ordered, phrase_->op) > 0 && operands.size() == 2 &&
            operands[0]->type == operands[1]->type && (phrase_->op != Op::Compose || isHomogeneous(phrase_->type))) {
            add("swap", builder_.withOperands(phrase_, TermList{operands[1], operands[0]}));
        }
    }

    // An operator that is forgotten, with its other operands.
    void missingParts() {
        if (!phrase_->bound.empty() || phrase_->op == Op::Not) {
            return;
        }
        for (const Term* operand : phrase_->operands) {
            if (operand->type == phrase_->type &&
                (operand->isPredicate() || !checker::freeVariables(operand).empty())) {
                add("drop", operand);
            }
        }
    }

    void nearbyNumbers() {
        if (phrase_->op == Op::Number || phrase_->op == Op::Size) {
            for (const Op op : {Op::Add, Op::Subtract}) {
                add("number", builder_.expression(op, phrase_->type, {phrase_, builder_.number(1)}));
            }
        }
    }

    void otherComponents() {
        for (const std::vector<const Variable*>* group : {&operation_.before, &operation_.inputs}) {
            std::size_t found = 0;
            for (const Variable* other : *group) {
                if (std::ranges::count(*group, phrase_->variable) > 0 && other != phrase_->variable &&
                    other->type == phrase_->type && found++ < maxNamesakes) {
                    add("component", builder_.reference(other));
                }
            }
        }
    }

    // A set that an implementation would have to work out or to go through, whatever the bound variables are.
    [[nodiscard]] bool isSetOfInterest() const {
        const std::vector<const Variable*> free = checker::freeVariables(phrase_);
        return !phrase_->isPredicate() && phrase_->type->isSet() && !rewrite::isTypeLike(phrase_) && !free.empty() &&
               std::ranges::all_of(free, [&](const Variable* variable) { return isGiven(variable); });
    }

    void tooFewMembers() {
        const bool isStored =
            phrase_->op == Op::Variable && std::ranges::count(operation_.before, phrase_->variable) > 0;
        const bool isSequence =
            phrase_->type->member()->isPair() && phrase_->type->source()->kind == checker::TypeKind::Integer;
        if (isStored || isSequence || phrase_->op == Op::SetDisplay) {
            return;
        }
        Slip slip{"too-little", fmt::format("only one member of `{}` counts", briefly(phrase_))};
        TermList members;
        for (const char* name : {"one", "other"}) {
            members.push_back(
                builder_.reference(slip.variables.emplace_back(builder_.variable({name}, phrase_->type->member()))));
            slip.replacements.push_back(
                builder_.expression(Op::Difference, phrase_->type, {phrase_, singleton(members.back())}));
        }
        slip.premise = builder_.conjunction(TermList{in(members[0], phrase_), in(members[1], phrase_),
                                                     builder_.negation(equal(members[0], members[1]))});
        slips_.push_back(std::move(slip));
        for (const Variable* input : operation_.inputs) {
            if (input->type == phrase_->type->member()) {
                const Term* named = singleton(builder_.reference(input));
                add("too-little", fmt::format("`{}` is left out of `{}`", input->name.plain(), briefly(phrase_)),
                    builder_.expression(Op::Difference, phrase_->type, {phrase_, named}));
                add("too-little", fmt::format("only `{}` of `{}` counts", input->name.plain(), briefly(phrase_)),
                    builder_.expression(Op::Intersection, phrase_->type, {phrase_, named}));
            }
        }
    }

    // Implementations go wrong by picking out things by the wrong attribute.
    void bystanders() {
        const checker::Type* member = phrase_->type->member();
        if (!isElementType(member)) {
            return;
        }
        add("bystander", fmt::format("every {} counts as in `{}`", member->given->name.plain(), briefly(phrase_)),
            builder_.carrier(member));
        for (const Variable* attribute : operation_.before) {
            const checker::Type* type = attribute->type;
            if (!type->isRelation() || type->source() != member || type->target()->isSet()) {
                continue;
            }
            const Term* relation = builder_.reference(attribute);
            const Term* values =
                builder_.expression(Op::Image, builder_.powerType(type->target()), {relation, phrase_});
            const Term* alike = builder_.expression(Op::Domain, phrase_->type,
                                                    {builder_.expression(Op::RangeRestrict, type, {relation, values})});
            add("bystander",
                fmt::format("all with the same `{}` count as in `{}`", attribute->name.plain(), briefly(phrase_)),
                builder_.expression(Op::Union, phrase_->type, {phrase_, alike}));
        }
    }

    const checker::Operation& operation_;
    const Term* phrase_;
    std::vector<Slip> slips_;
};

} // namespace

std::vector<Slip> slipsIn(checker::Builder& builder, const checker::Operation& operation, const Term* phrase) {
    return SlipFinder(builder, operation, phrase).all();
}

} // namespace zrule::proofs::derive
