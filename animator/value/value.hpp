#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace zrule::animator {

enum class Kind : std::uint8_t {
    None,
    Integer,
    Element,      // of a given set
    Construction, // of a free type: a constant, or a constructor with its argument
    Tuple,        // also a binding, whose parts are in the order of its type's fields
    Set,          // with its members listed
    Symbolic,     // a set that is described and not listed, and may be infinite
};

// The start of every value that lives on the heap. Counts are not atomic: parallel work takes processes.
struct Cell {
    enum class Form : std::uint8_t { BigInteger, Construction, Tuple, Set, Symbolic };

    std::uint32_t references = 1;
    Form form = Form::Tuple;
};

// An immutable, shared value of Z in one machine word. It does not know its type, so only values of one type may be
// compared, and printing needs the type. Small integers, elements, constants and pairs of those live in the word
// itself: a relation between them is a flat array that sorts as integers do.
// Invariant: whatever fits in the word is in the word, and a part or member is Symbolic only if it cannot be listed.
class Value {
public:
    Value() = default;

    Value(const Value& other) : word_(other.word_) {
        if (isCell()) {
            ++cell()->references;
        }
    }

    Value(Value&& other) noexcept : word_(std::exchange(other.word_, 0)) {}

    Value& operator=(const Value& other) {
        Value copy(other);
        std::swap(word_, copy.word_);
        return *this;
    }

    Value& operator=(Value&& other) noexcept {
        std::swap(word_, other.word_);
        return *this;
    }

    ~Value() {
        if (isCell() && --cell()->references == 0) {
            destroy(cell());
        }
    }

    static Value integer(std::int64_t number) {
        return fitsWord(number) ? Value((static_cast<std::uint64_t>(number) << 1U) | 1U) : wideInteger(number);
    }

    // Decimal digits of any length after an optional '-'. Gives no value for other text.
    static Value decimal(std::string_view text);

    // Elements::element gives the element that has a name.
    static Value element(std::uint32_t number) { return Value((std::uint64_t{number} << tagBits) | elementTag); }

    // `branch` is Branch::index.
    static Value constant(std::uint32_t branch) { return Value((std::uint64_t{branch} << tagBits) | constantTag); }

    static Value construction(std::uint32_t branch, const Value& argument);

    static Value pair(const Value& first, const Value& second);
    static Value tuple(std::span<const Value> parts);

    // The members may repeat and come in any order.
    static Value set(std::vector<Value> members);
    // The members must ascend strictly, and none may be a Symbolic set that can be listed.
    static Value sortedSet(std::vector<Value> members);
    static Value sequence(std::span<const Value> items);

    // Takes over the cell's one reference.
    static Value adopt(Cell* cell) { return Value(reinterpret_cast<std::uintptr_t>(cell)); }

    explicit operator bool() const { return word_ != 0; }

    [[nodiscard]] Kind kind() const;

    [[nodiscard]] bool isListed() const { return isCell() && cell()->form == Cell::Form::Set; }

    [[nodiscard]] bool isSymbolic() const { return isCell() && cell()->form == Cell::Form::Symbolic; }

    // Of an Integer. A small one has at most 63 bits.
    [[nodiscard]] bool isSmall() const { return (word_ & 1U) != 0; }

    [[nodiscard]] std::int64_t small() const { return static_cast<std::int64_t>(word_) >> 1; }

    [[nodiscard]] std::string digits() const;

    // Of an Element: its number in its given set.
    [[nodiscard]] std::uint32_t number() const { return static_cast<std::uint32_t>(word_ >> tagBits); }

    // Of a Construction. A constant has no value as its argument.
    [[nodiscard]] std::uint32_t branch() const;
    [[nodiscard]] Value argument() const;

    // Of a Tuple.
    [[nodiscard]] std::size_t arity() const;

    [[nodiscard]] Value part(std::size_t index) const {
        if (isPackedPair()) {
            return unpack(word_ >> (index == 0 ? tagBits + halfBits : tagBits));
        }
        return storedPart(index);
    }

    [[nodiscard]] Value first() const { return part(0); }

    [[nodiscard]] Value second() const { return part(1); }

    // Of a Set, ascending by `compare`. A sequence's pairs are therefore in the order of its items.
    [[nodiscard]] std::span<const Value> members() const;

    // The representation, for the fast paths of animator/value.
    [[nodiscard]] std::int64_t word() const { return static_cast<std::int64_t>(word_); }

    [[nodiscard]] bool isImmediate() const { return (word_ & tagMask) != 0; }

    [[nodiscard]] bool isCell() const { return !isImmediate() && word_ != 0; }

    // NOLINTNEXTLINE(performance-no-int-to-ptr): the word is a tagged pointer.
    [[nodiscard]] Cell* cell() const { return reinterpret_cast<Cell*>(word_); }

    friend void swap(Value& one, Value& other) noexcept { std::swap(one.word_, other.word_); }

private:
    // The low bits: xx1 an integer, 010 an element, 100 a constant, 110 a pair of two halves, 000 a cell.
    // A half is 28 bits of payload above 2 bits that say integer (0, biased), element (1) or constant (2).
    static constexpr unsigned tagBits = 3;
    static constexpr unsigned halfBits = 30;
    static constexpr std::uint64_t tagMask = 7;
    static constexpr std::uint64_t elementTag = 2;
    static constexpr std::uint64_t constantTag = 4;
    static constexpr std::uint64_t pairTag = 6;
    static constexpr std::uint64_t noHalf = 3;
    static constexpr std::int64_t halfBias = std::int64_t{1} << 27U;

    explicit Value(std::uint64_t word) : word_(word) {}

    static bool fitsWord(std::int64_t number) { return number >= INT64_MIN / 2 && number <= INT64_MAX / 2; }

    static Value unpack(std::uint64_t half) {
        const std::uint64_t payload = (half & ((std::uint64_t{1} << halfBits) - 1)) >> 2U;
        const std::uint64_t sort = half & 3U;
        if (sort == 0) {
            return Value(((payload - halfBias) << 1U) | 1U);
        }
        return Value((payload << tagBits) | (sort << 1U));
    }

    static Value wideInteger(std::int64_t number);
    static void destroy(Cell* cell);
    static void sortWords(std::vector<Value>& values);

    [[nodiscard]] bool isPackedPair() const { return (word_ & tagMask) == pairTag; }

    // noHalf if it does not fit.
    [[nodiscard]] std::uint64_t asHalf() const;
    [[nodiscard]] Value storedPart(std::size_t index) const;

    std::uint64_t word_ = 0;
};

int compareCells(const Value& one, const Value& other);
bool equalCells(const Value& one, const Value& other);

// A total order on the values of one type: negative, zero or positive. Integers go by value, elements by number,
// constructors as declared, and compounds lexicographically. Throws Gap if it cannot tell two infinite sets apart.
inline int compare(const Value& one, const Value& other) {
    if (one.isImmediate() && other.isImmediate()) {
        return static_cast<int>(one.word() > other.word()) - static_cast<int>(one.word() < other.word());
    }
    return compareCells(one, other);
}

inline bool operator==(const Value& one, const Value& other) {
    return one.word() == other.word() || (one.isCell() && other.isCell() && equalCells(one, other));
}

inline bool operator<(const Value& one, const Value& other) {
    return compare(one, other) < 0;
}

// Equal for equal values, and the same from run to run. Throws Gap for a set that may or may not be finite.
struct HashValue {
    std::size_t operator()(const Value& value) const;
};

} // namespace zrule::animator
