#include "conformance/shrink/shrinker.hpp"

#include "animator/value/integer.hpp"
#include "conformance/edit/atoms.hpp"
#include "conformance/edit/lengths.hpp"
#include "conformance/generate/repair.hpp"

#include <algorithm>
#include <cmath>

namespace zrule::conformance {
namespace {

using animator::Kind;

constexpr std::size_t maxCandidates = 20'000;
constexpr std::size_t maxTimeouts = 10;

// Merging tries every pair.
constexpr std::size_t maxAtomsToMerge = 40;

// What shrinking lowers, the weightiest first: entries, elements, and the magnitudes of integers and constructors.
using Complexity = std::tuple<std::size_t, std::size_t, double>;

Complexity complexityOf(const Sketch& sketch) {
    std::size_t entries = 0;
    double magnitudes = 0;
    for (const Component& component : sketch.components) {
        entries += sizeOf(component.value, *component.declared);
        forEachWithin(component.value, *component.declared, [&](const Value& value, const Declared&) {
            if (value.kind() == Kind::Integer) {
                const double number = value.isSmall() ? static_cast<double>(value.small()) : 0x1p63;
                magnitudes += std::abs(number) + (number < 0 ? 0.5 : 0);
            } else if (value.kind() == Kind::Construction) {
                magnitudes += value.branch();
            }
        });
    }
    return {entries, atomsOf(sketch).size(), magnitudes};
}

// 0, and then ever nearer to the number, so that repeating this is a binary search.
std::vector<Value> smallerIntegers(const Value& number) {
    std::vector<Value> smaller;
    const bool isNegative = animator::sign(number) < 0;
    const Value magnitude = isNegative ? animator::negate(number) : number;
    if (isNegative) {
        smaller.push_back(magnitude);
    }
    for (Value step = magnitude; animator::sign(step) > 0; step = animator::divide(step, Value::integer(2))) {
        smaller.push_back(isNegative ? animator::add(number, step) : animator::subtract(number, step));
    }
    return smaller;
}

// The collection without all of its entries, without each half, each quarter, and so on.
std::vector<Value> smallerCollections(const Value& collection, const Declared& declared) {
    std::vector<Value> smaller;
    const std::vector<Value> entries = entriesOf(collection, declared);
    for (std::ptrdiff_t width = std::ssize(entries); width > 0; width /= 2) {
        for (std::ptrdiff_t start = 0; start < std::ssize(entries); start += width) {
            std::vector<Value> rest = entries;
            rest.erase(rest.begin() + start, rest.begin() + std::min(start + width, std::ssize(rest)));
            smaller.push_back(withEntries(collection, declared, std::move(rest)));
        }
    }
    return smaller;
}

// The constants of its free type, and the trees within it.
std::vector<Value> smallerTrees(const Value& tree, const Declared& declared) {
    std::vector<Value> smaller;
    for (const checker::Branch* branch : declared.type()->given->branches) {
        if (branch->domain == nullptr) {
            smaller.push_back(Value::constant(branch->index));
        }
    }
    forEachWithin(tree, declared, [&](const Value& part, const Declared& declaredPart) {
        if (declaredPart.type() == declared.type() && part.argument() && part.word() != tree.word()) {
            smaller.push_back(part);
        }
    });
    return smaller;
}

std::vector<Value> simplerValues(const Value& value, const Declared& declared) {
    switch (value.kind()) {
    case Kind::Integer:
        return smallerIntegers(value);
    case Kind::Set:
        return smallerCollections(value, declared);
    case Kind::Construction:
        return smallerTrees(value, declared);
    default:
        return {};
    }
}

Value withIntegerReplaced(const Value& value, const Declared& declared, const Value& from, const Value& to) {
    if (value.kind() == Kind::Integer) {
        return value == from ? to : value;
    }
    return mapParts(value, declared, [&](const Value& part, const Declared& declaredPart) {
        return withIntegerReplaced(part, declaredPart, from, to);
    });
}

class Shrinker {
public:
    Shrinker(Oracle& oracle, Call call, const std::function<Trial(const Call&)>& trial)
        : scout_(oracle), repairer_(scout_), sketcher_(oracle.specification().builder(), oracle.format().layout()),
          trial_(trial), best_(std::move(call)), sketch_(sketcher_.sketchOf(best_.snapshot)),
          complexity_(complexityOf(sketch_)) {}

    Call shrink() {
        try {
            for (Complexity before; before != complexity_ && !isOver();) {
                before = complexity_;
                removeAtoms();
                simplifyValues();
                shortenSequences();
                lowerEqualIntegers();
                mergeAtoms();
            }
            if (!isOver()) {
                keepIfFailing(renamed(sketch_, atomsOf(sketch_)));
            }
        } catch (const animator::Gap&) {
            return best_; // an edit would have had to compare two infinite sets
        }
        return best_;
    }

private:
    [[nodiscard]] bool isOver() const {
        return hasGivenUp_ || candidates_ >= maxCandidates || scout_.timeouts() >= maxTimeouts;
    }

    bool keepIfFailing(const Sketch& sketch) {
        std::optional<Call> call = scout_.admit(snapshotOf(sketch));
        const Trial result = call ? trial_(*call) : Trial::Passes;
        hasGivenUp_ = result == Trial::GiveUp;
        if (result == Trial::StillFails) {
            best_ = std::move(*call);
            sketch_ = sketcher_.sketchOf(best_.snapshot);
            complexity_ = complexityOf(sketch_);
        }
        return result == Trial::StillFails;
    }

    bool attempt(Sketch candidate) {
        if (isOver() || complexityOf(candidate) >= complexity_) {
            return false;
        }
        ++candidates_;
        const std::optional<Sketch> valid = repairer_.repaired(std::move(candidate));
        return valid && complexityOf(sketcher_.sketchOf(snapshotOf(*valid))) < complexity_ && keepIfFailing(*valid);
    }

    // Alone, or else with what cannot stay without them.
    bool remove(std::span<const Atom> atoms) {
        AtomSet group(atoms.begin(), atoms.end());
        if (attempt(withoutAtoms(sketch_, group))) {
            return true;
        }
        const References references(sketch_);
        references.addDependents(group);
        if (group.size() > atoms.size() && attempt(withoutAtoms(sketch_, group))) {
            return true;
        }
        const std::size_t withDependents = group.size();
        references.addOrphans(group);
        return group.size() > withDependents && attempt(withoutAtoms(sketch_, group));
    }

    void removeAtoms() {
        std::vector<Atom> atoms = atomsOf(sketch_);
        for (std::size_t width = atoms.size(); width > 0; width /= 2) {
            for (std::size_t start = 0; start < atoms.size() && !isOver();) {
                if (remove(std::span(atoms).subspan(start, std::min(width, atoms.size() - start)))) {
                    atoms = atomsOf(sketch_);
                } else {
                    start += width;
                }
            }
        }
    }

    void mergeAtoms() {
        const std::vector<Atom> atoms = atomsOf(sketch_);
        for (std::size_t lost = 0; lost < atoms.size() && atoms.size() <= maxAtomsToMerge; ++lost) {
            for (const Atom& kept : atoms) {
                if (kept.first == atoms[lost].first && kept != atoms[lost] &&
                    attempt(withAtomsMerged(sketch_, atoms[lost], kept))) {
                    break;
                }
            }
        }
    }

    [[nodiscard]] std::vector<std::pair<Value, const Declared*>> partsOf(std::size_t component) const {
        std::vector<std::pair<Value, const Declared*>> parts;
        forEachWithin(sketch_.components[component].value, *sketch_.components[component].declared,
                      [&](const Value& value, const Declared& declared) { parts.emplace_back(value, &declared); });
        return parts;
    }

    void simplifyValues() {
        for (std::size_t index = 0; index < sketch_.components.size(); ++index) {
            auto parts = partsOf(index);
            for (std::size_t position = 0; position < parts.size() && !isOver();) {
                const auto isKept = [&](const Value& simpler) {
                    Sketch candidate = sketch_;
                    Component& component = candidate.components[index];
                    component.value = replacedAt(component.value, *component.declared, position, simpler);
                    return attempt(std::move(candidate));
                };
                if (std::ranges::any_of(simplerValues(parts[position].first, *parts[position].second), isKept)) {
                    parts = partsOf(index);
                } else {
                    ++position;
                }
            }
        }
    }

    void shortenSequences() {
        for (const std::size_t length : lengthsOf(sketch_)) {
            for (std::size_t position = 0; position < length; ++position) {
                if (attempt(shortened(sketch_, length, position))) {
                    break;
                }
            }
        }
    }

    // A failure may hang on two integers being equal, and then neither can fall alone.
    void lowerEqualIntegers() {
        std::map<Value, std::size_t> occurrences;
        for (std::size_t index = 0; index < sketch_.components.size(); ++index) {
            for (const auto& [value, declared] : partsOf(index)) {
                if (value.kind() == Kind::Integer) {
                    ++occurrences[value];
                }
            }
        }
        for (const auto& [number, count] : occurrences) {
            for (const Value& smaller : count > 1 ? smallerIntegers(number) : std::vector<Value>()) {
                Sketch candidate = sketch_;
                for (Component& component : candidate.components) {
                    component.value = withIntegerReplaced(component.value, *component.declared, number, smaller);
                }
                if (attempt(std::move(candidate))) {
                    break;
                }
            }
        }
    }

    Scout scout_;
    Repairer repairer_;
    Sketcher sketcher_;
    const std::function<Trial(const Call&)>& trial_;
    Call best_;
    Sketch sketch_; // of `best_`
    Complexity complexity_;
    std::size_t candidates_ = 0;
    bool hasGivenUp_ = false;
};

} // namespace

Call shrink(Oracle& oracle, Call call, const std::function<Trial(const Call&)>& trial) {
    return Shrinker(oracle, std::move(call), trial).shrink();
}

} // namespace zrule::conformance
