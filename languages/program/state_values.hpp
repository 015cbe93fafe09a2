#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "languages/program/program.hpp"

namespace zrule::languages {

// What a type of a specification stands for in a program.
enum class Sort : std::uint8_t { Node, Scope, Name, Numbers, Other };

// The state of a program as the animator holds it. The snapshot must outlive it.
class StateValues {
public:
    enum class Numbering : std::uint8_t {
        ByName,  // the element n7 is node 7, as in the snapshot of real code
        ByOrder, // elements have any names, as in a derived case
    };

    // Throws lang::Failure if the state lacks the components of a program.
    StateValues(const animator::Snapshot& snapshot, Numbering numbering);

    // Numbers is any relation on the integers, which a sequence of them is.
    [[nodiscard]] Sort sortOf(const checker::Type* type) const;

    // None for an element that is no part of the program, such as a fresh one.
    [[nodiscard]] std::optional<NodeId> node(const animator::Value& element) const;
    [[nodiscard]] std::optional<ScopeId> scope(const animator::Value& element) const;
    [[nodiscard]] std::string name(const animator::Value& element) const;

    // Sets all that the state says about the program's nodes and scopes, and keeps their ranges and labels.
    void fill(Program& program) const;

private:
    using Numbers = std::vector<std::optional<std::uint32_t>>; // by the number of an element

    [[nodiscard]] const animator::Binding* component(std::string_view key) const;
    [[nodiscard]] std::span<const animator::Value> members(std::string_view key) const;
    [[nodiscard]] Numbers number(std::string_view key, Numbering numbering) const;
    void fillNodes(Program& program) const;
    void fillScopes(Program& program) const;

    const animator::Snapshot& snapshot_;
    const checker::Type* nodeType_ = nullptr;
    const checker::Type* scopeType_ = nullptr;
    const checker::Type* nameType_ = nullptr;
    Numbers nodes_;
    Numbers scopes_;
};

// How an outcome differs from the state before.
struct StateChange {
    std::vector<std::pair<NodeId, std::string>> names;
    std::vector<std::pair<NodeId, std::uint32_t>> slots;
    std::vector<std::string> others; // the components that change in a way that those two do not explain

    [[nodiscard]] bool isEmpty() const { return names.empty() && slots.empty() && others.empty(); }
};

StateChange changeOf(const StateValues& values, const animator::Bindings& before, const animator::Bindings& after);

// The constant of `result!`, unless it is the first of its free type, which stands for success.
const checker::Branch* refusalIn(const animator::Outcome& outcome);

} // namespace zrule::languages
