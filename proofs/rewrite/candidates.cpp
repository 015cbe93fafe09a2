#include "proofs/rewrite/candidates.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Variable;

constexpr std::size_t maxCandidates = 7;

class Guesser {
public:
    Guesser(Builder& builder, const Term* quantifier, checker::Variables sets, const Surroundings& surroundings)
        : builder_(builder), quantifier_(quantifier), surroundings_(surroundings),
          conjuncts_(checker::conjuncts(quantifier->constraint())) {
        for (const Term* conjunct : conjuncts_) {
            for (std::size_t side = 0; conjunct->op == Op::Equal && side < 2; ++side) {
                if (conjunct->operand(side)->op == Op::Concatenate) {
                    cutUp(conjunct->operand(1 - side), piecesOf(conjunct->operand(side)), sets);
                }
            }
        }
    }

    std::vector<Candidate> candidatesFor(const Variable* set) {
        if (const auto piece = pieces_.find(set); piece != pieces_.end()) {
            return {piece->second};
        }
        const TermList before = namesakesOf(set);
        const Term* domain = declaredShape(set, conjuncts_).domain;
        std::vector<Candidate> all;
        TermList seen;
        const auto add = [&](const Term* value, bool mayHaveGaps) {
            if (all.size() >= maxCandidates || checker::isAmong(value, seen)) {
                return;
            }
            seen.push_back(value);
            if (mayHaveGaps && domain != nullptr && isOutside(domain)) {
                all.push_back(madeTotal(domain, value));
            }
            all.push_back({value});
        };
        for (const Term* base : before) {
            add(asDemanded(set, base), false);
            add(base, false);
        }
        const Term* empty = builder_.expression(Op::SetDisplay, set->type, {});
        add(asDemanded(set, empty), true);
        add(empty, true);
        for (const Term* atHand : setsAtHand(set->type)) {
            add(atHand, atHand->op == Op::Inverse);
        }
        const TermList mentioned = variablesOfType(set->type);
        for (const Term* whole : mentioned) {
            for (const Term* part : mentioned) {
                add(whole == part ? whole : builder_.expression(Op::Difference, set->type, {whole, part}), false);
            }
        }
        return all;
    }

private:
    TermList variablesOfType(const checker::Type* type) {
        TermList found;
        for (const Variable* free : checker::freeVariables(quantifier_)) {
            if (free->type == type) {
                found.push_back(builder_.reference(free));
            }
        }
        return found;
    }

    TermList namesakesOf(const Variable* set) {
        TermList namesakes;
        const auto isNamesake = [&](const Variable* other) {
            return other->type == set->type && other->name.word == set->name.word;
        };
        for (const Variable* other : surroundings_.variables) {
            if (isNamesake(other)) {
                namesakes.push_back(builder_.reference(other));
            }
        }
        for (const checker::Definition& definition : surroundings_.definitions) {
            if (isNamesake(definition.variable) && isOutside(definition.value)) {
                namesakes.push_back(definition.value);
            }
        }
        return namesakes;
    }

    bool isOutside(const Term* term) const {
        return std::ranges::all_of(checker::freeVariables(term), [&](const Variable* free) {
            return std::ranges::find(surroundings_.variables, free) != surroundings_.variables.end();
        });
    }

    TermList setsAtHand(const checker::Type* type) {
        TermList found;
        checker::forEachSubterm(quantifier_, [&](const Term* part) {
            if (part->type == type && isOutside(part)) {
                found.push_back(part);
            }
            return true;
        });
        for (const Variable* other : surroundings_.variables) {
            if (other->type == type) {
                found.push_back(builder_.reference(other));
            }
            if (other->type->isRelation() && type->isRelation() && other->type->source() == type->target() &&
                other->type->target() == type->source() && checker::mentions(quantifier_, other)) {
                found.push_back(builder_.expression(Op::Inverse, type, {builder_.reference(other)}));
            }
            if (other->type->isRelation() && other->type->source() == type->member()) {
                found.push_back(builder_.expression(Op::Domain, type, {builder_.reference(other)}));
            }
        }
        return found;
    }

    // The member that a literal asks the set to have: e for `e \in set`, and the pair for `set(a) = b`.
    const Term* demandedMember(const Variable* set, const Term* literal) {
        if (literal->op == Op::Member && literal->operand(1)->variable == set) {
            return literal->operand(0);
        }
        for (std::size_t side = 0; literal->op == Op::Equal && side < 2; ++side) {
            const Term* application = literal->operand(side);
            if (application->op == Op::Apply && application->operand(0)->variable == set) {
                return builder_.tuple(std::array{application->operand(1), literal->operand(1 - side)});
            }
        }
        return nullptr;
    }

    // The members that a conjunct asks the set to have; null if it is not of such a form.
    const Term* demandedMembers(const Variable* set, const Term* conjunct) {
        if (conjunct->op == Op::SubsetEqual && conjunct->operand(1)->variable == set) {
            return conjunct->operand(0);
        }
        if (const Term* member = demandedMember(set, conjunct)) {
            return builder_.expression(Op::SetDisplay, set->type, {member});
        }
        if (conjunct->op != Op::Not || conjunct->operand(0)->op != Op::Exists) {
            return nullptr;
        }
        const Term* exception = conjunct->operand(0);
        std::vector<const Term*> range = checker::conjuncts(exception->constraint());
        for (const Term*& literal : range) {
            if (const Term* member = demandedMember(set, builder_.negation(literal))) {
                literal = builder_.truth(true);
                return builder_.binder(Op::Comprehension, exception->bound, builder_.conjunction(range), member);
            }
        }
        return nullptr;
    }

    const Term* asDemanded(const Variable* set, const Term* base) {
        const bool isFunction = declaredShape(set, conjuncts_).kind != Shape::Kind::Plain;
        for (const Term* conjunct : conjuncts_) {
            const Term* members = demandedMembers(set, conjunct);
            if (members != nullptr && isOutside(members)) {
                base = builder_.expression(isFunction ? Op::Override : Op::Union, set->type, {base, members});
            }
        }
        return base;
    }

    // A total function is the candidate, with one value wherever that has none.
    Candidate madeTotal(const Term* domain, const Term* candidate) {
        const Variable* filler = builder_.variable({"y"}, candidate->type->target());
        const Term* fillers =
            builder_.expression(Op::SetDisplay, builder_.powerType(filler->type), {builder_.reference(filler)});
        const Term* everywhere = builder_.expression(Op::Product, candidate->type, {domain, fillers});
        return {builder_.expression(Op::Override, candidate->type, {everywhere, candidate}), {filler}};
    }

    const Term* number(Op op, const Term* left, const Term* right) {
        return builder_.expression(op, builder_.integerType(), {left, right});
    }

    const Term* lengthOf(const Term* piece) {
        return piece->op == Op::SeqDisplay ? builder_.number(static_cast<std::int64_t>(piece->operands.size()))
                                           : builder_.expression(Op::Size, builder_.integerType(), {piece});
    }

    // From `whole = a ^ b ^ c`, each unknown piece is the part of the whole at its place. All their lengths but the
    // last are for the solver to choose.
    void cutUp(const Term* whole, const TermList& pieces, checker::Variables sets) {
        const auto isUnknown = [&](const Term* piece) {
            return std::ranges::find(sets, piece->variable) != sets.end();
        };
        const auto hasLength = [&](const Term* piece) {
            return isUnknown(piece) || piece->op == Op::SeqDisplay || isOutside(piece);
        };
        if (!isOutside(whole) || !std::ranges::all_of(pieces, hasLength)) {
            return;
        }
        const Term* end = builder_.number(0);
        std::vector<const Variable*> ends;
        for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
            const Term* start = number(Op::Add, end, builder_.number(1));
            if (!isUnknown(*piece)) {
                end = number(Op::Add, end, lengthOf(*piece));
                continue;
            }
            if (std::any_of(piece + 1, pieces.end(), isUnknown)) {
                const Variable* next = ends.emplace_back(builder_.variable({"n"}, builder_.integerType()));
                end = number(Op::Subtract, builder_.reference(next), builder_.number(1));
            } else {
                end =
                    std::accumulate(piece + 1, pieces.end(), lengthOf(whole), [&](const Term* left, const Term* later) {
                        return number(Op::Subtract, left, lengthOf(later));
                    });
            }
            const Term* places = builder_.expression(Op::Interval, builder_.powerType(end->type), {start, end});
            pieces_.emplace((*piece)->variable,
                            Candidate{builder_.expression(Op::Extract, whole->type, {places, whole}), ends});
        }
    }

    Builder& builder_;
    const Term* quantifier_;
    const Surroundings& surroundings_;
    TermList conjuncts_;
    std::map<const Variable*, Candidate> pieces_;
};

} // namespace

std::vector<std::vector<Candidate>> candidatesFor(Builder& builder, const Term* quantifier, checker::Variables sets,
                                                  const Surroundings& surroundings) {
    Guesser guesser(builder, quantifier, sets, surroundings);
    std::vector<std::vector<Candidate>> candidates;
    std::ranges::transform(sets, std::back_inserter(candidates),
                           [&](const Variable* set) { return guesser.candidatesFor(set); });
    return candidates;
}

} // namespace zrule::proofs::rewrite
