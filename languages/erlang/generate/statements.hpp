#pragma once

#include "languages/erlang/generate/expressions.hpp"

namespace zrule::languages::erlang {

// Writes the statements of one body. Each ends in a comma, so the code stays valid when one of them is deleted.
class StatementWriter {
public:
    // The depth is 0 for the body of a function.
    StatementWriter(Draft& draft, Locals locals, std::size_t depth)
        : draft_(draft), locals_(std::move(locals)), depth_(depth) {}

    void writeStatements(std::size_t count);
    void writeLine(std::string_view line);
    void print(std::string_view expression);

    // Gives a visible variable a name that is not taken.
    std::string bindNew();

    ExpressionWriter expressions() { return {draft_, locals_}; }

    // Prints each variable that nothing has mentioned, and adds the body's result. It lacks the last line end.
    std::string finish(std::string_view result);

private:
    std::string newName();
    void bind(const std::string& value);
    void writeRare();
    void writeVeryRare();
    void writeBlock(std::size_t count);
    void writeBranch(std::size_t count, std::string_view ending, std::set<std::string>& leaked);

    Draft& draft_;
    Locals locals_;
    std::size_t depth_;
    std::vector<std::pair<std::string, std::size_t>> bindings_; // with the length of the text after each
    std::string text_;
};

} // namespace zrule::languages::erlang
