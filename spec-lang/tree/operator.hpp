#pragma once

#include "spec-lang/source/span.hpp"
#include "spec-lang/tree/names.hpp"

#include <span>

namespace zrule::lang {

enum class OperatorCategory : std::uint8_t { Function, Generic, Relation };

// What stands after one word of an operator.
enum class Gap : std::uint8_t {
    None,    // nothing: the word ends the operator
    Operand, // one term
    List,    // terms between commas, which the operator takes as a sequence
};

struct OperatorWord {
    Name word;
    Gap gap = Gap::None;
};

// The shape of an operator, from a template such as `_ \limg _ \rimg` or from a directive such as `%%inop`.
struct Operator {
    Name name; // its words with blanks between
    OperatorCategory category = OperatorCategory::Function;
    bool hasLeftOperand = false;
    bool rightAssociative = false;
    bool isBareInText = false;    // its template taught the text lexer its symbols, so they need no quotes
    std::uint32_t precedence = 0; // of an infix function or generic, on ISO Z's scale
    std::span<const OperatorWord> words;
    Span span;

    [[nodiscard]] bool hasRightOperand() const { return words.back().gap != Gap::None; }

    [[nodiscard]] bool isInfix() const { return hasLeftOperand && hasRightOperand(); }

    [[nodiscard]] std::size_t arity() const {
        return words.size() - 1 + (hasLeftOperand ? 1 : 0) + (hasRightOperand() ? 1 : 0);
    }
};

// Where ISO Z puts Spivey's operators: all infix generics, the product, and each step of `%%inop` priority.
inline constexpr std::uint32_t infixGenericPrecedence = 5;
inline constexpr std::uint32_t productPrecedence = 8;
inline constexpr std::uint32_t precedencePerPriority = 10;

} // namespace zrule::lang
