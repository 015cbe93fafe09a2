#include "languages/c/clang/walker.hpp"

namespace zrule::languages::c {

// A statement in a scope of its own, whether it has braces or not.
void Walker::block(CXCursor cursor, Whole opener) {
    const ScopeId around = graph_.scope();
    graph_.open(opener);
    walkAll(cursor.kind == CXCursor_CompoundStmt ? unit_.childrenOf(cursor) : Cursors{cursor}, std::nullopt);
    graph_.goTo(around);
}

void Walker::branching(CXCursor cursor) {
    const NodeId node = graph_.add(Kind::Expression, unit_.extentOf(cursor), std::nullopt);
    const ScopeId around = graph_.scope();
    const std::optional outerBreak = breakScope_;
    const Cursors parts = unit_.childrenOf(cursor);
    walk(parts.front(), node);
    if (cursor.kind == CXCursor_SwitchStmt) {
        breakScope_ = graph_.open(node);
    }
    for (const CXCursor branch : std::span(parts).subspan(1)) {
        block(branch, node);
    }
    breakScope_ = outerBreak;
    graph_.goTo(around);
    graph_.finish(node);
}

// What a `for` declares has one scope, all that repeats a second, and the body a third.
void Walker::loop(CXCursor cursor) {
    const NodeId node = graph_.add(Kind::Expression, unit_.extentOf(cursor), std::nullopt);
    noteFailure(node);
    const ScopeId around = graph_.scope();
    const Cursors all = unit_.childrenOf(cursor);
    std::span<const CXCursor> parts = all;
    if (parts.front().kind == CXCursor_DeclStmt) {
        graph_.open(node);
        walk(parts.front(), std::nullopt);
        parts = parts.subspan(1);
    }
    const ScopeId repeated = graph_.open(node);
    const std::optional outerBreak = std::exchange(breakScope_, repeated);
    const std::optional outerContinue = std::exchange(continueScope_, repeated);
    const CXCursor& body = cursor.kind == CXCursor_DoStmt ? parts.front() : parts.back();
    for (const CXCursor& part : parts) {
        if (&part == &body) {
            block(part, node);
        } else {
            walk(part, node);
        }
    }
    breakScope_ = outerBreak;
    continueScope_ = outerContinue;
    graph_.goTo(around);
    graph_.finish(node);
}

void Walker::jump(CXCursor cursor) {
    const NodeId node = graph_.add(Kind::Jump, unit_.extentOf(cursor), std::nullopt);
    graph_[node].anchor = functionScope_;
    if (cursor.kind == CXCursor_BreakStmt || cursor.kind == CXCursor_ContinueStmt) {
        graph_[node].anchor = cursor.kind == CXCursor_BreakStmt ? breakScope_ : continueScope_;
    } else if (cursor.kind != CXCursor_ReturnStmt) {
        noteFailure(node);
    }
    walkAll(unit_.childrenOf(cursor), node);
    graph_.finish(node);
}

} // namespace zrule::languages::c
