// Closure is not first-order, so the quantified mode states only some of what is true of it. Z3's own
// `transitive-closure` is of no use: it gives wrong answers under quantifiers.

#include "proofs/encode/closure.hpp"

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sets.hpp"
#include "proofs/encode/symbols.hpp"

#include <set>

namespace zrule::proofs::encode {
namespace {

constexpr std::int64_t maxWrittenIterations = 64;

Set identityBeside(Set relation) {
    return identityOn(carrier(*relation->encoding, sourceOf(relation)));
}

std::vector<Value> nodesOf(Set relation, const Cases& edges) {
    Universe& universe = relation->encoding->universe();
    std::vector<Value> nodes;
    if (const auto size = universe.listedSize(sourceOf(relation)); size && *size <= 2 * edges.size()) {
        for (const Case& one : universe.everyValue(sourceOf(relation))) {
            nodes.push_back(one.value);
        }
        return nodes;
    }
    std::set<std::vector<std::uintptr_t>> seen;
    for (const Case& edge : edges) {
        for (const Value& end : edge.value.parts) {
            if (seen.insert(identityOf(end)).second) {
                nodes.push_back(end);
            }
        }
    }
    return nodes;
}

// Warshall's algorithm. It does no harm if two nodes turn out to be equal.
Set closeList(Set relation, const Cases& edges) {
    Encoding& encoding = *relation->encoding;
    const std::vector<Value> nodes = nodesOf(relation, edges);
    const std::size_t size = nodes.size();
    encoding.spend(size * size * size);
    Cases paths;
    for (const Value& from : nodes) {
        for (const Value& to : nodes) {
            const Value pair = pairValue(encoding, from, to);
            paths.push_back({.guard = member(relation, pair), .value = pair});
        }
    }
    for (std::size_t via = 0; via < size; ++via) {
        for (std::size_t from = 0; from < size; ++from) {
            for (std::size_t to = 0; to < size; ++to) {
                Expr& reaches = paths[from * size + to].guard;
                reaches = reaches || (paths[from * size + via].guard && paths[via * size + to].guard);
            }
        }
    }
    return listed(encoding, relation->element, std::move(paths));
}

void assumeClosureLaws(Set relation, Set closure) {
    Encoding& encoding = *relation->encoding;
    encoding.assume(isSubset(relation, closure));
    encoding.assume(isSubset(composition(closure, closure), closure));
    if (encoding.mode().pathInduction) {
        return; // the induction takes one path apart, whereas the laws below go on without end
    }
    if (!encoding.mode().keepsPathsWhole) {
        // A path has a first step and a last one.
        encoding.assume(isSubset(closure, unionOf(relation, composition(relation, closure))));
        encoding.assume(isSubset(closure, unionOf(relation, composition(closure, relation))));
    }
    if (relation->domain != nullptr) {
        encoding.assume(forAll(closure, [&](const Value& ends) { return member(domainOf(relation), ends.first()); }));

        // The paths from one node of a function all lie on one line.
        const Set forks = composition(inverseOf(closure), closure);
        encoding.assume(forAll(forks, [&](const Value& ends) {
            return equal(ends.first(), ends.second()) || member(closure, ends) || member(inverseOf(closure), ends);
        }));
    }
}

Set iterateKnown(std::int64_t times, Set relation) {
    if (times < 0) {
        return iterateKnown(-times, inverseOf(relation));
    }
    if (times < 2) {
        return times == 0 ? identityBeside(relation) : relation;
    }
    const Set half = iterateKnown(times / 2, relation);
    const Set twice = composition(half, half);
    return times % 2 == 0 ? twice : composition(twice, relation);
}

// For a count of 1 or more.
Set iterateUnknown(Expr times, Set relation) {
    Encoding& encoding = *relation->encoding;
    smt::Context& z3 = encoding.z3();
    const Name name = nameOf(relation);
    const auto power = [&](Expr count) {
        return unknownValue(encoding, {name.symbol + ".iter", joined(name.arguments, {count})}, setValue(relation).type)
            .set;
    };
    if (encoding.isNew(applyRole(encoding, name, "iterated", {}, z3.boolSort()))) {
        const Expr one = z3.number(1);
        const Expr count = z3.variable(z3.intSort());
        encoding.assume(equal(power(one), relation));
        encoding.assume(implies(one < count, equal(power(count), composition(relation, power(count - one)))));
    }
    return power(times);
}

} // namespace

Set transitiveClosure(Set relation) {
    if (const Cases* edges = listOf(relation)) {
        return closeList(relation, *edges);
    }
    Encoding& encoding = *relation->encoding;
    const Name name = nameOf(relation);
    const Set paths = unknownValue(encoding, {name.symbol + ".closure", name.arguments}, setValue(relation).type).set;
    View view{.element = relation->element};
    view.test = [=, &encoding](const Value& pair) {
        const Expr holds = member(paths, pair);
        encoding.notePath({holds, pair, relation, paths});
        return holds;
    };
    view.countLaw = [=](const Count& own) { return equals(own.finite, countOf(relation).finite); };
    const Set closure = encoding.keep(std::move(view));
    if (encoding.isNew(applyRole(encoding, name, "closed", {}, encoding.z3().boolSort()))) {
        assumeClosureLaws(relation, closure);
    }
    return closure;
}

Set reflexiveClosure(Set relation) {
    return unionOf(identityBeside(relation), transitiveClosure(relation));
}

Set iteration(Expr times, Set relation) {
    Encoding& encoding = *relation->encoding;
    smt::Context& z3 = encoding.z3();
    const std::optional<std::int64_t> known = times.simplified().smallValue();
    if (known && -maxWrittenIterations <= *known && *known <= maxWrittenIterations) {
        return iterateKnown(*known, relation);
    }
    const Expr zero = z3.number(0);
    const Expr steps = ifThenElse(times < zero, -times, times);
    Value forwards = setValue(relation);
    if (encoding.mode().isGrounded() && z3.openVariables(times).empty()) {
        const auto allowed = static_cast<std::int64_t>(2 * encoding.mode().bound);
        encoding.assume(steps <= z3.number(allowed));
        for (std::int64_t count = 2; count <= allowed; ++count) {
            forwards = conditional(equals(steps, z3.number(count)), setValue(iterateKnown(count, relation)), forwards);
        }
    } else {
        forwards = setValue(iterateUnknown(steps, relation));
    }
    const Value nonZero = conditional(times < zero, setValue(inverseOf(forwards.set)), forwards);
    return conditional(equals(times, zero), setValue(identityBeside(relation)), nonZero).set;
}

} // namespace zrule::proofs::encode
