#pragma once

#include "animator/animator.hpp"
#include "animator/snapshot/format.hpp"

namespace zrule::proofs {

// A call of an operation, with an outcome that the operation allows.
struct TestCase {
    animator::Snapshot snapshot;
    animator::Outcome expected;
    bool isUnique = false; // the animator has shown that the operation allows no other outcome
};

// The cases of one operation as JSON: a snapshot with the further fields `op`, `expected` and `unique`.
class CaseFormat {
public:
    CaseFormat(const checker::Specification& specification, const checker::Operation& operation)
        : operation_(operation), layout_(animator::layoutOf(specification, operation)) {}

    [[nodiscard]] const animator::Layout& layout() const { return layout_; }

    // On one line. Throws lang::Failure for a value that JSON cannot hold.
    [[nodiscard]] std::string write(const TestCase& test) const;

    // `{"state": ..., "outputs": ...}`
    [[nodiscard]] std::string write(const animator::Outcome& outcome, const animator::Snapshot& before) const;

    // `name` stands for the text in diagnostics. Throws lang::Failure if the text does not fit the operation.
    [[nodiscard]] TestCase read(const std::string& name, const std::string& json) const;

private:
    const checker::Operation& operation_;
    animator::Layout layout_;
};

} // namespace zrule::proofs
