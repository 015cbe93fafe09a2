#include "animator/value/value.hpp"

#include "animator/value/cells.hpp"
#include "animator/value/sets.hpp"
#include "animator/value/symbolic.hpp"

#include <boost/container_hash/hash.hpp>
#include <boost/sort/spreadsort/integer_sort.hpp>

#include <algorithm>
#include <array>

namespace zrule::animator {
namespace {

const TupleCell& tupleCell(const Value& value) {
    return *static_cast<const TupleCell*>(value.cell());
}

int compareRanges(std::span<const Value> one, std::span<const Value> other) {
    const std::size_t shared = std::min(one.size(), other.size());
    for (std::size_t index = 0; index < shared; ++index) {
        if (const int order = compare(one[index], other[index]); order != 0) {
            return order;
        }
    }
    return static_cast<int>(one.size() > shared) - static_cast<int>(other.size() > shared);
}

int compareTuples(const Value& one, const Value& other) {
    for (std::size_t index = 0; index < one.arity(); ++index) {
        if (const int order = compare(one.part(index), other.part(index)); order != 0) {
            return order;
        }
    }
    return 0;
}

} // namespace

Value Value::construction(std::uint32_t branch, const Value& argument) {
    Value kept = settled(argument);
    return adopt(new ConstructionCell{{.form = Cell::Form::Construction}, branch, std::move(kept)});
}

inline std::uint64_t Value::asHalf() const {
    if (isSmall()) {
        const bool fits = small() >= -halfBias && small() < halfBias;
        return fits ? static_cast<std::uint64_t>(small() + halfBias) << 2U : noHalf;
    }
    const std::uint64_t tag = word_ & tagMask;
    if ((tag == elementTag || tag == constantTag) && number() < 2 * halfBias) {
        return (std::uint64_t{number()} << 2U) | (tag >> 1U);
    }
    return noHalf;
}

Value Value::pair(const Value& first, const Value& second) {
    const std::uint64_t high = first.asHalf();
    const std::uint64_t low = second.asHalf();
    if (high != noHalf && low != noHalf) {
        return Value((high << (tagBits + halfBits)) | (low << tagBits) | pairTag);
    }
    auto cell = std::make_unique<TupleCell>();
    cell->parts.push_back(settled(first));
    cell->parts.push_back(settled(second));
    return adopt(cell.release());
}

Value Value::tuple(std::span<const Value> parts) {
    if (parts.size() == 2) {
        return pair(parts[0], parts[1]);
    }
    auto cell = std::make_unique<TupleCell>();
    cell->parts.reserve(parts.size());
    for (const Value& part : parts) {
        cell->parts.push_back(settled(part));
    }
    return adopt(cell.release());
}

void Value::sortWords(std::vector<Value>& values) {
    if (std::ranges::is_sorted(values, {}, &Value::word)) {
        return;
    }
    std::vector<std::int64_t> words(values.size());
    std::ranges::transform(values, words.begin(), &Value::word);
    boost::sort::spreadsort::integer_sort(words.begin(), words.end());
    for (std::size_t index = 0; index < words.size(); ++index) {
        values[index].word_ = static_cast<std::uint64_t>(words[index]);
    }
}

Value Value::set(std::vector<Value> members) {
    if (std::ranges::all_of(members, &Value::isImmediate)) {
        sortWords(members);
    } else {
        for (Value& member : members) {
            if (member.isSymbolic()) {
                member = settled(member);
            }
        }
        if (!std::is_sorted(members.begin(), members.end())) {
            std::sort(members.begin(), members.end());
        }
    }
    members.erase(std::unique(members.begin(), members.end()), members.end());
    return sortedSet(std::move(members));
}

Value Value::sortedSet(std::vector<Value> members) {
    if (members.capacity() > 2 * members.size() + 8) {
        members.shrink_to_fit();
    }
    return adopt(new SetCell{{.form = Cell::Form::Set}, std::move(members), nullptr});
}

Value Value::sequence(std::span<const Value> items) {
    std::vector<Value> pairs;
    pairs.reserve(items.size());
    for (const Value& item : items) {
        pairs.push_back(pair(integer(static_cast<std::int64_t>(pairs.size()) + 1), item));
    }
    return sortedSet(std::move(pairs));
}

void Value::destroy(Cell* cell) {
    switch (cell->form) {
    case Cell::Form::BigInteger:
        destroyBigInteger(cell);
        break;
    case Cell::Form::Construction:
        delete static_cast<ConstructionCell*>(cell);
        break;
    case Cell::Form::Tuple:
        delete static_cast<TupleCell*>(cell);
        break;
    case Cell::Form::Set:
        delete static_cast<SetCell*>(cell);
        break;
    case Cell::Form::Symbolic:
        delete static_cast<SymbolicSet*>(cell);
        break;
    }
}

Kind Value::kind() const {
    if (isSmall()) {
        return Kind::Integer;
    }
    if (isImmediate()) {
        if (isPackedPair()) {
            return Kind::Tuple;
        }
        return (word_ & tagMask) == elementTag ? Kind::Element : Kind::Construction;
    }
    constexpr std::array ofForm{Kind::Integer, Kind::Construction, Kind::Tuple, Kind::Set, Kind::Symbolic};
    return word_ == 0 ? Kind::None : ofForm[static_cast<std::size_t>(cell()->form)];
}

std::uint32_t Value::branch() const {
    return isImmediate() ? number() : static_cast<const ConstructionCell*>(cell())->branch;
}

Value Value::argument() const {
    return isImmediate() ? Value() : static_cast<const ConstructionCell*>(cell())->argument;
}

std::size_t Value::arity() const {
    return isPackedPair() ? 2 : tupleCell(*this).parts.size();
}

Value Value::storedPart(std::size_t index) const {
    return tupleCell(*this).parts[index];
}

std::span<const Value> Value::members() const {
    return static_cast<const SetCell*>(cell())->members;
}

int compareCells(const Value& one, const Value& other) {
    if (one.word() == other.word()) {
        return 0;
    }
    if (one.isListed() && other.isListed()) {
        return compareRanges(one.members(), other.members());
    }
    switch (one.kind()) {
    case Kind::Integer:
        return compareBigIntegers(one, other);
    case Kind::Construction:
        if (one.branch() != other.branch()) {
            return one.branch() < other.branch() ? -1 : 1;
        }
        return compare(one.argument(), other.argument());
    case Kind::Tuple:
        return compareTuples(one, other);
    default:
        return compareSymbolic(one, other);
    }
}

bool equalCells(const Value& one, const Value& other) {
    switch (one.kind()) {
    case Kind::Integer:
        return compareBigIntegers(one, other) == 0;
    case Kind::Construction:
        return one.branch() == other.branch() && one.argument() == other.argument();
    case Kind::Tuple:
        return tupleCell(one).parts == tupleCell(other).parts;
    default:
        if (one.isListed() && other.isListed()) {
            return std::ranges::equal(one.members(), other.members());
        }
        return equalSymbolic(one, other);
    }
}

std::size_t HashValue::operator()(const Value& value) const {
    std::size_t seed = 0;
    if (!value.isCell()) {
        boost::hash_combine(seed, value.word());
        return seed;
    }
    switch (value.kind()) {
    case Kind::Integer:
        return hashBigInteger(value);
    case Kind::Construction:
        seed = value.branch();
        boost::hash_combine(seed, (*this)(value.argument()));
        break;
    case Kind::Tuple:
        for (const Value& part : tupleCell(value).parts) {
            boost::hash_combine(seed, (*this)(part));
        }
        break;
    case Kind::Set:
        for (const Value& member : value.members()) {
            boost::hash_combine(seed, (*this)(member));
        }
        break;
    default:
        if (extentOf(value) != Extent::Infinite) {
            return (*this)(listed(value));
        }
    }
    return seed;
}

} // namespace zrule::animator
