#pragma once

#include "animator/animator.hpp"
#include "animator/snapshot/format.hpp"
#include "cli/options.hpp"

namespace zrule::cli {

class Session;
class SourceSubject;

// The arguments that give an operation its inputs.
class OperationInputs {
public:
    OperationInputs() = default;

    // Each is NAME=TEXT, as after --in and --in-term.
    OperationInputs(std::vector<std::string> values, std::vector<std::string> terms)
        : values_(std::move(values)), terms_(std::move(terms)) {}

    // --in and --in-term.
    Options options();

    // Loads the snapshot into the animator, with the command line's inputs in place of its own.
    // With source code, an input may be a place in it.
    // Throws lang::Failure or AlreadyReported if one is unknown, malformed or missing.
    void load(Session& session, checker::Specification& specification, const animator::Layout& layout,
              animator::Snapshot snapshot, animator::Animator& animator, const SourceSubject* source = nullptr) const;

private:
    std::vector<std::string> values_;
    std::vector<std::string> terms_;
};

} // namespace zrule::cli
