#include "proofs/encode/cardinality.hpp"

#include "proofs/encode/cells.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sets.hpp"
#include "proofs/encode/symbols.hpp"

#include <algorithm>

namespace zrule::proofs::encode {
namespace {

// A diagram of n sets has 2^n regions, so more sets than this are related in pairs.
constexpr std::size_t maxSetsInDiagram = 5;
constexpr std::size_t maxPairs = 40;

Count countList(Encoding& encoding, const Cases& list) {
    smt::Context& z3 = encoding.z3();
    encoding.spend(list.size() * list.size() / 16);
    Exprs ones;
    Exprs endless;
    for (auto one = list.begin(); one != list.end(); ++one) {
        Exprs isFirst{one->guard};
        for (auto earlier = list.begin(); earlier != one; ++earlier) {
            isFirst.push_back(!(earlier->guard && equal(earlier->value, one->value)));
        }
        ones.push_back(ifThenElse(z3.all(isFirst), z3.number(1), z3.number(0)));
        if (encoding.mode().hasEndlessSets) {
            endless.push_back(one->guard && encoding.universe().standsForMany(one->value));
        }
    }
    return {!z3.any(endless), z3.sum(ones)};
}

void assumeCountFits(Set set, const Count& count) {
    Encoding& encoding = *set->encoding;
    smt::Context& z3 = encoding.z3();
    encoding.assume(z3.number(0) <= count.size);
    encoding.assume(equals(isEmpty(set), count.finite && equals(count.size, z3.number(0))));
}

// Sets of at most one member are how Z says "optional".
void assumeSoleMember(Set set, const Name& name, const Count& count) {
    Encoding& encoding = *set->encoding;
    std::size_t position = 0;
    const Value sole = encoding.universe().assemble(set->element, [&](smt::Sort sort) {
        return applyRole(encoding, name, "sole" + std::to_string(position++), {}, sort);
    });
    encoding.assume(implies(count.finite && equals(count.size, encoding.z3().number(1)),
                            member(set, sole) && forAll(set, [&](const Value& any) { return equal(any, sole); })));
}

bool isGround(Encoding& encoding, const Exprs& terms) {
    return std::ranges::all_of(terms, [&](Expr term) { return encoding.z3().openVariables(term).empty(); });
}

Count abstractCount(Set set) {
    Encoding& encoding = *set->encoding;
    smt::Context& z3 = encoding.z3();
    const Name name = nameOf(set);
    const Count count{applyRole(encoding, name, "finite", {}, z3.boolSort()),
                      applyRole(encoding, name, "size", {}, z3.intSort())};
    const bool isNew = encoding.isNew(count.size);
    const bool isClosed = isGround(encoding, name.arguments);
    if (isNew && isClosed && encoding.mode().isGrounded()) {
        const Set table = freeCells(encoding, encoding.builder().powerType(set->element), {}).set;
        encoding.assume(implies(count.finite, equal(table, set) && equals(count.size, countOf(table).size)));
    }
    if (isNew) {
        assumeCountFits(set, count);
    }
    if (isNew && !encoding.mode().isGrounded()) {
        assumeSoleMember(set, name, count);
    }
    if (isNew && isClosed) {
        encoding.noteCounted(set, true);
    }
    if (set->countLaw) {
        encoding.assume(set->countLaw(count));
    }
    return count;
}

Count computeCount(Set set) {
    Encoding& encoding = *set->encoding;
    const Cases* list = set->count ? nullptr : listOf(set);
    if (!set->count && list == nullptr) {
        return abstractCount(set);
    }
    if (!encoding.mode().isGrounded()) {
        encoding.noteCounted(set, false);
    }
    return set->count ? set->count() : countList(encoding, *list);
}

void relateInDiagram(const std::vector<Set>& sets) {
    Encoding& encoding = *sets.front()->encoding;
    smt::Context& z3 = encoding.z3();
    std::vector<Count> totals(sets.size(), {z3.truth(true), z3.number(0)});
    for (unsigned inside = 1; inside < (1U << sets.size()); ++inside) {
        const auto isInside = [inside](std::size_t position) { return ((inside >> position) & 1U) != 0; };
        const Set region = described(encoding, sets.front()->element, [&z3, sets, isInside](const Value& value) {
            Exprs sides;
            for (std::size_t i = 0; i < sets.size(); ++i) {
                sides.push_back(equals(member(sets[i], value), z3.truth(isInside(i))));
            }
            return z3.all(sides);
        });
        const Count count{z3.constant("finite", z3.boolSort()), z3.constant("size", z3.intSort())};
        assumeCountFits(region, count);
        for (std::size_t i = 0; i < sets.size(); ++i) {
            if (isInside(i)) {
                totals[i] = {totals[i].finite && count.finite, totals[i].size + count.size};
            }
        }
    }
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const Count own = countOf(sets[i]);
        encoding.assume(isNoLarger(own, totals[i]) && isNoLarger(totals[i], own));
    }
}

// The first `abstractCount` sets are the abstract ones.
void relateOfOneType(const std::vector<Set>& sets, std::size_t abstractCount) {
    const std::size_t inDiagram = std::min(sets.size(), maxSetsInDiagram);
    if (inDiagram > 1) {
        relateInDiagram({sets.begin(), sets.begin() + static_cast<std::ptrdiff_t>(inDiagram)});
    }
    std::size_t pairs = 0;
    for (std::size_t later = inDiagram; later < sets.size(); ++later) {
        for (std::size_t earlier = 0; earlier < std::min(later, abstractCount) && pairs++ < maxPairs; ++earlier) {
            relateInDiagram({sets[earlier], sets[later]});
        }
    }
}

} // namespace

Count countOf(Set set) {
    if (set->memory.count) {
        return *set->memory.count;
    }
    Encoding& encoding = *set->encoding;
    const Count count = computeCount(set);
    set->memory.count = count;
    if (!set->likelyLengths.empty() && listOf(set) == nullptr) {
        for (const Expr length : set->likelyLengths) {
            const Expr isThatLong = isFunction(set) && equal(domainOf(set), upTo(encoding, length, std::nullopt));
            encoding.assume(implies(isThatLong, count.finite && equals(count.size, length)));
        }
    }
    return count;
}

Expr isNoLarger(const Count& one, const Count& other) {
    return implies(other.finite, one.finite && one.size <= other.size);
}

void relateCounts(const std::vector<Set>& abstract, const std::vector<Set>& known) {
    std::vector<const Type*> done;
    for (const Set first : abstract) {
        if (std::ranges::find(done, first->element) != done.end()) {
            continue;
        }
        done.push_back(first->element);
        std::vector<Set> sets;
        std::ranges::copy_if(abstract, std::back_inserter(sets), [&](Set set) { return set->element == done.back(); });
        const std::size_t abstractCount = sets.size();
        for (const Set set : known) {
            if (set->element != first->element) {
                continue;
            }
            Encoding& encoding = *set->encoding;
            const Name name = nameOf(set);
            const Count count = countOf(set);
            if (isGround(encoding, joined(name.arguments, {count.finite, count.size})) &&
                encoding.isNew(applyRole(encoding, name, "related", {}, encoding.z3().boolSort()))) {
                sets.push_back(set);
            }
        }
        relateOfOneType(sets, abstractCount);
    }
}

} // namespace zrule::proofs::encode
