#pragma once

#include "languages/erlang/generate/draft.hpp"

namespace zrule::languages::erlang {

// Writes expressions whose values are integers, and adds to the draft the macros, records and imports that they need.
class ExpressionWriter {
public:
    ExpressionWriter(Draft& draft, const Locals& locals) : draft_(draft), locals_(locals) {}

    std::string expression(std::size_t depth = 2);

    // One that needs no parentheses.
    std::string operand(std::size_t depth = 1);

    // A variable or a number, which may stand in a guard.
    std::string simple();

    std::string number();

    // Each evaluation gives another value.
    std::string effect();

    std::string call(const DraftFunction& function, std::size_t depth);

    // Any of the names that variables have, whether it is taken or not.
    std::string anyVariableName();

private:
    const DraftFunction* chooseFunction();
    std::string arguments(const DraftFunction& function, std::size_t depth);
    std::string calleeText(const DraftFunction& function);
    std::string rareCall(const DraftFunction& function, std::size_t depth);
    std::string rareOperand(std::size_t depth);
    std::string recordDefault();
    std::string macro(std::size_t depth);
    std::string binder(std::size_t depth);

    Draft& draft_;
    const Locals& locals_;
};

} // namespace zrule::languages::erlang
