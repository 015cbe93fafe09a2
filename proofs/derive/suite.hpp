#pragma once

#include "proofs/derive/tactic.hpp"
#include "proofs/derive/test_case.hpp"
#include "proofs/solve/limits.hpp"

namespace zrule::proofs {

// A set of calls of an operation that one test stands for. Classes form a tree, whose root is the whole operation.
struct TestClass {
    enum class Status : std::uint8_t {
        Case,
        Empty, // proved, for all sizes
        Split,
        Unknown,
    };

    std::string id;     // it depends only on the names and phrases that make the class
    std::string parent; // empty for the root
    std::string tactic; // how it was split from its parent
    std::string title;  // one line
    std::size_t depth = 0;
    bool isBranch = false;                    // or the root
    lang::Span span;                          // the phrase that it is about, if there is one
    const checker::Term* condition = nullptr; // what it adds to its parent, for people to read
    const checker::Term* predicate = nullptr; // all that its cases satisfy, on the operation's components

    Status status = Status::Unknown;
    std::size_t testCase = 0; // if Case: its position among the suite's cases
    std::string obstacle;     // if Unknown: what stood in the way, as a clause, if that is known
};

std::string_view nameOf(TestClass::Status status);

// A slip in one conjunct of the operation, such as an implementer might make.
struct MutantResult {
    enum class Status : std::uint8_t {
        Killed,     // a case tells it from the original
        Equivalent, // proved: no call within the precondition does
        Survived,
    };

    std::string id;
    std::string kind;
    std::string title;
    lang::Span span;

    Status status = Status::Survived;
    std::size_t testCase = 0; // if Killed
    std::string obstacle;     // if Survived
};

std::string_view nameOf(MutantResult::Status status);

struct NamedCase {
    std::string name; // the id of the first class that has it
    TestCase test;
    bool isNew = true; // not one of SuiteOptions::known
};

// Invariant: parents come before their children, and each case is that of some class.
struct Suite {
    std::vector<TestClass> classes;
    std::vector<NamedCase> cases;
    std::vector<MutantResult> mutants;
    std::size_t splitsLeftOut = 0;  // to keep within SuiteOptions::maxClasses
    std::size_t mutantsLeftOut = 0; // likewise
};

struct SuiteOptions {
    std::vector<derive::Chain> tactics = derive::defaultChains();
    std::size_t maxClasses = 120; // leaves of the tree, apart from the branches; there may be thrice as many mutants
    std::vector<TestCase> known;  // valid cases, which are used wherever they fit
    Limits limits;
    std::size_t memoryBytes = process::WorkerLimits{}.memoryBytes;
    std::function<void(std::size_t settled, std::size_t all)> onProgress;
};

// Runs Z3 in worker processes. The result does not depend on their number.
Suite deriveSuite(checker::Specification& specification, const checker::Operation& operation,
                  const SuiteOptions& options);

// The operations that are not merely a part of another, through which they are tested.
// Throws lang::Failure if there is none.
std::vector<checker::Operation> operationsToTest(checker::Specification& specification);

} // namespace zrule::proofs
