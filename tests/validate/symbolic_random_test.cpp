#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <map>
#include <random>
#include <sstream>

using namespace zrule::tests;

namespace {

constexpr int functionCount = 20;

// `$x` in a production stands for a phrase of the symbol x. A lower-case symbol makes one token, and the first two
// productions of any other do not lead back to it.
using Grammar = std::map<char, std::vector<std::string>>;

// A random phrase, and the same with one token drawn afresh.
class Phrases {
public:
    Phrases(const Grammar& grammar, std::mt19937& random) : grammar_(grammar), random_(random) { expand('F', 0); }

    [[nodiscard]] std::string text() const { return fmt::format("{}", fmt::join(pieces_, "")); }

    void mutate() {
        const auto [place, symbol] = tokens_[random_() % tokens_.size()];
        pieces_[place] = grammar_.at(symbol)[random_() % grammar_.at(symbol).size()];
    }

private:
    void expand(char symbol, int depth) {
        const std::vector<std::string>& productions = grammar_.at(symbol);
        if (std::islower(symbol) != 0) {
            tokens_.emplace_back(pieces_.size(), symbol);
            pieces_.push_back(productions[random_() % productions.size()]);
            return;
        }
        const std::string& production = productions[random_() % (depth > 2 ? 2 : productions.size())];
        for (std::size_t at = 0; at < production.size(); ++at) {
            if (production[at] == '$') {
                expand(production[++at], depth + 1);
            } else {
                pieces_.emplace_back(1, production[at]);
            }
        }
    }

    const Grammar& grammar_;
    std::mt19937& random_;
    std::vector<std::string> pieces_;
    std::vector<std::pair<std::size_t, char>> tokens_;
};

// The formats take a function's name and then its parts.
struct Language {
    std::string extension;
    std::string heading;
    Grammar grammar;
    std::vector<std::string> values;
    std::string function; // the body
    std::string atPoint;  // a clause: two arguments, and the result for them
    std::string byPoints; // those clauses
    // For each function and each pair of values, a line with the old result, a tab and the new result.
    Run (*runAll)(const Workspace& workspace, const std::string& values);
};

Run runAllInC(const Workspace& workspace, const std::string& values) {
    std::string renamings;
    std::string functions;
    for (int index = 0; index < functionCount; ++index) {
        renamings += fmt::format("#define f{0} g{0}\n", index);
        functions += fmt::format("#undef f{0}\nf{0}, g{0},\n", index);
    }
    workspace.write("main.c", "#include \"old/m.c\"\n" + renamings + "#include \"new/m.c\"\n" +
                                  "long (*functions[])(int, int) = {\n" + functions + "};\n" + "int values[] = {" +
                                  values + "};" + R"(
        #include <setjmp.h>
        #include <signal.h>
        #include <stdio.h>
        sigjmp_buf back;
        void trapped(int signal) { siglongjmp(back, signal); }
        void show(int f, int x, int y, char end) {
            if (sigsetjmp(back, 1)) printf("undefined%c", end);
            else printf("(long)%luUL%c", functions[f](values[x], values[y]), end);
        }
        int main(void) {
            sigaction(SIGILL, &(struct sigaction){.sa_handler = trapped}, 0);
            sigaction(SIGTRAP, &(struct sigaction){.sa_handler = trapped}, 0);
            const int count = sizeof values / sizeof *values;
            for (int f = 0; f < sizeof functions / sizeof *functions; f += 2)
                for (int i = 0; i < count * count; i++)
                    show(f, i / count, i % count, '\t'), show(f + 1, i / count, i % count, '\n');
        })");
    return workspace.execute(
        {"sh", "-c", "gcc -w -fsanitize=undefined -fsanitize-undefined-trap-on-error main.c -o main && ./main"});
}

Run runAllInErlang(const Workspace& workspace, const std::string& values) {
    const std::string script = fmt::format("Count = {}, Values = [{}],", functionCount, values) + R"erl(
        Results = fun(File) ->
            {ok, m, Code} = compile:file(File, [binary]),
            {module, m} = code:load_binary(m, File, Code),
            [try io_lib:format("~w", [apply(m, list_to_atom("f" ++ integer_to_list(F)), [X, Y])])
             catch C:R -> io_lib:format("~w(~w)", [C, R]) end || F <- lists:seq(0, Count - 1), X <- Values, Y <- Values]
        end,
        io:put_chars([[Old, $\t, New, $\n] || {Old, New} <- lists:zip(Results("old/m"), Results("new/m"))]),
        halt().)erl";
    return workspace.execute({"erl", "-noshell", "-eval", script});
}

const Language c{
    .extension = ".c",
    .heading = "#include <limits.h>\n",
    .grammar = {{'F',
                 {"$t a = $E; $S return $E;", "$t a = $v; $S $S return a;", "$t a = 1; if ($E) return $E; return $E;"}},
                {'S',
                 {"a $u= $E;", "a$i;", "if ($E $r $E) a = $E; else $S", "for (int i = 0; i < (y & 3); i++) { $S }",
                  "switch ($E) { case 1: a$i; case 2: $S break; default: a $u= $n; }"}},
                {'E',
                 {"$v", "$n", "($E $o $E)", "($E $r $E)", "($E $k $p)", "($m($E))", "(($t)$E)", "($E ? $E : $E)",
                  "($v $o $v)"}},
                {'v', {"x", "y"}},
                {'n', {"0", "1", "2", "7u", "(-3)", "255", "3L", "INT_MAX", "'a'"}},
                {'p', {"1", "2", "5", "7"}},
                {'o', {"+", "-", "+", "-", "&&", "||", ","}},
                {'k', {"*", "/", "%", "/ -", "% -", "<<", ">>", "&", "|", "^", "& ~"}},
                {'r', {"<", "<=", "==", "!=", ">", ">="}},
                {'m', {"-", "~", "!", "+"}},
                {'u', {"+", "-", ""}},
                {'i', {"++", "--"}},
                {'t', {"int", "unsigned", "signed char", "unsigned short", "long", "_Bool"}}},
    .values = {"0", "1", "2", "3", "-1", "-2", "-7", "97", "128", "255", "65536", "INT_MAX", "INT_MIN"},
    .function = "long {}(int x, int y) {{ {} }}\n",
    .atPoint = "if (x == {1} && y == {2}) return {3}; ",
    .byPoints = "long {}(int x, int y) {{ {}return 0; }}\n",
    .runAll = runAllInC};

const Language erlang{
    .extension = ".erl",
    .heading = "-module(m).\n-compile([export_all, nowarn_export_all]).\n",
    .grammar = {{'F',
                 {"if $G -> $E; $G; $G -> $E; true -> $E end", "case $v of $P when $G -> $E; $P -> $E; _ -> $E end",
                  "try $E catch error:$w -> $E end", "{$E, $E}"}},
                {'G', {"$v $r $T", "$t($v)", "$T $r $T", "not ($G)", "($G) $b ($G)", "element($p, $v) $r $n"}},
                {'P', {"$n", "{_, $n}", "{$v, _}", "$v"}},
                {'T', {"$v", "$n", "{$v, $n}", "($v $k $p)", "($v $o $T)"}},
                {'E', {"$v", "$n", "$T", "($G)", "$f($E, $E)", "$m($E)", "($E $o $E)", "element($p, $E)", "{$E, $E}"}},
                {'v', {"X", "Y"}},
                {'n', {"0", "1", "(-3)", "a", "true", "false", "{}", "{1, a}"}},
                {'p', {"1", "2", "3", "(-2)"}},
                {'o', {"+", "-"}},
                {'k', {"*", "div", "rem", "band", "bor", "bxor", "bsl", "bsr"}},
                {'r', {"<", "=<", "==", "=:=", "/=", "=/=", ">", ">="}},
                {'b', {"and", "or", "xor", "andalso", "orelse"}},
                {'t', {"is_integer", "is_atom", "is_tuple", "is_boolean"}},
                {'f', {"min", "max"}},
                {'m', {"abs", "- ", "bnot", "tuple_size", "throw"}},
                {'w', {"badarith", "badarg", "_"}}},
    .values = {"0", "1", "2", "-3", "-7", "a", "b", "true", "false", "{}", "{1, a}", "{a, 0}", "{0, 1, 2}"},
    .function = "{}(X, Y) -> {}.\n",
    .atPoint = "{0}(X, Y) when X =:= {1}, Y =:= {2} -> try {3} catch C:R -> {{C, R}} end;\n",
    .byPoints = "{1}{0}(_, _) -> 0.\n",
    .runAll = runAllInErlang};

nlohmann::json findingsOn(const Workspace& workspace) {
    const Run run = workspace.zrule({"validate", "old", "new", "--all", "--tests", "0", "--format", "json"});
    REQUIRE_MESSAGE(run.json().contains("functions"), run.out);
    return run.json()["functions"];
}

// ZRULE_TEST_FIRST_SEED tries other functions.
void compareWithRuns(const Language& language) {
    std::mt19937 random(numberFromEnvironment("ZRULE_TEST_FIRST_SEED", 1));
    const Workspace workspace;
    const auto write = [&](const std::string& before, const std::string& after) {
        workspace.write("old/m" + language.extension, language.heading + before);
        workspace.write("new/m" + language.extension, language.heading + after);
    };
    std::vector<std::string> originals;
    std::vector<std::string> mutants;
    for (int index = 0; index < functionCount; ++index) {
        Phrases body(language.grammar, random);
        const std::string name = fmt::format("f{}", index);
        originals.push_back(fmt::format(fmt::runtime(language.function), name, body.text()));
        body.mutate();
        mutants.push_back(fmt::format(fmt::runtime(language.function), name, body.text()));
    }
    const std::string allOriginals = fmt::format("{}", fmt::join(originals, ""));
    write(allOriginals, fmt::format("{}", fmt::join(mutants, "")));
    const Run real = language.runAll(workspace, fmt::format("{}", fmt::join(language.values, ", ")));
    REQUIRE_MESSAGE(real.exitCode == 0, real.err, real.out);

    // Beside the mutants, each function is compared with a table of what it really gives for a few arguments.
    const nlohmann::json findings = findingsOn(workspace);
    std::istringstream lines(real.out);
    std::map<std::string, int> verdicts;
    std::string calls;
    std::string tables;
    for (int index = 0; index < functionCount; ++index) {
        const std::string name = fmt::format("p{}", index);
        std::string callClauses;
        std::string tableClauses;
        bool differs = false;
        for (const std::string& x : language.values) {
            for (const std::string& y : language.values) {
                std::string before;
                std::string after;
                REQUIRE(std::getline(std::getline(lines, before, '\t'), after));
                differs = differs || (before != "undefined" && before != after);
                if (before != "undefined" && random() % 24 == 0) {
                    const std::string call = fmt::format("f{}({})", index, &language == &c ? "x, y" : "X, Y");
                    callClauses += fmt::format(fmt::runtime(language.atPoint), name, x, y, call);
                    tableClauses += fmt::format(fmt::runtime(language.atPoint), name, x, y, before);
                }
            }
        }
        calls += fmt::format(fmt::runtime(language.byPoints), name, callClauses);
        tables += fmt::format(fmt::runtime(language.byPoints), name, tableClauses);
        const std::string verdict = findings.at(index)["verdict"];
        INFO(originals[index], mutants[index], findings[index]["reason"].dump());
        CHECK((verdict != "proved" || !differs));
        ++verdicts[verdict];
    }
    CHECK(verdicts["proved"] >= 3);
    CHECK(verdicts["differs"] >= 3);
    CHECK(verdicts["proved"] + verdicts["differs"] >= functionCount - 2);

    write(allOriginals + calls, tables);
    const nlohmann::json onTables = findingsOn(workspace);
    for (int index = 0; index < functionCount; ++index) {
        INFO(originals[index], onTables.at(index)["reason"].dump());
        CHECK(onTables.at(index)["verdict"] == "proved");
    }
}

} // namespace

TEST_CASE("verdicts on random functions of C agree with what gcc makes of them") {
    compareWithRuns(c);
}

TEST_CASE("verdicts on random functions of Erlang agree with what OTP makes of them") {
    compareWithRuns(erlang);
}
