#pragma once

#include "languages/language.hpp"

#include <array>

namespace zrule::languages {

enum class Age : std::uint8_t { Old, New };

inline const char* wordFor(Age age) {
    return age == Age::Old ? "old" : "new";
}

// One thing for each version.
template <typename Thing>
struct OldAndNew {
    Thing before{};
    Thing after{};

    Thing& operator[](Age age) { return age == Age::Old ? before : after; }

    const Thing& operator[](Age age) const { return age == Age::Old ? before : after; }
};

inline constexpr std::array bothAges{Age::Old, Age::New};

struct Metrics {
    std::size_t size = 0;      // nodes of the syntax tree
    std::size_t branching = 0; // 1, and 1 for each further way on that a construct offers
    std::size_t nesting = 0;   // of the constructs that branch or loop
};

struct Function {
    std::string label; // unique within its version, such as `lists:seq/2`
    std::string module;
    std::string name;
    std::size_t arity = 0;
    lang::Place place;
    bool isExported = false;
    // Two functions do the same if they have the same `code`, and their callees do the same, one by one.
    std::string code;
    std::vector<std::string> callees; // labels, of functions outside the version too
    bool mayCallAnything = false;     // through a name or a table that only a run can tell
    Metrics metrics;
};

// A function, and what has become of it.
struct Counterparts {
    OldAndNew<const Function*> functions;
    std::vector<std::size_t> order; // for each new parameter, the position of the old one
};

// The values of a C integer type. With 1 bit, it is `_Bool`; with none, `void`.
struct IntegerType {
    unsigned bits = 0;
    bool isSigned = false;

    bool operator==(const IntegerType&) const = default;
};

// Nothing is translated for a target with another `int`.
inline constexpr IntegerType plainInt{32, true};

// Code for symbolic execution, or an argument. Each language has its own kinds of node. The kind `beyond` stands for
// code that is not translated, and its text says what that is.
struct Tree {
    std::string kind;
    std::string text;
    std::vector<Tree> parts;
    IntegerType type;
};

struct Difference {
    OldAndNew<std::string> calls; // as source text
    OldAndNew<std::string> deeds; // such as "returns 3"
};

// What came of running both versions.
struct Trial {
    enum class Status : std::uint8_t { Agreed, Differs, Undecided };

    Status status = Status::Undecided;
    std::size_t calls = 0;      // that both versions finished
    std::size_t raised = 0;     // those of them in which both raised the same exception
    std::size_t unfinished = 0; // further calls, which reached a limit
    std::string reason;         // Undecided
    Difference difference;      // Differs
};

struct TestPlan {
    std::uint64_t seed = 1;
    std::size_t calls = 500;
    process::Seconds limit{20};
};

struct VersionSources {
    OldAndNew<std::vector<std::filesystem::path>> units;
    ReadOptions options;
    std::vector<std::string> trustedModules; // Erlang: those that tests may call, though they may have effects
};

// Two versions of some source code, which can be looked into and run.
class Versions {
public:
    virtual ~Versions() = default;

    [[nodiscard]] virtual std::string_view language() const = 0;

    // In the order of the text.
    [[nodiscard]] virtual const std::vector<Function>& functions(Age age) const = 0;

    // Null if the version has no function with that label.
    virtual const Tree* definition(Age age, const std::string& label) = 0;

    // Runs both on these arguments, which are in the old order.
    virtual Trial replay(const Counterparts& pair, const std::vector<Tree>& arguments, process::Seconds limit) = 0;

    // Runs both on random arguments. Nothing if the language has no such tests.
    virtual std::optional<Trial> test(const Counterparts& pair, const TestPlan& plan) = 0;
};

} // namespace zrule::languages
