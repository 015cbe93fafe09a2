#include "languages/erlang/generate/statements.hpp"

#include <fmt/core.h>

namespace zrule::languages::erlang {

void StatementWriter::writeLine(std::string_view line) {
    text_.append(4 * (depth_ + 1), ' ').append(line).push_back('\n');
}

void StatementWriter::print(std::string_view expression) {
    writeLine(fmt::format("io:format(\"~p~n\", [{}]),", expression));
}

std::string StatementWriter::newName() {
    const std::string letter = expressions().anyVariableName();
    std::string name = letter;
    for (std::size_t suffix = 1; locals_.taken.contains(name); ++suffix) {
        name = letter + std::to_string(suffix);
    }
    return name;
}

std::string StatementWriter::bindNew() {
    std::string name = newName();
    locals_.taken.insert(name);
    locals_.visible.push_back(name);
    return name;
}

void StatementWriter::bind(const std::string& value) {
    const std::string name = bindNew();
    writeLine(fmt::format("{} = {},", name, value));
    bindings_.emplace_back(name, text_.size());
}

void StatementWriter::writeStatements(std::size_t count) {
    while (count > 0) {
        std::size_t used = 1;
        if (count > 2 && depth_ < draft_.knobs.nesting && draft_.random.oneIn(3)) {
            used = 2 + draft_.random.below(count - 1);
            writeBlock(used);
        } else if (draft_.isVeryRare()) {
            writeVeryRare();
        } else if (draft_.isRare()) {
            writeRare();
        } else if (draft_.random.oneIn(3)) {
            print(expressions().expression());
        } else {
            bind(expressions().expression());
        }
        count -= used;
    }
}

void StatementWriter::writeRare() {
    const std::string value = expressions().expression(1);
    const std::string other = expressions().simple();
    switch (draft_.random.below(7)) {
    case 0:
        writeLine(fmt::format("case {1} > 9 of true -> {0} = {2}; false -> {0} = 1 end,", bindNew(), other, value));
        print(locals_.visible.back());
        break;
    case 1:
        bind(expressions().effect());
        writeLine("put(count, get(count) + 1),");
        print(draft_.random.oneIn(2) ? locals_.visible.back() : fmt::format("{{{0}, {0}}}", locals_.visible.back()));
        break;
    case 2:
        bind(other + " + " + expressions().number());
        print(locals_.visible.back() + " * 3");
        break;
    case 3:
        bind(fmt::format("lists:sum([{}])", value));
        print(fmt::format("if {} > {} -> 1; true -> 2 end", locals_.visible.back(), other));
        break;
    case 4:
        bind(value);
        print(fmt::format("case {} of {} -> same; _ -> different end", other, locals_.visible.back()));
        break;
    case 5:
        writeLine(fmt::format("self() ! {{value, {1}}}, receive {{value, {0}}} -> ok end,", bindNew(), value));
        print(locals_.visible.back());
        break;
    default:
        print(fmt::format("{{?FUNCTION_NAME, {}}}", value));
    }
}

void StatementWriter::writeVeryRare() {
    const std::string value = expressions().simple();
    switch (draft_.random.below(4)) {
    case 0: {
        // The fun hides the variable that its free variable was copied from.
        bind(value);
        const std::string hidden = locals_.visible.back();
        bind(hidden);
        print(fmt::format("fun({0}) -> {{{0}, {1}}} end(0)", hidden, locals_.visible.back()));
        break;
    }
    case 1:
        print(fmt::format("max({}, 10)", value));
        break;
    case 2:
        // The fun's variable is its own only because the match comes after it.
        print(fmt::format("begin fun() -> {0} = 0 end(), {0} = {1}, {0} + 1 end", bindNew(), value));
        break;
    default:
        draft_.usesMaybe = true;
        print(fmt::format("maybe true ?= {} > 9, large end", value));
    }
}

void StatementWriter::writeBranch(std::size_t count, std::string_view ending, std::set<std::string>& leaked) {
    StatementWriter branch(draft_, locals_, depth_ + 1);
    branch.writeStatements(count);
    text_.append(branch.finish("ok")).append(ending).push_back('\n');
    leaked.merge(branch.locals_.taken);
}

void StatementWriter::writeBlock(std::size_t count) {
    std::set<std::string> leaked;
    const std::size_t form = draft_.random.below(5);
    if (form < 2) {
        writeLine(fmt::format("case {} rem 2 of 0 ->", expressions().operand()));
        writeBranch(count / 2, ";", leaked);
        writeLine("_ ->");
        writeBranch(count - count / 2, " end,", leaked);
    } else if (form == 2) {
        writeLine("try");
        writeBranch(count, " catch throw:_ -> ok end,", leaked);
    } else {
        const std::string name = expressions().anyVariableName();
        const std::string argument = expressions().expression(1);
        StatementWriter body(draft_, locals_, depth_ + 1);
        body.locals_.visible.push_back(name);
        body.locals_.taken.insert(name);
        body.bindings_.emplace_back(name, 0);
        body.writeStatements(count);
        writeLine(form == 3 ? fmt::format("fun({}) ->", name) : "[begin");
        text_ += body.finish("ok");
        text_ +=
            form == 3 ? fmt::format(" end({}),\n", argument) : fmt::format(" end || {} <- [{}]],\n", name, argument);
    }
    locals_.taken.merge(leaked);
}

std::string StatementWriter::finish(std::string_view result) {
    for (const auto& [name, boundAt] : bindings_) {
        if (text_.find(name, boundAt) == std::string::npos || draft_.random.oneIn(2)) {
            print(name);
        }
    }
    writeLine(result);
    text_.pop_back();
    return std::move(text_);
}

} // namespace zrule::languages::erlang
