#pragma once

#include "animator/snapshot/format.hpp"
#include "conformance/engines/trial.hpp"
#include "languages/program/obstacles.hpp"
#include "languages/program/state_values.hpp"

namespace zrule::conformance::engines {

// What a rule says to a request.
struct Ruling {
    enum class Status : std::uint8_t {
        Accepts,
        Refuses,
        Invalid, // the inputs are outside their declarations, or name nothing
        Undecided,
    };

    Status status = Status::Invalid;
    std::string reason;                       // Refuses, Undecided: in words
    const checker::Branch* refusal = nullptr; // null also where the rule just has no outcome
    languages::StateChange change;            // Accepts
    animator::Bindings after;                 // Accepts

    // Whether the change is one of names and slots alone, so that its text is known.
    [[nodiscard]] bool givesText() const { return status == Status::Accepts && change.others.empty(); }
};

// An operation on programs, run by the animator.
class Rule {
public:
    struct Parameter {
        const checker::Variable* variable = nullptr;
        languages::Sort sort = languages::Sort::Other;
    };

    // Throws lang::Failure unless the operation's state is that of the schema, and its inputs can be sent to an engine.
    Rule(checker::Specification& specification, const checker::Operation& operation, const animator::Options& options,
         languages::StateSchema schema);

    [[nodiscard]] const checker::Operation& operation() const { return operation_; }

    [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }

    // The refusals that the operation's text can give, in words, and in the order of their type.
    [[nodiscard]] const std::vector<std::string>& refusals() const { return refusals_; }

    // The program stays loaded for as long as the same one is given.
    Ruling ask(const std::shared_ptr<const Program>& program, const Inputs& inputs);

    // These four are about the last request.
    [[nodiscard]] const animator::Snapshot& snapshot() const { return animator_.snapshot(); }

    animator::Explanation obstacles() { return obstacles_.find(animator_); }

    // The program once an accepted request is carried out. It has the modules' labels, and no text.
    [[nodiscard]] Program outcomeOf(const Ruling& ruling) const;

    // The kind of declaration that has the name once the request is carried out.
    [[nodiscard]] std::optional<Kind> kindOfDeclaration(const Ruling& ruling, const std::string& name) const;

private:
    void load(const Program& program);
    [[nodiscard]] std::optional<std::string> textOf(const Input& input) const;

    const checker::Operation& operation_;
    animator::Layout layout_;
    animator::Animator animator_;
    languages::ObstacleFinder obstacles_;
    std::vector<Parameter> parameters_;
    std::vector<std::string> refusals_;
    std::shared_ptr<const Program> program_;
    std::optional<languages::StateValues> values_;
};

} // namespace zrule::conformance::engines
