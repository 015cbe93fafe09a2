#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;
using nlohmann::json;

namespace {

// What becomes of the function `f`. The outcome is its verdict, a colon, and a part of what is said about it.
struct Change {
    std::string before;
    std::string after;
    std::string outcome;
};

std::string accountOf(const json& finding) {
    std::string account = finding["reason"].dump() + finding["assumptions"].dump();
    for (const char* age : {"old", "new"}) {
        account += finding[age].value("call", "") + " " + finding[age].value("behaviour", "") + "; ";
    }
    return account;
}

// Each `@` is a prefix of the change's own, so that one run judges them all.
void checkChanges(const std::string& file, const std::string& heading, const std::vector<Change>& changes) {
    const Workspace workspace;
    for (const bool isOld : {true, false}) {
        std::string text = heading;
        for (std::size_t index = 0; index < changes.size(); ++index) {
            for (const char letter : (isOld ? changes[index].before : changes[index].after) + "\n") {
                text += letter == '@' ? "c" + std::to_string(index) : std::string{letter};
            }
        }
        workspace.write((isOld ? "old/" : "new/") + file, text);
    }
    const Run run = workspace.zrule({"validate", "old", "new", "--tests", "0", "--format", "json"});
    const json report = run.json();
    REQUIRE_MESSAGE(report.contains("functions"), run.out);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        std::string verdict = "unaffected";
        std::string account;
        for (const json& finding : report["functions"]) {
            if (contains(finding["name"].get<std::string>(), "c" + std::to_string(index) + "f")) {
                verdict = finding["verdict"];
                account = accountOf(finding);
            }
        }
        const auto& [before, after, outcome] = changes[index];
        INFO(changes[index].before, "\n", account);
        CHECK(verdict == outcome.substr(0, outcome.find(':')));
        CHECK((!contains(outcome, ":") || contains(account, outcome.substr(outcome.find(':') + 2))));
    }
}

void checkC(const std::vector<Change>& changes) {
    checkChanges("m.c", "#include <limits.h>\n#include <stdlib.h>\n#define MAX(a, b) ((a) > (b) ? (a) : (b))\n",
                 changes);
}

void checkErlang(const std::vector<Change>& changes) {
    checkChanges("m.erl", "-module(m).\n-compile([export_all, nowarn_export_all]).\n-record(p, {x, y}).\n", changes);
}

} // namespace

TEST_CASE("a renamed function that reads its own name is not the same") {
    for (const std::string name : {"__func__", "__builtin_FUNCTION()"}) {
        const Workspace workspace;
        workspace.write("old/m.c", "static int f(void) { return " + name + "[0]; }\nint top(void) { return f(); }\n");
        workspace.write("new/m.c", "static int g(void) { return " + name + "[0]; }\nint top(void) { return g(); }\n");
        const Run run = workspace.zrule({"validate", "old", "new", "--map", "f=g"});
        CHECK_MESSAGE(contains(run.out, "2 of 2 functions"), name, run.out, run.err);
        CHECK_FALSE(contains(run.out, "proved"));
    }
}

TEST_CASE("C keeps its own arithmetic") {
    checkC({
        {"int @f(int x) { return x / 2; }", "int @f(int x) { return x >> 1; }", "differs"},
        {"unsigned @f(unsigned x) { return x / 2; }", "unsigned @f(unsigned x) { return x >> 1; }", "proved: []"},
        {"int @f(int x) { return x % 2; }", "int @f(int x) { return x & 1; }", "differs"},
        {"int @f(int x) { return x + 1 > x; }", "int @f(int x) { return 1; }", "proved: meets no overflow"},
        {"int @f(unsigned x) { return x + 1 > x; }", "int @f(unsigned x) { return 1; }", "differs: (4294967295)"},
        {"long @f(long x) { return x == LONG_MIN ? 0 : labs(x); }", "long @f(long x) { return x < 0 ? -x : x; }",
         "differs: (-9223372036854775808) has undefined behaviour"},
        {"int @f(int x) { return x < 1; }", "int @f(int x) { return x < 1u; }", "differs"},
        {"int @f(unsigned char x) { return x + 1 > x; }", "int @f(unsigned char x) { return 1; }", "proved: []"},
        {"int @f(signed char x) { return x += 200; }", "int @f(signed char x) { return (signed char)(x - 56); }",
         "proved"},
        {"int @f(int x) { return x ? 7 / x : 0; }", "int @f(int x) { return 7 / x; }",
         "differs: (0) has undefined behaviour"},
        {"int @f(int x) { return x; }", "int @f(short x) { return x; }", "differs"},
        {"int @f(short x) { return x; }", "long @f(long x) { return x; }", "proved: old type"},
        {"int @f(int y) { return y % 4 == 0 && (y % 100 != 0 || y % 400 == 0); }",
         "int @f(int y) { return y % 100 ? !(y % 4) : !(y % 400); }", "proved"},
    });
}

TEST_CASE("C's macros, statements and calls are followed") {
    checkC({
        {"int @f(int a, int b) { return MAX(a, b); }",
         "static int @g(int a, int b) { if (a < b) return b; return a; } int @f(int a, int b) { return @g(b, a); }",
         "proved"},
        {"enum @e { @a, @b = 5 }; static const int @k = 9; int @f(enum @e e) { int r = 0;"
         " switch (e) { case @a: r++; __attribute__((fallthrough)); case @b: r += @k; break; default: r--; } return r; "
         "}",
         "int @f(unsigned e) { return e == 0 ? 10 : e == 5 ? 9 : -1; }", "proved"},
        {"int @f(int n) { return n < 2 ? 1 : n * @f(n - 1); }",
         "int @f(int n) { int r = 1; for (; n > 1; --n) r *= n; return r; }", "bounded"},
        {"int @f(int x) { int i = 0, s = 0; do { if (++i % 2) continue; s++; } while (i < 100); return s; }",
         "int @f(int x) { return 50; }", "proved"},
        {"int @f(unsigned char x) { int n = 0; while (x) { n += x & 1; x >>= 1; } return n; }",
         "int @f(unsigned char x) { int n = 0; for (int i = 0;; i++) { if (i == 8) break; n += x >> i & 1; } return n; "
         "}",
         "proved"},
        {"int @f(unsigned n) { int s = 0; while (n--) s++; return s; }",
         "int @f(unsigned n) { return n == 20 ? 0 : n; }", "bounded"},
    });
}

TEST_CASE("what is not followed in C is never proved") {
    checkC({
        {"int @f(int *p) { return *p; }", "int @f(int *p) { return p[0]; }", "skipped: a pointer"},
        {"int @n; int @f(int x) { if (x == 9) @n = 1; return 0; }", "int @n; int @f(int x) { return 0; }",
         "skipped: outlasts a call"},
        {"int @f(int x) { static int n; return n++; }", "int @f(int x) { return 0; }", "skipped: outlasts a call"},
        {"int @f(int x) { if (x) exit(1); return 0; }", "int @f(int x) { return 0; }", "skipped: a call of exit"},
        {"int @f(int x) { return x++ + x; }", "int @f(int x) { return 2 * x + 1; }", "skipped: no fixed order"},
        {"int @f(int x) { int y; if (x) y = 1; return y; }", "int @f(int x) { return 1; }", "skipped: no value yet"},
        {"int @f(int x) { return x ?: 1; }", "int @f(int x) { return x; }", "skipped: rare construct"},
        {"int @f(int x) { goto end; x++; end: return x; }", "int @f(int x) { return x + 1; }", "skipped: goto"},
        {"int @f(int x) { switch (x) { case 0: if (x) { case 1: return 1; } } return 0; }",
         "int @f(int x) { return 0; }", "skipped: rare statement"},
        {"int @f(int x) { return x / 0; }", "int @f(int x) { return 1; }",
         "skipped: no call whose behaviour is defined"},
        {"int @f(int x) { for (;;) {} }", "int @f(int x) { return 1; }", "skipped: steps"},
        {"int @f(int x, int y) { return x & y; }", "int @f(int x, int y) { return y & x; }", "skipped: bitwise"},
        {"int @f(int x) { return x ? rand() : 1; }", "int @f(int x) { return x ? rand() : 2; }",
         "differs: (0) returns 2"},
    });
}

TEST_CASE("a function of C is affected by all that it rests on, and not by names or layout") {
    checkC({
        {"int @f(int *p) { return *p; }", "int @f(int *q) {\n/* the same */ return *q; }", "unaffected"},
        {"int @f(int a, int b) { return a - b; }", "int @f(int b, int a) { return a - b; }", "differs"},
        {"#define @K 1\nint @f(void) { return @K; }", "#define @K 2\nint @f(void) { return @K; }", "differs"},
        {"enum { @a, @b }; int @f(void) { return @b; }", "enum { @b, @a }; int @f(void) { return @b; }", "differs"},
        {"typedef int @t; int @f(int x) { return (@t)x; }", "typedef short @t; int @f(int x) { return (@t)x; }",
         "differs"},
        {"int @t[] = {1}; int @f(void) { return @t[0]; }", "int @t[] = {2}; int @f(void) { return @t[0]; }", "skipped"},
        {"struct @s { int a, b; }; int @f(struct @s *s) { return s->a; }",
         "struct @s { int b, a; }; int @f(struct @s *s) { return s->a; }", "skipped"},
        {"int @g(void) { return 1; } int @f(void) { return @g(); }",
         "int @g(void) { return 2; } int @f(void) { return @g(); }", "differs"},
        {"int @f(int (*g)(void)) { return g(); }", "int @f(int (*g)(void)) { return g(); }", "skipped"},
    });
}

TEST_CASE("calls are followed across units, whose static functions may share a name") {
    const Workspace workspace;
    for (const std::string age : {"old", "new"}) {
        workspace.write(age + "/a.c", "int g(int, int);\nstatic int h(int x) { return x; }\n"
                                      "int main(void) { return " +
                                          std::string(age == "old" ? "g(h(1), 5)" : "g(5, h(1))") + "; }\n");
    }
    workspace.write("old/b.c", "static int h(int x) { return x; }\nint g(int a, int b) { return h(a) < b; }\n");
    workspace.write("new/b.c",
                    "static int h(int x) { return x + (x == 1) * 9; }\nint g(int b, int a) { return h(a) < b; }\n");
    const Run run = workspace.zrule({"validate", "old", "new", "--map", "g(a, b)=g(b, a)"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out, "main  differs\n  old: main() returns 1\n  new: main() returns 0\n"));
    CHECK(contains(run.out, "b:h  differs\n  old: h(1) returns 1\n  new: h(1) returns 10\n"));
    CHECK(contains(run.out, "  old: g(1, "));
    CHECK(!contains(run.out, "a:h"));
}

TEST_CASE("C that does not compile is reported with its place") {
    const Workspace workspace;
    workspace.write("old.c", "int f(int x) { return x; }\n");
    workspace.write("new.c", "int f(int x) {\n    return y;\n}\n");
    const Run run = workspace.zrule({"validate", "old.c", "new.c"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.err, "new.c:2:12"));
}

TEST_CASE("Erlang keeps its own arithmetic, order and exceptions") {
    checkErlang({
        {"@f(X) -> X + X.", "@f(X) -> 2 * X.", "proved: no argument is or holds a float"},
        {"@f(X) when is_number(X) -> X + 1 - 1.", "@f(X) when is_number(X) -> X.", "skipped: float"},
        {"@f(X) -> X > 0.", "@f(X) -> X >= 1.", "differs: (0.5)"},
        {"-spec @f(integer()) -> boolean(). @f(X) -> X > 0.", "@f(X) -> X >= 1.", "proved: -spec"},
        {"@f(X, Y) -> X == Y.", "@f(X, Y) -> X =:= Y.", "differs: .0"},
        {"@f(X) -> X div 2.", "@f(X) -> X bsr 1.", "differs"},
        {"@f(X) -> X div 2 * 2 + X rem 2.", "@f(X) -> X bor 0.", "proved: []"},
        {"@f(X) -> X =:= 1 bsl 70.", "@f(_) -> false.", "differs: (1180591620717411303424)"},
        {"@f(X) when is_atom(X) -> X > 5.", "@f(X) when is_atom(X) -> X < {}.", "proved: []"},
        {"@f(X) when is_atom(X) -> X < b.", "@f(X) when is_atom(X) -> X =< a.", "differs"},
        {"@f(X, Y) -> {X, 1} < {Y, 2}.", "@f(X, Y) -> X =< Y.", "proved: []"},
        {"@f(X, Y) -> X andalso Y.", "@f(X, Y) -> X and Y.", "differs"},
        {"@f(A, B) -> try A div B catch error:badarith -> no end.",
         "@f(A, B) when A div B =:= A div B -> A div B; @f(_, _) -> no.", "proved: []"},
        {"@f(X) -> X.", "@f({A, {B}}) -> {A, {B}}; @f(X) -> X.", "proved: []"},
        {"@f(#p{x = X} = P) -> P#p{y = X}.", "@f({p, X, _}) -> {p, X, X}.", "proved: []"},
        {"@f(X) -> {_} = X, ok.", "@f({_}) -> ok.", "differs: raises error:{badmatch,"},
        {"@f(0) -> 1; @f(N) when is_integer(N) -> N * @f(N - 1).",
         "@f(N) -> @g(N, 1). @g(0, A) -> A; @g(N, A) when is_integer(N) -> @g(N - 1, A * N).", "bounded"},
        {"@f(X) when is_list(X) -> 1; @f(_) -> 2.", "@f(_) -> 2.", "skipped: a list"},
        {"@f(X) -> {Y = X, case 1 of Y -> a; _ -> b end}.", "@f(X) -> {X, case 1 of X -> a; _ -> b end}.",
         "skipped: two operands"},
        {"@f(X) -> X =:= 'a\\nend'.", "@f(X) -> not (X =/= 'a\\nend').", "proved"},
    });
}
