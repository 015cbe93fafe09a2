#pragma once

#include "conformance/edit/sketch.hpp"
#include "languages/random.hpp"

namespace zrule::conformance {

using languages::Random;

// The integers worth trying, beyond those of the state in hand.
struct Numbers {
    explicit Numbers(const checker::Specification& specification);

    std::vector<std::int64_t> literals; // as the specification writes them
    bool areWide = false;               // whether those at the edges of machine words are among them
};

// Draws values that have to do with a state: mostly parts of it, or values built from those, and sometimes new ones.
// They are of the right type, and lean towards the declared set without being sure to lie in it.
class Sampler {
public:
    Sampler(const Sketch& sketch, const Numbers& numbers, Random& random);

    // No value if it finds none, as for a free type whose values are all deep.
    Value draw(const Declared& declared) { return draw(declared, 0); }

    // A value that differs from this one in one place, most of the time.
    Value vary(const Value& value, const Declared& declared);

    // The same, where that place is a collection that gains an entry or a constructor that gains depth.
    Value enlarge(const Value& value, const Declared& declared);

private:
    // The values at one position of a declaration. Drawing the position first gives a rare role the same chance as a
    // common one.
    struct Stock {
        const Declared* position = nullptr;
        std::vector<Value> values;
    };

    Value draw(const Declared& declared, std::size_t depth);
    Value fromStock(const checker::Type* type);
    Value integer(const Declared& declared);
    std::int64_t anyInteger();
    Value construction(const Declared& declared, std::size_t depth);
    Value collection(const Declared& declared, std::size_t depth);
    std::vector<Value> nearPermutation(std::size_t length);
    Value varyEntries(const Value& collection, const Declared& declared);
    Value withNewEntry(const Value& collection, const Declared& declared);
    Value changeOnePart(const Value& value, const Declared& declared, PartMap change);

    animator::Elements& elements_;
    const Numbers& numbers_;
    Random& random_;
    std::vector<Stock> stocks_;
    std::vector<const checker::Type*> closedTypes_;
    std::vector<std::size_t> sizes_; // of the collections
};

} // namespace zrule::conformance
