#pragma once

#include "animator/value/value.hpp"

#include <boost/container/small_vector.hpp>

#include <memory>

namespace zrule::animator {

struct ConstructionCell : Cell {
    std::uint32_t branch = 0;
    Value argument;
};

struct TupleCell : Cell {
    boost::container::small_vector<Value, 2> parts;
};

// What a relation has been asked for before. None of it changes the relation's value.
struct RelationIndexes {
    Value domain;
    Value range;
    Value inverse;
    std::uint32_t scansOfRange = 0;
};

// Invariant: the members ascend strictly.
struct SetCell : Cell {
    std::vector<Value> members;
    std::unique_ptr<RelationIndexes> indexes;
};

// Only integer.cpp knows how an integer beyond the word is held.
void destroyBigInteger(Cell* cell);
int compareBigIntegers(const Value& one, const Value& other);
std::size_t hashBigInteger(const Value& value);

} // namespace zrule::animator
