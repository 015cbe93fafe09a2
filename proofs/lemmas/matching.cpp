#include "proofs/lemmas/matching.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>
#include <unordered_map>

namespace zrule::proofs::lemmas {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Type;
using checker::TypeKind;

bool matchType(const Type* pattern, const Type* type, Match& match) {
    if (pattern == nullptr || type == nullptr) {
        return pattern == type;
    }
    if (pattern->kind == TypeKind::Parameter) {
        match.types.resize(std::max<std::size_t>(match.types.size(), pattern->index + 1));
        const Type*& settled = match.types[pattern->index];
        settled = settled == nullptr ? type : settled;
        return settled == type;
    }
    return pattern->kind == type->kind && pattern->given == type->given &&
           std::ranges::equal(pattern->fields, type->fields) &&
           std::ranges::equal(pattern->parts, type->parts,
                              [&](const Type* one, const Type* other) { return matchType(one, other, match); });
}

bool haveSameHead(const Term* one, const Term* other) {
    return one->op == other->op && one->index == other->index && one->variable == other->variable &&
           one->constant == other->constant && one->branch == other->branch && one->digits == other->digits &&
           one->operands.size() == other->operands.size() && one->bound.empty();
}

bool commutes(Op op) {
    return op == Op::Equal || op == Op::Union || op == Op::Intersection || op == Op::Add || op == Op::Multiply;
}

class Matcher {
public:
    Matcher(Builder& builder, checker::Variables holes) : builder_(builder), holes_(holes) {}

    std::vector<Match> extend(Match match, const Term* pattern, const Term* term) {
        const bool isHole = std::ranges::find(holes_, pattern->variable) != holes_.end();
        if ((!isHole && !haveSameHead(pattern, term)) || !matchType(pattern->type, term->type, match)) {
            return {};
        }
        if (isHole) {
            const Term* known = match.valueOf(pattern->variable);
            if (known == nullptr) {
                match.values.push_back({pattern->variable, term});
            }
            return known == nullptr || checker::sameTerm(known, term) ? std::vector{match} : std::vector<Match>{};
        }
        std::vector<Match> all;
        for (const TermList& operands : readingsOf(term)) {
            std::vector<Match> partial{match};
            for (std::size_t i = 0; i < operands.size(); ++i) {
                partial = extendEach(partial, pattern->operand(i), operands[i]);
            }
            std::ranges::move(partial, std::back_inserter(all));
        }
        return all;
    }

private:
    std::vector<Match> extendEach(const std::vector<Match>& matches, const Term* pattern, const Term* term) {
        std::vector<Match> longer;
        for (const Match& match : matches) {
            std::ranges::move(extend(match, pattern, term), std::back_inserter(longer));
        }
        return longer;
    }

    const Term* concatenation(checker::Terms pieces) {
        return pieces.size() == 1
                   ? pieces.front()
                   : builder_.expression(Op::Concatenate, pieces.front()->type,
                                         {concatenation(pieces.first(pieces.size() - 1)), pieces.back()});
    }

    // The lists of operands that the term can be taken to have.
    std::vector<TermList> readingsOf(const Term* term) {
        std::vector<TermList> readings;
        if (term->op == Op::Concatenate) {
            const TermList pieces = rewrite::piecesOf(term);
            const checker::Terms all = pieces;
            for (std::size_t split = 1; split < all.size(); ++split) {
                readings.push_back({concatenation(all.first(split)), concatenation(all.subspan(split))});
            }
            return readings;
        }
        readings.emplace_back(term->operands.begin(), term->operands.end());
        if (commutes(term->op)) {
            readings.push_back({term->operand(1), term->operand(0)});
        }
        return readings;
    }

    Builder& builder_;
    checker::Variables holes_;
};

class Copier {
public:
    Copier(Builder& builder, const Match& match) : builder_(builder), match_(match) {}

    const Term* copy(const Term* term) {
        if (term->op == Op::Variable) {
            const Term* value = match_.valueOf(term->variable);
            const auto renamed = renamed_.find(term->variable);
            return renamed != renamed_.end() ? builder_.reference(renamed->second) : value != nullptr ? value : term;
        }
        if (const auto found = copies_.find(term); found != copies_.end()) {
            return found->second;
        }
        Term changed = *term;
        changed.span = {};
        changed.type = term->isPredicate() ? nullptr : typeOf(term->type);
        std::vector<const checker::Variable*> bound;
        for (const checker::Variable* old : term->bound) {
            bound.push_back(renamed_.try_emplace(old, builder_.variable(old->name, typeOf(old->type))).first->second);
        }
        TermList operands;
        std::ranges::transform(term->operands, std::back_inserter(operands),
                               [&](const Term* one) { return copy(one); });
        changed.bound = bound;
        changed.operands = operands;
        return copies_[term] = builder_.make(changed);
    }

    [[nodiscard]] bool isComplete() const { return isComplete_; }

private:
    const Type* typeOf(const Type* pattern) {
        const Type* type = filledIn(builder_, pattern, match_);
        isComplete_ = isComplete_ && type != nullptr;
        return type != nullptr ? type : builder_.integerType();
    }

    Builder& builder_;
    const Match& match_;
    std::unordered_map<const checker::Variable*, const checker::Variable*> renamed_;
    std::unordered_map<const Term*, const Term*> copies_;
    bool isComplete_ = true;
};

} // namespace

const Term* Match::valueOf(const checker::Variable* variable) const {
    const auto found = std::ranges::find(values, variable, &checker::Definition::variable);
    return found == values.end() ? nullptr : found->value;
}

std::vector<Match> matchesOf(Builder& builder, const Term* pattern, checker::Variables holes, const Term* term) {
    return Matcher(builder, holes).extend({}, pattern, term);
}

const Term* filledIn(Builder& builder, const Term* pattern, const Match& match) {
    Copier copier(builder, match);
    const Term* copy = copier.copy(pattern);
    return copier.isComplete() ? copy : nullptr;
}

const Type* filledIn(Builder& builder, const Type* pattern, const Match& match) {
    std::vector<const Type*> parts;
    for (const Type* part : pattern->parts) {
        if (parts.emplace_back(filledIn(builder, part, match)) == nullptr) {
            return nullptr;
        }
    }
    switch (pattern->kind) {
    case TypeKind::Integer:
        return builder.integerType();
    case TypeKind::Given:
        return builder.givenType(pattern->given);
    case TypeKind::Parameter:
        return pattern->index < match.types.size() ? match.types[pattern->index] : nullptr;
    case TypeKind::Power:
        return builder.powerType(parts.front());
    case TypeKind::Product:
        return builder.productType(parts);
    default:
        return builder.bindingType(pattern->fields, parts);
    }
}

} // namespace zrule::proofs::lemmas
