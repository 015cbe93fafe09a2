#pragma once

#include "animator/snapshot/format.hpp"
#include "conformance/edit/values.hpp"

#include <map>
#include <variant>

namespace zrule::conformance {

// One value of a snapshot.
struct Component {
    using Owner = std::variant<const checker::GivenSet*, const checker::Constant*, const checker::Variable*>;
    enum class Role : std::uint8_t { Given, Constant, State, Input };

    Role role = Role::State;
    Owner owner;
    const Declared* declared = nullptr;
    Value value;
};

// A snapshot as one list of values, which edits can treat alike. It need not meet any axiom or invariant.
struct Sketch {
    std::shared_ptr<animator::Elements> elements;
    std::vector<Component> components;
};

// Makes sketches of one operation's snapshots, and must outlive them.
class Sketcher {
public:
    Sketcher(checker::Builder& builder, const animator::Layout& layout) : builder_(builder), layout_(layout) {}

    Sketch sketchOf(const animator::Snapshot& snapshot);

    const Declared& declared(const Component::Owner& owner);

private:
    checker::Builder& builder_;
    const animator::Layout& layout_;
    std::map<Component::Owner, Declared> declarations_;
};

// Each closed given set gains the elements of it that occur elsewhere.
animator::Snapshot snapshotOf(const Sketch& sketch);

// The entries of collections and the constructors with an argument, at every depth of the state and the inputs.
std::size_t sizeOf(const Sketch& sketch);
std::size_t sizeOf(const Value& value, const Declared& declared);

} // namespace zrule::conformance
