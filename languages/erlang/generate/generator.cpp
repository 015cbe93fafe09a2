#include "languages/erlang/generate/generator.hpp"

#include "languages/erlang/generate/statements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace zrule::languages::erlang {
namespace {

// Few, so that functions of different arities and modules share them.
constexpr std::array functionNames{"f", "g", "h", "k"};

constexpr std::size_t maxStatements = 9;

// Writes the modules one after the other. The last has `main/0`.
class ModuleWriter {
public:
    explicit ModuleWriter(const GeneratorKnobs& knobs) : draft_(knobs) {}

    SourceFiles run() && {
        SourceFiles files;
        std::size_t size = draft_.knobs.size;
        if (draft_.isRare() || draft_.isRare()) {
            files.push_back(writeModule("other", size / 3, false));
            size -= size / 3;
        }
        files.insert(files.begin(), writeModule("prog", size, true));
        return files;
    }

private:
    SourceFile writeModule(const std::string& name, std::size_t size, bool hasMain) {
        draft_.module = name;
        draft_.usesMaybe = false;
        draft_.attributes.clear();
        draft_.definitions.clear();
        draft_.claimed.clear();
        std::string code;
        do {
            // Some only compute, so that a rule may move calls of them.
            const std::size_t count =
                draft_.random.oneIn(3) ? 0 : std::min(size, 1 + draft_.random.below(maxStatements));
            code += '\n' + writeFunction(count, !hasMain);
            size -= std::min(size, count + 1);
        } while (size > 0);
        if (draft_.isRare()) {
            draft_.attributes.insert("-on_load(prepare/0).");
            code += "\nprepare() -> ok.\n";
        }
        if (!hasMain && (draft_.isVeryRare() || draft_.isVeryRare())) {
            // It takes the place of the built-in function, in this module alone.
            draft_.attributes.insert("-export([max/2]).");
            code += "\nmax(A, B) -> A + B.\n";
        }
        if (hasMain) {
            code += '\n' + writeMain();
        }
        std::string text = fmt::format("-module({}).\n", name);
        text += draft_.usesMaybe ? "-feature(maybe_expr, enable).\n" : "";
        for (const std::string& line : draft_.attributes) {
            text += line + '\n';
        }
        for (const std::string& line : draft_.definitions) {
            text += line + '\n';
        }
        return {name + ".erl", text + code};
    }

    DraftFunction claimFunction() {
        const std::string letter = draft_.random.among(functionNames);
        DraftFunction function{draft_.module, letter, draft_.random.below(4)};
        for (std::size_t suffix = 1; !draft_.claimed.emplace(function.name, function.arity).second; ++suffix) {
            function.name = letter + std::to_string(suffix);
        }
        return function;
    }

    std::string writeFunction(std::size_t statements, bool isExported) {
        DraftFunction function = claimFunction();
        draft_.cost = 1;
        StatementWriter body(draft_, {}, 0);
        std::vector<std::string> parameters;
        std::string result;
        for (std::size_t position = 1; position <= function.arity; ++position) {
            parameters.push_back(body.bindNew());
            // Each has a weight of its own, so that their order shows.
            result += fmt::format("{} * {} + ", parameters.back(), 1 + 2 * position);
        }
        const std::string head = fmt::format("{}({})", function.name, fmt::join(parameters, ", "));
        std::string text = writeAttributes(function, isExported);
        if (function.arity > 0 && draft_.isRare()) {
            text += fmt::format("{} when {} > 15 -> {}0;\n", head, parameters.front(), result);
        }
        if (function.arity > 0 && draft_.isVeryRare()) {
            const std::vector<std::string> zeros(function.arity, "0");
            text += fmt::format("{} when {} > 12 -> {}{}({});\n", head, parameters.front(), result, function.name,
                                fmt::join(zeros, ", "));
        }
        body.writeStatements(statements);
        result += body.expressions().operand();
        text += head + " ->\n" + body.finish(result) + ".\n";
        function.cost = draft_.cost;
        draft_.functions.push_back(std::move(function));
        return text;
    }

    // Gives the line that stands before the function, if any.
    std::string writeAttributes(const DraftFunction& function, bool isExported) {
        if (isExported) {
            draft_.attributes.insert(fmt::format("-export([{}/{}]).", function.name, function.arity));
        }
        if (draft_.isRare()) {
            draft_.attributes.insert(fmt::format("-compile({{inline, [{}/{}]}}).", function.name, function.arity));
        }
        if (!draft_.isRare()) {
            return "";
        }
        constexpr std::array types{"integer()", "number()", "term()"};
        return fmt::format("-spec {}({}) -> integer().\n", function.name,
                           fmt::join(types.begin(), types.begin() + function.arity, ", "));
    }

    std::string writeMain() {
        draft_.attributes.insert("-export([main/0]).");
        StatementWriter body(draft_, {}, 0);
        body.writeLine("put(count, 0),");
        for (const DraftFunction& function : draft_.functions) {
            body.print(body.expressions().call(function, 0));
        }
        return "main() ->\n" + body.finish("ok") + ".\n";
    }

    Draft draft_;
};

} // namespace

SourceFiles generateProgram(const GeneratorKnobs& knobs) {
    return ModuleWriter(knobs).run();
}

} // namespace zrule::languages::erlang
