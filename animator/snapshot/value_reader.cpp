#include "animator/snapshot/value_reader.hpp"

#include "animator/codes.hpp"
#include "animator/snapshot/declared_sets.hpp"
#include "animator/snapshot/keys.hpp"
#include "animator/value/cofinite.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/relations.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace zrule::animator {
namespace {

using checker::TypeKind;
using Json = JsonDocument::Kind;

constexpr std::size_t maxListedChoices = 12;

std::string choicesAmong(std::span<const std::string> known) {
    if (known.empty() || known.size() > maxListedChoices) {
        return known.empty() ? "there are none" : "";
    }
    std::string text = known.size() == 1 ? "the only one is " : "it must be one of ";
    for (const std::string& name : known) {
        text.append(&name == known.data() ? "" : ", ").append(name);
    }
    return text;
}

} // namespace

void ValueReader::fail(const lang::Code& code, Node node, const std::string& message, std::string help) const {
    throw lang::Failure({.code = code_ != nullptr ? code_ : &code,
                         .message = node == 0 ? message : fmt::format("at {}: {}", json_.pathTo(node), message),
                         .help = std::move(help),
                         .place = lang::Place{json_.name()}});
}

void ValueReader::mismatch(Node node, std::string_view wanted) const {
    fail(codes::snapshotShape, node, fmt::format("expected {}, found {}", wanted, json_.describe(node)));
}

void ValueReader::failUnknown(Node node, std::span<const std::string> known, std::string_view noun) const {
    const auto near = lang::closestSpelling(json_.text(node), known);
    fail(codes::unknownKey, node, fmt::format("{} is not {}", jsonString(json_.text(node)), noun),
         near ? fmt::format("did you mean \"{}\"?", *near) : choicesAmong(known));
}

void ValueReader::expect(Node node, Json kind, std::string_view wanted) const {
    if (json_.kind(node) != kind) {
        mismatch(node, wanted);
    }
}

std::vector<ValueReader::Node> ValueReader::fields(Node object, std::span<const std::string> keys,
                                                   std::string_view noun) const {
    expect(object, Json::Object, "an object");
    std::vector<Node> values(keys.size());
    json_.forEach(object, [&](Node key) {
        const auto known = std::ranges::find(keys, json_.text(key));
        if (known == keys.end()) {
            failUnknown(key, keys, noun);
        }
        if (std::exchange(values[known - keys.begin()], key + 1) != 0) {
            fail(codes::duplicateKey, key, fmt::format("the key \"{}\" appears twice", *known));
        }
    });
    return values;
}

std::vector<ValueReader::Node> ValueReader::allFields(Node object, std::span<const std::string> keys,
                                                      std::string_view noun) const {
    std::vector<Node> values = fields(object, keys, noun);
    if (const auto missing = std::ranges::find(values, Node{0}); missing != values.end()) {
        fail(codes::snapshotShape, object,
             fmt::format("the component \"{}\" is missing", keys[missing - values.begin()]));
    }
    return values;
}

Value ValueReader::read(Node node, const Declared& declared) const {
    switch (declared.type()->kind) {
    case TypeKind::Integer:
        return integer(node);
    case TypeKind::Given:
        return declared.type()->given->isFreeType() ? construction(node, declared)
                                                    : element(node, declared.type()->given);
    case TypeKind::Product:
        return tuple(node, declared);
    case TypeKind::Binding:
        return binding(node, declared);
    case TypeKind::Power:
        return set(node, declared);
    case TypeKind::Parameter:
        break;
    }
    fail(codes::snapshotShape, node, "a value of a generic type cannot be read");
}

Value ValueReader::integer(Node node) const {
    const bool mayBeDigits = json_.kind(node) == Json::Integer || json_.kind(node) == Json::String;
    Value number = mayBeDigits ? Value::decimal(json_.text(node)) : Value();
    if (!number) {
        mismatch(node, "an integer");
    }
    return number;
}

Value ValueReader::element(Node node, const checker::GivenSet* set) const {
    if (json_.kind(node) != Json::String) {
        mismatch(node, fmt::format("a string that names an element of {}", set->name.plain()));
    }
    Value value = snapshot_.elements->element(set, json_.text(node));
    const auto closed = std::ranges::find(snapshot_.given, set, &ClosedSet::set);
    if (closed != snapshot_.given.end() && !contains(closed->members, value)) {
        std::vector<std::string> names;
        for (const Value& member : closed->members.members()) {
            names.emplace_back(snapshot_.elements->name(set, member));
        }
        failUnknown(node, names, fmt::format("among the elements of {} that \"given\" lists", set->name.plain()));
    }
    return value;
}

Value ValueReader::construction(Node node, const Declared& declared) const {
    const checker::GivenSet* type = declared.type()->given;
    const bool hasArgument = json_.kind(node) == Json::Object && json_.size(node) == 1;
    if (!hasArgument && json_.kind(node) != Json::String) {
        mismatch(node, fmt::format("a value of {}: a string, or an object with one field", type->name.plain()));
    }
    const Node name = hasArgument ? node + 1 : node;
    const std::vector<std::string>& keys = keys_.of(declared.type());
    const auto key = std::ranges::find(keys, json_.text(name));
    if (key == keys.end()) {
        failUnknown(name, keys, fmt::format("a constant or constructor of {}", type->name.plain()));
    }
    const checker::Branch* branch = type->branches[key - keys.begin()];
    if (hasArgument != (branch->domain != nullptr)) {
        mismatch(node, hasArgument ? jsonString(*key) : fmt::format("{{\"{}\": ARGUMENT}}", *key));
    }
    return hasArgument ? Value::construction(branch->index, read(name + 1, declared.argument(branch->index)))
                       : Value::constant(branch->index);
}

Value ValueReader::tuple(Node node, const Declared& declared) const {
    const std::size_t arity = declared.type()->parts.size();
    if (json_.kind(node) != Json::Array || json_.size(node) != arity) {
        mismatch(node, fmt::format("a tuple, as an array of {} items", arity));
    }
    std::vector<Value> parts;
    parts.reserve(arity);
    json_.forEach(node, [&](Node part) { parts.push_back(read(part, declared.part(parts.size()))); });
    return Value::tuple(parts);
}

Value ValueReader::binding(Node node, const Declared& declared) const {
    std::vector<Value> parts;
    for (const Node field : allFields(node, keys_.of(declared.type()), "a component of the binding")) {
        parts.push_back(read(field, declared.part(parts.size())));
    }
    return Value::tuple(parts);
}

Value ValueReader::set(Node node, const Declared& declared) const {
    if (!isMarkedInfinite(node)) {
        return finiteSet(node, declared);
    }
    try {
        return infiniteSet(node, declared);
    } catch (const Gap& gap) {
        fail(codes::snapshotShape, node, "this value cannot be held: " + gap.cause);
    }
}

// No value of Z is written as `true`, so not even a function with an argument called "infinite" looks like this.
bool ValueReader::isMarkedInfinite(Node node) const {
    bool isMarked = false;
    if (json_.kind(node) == Json::Object) {
        json_.forEach(node, [&](Node key) {
            isMarked = isMarked || (json_.kind(key + 1) == Json::Other && json_.text(key + 1) == "true" &&
                                    json_.text(key) == "infinite");
        });
    }
    return isMarked;
}

Value ValueReader::infiniteSet(Node node, const Declared& declared) const {
    if (declared.isSequence()) {
        fail(codes::snapshotShape, node, "a sequence cannot be infinite");
    }
    const std::array<std::string, 4> keys{"infinite", "except", "default", "at"};
    const std::size_t allowed = declared.type()->isRelation() ? keys.size() : 2;
    std::vector<Node> nodes = fields(node, std::span(keys).first(allowed), "a field of an infinite value");
    nodes.resize(keys.size());
    const Node exceptions = nodes[1];
    const Node fallback = nodes[2];
    const Node table = nodes[3];
    if (fallback == 0) {
        if (declared.isFunction() || table != 0) {
            fail(codes::snapshotShape, node, "the field \"default\" is missing",
                 "it gives the function's value wherever \"at\" does not");
        }
        return allExcept(node, exceptions, declared.member());
    }
    const Value domain = allExcept(node, exceptions, declared.member().part(0));
    const Value pairs = table != 0 ? finiteSet(table, declared) : emptySet();
    if (!isFunction(pairs)) {
        fail(codes::duplicateKey, table, "an argument has two values");
    }
    if (!std::ranges::all_of(pairs.members(), [&](const Value& pair) { return contains(domain, pair.first()); })) {
        fail(codes::snapshotShape, table, "an argument is outside the declared domain, or is listed under \"except\"");
    }
    return defaultedFunction(snapshot_.elements->budget(), domain, pairs, read(fallback, declared.member().part(1)));
}

Value ValueReader::allExcept(Node whole, Node exceptions, const Declared& member) const {
    const Value base = infiniteSetOf(member, snapshot_);
    if (!base) {
        fail(
            codes::snapshotShape, whole, "the set that this value is declared over is not known to be infinite",
            "list the value in full; \"infinite\" needs numbers, sequences, trees or a set that \"given\" leaves open");
    }
    std::vector<Value> missing;
    if (exceptions != 0) {
        expect(exceptions, Json::Array, "an array of what is left out");
        json_.forEach(exceptions, [&](Node one) {
            if (!contains(base, missing.emplace_back(read(one, member)))) {
                fail(codes::snapshotShape, one, "this is not in the declared set, so it cannot be left out");
            }
        });
    }
    return allBut(snapshot_.elements->budget(), base, Value::set(std::move(missing)));
}

Value ValueReader::finiteSet(Node node, const Declared& declared) const {
    const bool isSequence = declared.isSequence();
    if (isKeyedByName(declared) && json_.kind(node) != Json::Array) {
        if (json_.kind(node) != Json::Object) {
            mismatch(node,
                     fmt::format("a function from {}, as an object", declared.type()->source()->given->name.plain()));
        }
        return function(node, declared.member());
    }
    if (json_.kind(node) != Json::Array) {
        const std::string_view other = declared.type()->isRelation() ? "an array of pairs" : "a set, as an array";
        mismatch(node, isSequence ? "a sequence, as an array" : other);
    }
    const Declared& each = isSequence ? declared.member().part(1) : declared.member();
    std::vector<Value> members;
    members.reserve(json_.size(node));
    json_.forEach(node, [&](Node member) { members.push_back(read(member, each)); });
    return isSequence ? Value::sequence(members) : Value::set(std::move(members));
}

Value ValueReader::function(Node node, const Declared& pair) const {
    const checker::GivenSet* source = pair.type()->parts[0]->given;
    const Declared& target = pair.part(1);
    std::vector<Value> pairs;
    pairs.reserve(json_.size(node));
    json_.forEach(node, [&](Node key) {
        const Value argument = element(key, source);
        pairs.push_back(Value::pair(argument, read(key + 1, target)));
    });
    Value function = Value::set(std::move(pairs));
    if (function.members().size() != json_.size(node) || !isFunction(function)) {
        std::unordered_set<std::string_view> seen;
        json_.forEach(node, [&](Node key) {
            if (!seen.insert(json_.text(key)).second) {
                fail(codes::duplicateKey, key, fmt::format("the key {} appears twice", jsonString(json_.text(key))));
            }
        });
    }
    return function;
}

} // namespace zrule::animator
