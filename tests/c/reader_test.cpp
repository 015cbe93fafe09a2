#include "languages/program/places.hpp"
#include "tests/c/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

using languages::Kind;
using languages::Node;

bool isPinned(const CProgram& read, std::string_view name) {
    return std::ranges::any_of(read.named(name), &Node::isFixed);
}

TEST_CASE("the model resolves each use as libclang does") {
    const CProgram read(sampleFiles());
    CHECK(read.diagnostics.empty());
    checkAgainstModel(read);
    CHECK(read.named("helper")[0].kind == Kind::Function);
    CHECK(read.named("helper")[2].kind == Kind::Heading);
    CHECK(read.named("tentative")[1].kind == Kind::Use);
    CHECK(read.named("release")[1].kind == Kind::Reference);
    CHECK(read.named("nested")[0].kind == Kind::Constant);
    CHECK(read.spanning("__func__").kind == Kind::Context);
    CHECK(read.named("total")[0].isLinked);
    CHECK(!read.named("half")[0].isLinked);
    CHECK(isPinned(read, "main"));
    CHECK(isPinned(read, "printf"));
    CHECK(!isPinned(read, "add"));
    CHECK(std::ranges::count(read.program.reserved, "BUMPED") == 1);
    CHECK(std::ranges::count(read.program.reserved, "while") == 1);
}

TEST_CASE("a use in a macro is at its place in the definition, and its expansions share a token") {
    const CProgram read("#define NEXT(x) \\\r\n(x + \\\na)\nint a;\nint f(int a) { return NEXT(1); }\nint g(void) { "
                        "return NEXT(2); }\n");
    const std::vector<Node> nodes = read.named("a");
    REQUIRE(nodes.size() == 4);
    CHECK(languages::Places(read.program).startOf(*nodes[2].nameRange).line == 3);
    CHECK(nodes[2].token.has_value());
    CHECK(nodes[2].token == nodes[3].token);
    CHECK(nodes[2].declaration != nodes[3].declaration);
    CHECK(std::ranges::count(read.program.reserved, "x") == 1);
    checkAgainstModel(read);
}

TEST_CASE("a name is fixed where an edit of its text would do more, or less, than rename it") {
    const CProgram read(R"(#define SHOW(x) (#x[0] + x + plain)
#define VIA(x) SHOW(x)
#define JOIN(x) x##ted
#define BOTH(x) (x + point.x)
#define DROP(x)
#define AUTO(f) __attribute__((cleanup(f)))
struct { int member; } point;
typedef int generic;
enum { width = 8 };
extern int elsewhere;
int quoted, deeper, pasted, member, dropped, plain, symbol;
_Alignas(width) int aligned;
int target(void) { return 1; }
int other(void) __attribute__((alias("target")));
void cleaner(int *p) {}
int f(void) {
    int held AUTO(cleaner) = 0;
    DROP(dropped);
    __asm__("mov symbol, %eax");
    return SHOW(quoted) + VIA(deeper) + JOIN(pas) + BOTH(member) + _Generic(1, generic: 1) + elsewhere + late();
}
int late(void) { return 2; }
)");
    REQUIRE(!lang::hasErrors(read.diagnostics));
    for (const char* name : {"quoted", "deeper", "pasted", "member", "dropped", "generic", "width", "elsewhere",
                             "target", "cleaner", "symbol", "late"}) {
        CHECK_MESSAGE(isPinned(read, name), std::string(name));
    }
    for (const char* name : {"plain", "point", "aligned", "held", "f"}) {
        CHECK_MESSAGE(!isPinned(read, name), std::string(name));
    }
    for (const std::string name : {"dropped", "generic", "width", "target", "cleaner", "symbol", "late"}) {
        CHECK_MESSAGE(std::ranges::any_of(read.diagnostics,
                                          [&](const auto& warning) { return warning.message.starts_with('`' + name); }),
                      name);
    }
}

TEST_CASE("effects and failures spread through calls, across files") {
    const CProgram read(languages::SourceFiles{{"a.c", R"(int counter;
int pure(int a) { int b = a; b++; return b * 2; }
int bump(void) { return counter++; }
int divide(int a) { return 6 / a; }
int spin(int a) { return a ? spin(a - 1) : 0; }
)"},
                                               {"b.c", R"(#define SET(x, y) x = y
int pure(int), bump(void), divide(int), spin(int), unknown(void);
int outer(void) { return bump(); }
void f(int *p, int i, volatile int v) { pure(1); outer(); divide(2); spin(3); unknown(); *p; i + 1; i = 4; SET(i, 5); v; }
)"}});
    const auto marks = [&](std::string_view text) {
        const Node node = read.spanning(text);
        return std::string(node.hasEffect ? "effect" : "") + (node.mayFail ? " failure" : "");
    };
    CHECK(marks("pure(1)").empty());
    CHECK(marks("outer()") == "effect");
    CHECK(marks("divide(2)") == " failure");
    CHECK(marks("spin(3)") == " failure");
    CHECK(marks("unknown()") == "effect failure");
    CHECK(marks("*p") == "effect failure");
    CHECK(marks("i + 1").empty());
    CHECK(marks("i = 4") == "effect");
    CHECK(marks("v") == "effect");
    CHECK(read.program.nodes[*read.named("i").back().whole].hasEffect);
}

TEST_CASE("what runs conditionally has a scope of its own, and a jump knows where it goes") {
    const CProgram read(
        "int f(int a, int b, int c) { while (a) { switch (a) { default: break; } continue; } return a + b && c; }");
    CHECK(read.named("b")[1].scope == read.named("b")[0].scope);
    CHECK(read.named("c")[1].scope != read.named("c")[0].scope);
    CHECK(read.spanning("continue").anchor == read.named("a")[1].scope);
    CHECK(read.spanning("break").anchor != read.spanning("continue").anchor);
    CHECK(read.spanning("return a + b && c").anchor == read.named("a")[0].scope);
}

TEST_CASE("bad input is an error with its place") {
    const Workspace workspace;
    workspace.write("bad.c", "\xEF\xBB\xBFint a;\r\nchar *s = \"é😀\"; int b = c;\r\n");
    const Run bad = workspace.zrule({"snapshot", "c", "bad.c", "--out", "out.json"});
    CHECK(bad.exitCode == 1);
    CHECK(contains(bad.err, "bad.c:2:25: error: use of undeclared identifier 'c'"));
    CHECK(!std::filesystem::exists(workspace.path() / "out.json"));
    CHECK(workspace.zrule({"snapshot", "c", "missing.c"}).exitCode == 2);
    CHECK(workspace.zrule({"snapshot", "cobol", "bad.c"}).exitCode == 2);
    std::filesystem::create_directory(workspace.path() / "empty");
    CHECK(contains(workspace.zrule({"snapshot", "c", "empty"}).err, "[no-sources]"));
}

TEST_CASE("include paths and definitions reach the reader") {
    const Workspace workspace;
    std::filesystem::create_directory(workspace.path() / "include");
    workspace.write("include/config.h", "#if LEVEL > 1\nint high;\n#else\nint low;\n#endif\n");
    workspace.write("main.c", "#include <config.h>\n");
    CHECK(contains(workspace.zrule({"snapshot", "c", "main.c"}).err, "-I DIR"));
    const Run run = workspace.zrule({"snapshot", "c", "main.c", "-I", "include", "-D", "LEVEL=2", "--format", "json"});
    CHECK(run.json()["state"]["name"] == nlohmann::json{{"n0", "high"}});
    CHECK(run.json()["source"]["files"][1]["path"] == "include/config.h");
    CHECK(run.json()["diagnostics"].empty());
}

TEST_CASE("without libclang, zrule says what to install") {
    const Workspace workspace;
    workspace.write("main.c", "int a;\n");
    const Run run = workspace.execute({"env", "ZRULE_LIBCLANG=./absent.so", zruleBinary(), "snapshot", "c", "main.c"});
    CHECK(run.exitCode == 2);
    CHECK(contains(run.err, "libclang-dev"));
}

} // namespace
} // namespace zrule::tests
