#pragma once

#include "languages/c/clang/graph.hpp"

namespace zrule::languages::c {

// Walks libclang's tree of one unit in the order of its text. The methods are defined in declarations.cpp,
// statements.cpp and expressions.cpp.
class Walker {
public:
    Walker(Unit& unit, const Macros& macros, Graph& graph, Linking& linking)
        : unit_(unit), api_(unit.api()), macros_(macros), graph_(graph), linking_(linking) {}

    void walkUnit();

private:
    using Whole = std::optional<NodeId>;

    // Gives the node that stands for an expression or a reference.
    std::optional<NodeId> walk(CXCursor cursor, Whole whole);
    void walkAll(std::span<const CXCursor> cursors, Whole whole);

    void foreignDeclaration(CXCursor cursor);
    NodeId addNamed(Kind kind, CXCursor cursor, Whole whole);
    NodeId object(CXCursor cursor, Kind kind, Whole whole);
    void function(CXCursor cursor);
    void parameters(NodeId heading, CXCursor cursor, const Cursors& declared);
    void attribute(CXCursor cursor);
    void pinWordsOf(CXCursor cursor);

    void block(CXCursor cursor, Whole opener);
    void branching(CXCursor cursor);
    void loop(CXCursor cursor);
    void jump(CXCursor cursor);

    std::optional<NodeId> expression(CXCursor cursor, Whole whole);
    std::optional<NodeId> reference(CXCursor cursor, Whole whole);
    NodeId call(CXCursor cursor, Whole whole);
    void unary(NodeId node, CXCursor cursor, CXCursor operand);
    void binary(NodeId node, CXCursor cursor, CXCursor left, CXCursor right);
    void conditionally(CXCursor cursor, NodeId whole);
    [[nodiscard]] CXCursor withoutWrapping(CXCursor cursor, bool throughCasts) const;
    [[nodiscard]] bool isPlace(CXCursor cursor) const;
    [[nodiscard]] std::string unaryOperator(CXCursor cursor, CXCursor operand) const;
    std::string_view binaryOperator(CXCursor left, CXCursor right);
    void noteWrite(NodeId node, CXCursor place);
    void noteEffect(NodeId node);
    void noteFailure(NodeId node);

    Unit& unit_;
    const Api& api_;
    const Macros& macros_;
    Graph& graph_;
    Linking& linking_;
    Body body_; // of the function that is being walked
    std::optional<ScopeId> functionScope_;
    std::optional<ScopeId> breakScope_;
    std::optional<ScopeId> continueScope_;
};

} // namespace zrule::languages::c
