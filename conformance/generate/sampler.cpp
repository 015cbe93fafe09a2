#include "conformance/generate/sampler.hpp"

#include "animator/value/integer.hpp"
#include "animator/value/sets.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace zrule::conformance {
namespace {

using animator::Kind;
using checker::Op;
using checker::TypeKind;

// From this depth on, collections are empty and free types take their constants.
constexpr std::size_t leafDepth = 4;
constexpr std::size_t maxDepth = 12;
constexpr std::size_t maxDrawnEntries = 12;

// Sums and differences of such numbers cannot overflow.
constexpr std::int64_t maxMagnitude = std::int64_t{1} << 52U;

bool isModest(const Value& value) {
    return value.isSmall() && std::abs(value.small()) <= maxMagnitude;
}

std::size_t partCount(const Value& value, const Declared& declared) {
    std::size_t count = 0;
    forEachPart(value, declared, [&](const Value&, const Declared&) { ++count; });
    return count;
}

} // namespace

Numbers::Numbers(const checker::Specification& specification) {
    std::set<std::int64_t> found{0};
    const auto gather = [&](const checker::Term* term) {
        std::int64_t number = 0;
        if (term->op == Op::Number &&
            std::from_chars(term->digits.begin(), term->digits.end(), number).ec == std::errc() &&
            number <= maxMagnitude) {
            found.insert(number);
        }
        return true;
    };
    const checker::Definitions& definitions = specification.definitions();
    for (const checker::Schema* schema : definitions.schemas) {
        checker::forEachSubterm(schema->predicate, gather);
    }
    for (const checker::Constant* constant : definitions.constants) {
        checker::forEachSubterm(constant->axiom != nullptr ? constant->axiom->predicate : constant->definition, gather);
    }
    literals.assign(found.begin(), found.end());
}

Sampler::Sampler(const Sketch& sketch, const Numbers& numbers, Random& random)
    : elements_(*sketch.elements), numbers_(numbers), random_(random) {
    for (const Component& component : sketch.components) {
        if (component.role == Component::Role::Given) {
            closedTypes_.push_back(component.declared->type()->member());
        }
        forEachWithin(component.value, *component.declared, [&](const Value& value, const Declared& declared) {
            if (value.isSymbolic()) {
                return;
            }
            const auto stock = std::ranges::find(stocks_, &declared, &Stock::position);
            (stock != stocks_.end() ? *stock : stocks_.emplace_back(Stock{&declared})).values.push_back(value);
            if (value.isListed()) {
                sizes_.push_back(value.members().size());
            }
        });
    }
}

Value Sampler::fromStock(const checker::Type* type) {
    const Stock* chosen = nullptr;
    std::size_t seen = 0;
    for (const Stock& stock : stocks_) {
        if (stock.position->type() == type && random_.oneIn(++seen)) {
            chosen = &stock;
        }
    }
    return chosen != nullptr ? random_.among(chosen->values) : Value();
}

Value Sampler::draw(const Declared& declared, std::size_t depth) {
    const checker::Type* type = declared.type();
    if (type->kind == TypeKind::Integer) {
        return integer(declared);
    }
    if (type->kind == TypeKind::Given && !type->given->isFreeType()) {
        const bool isClosed = std::ranges::count(closedTypes_, type) > 0;
        const Value known = random_.oneIn(isClosed ? 12 : 4) ? Value() : fromStock(type);
        return known ? known : elements_.fresh(type->given);
    }
    if (Value known = random_.oneIn(3) ? fromStock(type) : Value(); known || depth > maxDepth) {
        return known;
    }
    if (type->kind == TypeKind::Given) {
        return construction(declared, depth);
    }
    if (type->isSet()) {
        return collection(declared, depth);
    }
    std::vector<Value> parts;
    for (std::size_t index = 0; index < type->parts.size(); ++index) {
        parts.push_back(draw(declared.part(index), depth + 1));
        if (!parts.back()) {
            return {};
        }
    }
    return Value::tuple(parts);
}

Value Sampler::integer(const Declared& declared) {
    const auto known = [&] {
        const Value value = fromStock(declared.type());
        return isModest(value) ? value.small() : anyInteger();
    };
    std::int64_t number = random_.oneIn(2) ? known() : anyInteger();
    if (random_.oneIn(6)) {
        // What fills the gap to a bound.
        number = random_.oneIn(2) ? number - known() : known() - number;
    }
    number += random_.oneIn(3) ? random_.between(-1, 1) : 0;
    const Op set = declared.set() != nullptr ? declared.set()->op : Op::Carrier;
    if (set == Op::Carrier) {
        return Value::integer(random_.oneIn(6) ? -number : number);
    }
    if (set == Op::Naturals || set == Op::Naturals1) {
        return Value::integer(std::max<std::int64_t>(std::abs(number), set == Op::Naturals1 ? 1 : 0));
    }
    return Value::integer(number);
}

std::int64_t Sampler::anyInteger() {
    if (numbers_.areWide && random_.oneIn(8)) {
        constexpr std::array wordBits{7U, 8U, 15U, 16U, 31U, 32U};
        return (std::int64_t{1} << random_.among(wordBits)) - random_.between(0, 1);
    }
    switch (random_.below(6)) {
    case 0:
        return random_.among(numbers_.literals);
    case 1:
        return random_.between(0, random_.among(numbers_.literals));
    case 2:
        return sizes_.empty() ? 0 : random_.between(0, static_cast<std::int64_t>(random_.among(sizes_)) + 1);
    case 3:
        return random_.between(0, numbers_.areWide ? 1000 : 100);
    default:
        return random_.between(0, 9);
    }
}

Value Sampler::construction(const Declared& declared, std::size_t depth) {
    const auto branches = declared.type()->given->branches;
    const checker::Branch* branch = random_.among(branches);
    const auto constant = std::ranges::find(branches, nullptr, &checker::Branch::domain);
    if (depth >= leafDepth && branch->domain != nullptr && constant != branches.end()) {
        branch = *constant;
    }
    if (branch->domain == nullptr) {
        return Value::constant(branch->index);
    }
    const Value argument = draw(declared.argument(branch->index), depth + 1);
    return argument ? Value::construction(branch->index, argument) : Value();
}

// Sequences of integers often stand for positions, and chance alone would seldom make a permutation.
std::vector<Value> Sampler::nearPermutation(std::size_t length) {
    std::vector<Value> items;
    for (std::size_t position = 1; position <= length; ++position) {
        items.push_back(animator::fromSize(position));
    }
    random_.shuffle(items);
    if (!items.empty() && random_.oneIn(3)) {
        const Value stray = animator::fromSize(random_.below(length + 2));
        (random_.oneIn(2) ? random_.among(items) : items.emplace_back()) = stray;
    }
    return items;
}

Value Sampler::collection(const Declared& declared, std::size_t depth) {
    const Value empty = animator::emptySet();
    const Declared& entry = declaredEntry(empty, declared);
    std::size_t count = depth >= leafDepth ? 0 : random_.below(depth == 0 ? 6 : 3);
    if (depth == 0 && !sizes_.empty() && random_.oneIn(2)) {
        count = std::min(random_.among(sizes_), maxDrawnEntries);
    }
    if (declared.isSequence() && entry.type()->kind == TypeKind::Integer && random_.oneIn(2)) {
        return Value::sequence(nearPermutation(count));
    }
    std::vector<Value> entries;
    for (; count > 0; --count) {
        if (Value drawn = draw(entry, depth + 1)) {
            entries.push_back(std::move(drawn));
        }
    }
    return withEntries(empty, declared, std::move(entries));
}

Value Sampler::changeOnePart(const Value& value, const Declared& declared, PartMap change) {
    const std::size_t chosen = random_.below(partCount(value, declared));
    std::size_t position = 0;
    return mapParts(value, declared, [&](const Value& part, const Declared& declaredPart) {
        return position++ == chosen ? change(part, declaredPart) : part;
    });
}

Value Sampler::withNewEntry(const Value& collection, const Declared& declared) {
    const Value entry = draw(declaredEntry(collection, declared), 1);
    if (!entry) {
        return collection;
    }
    std::vector<Value> entries = entriesOf(collection, declared);
    // An invariant may want a sequence in order.
    const auto place = random_.oneIn(2)
                           ? std::ranges::find_if(entries, [&](const Value& other) { return entry < other; })
                           : entries.begin() + random_.between(0, std::ssize(entries));
    entries.insert(place, entry);
    return withEntries(collection, declared, std::move(entries));
}

Value Sampler::varyEntries(const Value& collection, const Declared& declared) {
    std::vector<Value> entries = entriesOf(collection, declared);
    if (entries.empty() || random_.oneIn(2)) {
        return withNewEntry(collection, declared);
    }
    if (isSequence(collection, declared) && random_.oneIn(2)) {
        random_.shuffle(entries);
    } else {
        entries.erase(entries.begin() + random_.between(0, std::ssize(entries) - 1));
    }
    return withEntries(collection, declared, std::move(entries));
}

Value Sampler::vary(const Value& value, const Declared& declared) {
    if (partCount(value, declared) > 0 && (value.kind() == Kind::Tuple || !random_.oneIn(3))) {
        return changeOnePart(value, declared,
                             [&](const Value& part, const Declared& declaredPart) { return vary(part, declaredPart); });
    }
    if (value.isListed()) {
        return varyEntries(value, declared);
    }
    if (isModest(value) && random_.oneIn(3)) {
        return Value::integer(value.small() + random_.between(-3, 3));
    }
    const Value drawn = value.isSymbolic() ? Value() : draw(declared, 1);
    return drawn ? drawn : value;
}

Value Sampler::enlarge(const Value& value, const Declared& declared) {
    // The parts that can grow are counted, so that a descent does not end at an integer.
    std::vector<std::size_t> positions;
    std::vector<std::pair<Value, const Declared*>> parts;
    forEachWithin(value, declared, [&](const Value& part, const Declared& declaredPart) {
        const bool isTree = part.kind() == Kind::Construction && part.isImmediate() &&
                            std::ranges::any_of(declaredPart.type()->given->branches, &checker::Branch::domain);
        if (part.isListed() || isTree) {
            positions.push_back(parts.size());
        }
        parts.emplace_back(part, &declaredPart);
    });
    if (positions.empty()) {
        return vary(value, declared);
    }
    const std::size_t position = value.isListed() && random_.oneIn(2) ? 0 : random_.among(positions);
    const auto& [part, declaredPart] = parts[position];
    const Value larger = part.isListed() ? withNewEntry(part, *declaredPart) : construction(*declaredPart, 2);
    return larger ? replacedAt(value, declared, position, larger) : value;
}

} // namespace zrule::conformance
