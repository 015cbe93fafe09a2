#include "proofs/encode/universe.hpp"

#include "proofs/encode/cells.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/exceptions.hpp"
#include "proofs/encode/symbols.hpp"

#include <algorithm>

namespace zrule::proofs::encode {
namespace {

using checker::GivenSet;
using checker::TypeKind;

// A quantifier over a type is written out up to these sizes.
constexpr std::size_t maxListedWhenGrounded = 1024;
constexpr std::size_t maxListedWhenQuantified = 16;

std::size_t maxListed(const Mode& mode) {
    return mode.isGrounded() ? maxListedWhenGrounded : maxListedWhenQuantified;
}

bool isCompound(const Type* type) {
    return !type->isSet() && !type->parts.empty();
}

} // namespace

Cases extendTuples(Encoding& encoding, const Cases& begun, const Cases& choices) {
    encoding.spend(begun.size() * choices.size());
    Cases longer;
    for (const Case& start : begun) {
        for (const Case& choice : choices) {
            Case& next = longer.emplace_back(start);
            next.variables = joined(next.variables, choice.variables);
            next.guard = next.guard && choice.guard;
            next.value.parts.push_back(choice.value);
        }
    }
    return longer;
}

std::vector<const Type*> leavesOf(const Type* type) {
    if (!isCompound(type)) {
        return {type};
    }
    std::vector<const Type*> leaves;
    for (const Type* part : type->parts) {
        std::ranges::copy(leavesOf(part), std::back_inserter(leaves));
    }
    return leaves;
}

Universe::Universe(Encoding& encoding, Domains domains) : encoding_(encoding), domains_(std::move(domains)) {}

smt::Sort Universe::sortOf(const Type* type) {
    smt::Context& z3 = encoding_.z3();
    if (type->kind == TypeKind::Integer) {
        return z3.intSort();
    }
    if (type->kind == TypeKind::Given) {
        return carrierOf(type->given).datatype.sort;
    }
    if (type->kind == TypeKind::Parameter) {
        throw Unsupported("a generic parameter without a value");
    }
    smt::Sort& sort = otherSorts_[type];
    if (sort == nullptr && type->isSet()) {
        sort = z3.uninterpretedSort("Set");
        codedTypes_.push_back(type);
        encoding_.later([this, type] { assumeExtensionality(encoding_, type); });
    } else if (sort == nullptr) {
        sort = z3.declareDatatypes({{"Unit", {{"unit"}}}}).front().sort;
    }
    return sort;
}

void Universe::declareGiven(const GivenSet* set) {
    smt::Context& z3 = encoding_.z3();
    const std::string name = set->name.plain();
    Carrier& carrier = carriers_[set];
    givenSetsMet_.push_back(set);
    if (!encoding_.mode().isGrounded()) {
        carrier.datatype.sort = z3.uninterpretedSort(name);
        carrier.exists = {z3.constant(name + "-inhabited", z3.boolSort())};
        return;
    }
    const std::size_t bound = encoding_.mode().boundFor(set->type);
    const std::vector<smt::DatatypeSketch::Constructor> elements(bound, {name});
    carrier.datatype = z3.declareDatatypes({{name, elements}}).front();
    for (std::size_t i = 0; i < bound; ++i) {
        carrier.exists.push_back(z3.constant(name + "-has", z3.boolSort()));
        encoding_.prefer(rank::fewElements, !carrier.exists[i]);
        if (i > 0) {
            encoding_.assume(implies(carrier.exists[i], carrier.exists[i - 1]));
        }
    }
    if (encoding_.mode().hasEndlessSets) {
        carrier.isOpen = z3.constant(name + "-open", z3.boolSort());
        encoding_.prefer(rank::fewMembers, !carrier.isOpen);
        encoding_.assume(implies(carrier.isOpen, carrier.exists.back()));
    }
}

Expr Universe::isOpen(const GivenSet* set) {
    return encoding_.mode().hasEndlessSets ? carrierOf(set).isOpen : encoding_.z3().truth(false);
}

Expr Universe::standsForMany(const Value& value) {
    if (isElementType(value.type)) {
        const GivenSet* set = value.type->given;
        return isOpen(set) && equals(value.scalar, elementsOf(set).back().value.scalar);
    }
    Exprs parts;
    for (const Value& part : value.parts) {
        parts.push_back(standsForMany(part));
    }
    return encoding_.z3().any(parts);
}

Cases Universe::elementsOf(const GivenSet* set) {
    const Carrier& carrier = carrierOf(set);
    Cases elements;
    for (std::size_t i = 0; i < carrier.exists.size(); ++i) {
        const Expr element = encoding_.z3().apply(carrier.datatype.constructors[i].make, {});
        elements.push_back({.guard = carrier.exists[i], .value = scalarValue(set->type, element)});
    }
    return elements;
}

Expr Universe::inhabits(const Value& value) {
    smt::Context& z3 = encoding_.z3();
    if (value.set != nullptr && value.set->exceptions) {
        return forAllValues(value.set, [&](const Value& result) { return inhabits(result); });
    }
    if (value.set != nullptr) {
        return forAll(value.set, [&](const Value& element) { return inhabits(element); });
    }
    if (value.type->kind != TypeKind::Given) {
        Exprs parts;
        for (const Value& part : value.parts) {
            parts.push_back(inhabits(part));
        }
        return z3.all(parts);
    }
    const GivenSet* set = value.type->given;
    if (isVariant(value.type)) {
        Exprs conditions;
        for (const Argument& argument : value.arguments) {
            conditions.push_back(implies(argument.isChosen, member(domains_(argument.branch), argument.value)));
        }
        return z3.all(conditions);
    }
    if (set->isFreeType()) {
        return inhabitsFreeType(set, value.scalar);
    }
    if (!encoding_.mode().isGrounded()) {
        return carrierOf(set).exists.front();
    }
    Exprs ways;
    for (const Case& element : elementsOf(set)) {
        ways.push_back(element.guard && equals(value.scalar, element.value.scalar));
    }
    return z3.any(ways);
}

std::optional<std::size_t> Universe::listedSize(const Type* type) {
    // The entry is empty while it is being worked out, which is the right answer for a type that reaches itself.
    if (const auto [place, added] = listedSizes_.try_emplace(type); !added) {
        return place->second;
    }
    std::optional<std::size_t> size;
    const auto within = [&](std::size_t count) {
        return count <= maxListed(encoding_.mode()) ? std::optional(count) : std::nullopt;
    };
    if (isCompound(type)) {
        size = 1;
        for (const Type* part : type->parts) {
            size = size && listedSize(part) ? within(*size * *listedSize(part)) : std::nullopt;
        }
    } else if (isFreeType(type)) {
        size = 0;
        for (const checker::Branch* branch : type->given->branches) {
            const std::optional<std::size_t> values =
                branch->domain == nullptr ? 1 : listedSize(branch->domain->type->member());
            size = size && values ? within(*size + *values) : std::nullopt;
        }
    } else if (type->kind == TypeKind::Given && encoding_.mode().isGrounded()) {
        size = encoding_.mode().boundFor(type);
    }
    return listedSizes_[type] = size;
}

Cases Universe::listValues(const Type* type) {
    const Expr always = encoding_.z3().truth(true);
    if (!type->given->isFreeType()) {
        Cases elements = elementsOf(type->given);
        for (Case& element : elements) {
            element.guard = always;
        }
        return elements;
    }
    Cases values;
    for (const checker::Branch* branch : type->given->branches) {
        if (branch->domain == nullptr) {
            values.push_back({.guard = always, .value = construct(branch, nullptr)});
            continue;
        }
        for (const Case& argument : everyValue(branch->domain->type->member())) {
            values.push_back({.guard = always, .value = construct(branch, &argument.value)});
        }
    }
    return values;
}

Cases Universe::everyValue(const Type* type) {
    if (isCompound(type)) {
        Cases tuples{{.guard = encoding_.z3().truth(true), .value = {.type = type}}};
        for (const Type* part : type->parts) {
            Cases choices = everyValue(part);
            if (tuples.size() * choices.size() > maxListed(encoding_.mode())) {
                choices = {anyValue(part)};
            }
            tuples = extendTuples(encoding_, tuples, choices);
        }
        return tuples;
    }
    if ((type->isSet() && encoding_.mode().isGrounded()) || isVariant(type)) {
        return {boundCells(encoding_, type, {})};
    }
    return listedSize(type) ? listValues(type) : Cases{anyValue(type)};
}

Case Universe::anyValue(const Type* type) {
    Case any{.guard = encoding_.z3().truth(true)};
    any.value =
        assemble(type, [&](smt::Sort sort) { return any.variables.emplace_back(encoding_.z3().variable(sort)); });
    return any;
}

Value Universe::assemble(const Type* type, const std::function<Expr(smt::Sort)>& next) {
    encoding_.spend(1);
    if (!isCompound(type)) {
        const Expr term = next(sortOf(type));
        return type->isSet() ? setValue(decode(encoding_, type, term)) : scalarValue(type, term);
    }
    Value whole{.type = type};
    for (const Type* part : type->parts) {
        whole.parts.push_back(assemble(part, next));
    }
    return whole;
}

} // namespace zrule::proofs::encode
