#pragma once

#include "languages/c/clang/linking.hpp"
#include "languages/c/clang/macros.hpp"
#include "languages/program/places.hpp"

#include <unordered_map>

namespace zrule::languages::c {

// Adds the scopes and nodes of one unit to a program, and keeps track of what is in scope.
class Graph {
public:
    Graph(Unit& unit, const Macros& macros, Program& program, Linking& linking, lang::Diagnostics& diagnostics);

    // Valid until a node is added.
    Node& operator[](NodeId node) { return program_.nodes[node]; }

    [[nodiscard]] std::size_t size() const { return program_.nodes.size(); }

    [[nodiscard]] ScopeId scope() const { return scope_; }

    // Opens a scope within the current one, and goes there.
    ScopeId open(std::optional<NodeId> opener);

    void goTo(ScopeId scope) { scope_ = scope; }

    // A node of the current scope. It has no step until it is finished.
    NodeId add(Kind kind, std::optional<Range> range, std::optional<NodeId> whole);

    void finish(NodeId node) { program_.nodes[node].step = ++step_; }

    // Gives a node its name and the token that spells it, or fixes it if no edit can change that token.
    void name(NodeId node, std::string name, CXSourceLocation location);
    void name(NodeId node, std::string name, std::optional<Range> spelled, const std::optional<Range>& written);

    // Finishes a named node, and brings it into scope, or makes it refer to an earlier one of its scope.
    // Gives the first declaration.
    NodeId declare(NodeId node, CXCursor declaration);

    // Of a system header. It has a node only if it is the first of its name.
    void declareForeign(Kind kind, CXCursor declaration);

    // Makes a named node refer to what libclang says that it does.
    void resolve(NodeId node, CXCursor declaration);

    // The innermost declaration in the given scope or around it.
    [[nodiscard]] std::optional<NodeId> lookUp(const std::string& name, ScopeId scope) const;

    // libclang shows some declarations and references more than once.
    bool isFirstVisit(CXCursor cursor);

    // Notes a token that is known to be no ordinary identifier.
    void noteOtherSpelling(CXSourceLocation location);

    // Fixes each declaration that a mention of the name might mean, and says why, once for each name. Local ones count
    // only if they are written within `extent`, where that is given.
    void pin(const std::string& name, const std::optional<Range>& mention, std::string_view reason,
             const std::optional<Range>& extent = std::nullopt);

    // Notes a word that the linker may take for a name, which may yet be declared. `pinSymbols` pins those that are.
    void noteSymbol(std::string word, const Range& mention) { symbols_.emplace(std::move(word), mention); }

    void pinSymbols();

    [[nodiscard]] bool isDeclared(const std::string& name) const { return declarations_.contains(name); }

    // Whether a node, a member, a tag or a label is known to be spelt there.
    [[nodiscard]] bool isExplained(const Range& token) const;

private:
    Unit& unit_;
    const Macros& macros_;
    Program& program_;
    Linking& linking_;
    lang::Diagnostics& diagnostics_;
    Places places_{program_};
    ScopeId root_;
    ScopeId scope_;
    std::uint32_t step_ = 0;
    std::unordered_map<std::string, std::map<ScopeId, NodeId>> declarations_;
    std::unordered_multimap<unsigned, std::pair<CXCursor, NodeId>> byCursor_; // by its hash
    std::set<std::pair<CXCursorKind, unsigned>> visited_;
    std::set<Range> spelled_;
    std::set<std::string> reported_;
    std::map<std::string, Range> symbols_;
};

} // namespace zrule::languages::c
