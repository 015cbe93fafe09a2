#include "checker/core/toolkit_operators.hpp"

#include "spec-lang/tree/names.hpp"

#include <algorithm>
#include <array>

namespace zrule::checker {
namespace {

using enum ToolkitForm;

constexpr auto table = std::to_array<ToolkitOperator>({
    {{"\\power_1"}, Op::Power1, Set},
    {{"\\finset"}, Op::Finite, Set},
    {{"\\finset", "_1"}, Op::Finite1, Set},
    {{"\\nat"}, Op::Naturals, Set},
    {{"\\nat", "_1"}, Op::Naturals1, Set},
    {{"\\rel"}, Op::Relations, Set},
    {{"\\pfun"}, Op::PartialFunctions, Set},
    {{"\\fun"}, Op::TotalFunctions, Set},
    {{"\\pinj"}, Op::PartialInjections, Set},
    {{"\\inj"}, Op::TotalInjections, Set},
    {{"\\psurj"}, Op::PartialSurjections, Set},
    {{"\\surj"}, Op::TotalSurjections, Set},
    {{"\\bij"}, Op::Bijections, Set},
    {{"\\ffun"}, Op::FiniteFunctions, Set},
    {{"\\finj"}, Op::FiniteInjections, Set},
    {{"\\seq"}, Op::Sequences, Set},
    {{"\\seq", "_1"}, Op::Sequences1, Set},
    {{"\\iseq"}, Op::InjectiveSequences, Set},
    {{"\\bag"}, Op::Bags, Set},
    {{"\\id"}, Op::Identity, Set},
    {{"\\emptyset"}, Op::SetDisplay, Set, Rewrite::NoOperands},
    {{"\\empty"}, Op::SetDisplay, Set, Rewrite::NoOperands},
    {{lang::negationWord}, Op::Negate, Unary},
    {{"succ"}, Op::Successor, Unary},
    {{"min"}, Op::Min, Unary},
    {{"max"}, Op::Max, Unary},
    {{"\\#"}, Op::Size, Unary},
    {{"\\bigcup"}, Op::BigUnion, Unary},
    {{"\\bigcap"}, Op::BigIntersection, Unary},
    {{"\\dom"}, Op::Domain, Unary},
    {{"\\ran"}, Op::Range, Unary},
    {{"\\inv"}, Op::Inverse, Unary},
    {{"\\plus"}, Op::TransitiveClosure, Unary},
    {{"\\star"}, Op::ReflexiveClosure, Unary},
    {{"head"}, Op::Head, Unary},
    {{"last"}, Op::Last, Unary},
    {{"tail"}, Op::Tail, Unary},
    {{"front"}, Op::Front, Unary},
    {{"rev"}, Op::Reverse, Unary},
    {{"squash"}, Op::Squash, Unary},
    {{"\\dcat"}, Op::Flatten, Unary},
    {{"items"}, Op::Items, Unary},
    {{"first"}, Op::Select, Unary, Rewrite::First},
    {{"second"}, Op::Select, Unary, Rewrite::Second},
    {{"+"}, Op::Add, Binary},
    {{"-"}, Op::Subtract, Binary},
    {{"*"}, Op::Multiply, Binary},
    {{"\\div"}, Op::Divide, Binary},
    {{"\\mod"}, Op::Modulo, Binary},
    {{"\\upto"}, Op::Interval, Binary},
    {{"\\cup"}, Op::Union, Binary},
    {{"\\cap"}, Op::Intersection, Binary},
    {{"\\setminus"}, Op::Difference, Binary},
    {{"\\symdiff"}, Op::SymmetricDifference, Binary},
    {{"\\comp"}, Op::Compose, Binary},
    {{"\\circ"}, Op::Compose, Binary, Rewrite::Swapped},
    {{"\\dres"}, Op::DomainRestrict, Binary},
    {{"\\rres"}, Op::RangeRestrict, Binary},
    {{"\\ndres"}, Op::DomainSubtract, Binary},
    {{"\\nrres"}, Op::RangeSubtract, Binary},
    {{"\\limg \\rimg"}, Op::Image, Binary},
    {{"\\oplus"}, Op::Override, Binary},
    {{"\\cat"}, Op::Concatenate, Binary},
    {{"\\filter"}, Op::Filter, Binary},
    {{"\\extract"}, Op::Extract, Binary},
    {{"\\bcount"}, Op::Count, Binary},
    {{"\\otimes"}, Op::BagScale, Binary},
    {{"\\uplus"}, Op::BagUnion, Binary},
    {{"\\uminus"}, Op::BagDifference, Binary},
    {{"\\mapsto"}, Op::Tuple, Binary},
    {{"iter"}, Op::Iterate, Curried},
    {{"count"}, Op::Count, Curried},
    {{"\\neq"}, Op::Equal, Relation, Rewrite::Negated},
    {{"\\notin"}, Op::Member, Relation, Rewrite::Negated},
    {{"<"}, Op::Less, Relation},
    {{"\\leq"}, Op::LessEqual, Relation},
    {{">"}, Op::Greater, Relation},
    {{"\\geq"}, Op::GreaterEqual, Relation},
    {{"\\subseteq"}, Op::SubsetEqual, Relation},
    {{"\\subset"}, Op::ProperSubset, Relation},
    {{"\\disjoint"}, Op::Disjoint, Relation},
    {{"\\partition"}, Op::Partition, Relation},
    {{"\\prefix"}, Op::Prefix, Relation},
    {{"\\suffix"}, Op::Suffix, Relation},
    {{"\\inseq"}, Op::Infix, Relation},
    {{"\\infix"}, Op::Infix, Relation},
    {{"\\inbag"}, Op::InBag, Relation},
    {{"\\subbageq"}, Op::SubBag, Relation},
});

} // namespace

const ToolkitOperator* findToolkitOperator(lang::Identifier name) {
    const auto* found = std::ranges::find(table, name, &ToolkitOperator::name);
    return found == table.end() ? nullptr : found;
}

const ToolkitOperator* findToolkitOperator(Op op) {
    const auto* found = std::ranges::find_if(
        table, [&](const ToolkitOperator& each) { return each.op == op && each.rewrite == Rewrite::None; });
    return found == table.end() ? nullptr : found;
}

std::string_view toolkitName(Op op) {
    const ToolkitOperator* entry = findToolkitOperator(op);
    if (entry == nullptr) {
        return {};
    }
    return entry->op == Op::Negate ? "-" : entry->name.word;
}

} // namespace zrule::checker
