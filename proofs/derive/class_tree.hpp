#pragma once

#include "proofs/derive/anatomy.hpp"
#include "proofs/derive/suite.hpp"

namespace zrule::proofs::derive {

struct ClassNode {
    TestClass own;
    bool isHeading = false; // it only gathers the cells of one split, so it has all the calls of its parent
    std::vector<ClassNode> children;
};

// The classes of an operation, before anything is known about which of them are empty.
struct ClassTree {
    ClassNode root;
    std::size_t splitsLeftOut = 0;

    // An operation with one branch is that branch.
    [[nodiscard]] ClassNode& branch(std::size_t position, std::size_t branches) {
        return branches == 1 ? root : root.children[position];
    }
};

// Earlier chains have the first claim on the leaves.
ClassTree classTreeOf(checker::Specification& specification, const checker::Operation& operation,
                      const std::vector<Anatomy>& branches, const SuiteOptions& options);

// Whether the phrase mentions the component that the step is for, or the step is for all.
bool concerns(const Step& step, const checker::Term* phrase);

// A child's id, which none of `taken` is yet.
std::string idUnder(const std::string& parent, std::string_view title, const std::vector<ClassNode>& taken);

} // namespace zrule::proofs::derive
