#pragma once

#include "animator/animator.hpp"
#include "animator/snapshot/format.hpp"
#include "languages/language.hpp"
#include "languages/program/places.hpp"
#include "languages/program/state_values.hpp"

namespace zrule::cli {

// The source code behind the snapshot that an operation runs on.
class SourceSubject {
public:
    SourceSubject(std::unique_ptr<languages::Language> language, languages::Program program);

    // Null if the snapshot was not taken of source code. Throws lang::Failure if that code has changed.
    static std::unique_ptr<SourceSubject> behind(const animator::SnapshotText& text, const std::string& path);

    // Ties it to the values of its snapshot. This comes before all that follows.
    void attach(const animator::Snapshot& snapshot);

    // An input as a snapshot spells it, from a place or a module's name. Any other text comes back as it is.
    [[nodiscard]] std::string resolve(const checker::Variable* input, const std::string& text) const;

    // Throws lang::Failure if a name among the inputs can be spelt for no kind of node.
    void checkNames(const animator::Bindings& inputs) const;

    // Where a node stands, or the module that a scope is. Empty for any other value.
    [[nodiscard]] std::string describe(const animator::Value& value, const checker::Type* type) const;

    // None if the outcome changes more than names and slots.
    [[nodiscard]] std::optional<std::string> diff(const animator::Outcome& outcome) const;

private:
    std::unique_ptr<languages::Language> language_;
    languages::Program program_;
    languages::Places places_{program_};
    animator::Snapshot snapshot_;
    std::optional<languages::StateValues> values_;
};

} // namespace zrule::cli
