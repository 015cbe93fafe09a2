#pragma once

#include "languages/c/clang/numbering.hpp"
#include "languages/c/clang/unit.hpp"
#include "languages/versions.hpp"

namespace zrule::languages::c {

// Thrown for what has no tree.
struct Untranslatable {
    std::string what; // a noun phrase
};

// The words of a function, which are read in step with its cursors. libclang tells neither an operator nor which parts
// a `for` has, and in a macro the source does not either. A word that is not the one expected throws Untranslatable.
class Words {
public:
    explicit Words(std::span<const std::string> words) : rest_(words) {}

    [[nodiscard]] std::string_view next() const { return rest_.empty() ? std::string_view() : rest_.front(); }

    std::string take();
    void expect(std::string_view word);

    // Up to the first of these that is not within further brackets.
    void skipUntil(std::initializer_list<std::string_view> ends);

private:
    std::span<const std::string> rest_;
};

// The trees of one function's expressions. All here throws Untranslatable.
class ExpressionTrees {
public:
    ExpressionTrees(const Unit& unit, Words& words) : unit_(unit), api_(unit.api()), words_(words), numbers_(api_) {}

    Tree expression(CXCursor cursor, std::size_t depth);

    // Of a parameter, or of a variable that lasts as long as its block.
    Tree variable(CXCursor declaration);

    [[nodiscard]] IntegerType integerType(CXType type) const;

private:
    [[nodiscard]] Tree constant(CXCursor cursor, IntegerType type) const;
    Tree reference(CXCursor cursor, IntegerType type);
    Tree unary(CXCursor operand, IntegerType type, std::size_t depth);
    Tree binary(const Cursors& operands, IntegerType type, std::size_t depth);
    Tree call(CXCursor cursor, IntegerType type, std::size_t depth);

    const Unit& unit_;
    const Api& api_;
    Words& words_;
    Numbering numbers_;
};

// The next depth of a tree that is being made. Throws Untranslatable before the stack would overflow.
std::size_t deeper(std::size_t depth);

} // namespace zrule::languages::c
