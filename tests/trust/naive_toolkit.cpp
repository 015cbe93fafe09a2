// The toolkit, each operator as its definition reads.

#include "tests/trust/naive.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>

namespace zrule::tests {
namespace {

using checker::Op;
using checker::Term;
using Maybe = std::optional<Naive>;
using List = std::vector<Naive>;
using Test = std::function<bool(const Naive&)>;

Naive pair(const Naive& first, const Naive& second) {
    return {0, {first, second}};
}

Naive count(std::size_t number) {
    return {static_cast<long long>(number)};
}

bool has(const Naive& set, const Naive& member) {
    return std::find(set.parts.begin(), set.parts.end(), member) != set.parts.end();
}

Naive where(const Naive& set, const Test& test) {
    List kept;
    std::copy_if(set.parts.begin(), set.parts.end(), std::back_inserter(kept), test);
    return naiveSet(kept);
}

Naive mapped(const Naive& set, const std::function<Naive(const Naive&)>& function) {
    List results;
    std::transform(set.parts.begin(), set.parts.end(), std::back_inserter(results), function);
    return naiveSet(results);
}

Naive united(const Naive& one, const Naive& other) {
    List all = one.parts;
    all.insert(all.end(), other.parts.begin(), other.parts.end());
    return naiveSet(all);
}

Naive side(const Naive& relation, std::size_t which) {
    return mapped(relation, [&](const Naive& each) { return each.parts[which]; });
}

Naive restricted(const Naive& relation, std::size_t which, const Naive& set, bool keepsMembers) {
    return where(relation, [&](const Naive& each) { return has(set, each.parts[which]) == keepsMembers; });
}

bool isSubset(const Naive& one, const Naive& other) {
    return united(one, other) == other;
}

Naive product(const List& factors) {
    List tuples(1);
    for (const Naive& factor : factors) {
        List longer;
        for (const Naive& tuple : tuples) {
            for (const Naive& member : factor.parts) {
                longer.push_back(tuple);
                longer.back().parts.push_back(member);
            }
        }
        tuples = naiveSet(longer).parts;
    }
    return naiveSet(tuples);
}

Naive subsets(const Naive& set) {
    constexpr std::size_t maxMembers = 6;
    if (set.parts.size() > maxMembers) {
        throw TooLarge{};
    }
    Naive all{0, List(1)};
    for (const Naive& member : set.parts) {
        all = united(all, mapped(all, [&](const Naive& each) { return united(each, {0, {member}}); }));
    }
    return all;
}

Naive identity(const Naive& set) {
    return mapped(set, [](const Naive& each) { return pair(each, each); });
}

Naive inverse(const Naive& relation) {
    return mapped(relation, [](const Naive& each) { return pair(each.parts[1], each.parts[0]); });
}

Naive composed(const Naive& one, const Naive& other) {
    const Naive links = where(product({one, other}),
                              [](const Naive& each) { return each.parts[0].parts[1] == each.parts[1].parts[0]; });
    return mapped(links, [](const Naive& each) { return pair(each.parts[0].parts[0], each.parts[1].parts[1]); });
}

Naive closure(Naive relation) {
    while (!isSubset(composed(relation, relation), relation)) {
        relation = united(relation, composed(relation, relation));
    }
    return relation;
}

bool isFunction(const Naive& relation) {
    return side(relation, 0).parts.size() == relation.parts.size();
}

Naive sequence(const List& items) {
    List pairs;
    pairs.reserve(items.size());
    for (const Naive& item : items) {
        pairs.push_back(pair(count(pairs.size() + 1), item));
    }
    return naiveSet(pairs);
}

List itemsOf(const Naive& function) {
    List items;
    std::transform(function.parts.begin(), function.parts.end(), std::back_inserter(items),
                   [](const Naive& each) { return each.parts[1]; });
    return items;
}

bool isSequence(const Naive& relation) {
    return sequence(itemsOf(relation)) == relation;
}

bool isBag(const Naive& relation) {
    return isFunction(relation) &&
           where(relation, [](const Naive& each) { return each.parts[1].number < 1; }).parts.empty();
}

long long countIn(const Naive& bag, const Naive& item) {
    const Naive entry = restricted(bag, 0, {0, {item}}, true);
    return entry.parts.empty() ? 0 : entry.parts[0].parts[1].number;
}

Naive bagOver(const Naive& items, const std::function<long long(const Naive&)>& countOf) {
    return where(mapped(items, [&](const Naive& item) { return pair(item, {countOf(item)}); }),
                 [](const Naive& each) { return each.parts[1].number > 0; });
}

Naive bagOf(const List& items) {
    return bagOver(naiveSet(items), [&](const Naive& item) { return std::count(items.begin(), items.end(), item); });
}

bool isDisjoint(const Naive& family) {
    const auto overlap = [](const Naive& each) {
        const Naive& one = each.parts[0].parts[1];
        const Naive& other = each.parts[1].parts[1];
        return !(each.parts[0] == each.parts[1]) &&
               united(one, other).parts.size() < one.parts.size() + other.parts.size();
    };
    return where(product({family, family}), overlap).parts.empty();
}

Naive bigUnion(const Naive& sets) {
    Naive all;
    for (const Naive& set : sets.parts) {
        all = united(all, set);
    }
    return all;
}

Maybe functionSpace(Op op, const Naive& source, const Naive& target) {
    const auto is = [&](std::initializer_list<Op> ops) { return std::ranges::count(ops, op) > 0; };
    const bool total = is({Op::TotalFunctions, Op::TotalInjections, Op::TotalSurjections, Op::Bijections});
    const bool injective = is({Op::PartialInjections, Op::TotalInjections, Op::Bijections, Op::FiniteInjections});
    const bool onto = is({Op::PartialSurjections, Op::TotalSurjections, Op::Bijections});
    return where(subsets(product({source, target})), [&](const Naive& each) {
        return (op == Op::Relations || isFunction(each)) && (!total || side(each, 0) == source) &&
               (!injective || isFunction(inverse(each))) && (!onto || side(each, 1) == target);
    });
}

Maybe onNumbers(Op op, long long a, long long b) {
    constexpr long long maxMagnitude = 1'000'000;
    if (std::llabs(a) > maxMagnitude || std::llabs(b) > maxMagnitude || (op == Op::Interval && b - a > 100)) {
        throw TooLarge{};
    }
    if ((op == Op::Successor && a < 0) || ((op == Op::Divide || op == Op::Modulo) && b == 0)) {
        return std::nullopt;
    }
    if (op == Op::Interval) {
        List members;
        for (long long next = a; next <= b; ++next) {
            members.push_back({next});
        }
        return naiveSet(members);
    }
    const auto quotient =
        b == 0 ? 0 : static_cast<long long>(std::floor(static_cast<double>(a) / static_cast<double>(b)));
    const std::map<Op, long long> results{
        {Op::Negate, -a},      {Op::Successor, a + 1},         {Op::Add, a + b},          {Op::Subtract, a - b},
        {Op::Multiply, a * b}, {Op::Divide, quotient},         {Op::Less, a < b},         {Op::LessEqual, a <= b},
        {Op::Greater, a > b},  {Op::Modulo, a - b * quotient}, {Op::GreaterEqual, a >= b}};
    return Naive{results.at(op)};
}

Maybe onSequences(Op op, const Naive& a, const Naive& b) {
    const Naive& subject = op == Op::Extract ? b : a;
    const bool takesTwo = op == Op::Concatenate || op == Op::Prefix || op == Op::Suffix || op == Op::Infix;
    if (op == Op::Squash ? !isFunction(a) : !isSequence(subject) || (takesTwo && !isSequence(b))) {
        // A relation does not hold of what is outside its domain.
        return op == Op::Prefix || op == Op::Suffix || op == Op::Infix ? Maybe(truth(false)) : std::nullopt;
    }
    List items = itemsOf(subject);
    const List others = takesTwo ? itemsOf(b) : List();
    if (items.empty() && (op == Op::Head || op == Op::Last || op == Op::Tail || op == Op::Front)) {
        return std::nullopt;
    }
    switch (op) {
    case Op::Prefix:
        return truth(items.size() <= others.size() && std::equal(items.begin(), items.end(), others.begin()));
    case Op::Suffix:
        return truth(items.size() <= others.size() && std::equal(items.rbegin(), items.rend(), others.rbegin()));
    case Op::Infix:
        return truth(items.empty() ||
                     std::search(others.begin(), others.end(), items.begin(), items.end()) != others.end());
    case Op::Head:
        return items.front();
    case Op::Last:
        return items.back();
    case Op::Tail:
        return sequence({items.begin() + 1, items.end()});
    case Op::Front:
        return sequence({items.begin(), items.end() - 1});
    case Op::Reverse:
        return sequence({items.rbegin(), items.rend()});
    case Op::Filter:
        return sequence(itemsOf(restricted(a, 1, b, true)));
    case Op::Extract:
        return sequence(itemsOf(restricted(b, 0, a, true)));
    case Op::Items:
        return bagOf(items);
    case Op::Flatten: {
        Maybe whole = Naive();
        for (const Naive& item : items) {
            whole = whole ? onSequences(Op::Concatenate, *whole, item) : whole;
        }
        return whole;
    }
    default:
        items.insert(items.end(), others.begin(), others.end());
        return sequence(items);
    }
}

Maybe onBags(Op op, const Naive& a, const Naive& b) {
    if (op == Op::InBag) {
        return truth(isBag(b) && countIn(b, a) > 0);
    }
    if (op == Op::SubBag) {
        return truth(isBag(a) && isBag(b) && onBags(Op::BagDifference, a, b)->parts.empty());
    }
    if (op == Op::BagScale) {
        return a.number >= 0 && isBag(b)
                   ? Maybe(bagOver(side(b, 0), [&](const Naive& item) { return a.number * countIn(b, item); }))
                   : std::nullopt;
    }
    if (!isBag(a) || (op != Op::Count && !isBag(b))) {
        return std::nullopt;
    }
    if (op == Op::Count) {
        return Naive{countIn(a, b)};
    }
    return bagOver(side(united(a, b), 0), [&](const Naive& item) {
        return countIn(a, item) + (op == Op::BagUnion ? 1 : -1) * countIn(b, item);
    });
}

Maybe onRelations(const Term* term, const Naive& a, const Naive& b) {
    switch (term->op) {
    case Op::Domain:
    case Op::Range:
        return side(a, term->op == Op::Domain ? 0 : 1);
    case Op::Compose:
        return composed(a, b);
    case Op::DomainRestrict:
    case Op::DomainSubtract:
        return restricted(b, 0, a, term->op == Op::DomainRestrict);
    case Op::RangeRestrict:
    case Op::RangeSubtract:
        return restricted(a, 1, b, term->op == Op::RangeRestrict);
    case Op::Inverse:
        return inverse(a);
    case Op::Image:
        return side(restricted(a, 0, b, true), 1);
    case Op::Override:
        return united(restricted(a, 0, side(b, 0), false), b);
    case Op::TransitiveClosure:
        return closure(a);
    case Op::ReflexiveClosure:
        return united(closure(a), identity(naiveCarrier(term->type->source())));
    default: {
        Naive power = identity(naiveCarrier(term->type->source()));
        for (long long step = 0; step < std::llabs(a.number); ++step) {
            power = composed(power, a.number < 0 ? inverse(b) : b);
        }
        return power;
    }
    }
}

Maybe onSets(const Term* term, const Naive& a, const Naive& b) {
    switch (term->op) {
    case Op::Member:
        return truth(has(b, a));
    case Op::SubsetEqual:
    case Op::ProperSubset:
        return truth(isSubset(a, b) && (term->op == Op::SubsetEqual || !(a == b)));
    case Op::Disjoint:
    case Op::Partition:
        return truth(isDisjoint(a) && (term->op == Op::Disjoint || bigUnion(side(a, 1)) == b));
    case Op::Power:
    case Op::Finite:
        return subsets(a);
    case Op::Power1:
    case Op::Finite1:
        return where(subsets(a), [](const Naive& each) { return !each.parts.empty(); });
    case Op::Identity:
        return identity(a);
    case Op::Min:
    case Op::Max:
        return a.parts.empty() ? std::nullopt : Maybe(term->op == Op::Min ? a.parts.front() : a.parts.back());
    case Op::Size:
        return count(a.parts.size());
    case Op::Union:
        return united(a, b);
    case Op::Intersection:
    case Op::Difference:
        return where(a, [&](const Naive& each) { return has(b, each) == (term->op == Op::Intersection); });
    case Op::SymmetricDifference:
        return where(united(a, b), [&](const Naive& each) { return has(a, each) != has(b, each); });
    case Op::BigUnion:
        return bigUnion(a);
    case Op::BigIntersection:
        return where(naiveCarrier(term->type->member()), [&](const Naive& each) {
            return std::all_of(a.parts.begin(), a.parts.end(), [&](const Naive& set) { return has(set, each); });
        });
    default:
        throw TooLarge{};
    }
}

} // namespace

Naive naiveCarrier(const checker::Type* type) {
    if (type->given == nullptr) {
        throw TooLarge{};
    }
    List values;
    for (const checker::Branch* branch : type->given->branches) {
        if (branch->domain == nullptr) {
            values.push_back({branch->index});
            continue;
        }
        const Naive domain = *evaluateNaively(branch->domain);
        for (const Naive& argument : domain.parts) {
            values.push_back({branch->index, {argument}});
        }
    }
    return naiveSet(values);
}

std::optional<Naive> applyNaively(const Term* term, const List& operands) {
    const Op op = term->op;
    const Naive a = operands.empty() ? Naive() : operands[0];
    const Naive b = operands.size() < 2 ? Naive() : operands[1];
    const auto within = [&](Op first, Op last) { return op >= first && op <= last; };
    if (within(Op::Less, Op::GreaterEqual) || within(Op::Negate, Op::Interval)) {
        return onNumbers(op, a.number, b.number);
    }
    if (within(Op::Prefix, Op::Infix) || within(Op::Concatenate, Op::Flatten) || op == Op::Items) {
        return onSequences(op, a, b);
    }
    if (within(Op::InBag, Op::SubBag) || within(Op::Count, Op::BagDifference)) {
        return onBags(op, a, b);
    }
    if (within(Op::Relations, Op::FiniteInjections)) {
        return functionSpace(op, a, b);
    }
    switch (op) {
    case Op::Equal:
    case Op::Iff:
        return truth(a == b);
    case Op::Number:
        return Naive{std::stoll(std::string(term->digits))};
    case Op::Carrier:
        return naiveCarrier(term->type->member());
    case Op::Construct: {
        const Naive value{term->branch->index, operands};
        return has(naiveCarrier(term->type), value) ? Maybe(value) : std::nullopt;
    }
    case Op::Tuple:
    case Op::Binding:
        return Naive{0, operands};
    case Op::Select:
        return a.parts[term->index];
    case Op::SetDisplay:
        return naiveSet(operands);
    case Op::SeqDisplay:
        return sequence(operands);
    case Op::BagDisplay:
        return bagOf(operands);
    case Op::Product:
        return product(operands);
    case Op::Apply: {
        const Naive results = side(restricted(a, 0, {0, {b}}, true), 1);
        return results.parts.size() == 1 ? Maybe(results.parts[0]) : std::nullopt;
    }
    default:
        return within(Op::Domain, Op::Iterate) ? onRelations(term, a, b) : onSets(term, a, b);
    }
}

} // namespace zrule::tests
