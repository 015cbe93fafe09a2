// If the formulas have a solution in which the path exists, they have one in which it is shortest. That path is one
// step, or else neither what precedes its last step nor what follows its first is the path of another solution.

#include "proofs/encode/path_induction.hpp"

#include "proofs/encode/encoding.hpp"
#include "proofs/encode/symbols.hpp"
#include "proofs/smt/inspect.hpp"

#include <algorithm>

namespace zrule::proofs::encode {
namespace {

Path choosePath(Encoding& encoding, const Exprs& formulas, std::size_t choice) {
    Exprs met;
    for (auto formula = formulas.rbegin(); formula != formulas.rend(); ++formula) {
        for (const Expr atom : smt::positiveAtoms(*formula)) {
            const auto path =
                std::ranges::find_if(encoding.paths(), [&](const Path& one) { return one.holds.is(atom); });
            if (path == encoding.paths().end() || smt::isAmong(atom, met)) {
                continue;
            }
            if (met.size() == choice) {
                return *path;
            }
            met.push_back(atom);
        }
    }
    throw NoSuchPath{};
}

// The constants that may differ in another solution. The relation has to stay as it is.
Exprs varyingConstants(Encoding& encoding, const Path& path) {
    const Exprs parameters = smt::constantsIn(nameOf(path.steps).arguments);
    Exprs varying = smt::constantsIn(joined(flatten(path.pair), encoding.z3().fixed()));
    std::erase_if(varying, [&](Expr constant) { return smt::isAmong(constant, parameters); });
    return varying;
}

// One way to take the path apart.
struct Decomposition {
    Expr exists;
    Exprs shorter; // the ends of the path that is left
};

Decomposition decompose(Encoding& encoding, const Path& path, bool atLastStep) {
    const Value middle = encoding.universe().assemble(
        path.pair.first().type, [&](smt::Sort sort) { return encoding.z3().constant("middle", sort); });
    const Value early = pairValue(encoding, path.pair.first(), middle);
    const Value late = pairValue(encoding, middle, path.pair.second());
    const Value& shorter = atLastStep ? early : late;
    return {member(path.closure, shorter) && member(path.steps, atLastStep ? late : early), flatten(shorter)};
}

} // namespace

Exprs withPathInduction(Encoding& encoding, const Exprs& formulas, std::size_t choice) {
    smt::Context& z3 = encoding.z3();
    const Path path = choosePath(encoding, formulas, choice);
    const Exprs ends = flatten(path.pair);
    const Exprs varying = varyingConstants(encoding, path);
    const Expr isOneStep = member(path.steps, path.pair);
    const std::vector ways{decompose(encoding, path, true), decompose(encoding, path, false)};

    Exprs all = joined(encoding.finish(), formulas);
    Exprs affected;
    std::ranges::copy_if(all, std::back_inserter(affected), [&](Expr formula) {
        return std::ranges::any_of(smt::constantsIn({formula}), [&](Expr one) { return smt::isAmong(one, varying); });
    });
    Exprs others;
    std::ranges::transform(varying, std::back_inserter(others), [&](Expr one) { return z3.variable(one.sort()); });
    for (const Decomposition& way : ways) {
        Exprs otherSolution{smt::substituted(z3.all(affected), varying, others)};
        for (std::size_t i = 0; i < ends.size(); ++i) {
            otherSolution.push_back(equals(smt::substituted(ends[i], varying, others), way.shorter[i]));
        }
        all.push_back(implies(path.holds, isOneStep || (way.exists && !z3.exists(others, z3.all(otherSolution)))));
    }
    return all;
}

} // namespace zrule::proofs::encode
