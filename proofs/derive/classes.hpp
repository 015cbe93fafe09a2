#pragma once

#include "checker/analysis/operation.hpp"

#include <string>

namespace zrule::proofs {

// A set of calls of an operation that one test stands for. Classes form a tree, whose root is the whole operation.
struct TestClass {
    std::string id;
    std::string parent; // empty for the root
    std::string tactic; // how it was split from its parent
    std::size_t depth = 0;
    const checker::Term* condition = nullptr; // what sets it apart from its siblings, for people to read
    const checker::Term* predicate = nullptr; // all that its cases satisfy, on the operation's components
    bool isSplit = false;
};

// Parents come before their children. No id depends on a line number.
std::vector<TestClass> testClassesOf(checker::Builder& builder, const checker::Operation& operation);

} // namespace zrule::proofs
