#include "animator/value/elements.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>

namespace zrule::animator {
namespace {

// All names end to end: a million of them cost little more than their bytes.
struct Names {
    std::string text;
    std::vector<std::size_t> starts = {0};

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(starts.size() - 1); }

    [[nodiscard]] std::string_view of(std::uint32_t number) const {
        return {text.data() + starts[number], starts[number + 1] - starts[number]};
    }

    [[nodiscard]] static std::string_view of(std::string_view name) { return name; }
};

// Lets a hash set of numbers be searched by name.
struct ByName {
    using is_transparent = void;

    const Names* names = nullptr;

    std::size_t operator()(const auto& key) const { return boost::hash<std::string_view>()(names->of(key)); }

    bool operator()(const auto& one, const auto& other) const { return names->of(one) == names->of(other); }
};

// The first eight bytes as a number that orders as they do.
std::uint64_t prefixOf(std::string_view name) {
    std::uint64_t prefix = 0;
    for (std::size_t index = 0; index < sizeof prefix; ++index) {
        prefix = (prefix << 8U) | (index < name.size() ? static_cast<unsigned char>(name[index]) : 0U);
    }
    return prefix;
}

} // namespace

struct Elements::Table {
    const checker::GivenSet* set = nullptr;
    Names names;
    boost::unordered_flat_set<std::uint32_t, ByName, ByName> numbers{0, ByName{&names}, ByName{&names}};
    std::vector<std::uint32_t> ranks;
    std::uint32_t lastFound = 0;
    std::uint32_t lastFresh = 0;
};

Elements::Elements() {
    // It has no clock, so a search through such a set must end soon by itself.
    constexpr std::uint64_t patience = 20'000;
    budget_.setPatience(patience);
}

Elements::~Elements() = default;

Elements::Table& Elements::tableOf(const checker::GivenSet* set) const {
    for (const auto& table : tables_) {
        if (table->set == set) {
            return *table;
        }
    }
    tables_.push_back(std::make_unique<Table>());
    tables_.back()->set = set;
    return *tables_.back();
}

Value Elements::element(const checker::GivenSet* set, std::string_view name) {
    Table& table = tableOf(set);
    // Files tend to name elements in the same order again, which spares the hash table's cache misses.
    for (const std::uint32_t guess : {table.lastFound + 1, table.lastFound}) {
        if (guess < table.names.count() && table.names.of(guess) == name) {
            table.lastFound = guess;
            return Value::element(guess);
        }
    }
    if (const auto found = table.numbers.find(name); found != table.numbers.end()) {
        table.lastFound = *found;
        return Value::element(*found);
    }
    const std::uint32_t number = table.names.count();
    table.names.text += name;
    table.names.starts.push_back(table.names.text.size());
    table.numbers.insert(number);
    return Value::element(number);
}

Value Elements::fresh(const checker::GivenSet* set) {
    Table& table = tableOf(set);
    std::string name;
    do {
        name = set->name.key() + std::to_string(++table.lastFresh);
    } while (table.numbers.contains(std::string_view(name)));
    return element(set, name);
}

std::string_view Elements::name(const checker::GivenSet* set, const Value& element) const {
    return tableOf(set).names.of(element.number());
}

std::uint32_t Elements::count(const checker::GivenSet* set) const {
    return tableOf(set).names.count();
}

std::span<const std::uint32_t> Elements::ranks(const checker::GivenSet* set) const {
    Table& table = tableOf(set);
    const Names& names = table.names;
    if (table.ranks.size() == names.count()) {
        return table.ranks;
    }
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
    order.reserve(names.count());
    for (std::uint32_t number = 0; number < names.count(); ++number) {
        order.emplace_back(prefixOf(names.of(number)), number);
    }
    std::ranges::sort(order, [&](const auto& one, const auto& other) {
        return one.first != other.first ? one.first < other.first : names.of(one.second) < names.of(other.second);
    });
    table.ranks.resize(order.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        table.ranks[order[rank].second] = rank;
    }
    return table.ranks;
}

} // namespace zrule::animator
