#include "conformance/edit/sketch.hpp"

#include "animator/snapshot/keys.hpp"

namespace zrule::conformance {
namespace {

using Role = Component::Role;

Value elementsOf(const checker::GivenSet* set, const Sketch& sketch) {
    std::vector<Value> elements;
    for (const Component& component : sketch.components) {
        forEachWithin(component.value, *component.declared, [&](const Value& value, const Declared& declared) {
            if (declared.type() == set->type) {
                elements.push_back(value);
            }
        });
    }
    return Value::set(std::move(elements));
}

} // namespace

const Declared& Sketcher::declared(const Component::Owner& owner) {
    if (const auto known = declarations_.find(owner); known != declarations_.end()) {
        return known->second;
    }
    const auto declare = [&] {
        if (const auto* variable = std::get_if<const checker::Variable*>(&owner)) {
            return animator::declaredOf(*variable, layout_);
        }
        if (const auto* constant = std::get_if<const checker::Constant*>(&owner)) {
            return animator::declaredOf(*constant);
        }
        return Declared(builder_.carrier(std::get<const checker::GivenSet*>(owner)->type)->type, nullptr);
    };
    return declarations_.emplace(owner, declare()).first->second;
}

Sketch Sketcher::sketchOf(const animator::Snapshot& snapshot) {
    Sketch sketch{snapshot.elements};
    const auto add = [&](Role role, const auto& bindings) {
        for (const auto& [owner, value] : bindings) {
            sketch.components.push_back({role, owner, &declared(owner), value});
        }
    };
    add(Role::Given, snapshot.given);
    add(Role::Constant, snapshot.constants);
    add(Role::State, snapshot.state);
    add(Role::Input, snapshot.inputs);
    return sketch;
}

animator::Snapshot snapshotOf(const Sketch& sketch) {
    animator::Snapshot snapshot{sketch.elements};
    for (const Component& component : sketch.components) {
        if (component.role == Role::Given) {
            const auto* set = std::get<const checker::GivenSet*>(component.owner);
            snapshot.given.push_back({set, elementsOf(set, sketch)});
        } else if (component.role == Role::Constant) {
            snapshot.constants.push_back({std::get<const checker::Constant*>(component.owner), component.value});
        } else {
            animator::Bindings& bindings = component.role == Role::State ? snapshot.state : snapshot.inputs;
            bindings.push_back({std::get<const checker::Variable*>(component.owner), component.value});
        }
    }
    return snapshot;
}

std::size_t sizeOf(const Value& value, const Declared& declared) {
    std::size_t size = 0;
    forEachWithin(value, declared, [&](const Value& part, const Declared&) {
        if (part.isListed()) {
            size += part.members().size();
        } else if (part.kind() == animator::Kind::Construction && part.argument()) {
            ++size;
        }
    });
    return size;
}

std::size_t sizeOf(const Sketch& sketch) {
    std::size_t size = 0;
    for (const Component& component : sketch.components) {
        const bool counts = component.role == Role::State || component.role == Role::Input;
        size += counts ? sizeOf(component.value, *component.declared) : 0;
    }
    return size;
}

} // namespace zrule::conformance
