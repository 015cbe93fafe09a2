#pragma once

#include "spec-lang/tree/arena.hpp"
#include "spec-lang/tree/identifier.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace zrule::lang {

// An interned Identifier. Ids are dense, so they can index a table. The default is the empty word.
struct Name {
    std::uint32_t id = 0;

    friend auto operator<=>(Name, Name) = default;
};

// The word for unary minus. No notation can spell it as a name, so it never clashes with an author's own.
inline constexpr std::string_view negationWord = "(-)";

class NameTable {
public:
    NameTable();
    ~NameTable();
    NameTable(const NameTable&) = delete;
    NameTable& operator=(const NameTable&) = delete;

    Name word(std::string_view text);

    Name intern(Identifier identifier) { return decorate(word(identifier.word), identifier.decoration); }

    // The name with further strokes after those that it has.
    Name decorate(Name name, std::string_view strokes);

    [[nodiscard]] Identifier operator[](Name name) const { return entries_[name.id].identifier; }

    // The name without any stroke, and without its last one.
    [[nodiscard]] Name base(Name name) const { return entries_[name.id].base; }

    [[nodiscard]] Name withoutLastStroke(Name name) const { return entries_[name.id].parent; }

    // Groups names by decoration, and otherwise keeps the order of first mention, as fuzz lists components.
    [[nodiscard]] bool listedBefore(Name one, Name other) const;

    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        Identifier identifier;
        Name base;
        Name parent;
        std::uint32_t decorationRank = 0;
    };

    struct Indexes;

    Name addStroke(Name name, std::string_view stroke);

    Arena text_;
    std::vector<Entry> entries_;
    std::unique_ptr<Indexes> indexes_;
};

// A value for each name, which grows as names are added.
template <typename Value>
class NameMap {
public:
    Value& operator[](Name name) {
        if (name.id >= values_.size()) {
            values_.resize(std::max<std::size_t>(name.id + 1, 2 * values_.size()));
        }
        return values_[name.id];
    }

    [[nodiscard]] Value at(Name name) const { return name.id < values_.size() ? values_[name.id] : Value{}; }

private:
    std::vector<Value> values_;
};

} // namespace zrule::lang
