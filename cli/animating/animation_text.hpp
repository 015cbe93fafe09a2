#pragma once

#include "animator/animator.hpp"

namespace zrule::cli {

class Session;
class SourceSubject;

// Shows the animator's results to people. Each method gives whole lines, each of which starts with `indent` blanks.
// Large values are cut short.
class AnimationText {
public:
    // The snapshot gives the names of elements. `declarations` is the predicate that declares the variables, or null.
    AnimationText(const Session& session, const checker::Specification& specification,
                  const animator::Snapshot& snapshot, const checker::Term* declarations);

    // From now on, nodes are shown with their places in this code.
    void locateIn(const SourceSubject* source) { source_ = source; }

    // `name = value` for each binding.
    [[nodiscard]] std::string bindings(const animator::Bindings& bindings, std::size_t indent) const;

    // The same with commas between, and not as a whole line.
    [[nodiscard]] std::string inOneLine(const animator::Bindings& bindings) const;

    // The snapshot's closed given sets, constants, state and inputs.
    [[nodiscard]] std::string snapshot(std::size_t indent) const;

    // How the outcome's state differs from the snapshot's, and its outputs.
    [[nodiscard]] std::string changes(const animator::Outcome& outcome, std::size_t indent) const;

    // Each conflict: its lines of the specification, with the values that they saw.
    [[nodiscard]] std::string explanation(const animator::Explanation& why, std::size_t indent) const;

    // One line: the place, the phrase and the cause.
    [[nodiscard]] std::string gap(const animator::Gap& gap, std::size_t indent) const;

    // The cause alone, and not as a whole line.
    [[nodiscard]] std::string cause(const animator::Gap& gap) const;

    // The JSON array that `run` gives as "why".
    [[nodiscard]] std::string explanationJson(const animator::Explanation& why) const;

private:
    [[nodiscard]] std::string show(const animator::Value& value, const checker::Type* type,
                                   const checker::Term* declared = nullptr) const;
    [[nodiscard]] std::string show(const animator::Binding& binding) const;
    [[nodiscard]] std::string phrase(const checker::Term* term) const;
    [[nodiscard]] std::string place(const checker::Term* term) const;
    [[nodiscard]] const checker::Term* declaredSet(const checker::Variable* variable) const;
    [[nodiscard]] std::vector<std::string> change(const animator::Binding& after, const animator::Value& before) const;
    [[nodiscard]] std::vector<std::string> pointChanges(const animator::Binding& after,
                                                        const animator::Value& before) const;
    [[nodiscard]] std::vector<std::string> remarks(const animator::Reason& reason) const;

    const Session& session_;
    const checker::Specification& specification_;
    const animator::Snapshot& snapshot_;
    const checker::Term* declarations_;
    const SourceSubject* source_ = nullptr;
};

} // namespace zrule::cli
