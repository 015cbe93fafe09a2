#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// A program in the terms of specs/program.zr, which says what each field means, with the text that it came from.
namespace zrule::languages {

using NodeId = std::uint32_t;  // a position in Program::nodes; "n7" in a snapshot
using ScopeId = std::uint32_t; // a position in Program::scopes; "s7" in a snapshot

enum class Kind : std::uint8_t {
    Variable,
    Function,
    Constant,
    Use,
    Call,
    Heading,
    Reference,
    Listing,
    Dynamic,
    Pattern,
    Expression,
    Jump,
    Context,
};

inline bool isDeclaring(Kind kind) {
    return kind == Kind::Variable || kind == Kind::Function || kind == Kind::Constant;
}

inline bool isReferring(Kind kind) {
    return kind == Kind::Use || kind == Kind::Call || kind == Kind::Heading || kind == Kind::Reference ||
           kind == Kind::Listing;
}

struct SourceFile {
    std::string path;
    std::string text; // the bytes as they are saved

    bool operator==(const SourceFile&) const = default;
};

using SourceFiles = std::vector<SourceFile>;

// The bytes of one of Program::files from `begin` up to, and not including, `end`.
struct Range {
    std::uint32_t file = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    auto operator<=>(const Range&) const = default;
};

struct Node {
    Kind kind = Kind::Expression;
    ScopeId scope = 0;
    std::uint32_t step = 0;
    std::optional<std::string> name; // in UTF-8, without quotes
    std::optional<std::uint32_t> arity;
    std::optional<ScopeId> qualifier;
    std::optional<NodeId> whole;
    std::optional<std::uint32_t> slot;
    std::optional<NodeId> value;
    std::optional<ScopeId> anchor;
    std::optional<NodeId> token;
    bool hasEffect = false;
    bool mayFail = false;
    bool isFixed = false;

    bool isLinked = false; // C

    bool isShadowing = false; // Erlang
    bool isRestricted = false;
    bool isExported = false;
    bool isImport = false;

    // The rest is no part of the state.
    std::optional<Range> range;        // all of it: a call with its arguments, a parameter with its type
    std::optional<Range> nameRange;    // a named node without one is fixed
    std::optional<NodeId> declaration; // what the language's own rules say that it refers to
    bool isInMacro = false;            // its name is spelt in the body of a macro
};

struct Scope {
    std::uint32_t depth = 0;
    std::optional<ScopeId> outer;
    std::optional<NodeId> opener;
    std::optional<std::uint32_t> leaks; // Erlang
    std::string label;                  // of an outermost scope: the module or file. No part of the state
};

// Which of the catalogue's state schemas a program fills.
enum class StateSchema : std::uint8_t { CProgram, ErlangProgram };

struct Program {
    StateSchema schema = StateSchema::CProgram;
    SourceFiles files;
    std::vector<Node> nodes;
    std::vector<Scope> scopes;
    std::vector<std::string> reserved;
    std::vector<std::pair<std::string, std::uint32_t>> builtin; // Erlang
};

} // namespace zrule::languages
