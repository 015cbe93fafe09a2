#include "proofs/encode/symbols.hpp"

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/cells.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sequences.hpp"

namespace zrule::proofs::encode {
namespace {

Name inner(const Name& name, std::string_view role, const Exprs& arguments = {}) {
    return {name.symbol + "." + std::string(role), joined(name.arguments, arguments)};
}

Set unknownSet(Encoding& encoding, const Name& name, const Type* element) {
    const Test test = [&encoding, name](const Value& value) {
        return applyRole(encoding, name, "has", flatten(value), encoding.z3().boolSort());
    };
    return encoding.keep({.element = element, .test = test});
}

Set unknownFunction(Encoding& encoding, const Name& name, const Type* type, const Shape& shape,
                    const DomainSource& domains) {
    const Map apply = [&encoding, name, type, domains, values = shape.part(1)](const Value& argument) {
        return unknownValue(encoding, inner(name, "at", flatten(argument)), type->target(), values, domains);
    };
    View view;
    if (shape.kind == Shape::Kind::Sequence) {
        const Expr length = applyRole(encoding, name, "length", {}, encoding.z3().intSort());
        encoding.assume(encoding.z3().number(0) <= length);
        view = *sequence(encoding, type->target(), length, std::nullopt, apply);
        countOf(view.domain); // whatever is shown to lie within it is then finite
    } else {
        const Set declared = shape.domain != nullptr && domains ? domains(shape.domain) : nullptr;
        view = *function(declared != nullptr ? declared : unknownSet(encoding, inner(name, "dom"), type->source()),
                         type->target(), apply);
    }
    view.freeOutsideDomain = true;
    return encoding.keep(std::move(view));
}

// Marks the codes that extensionality is to compare.
Expr isInUse(Encoding& encoding, Expr code) {
    return encoding.z3().apply("in-use", {code}, encoding.z3().boolSort());
}

Expr codeOf(Set set) {
    if (set->code.isSet()) {
        return set->code;
    }
    Encoding& encoding = *set->encoding;
    const Type* type = encoding.builder().powerType(set->element);
    const Expr code = applyRole(encoding, nameOf(set), "code", {}, encoding.universe().sortOf(type));
    if (encoding.isNew(code)) {
        encoding.assume(isInUse(encoding, code));
        encoding.assume(equal(decode(encoding, type, code), set));
    }
    return code;
}

} // namespace

Value unknownValue(Encoding& encoding, const Name& name, const Type* type, const Shape& shape,
                   const DomainSource& domains) {
    encoding.spend(1);
    if (type->isSet()) {
        return setValue(shape.kind == Shape::Kind::Plain ? unknownSet(encoding, name, type->member())
                                                         : unknownFunction(encoding, name, type, shape, domains));
    }
    if (type->parts.empty()) {
        return scalarValue(type, encoding.z3().apply(name.symbol, name.arguments, encoding.universe().sortOf(type)));
    }
    Value whole{.type = type};
    for (std::size_t i = 0; i < type->parts.size(); ++i) {
        whole.parts.push_back(
            unknownValue(encoding, inner(name, std::to_string(i)), type->parts[i], shape.part(i), domains));
    }
    return whole;
}

Name nameOf(Set set) {
    if (!set->memory.name) {
        Encoding& encoding = *set->encoding;
        const Case hole = encoding.universe().anyValue(set->element);
        smt::Abstraction abstraction = encoding.z3().abstract(member(set, hole.value), hole.variables);
        set->memory.name = {encoding.symbolFor(set->element, abstraction.pattern), std::move(abstraction.arguments)};
    }
    return *set->memory.name;
}

Expr applyRole(Encoding& encoding, const Name& name, std::string_view role, const Exprs& arguments, smt::Sort range) {
    const Name whole = inner(name, role, arguments);
    return encoding.z3().apply(whole.symbol, whole.arguments, range);
}

Exprs flatten(const Value& value) {
    if (value.parts.empty()) {
        return {value.set != nullptr ? codeOf(value.set) : value.scalar};
    }
    Exprs scalars;
    for (const Value& part : value.parts) {
        scalars = joined(std::move(scalars), flatten(part));
    }
    return scalars;
}

Set decode(Encoding& encoding, const Type* type, Expr code) {
    View view = encoding.mode().isGrounded() ? *cellsOfCode(encoding, type, code)
                                             : *unknownSet(encoding, {"decoded", {code}}, type->member());
    view.code = code;
    return encoding.keep(std::move(view));
}

void assumeExtensionality(Encoding& encoding, const Type* type) {
    if (encoding.mode().isGrounded()) {
        return; // it would keep Z3 from finding models, and the replay rejects one that needed it
    }
    smt::Context& z3 = encoding.z3();
    const Case one = encoding.universe().anyValue(type);
    const Case other = encoding.universe().anyValue(type);
    const Expr oneCode = one.variables.front();
    const Expr otherCode = other.variables.front();
    const Exprs inUse{isInUse(encoding, oneCode), isInUse(encoding, otherCode)};
    const Expr law = implies(z3.all(inUse) && equal(one.value, other.value), equals(oneCode, otherCode));
    encoding.assume(z3.forall({oneCode, otherCode}, law, inUse));

    const Case element = encoding.universe().anyValue(type->member());
    encoding.assume(z3.forall(joined({oneCode}, element.variables), inUse[0], {member(one.value.set, element.value)}));
}

Value firstOf(Encoding& encoding, const Type* type, const Cases& list) {
    if (list.empty()) {
        return encoding.universe().assemble(type, [&](smt::Sort sort) { return encoding.z3().apply("any", {}, sort); });
    }
    Value first = list.back().value;
    for (auto earlier = list.rbegin() + 1; earlier != list.rend(); ++earlier) {
        first = conditional(earlier->guard, earlier->value, first);
    }
    return first;
}

Value choose(Set set) {
    Encoding& encoding = *set->encoding;
    if (const Cases* list = listOf(set)) {
        return firstOf(encoding, set->element, *list);
    }
    const Name name = nameOf(set);
    std::size_t position = 0;
    Value choice = encoding.universe().assemble(set->element, [&](smt::Sort sort) {
        return applyRole(encoding, name, "choice" + std::to_string(position++), {}, sort);
    });
    if (encoding.isNew(flatten(choice).front())) {
        encoding.assume(forAll(set, [&](const Value&) { return member(set, choice); }));
    }
    return choice;
}

} // namespace zrule::proofs::encode
