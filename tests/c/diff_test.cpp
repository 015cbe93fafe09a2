#include "languages/edit/diff.hpp"
#include "languages/random.hpp"
#include "tests/c/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

TEST_CASE("a rename is a diff that changes the name and nothing else, however the file is saved") {
    const CProgram read("\xEF\xBB\xBFint a;\r\nchar *s = \"é😀 a\";\tint f(void) { return a; } /* \xE9 */\r\nint g(int "
                        "a) { return a; }");
    CHECK(read.patched(read.rename("main.c:2:40", "größe")) ==
          "\xEF\xBB\xBFint größe;\r\nchar *s = \"é😀 a\";\tint f(void) { return größe; } /* \xE9 */\r\nint g(int a) { "
          "return a; }");
}

TEST_CASE("a rename reaches headers and other files, and git applies it") {
    const CProgram read(sampleFiles());
    const auto output = [&] {
        REQUIRE(read.workspace.execute({"gcc", "scopes.c", "other.c"}).exitCode == 0);
        return read.workspace.execute({"./a.out"}).out;
    };
    const std::string before = output();
    const Run run = read.rename("other.c:5:5", "combine");
    REQUIRE(read.workspace.execute({"git", "apply"}, run.out).exitCode == 0);
    for (const char* file : {"other.c", "scopes.c", "shared.h"}) {
        CHECK(!contains(read.workspace.read(file), "add"));
    }
    CHECK(output() == before);
}

TEST_CASE("a rename reaches the body of a macro, unless that also means something else") {
    const std::string text = "#define NEXT (a + 1)\nint a;\nint f(void) { return NEXT + NEXT; }\n";
    const CProgram read(text);
    CHECK(read.patched(read.rename("main.c:2:5", "b")) ==
          "#define NEXT (b + 1)\nint b;\nint f(void) { return NEXT + NEXT; }\n");
    CHECK(contains(CProgram(text + "int g(int a) { return NEXT; }\n").rename("main.c:2:5", "b").out, "shared text"));
}

TEST_CASE("a reorder moves parameters and arguments, also of calls within calls and macros") {
    const CProgram read(
        "#define ONE(x) f(x, 1, 0)\nint f(int, char, long);\nint f(int a, char b, /* c */ long c) { return a; }\n"
        "int g(void) { return f(f(1, 2, 3), (4, 5), ONE(f(6, ',', 8))) + ONE(9); }\n");
    CHECK(read.patched(read.reorder("main.c:2:5", "[3,1,2]")) ==
          "#define ONE(x) f(0, x, 1)\nint f(long, int, char);\nint f(long c, int a, /* c */ char b) { return a; }\n"
          "int g(void) { return f(ONE(f(8, 6, ',')), f(3, 1, 2), (4, 5)) + ONE(9); }\n");
}

TEST_CASE("a reorder is refused where the text does not show each argument") {
    for (const std::string text :
         {"int f(int a, int b) { return a; }\n#define PAIR 1, 2\nint g(void) { return f(PAIR); }\n",
          "int f(int a, int b) { return a; }\n#define CALL(h) h(1, 2)\nint g(void) { return CALL(f); }\n",
          "int f(a, b) int a; int b; { return a; }\n", "int f(int a, int b, ...) { return a; }\n"}) {
        CHECK_MESSAGE(contains(CProgram(text).reorder("main.c:1:5", "[2,1]").out, "is refused: not editable"), text);
    }
    const CProgram hiding("typedef int T;\nint f(T a, int T) { return a; }\n");
    CHECK(contains(hiding.reorder("main.c:2:5", "[2,1]").out, "is refused"));
}

TEST_CASE("a reorder is refused where an attribute names a parameter by its position") {
    for (const std::string prototype :
         {"__attribute__((nonnull(1))) int f(char *, char *);",
          "int f(char *, char *) __attribute__((__nonnull__(2)));",
          "int f(char *, char *) __attribute__((pure, format(printf, 1, 0)));",
          "__attribute__((access(read_only, 1))) int f(char *, char *);",
          "#define SOME(n) __attribute__((nonnull(n)))\n#define FIRST SOME(1)\nint f(char *, char *) FIRST;",
          "#define DECLARE __attribute__((nonnull(1))) int f(char *, char *)\nDECLARE;"}) {
        const CProgram read("int f(char *, char *);\n" + prototype + "\nint f(char *a, char *b) { return *a; }\n");
        CHECK_MESSAGE(contains(read.reorder("main.c:1:5", "[2,1]").out, "is refused: not editable"), prototype);
    }
    const CProgram others("int g(char *) __attribute__((nonnull(1)));\n#define SOME __attribute__((nonnull(1)))\n"
                          "__attribute__((nonnull)) int format(char *access, char *b) { return *b; }\n"
                          "SOME int h(char *a) { return *a; }\n");
    CHECK(contains(others.patched(others.reorder("main.c:3:30", "[2,1]")), "format(char *b, char *access)"));
    CHECK(contains(others.patched(others.rename("main.c:4:18", "c")), "h(char *c)"));
}

TEST_CASE("a rename does not join a static to what a block of its file declares as extern") {
    const CProgram read(languages::SourceFiles{
        {"main.c",
         "static int y;\ntypedef int T;\nint g(void) { extern int x; return x; }\nint h(int a) { return a; }\n"},
        {"other.c", "int x;\nint z;\nstatic int w;\n"}});
    CHECK(contains(read.rename("main.c:1:12", "x").out, "is refused: link clash"));
    CHECK(contains(read.rename("other.c:1:5", "y").out, "is refused: link clash"));
    CHECK(contains(read.rename("main.c:1:12", "z").out, "+static int z;"));
    CHECK(contains(read.rename("other.c:2:5", "y").out, "+int y;"));
    CHECK(contains(read.rename("main.c:2:13", "x").out, "+typedef int x;"));
    CHECK(contains(read.rename("main.c:4:11", "x").out, "+int h(int x)"));
}

TEST_CASE("a function that reads its own name keeps it, unless only an assertion does") {
    for (const std::string name : {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "__builtin_FUNCTION()", "HERE"}) {
        const CProgram read("#define HERE __func__\nint f(int);\nint f(int a) { return " + name + "[a]; }\n");
        CHECK_MESSAGE(contains(read.rename("main.c:2:5", "g").out, "is refused: context lost"), name);
        CHECK(contains(read.rename("main.c:3:11", "b").out, "+int f(int b)"));
    }
    const CProgram asserting(
        "#include <assert.h>\nvoid f(int a) { assert(a); }\nvoid g(void) { assert(*__func__); }\n");
    CHECK(contains(asserting.rename("main.c:2:6", "h").out, "+void h(int a)"));
    CHECK(contains(asserting.rename("main.c:3:6", "h").out, "is refused: context lost"));
}

TEST_CASE("a refusal is told in words, with the rule's line and the places at fault") {
    const CProgram read("int f(void) {\n    int a = 1;\n    { int b = 2; return a + b; }\n}\n");
    const Run run = read.rename("main.c:2:9", "b");
    INFO(run.out);
    CHECK(run.exitCode == 0);
    CHECK(contains(run.out, "is refused: own use captured"));
    CHECK(contains(run.out, "rename.zr:"));
    CHECK(contains(run.out, "`a` at main.c:3:25"));
    CHECK(contains(run.out, "`b` at main.c:3:11"));
    CHECK(!contains(run.out, "---"));
    CHECK(contains(read.rename("main.c:2:9", "while").out, "is refused: reserved name"));
}

TEST_CASE("a bad place or name is the call's fault") {
    const CProgram read("int a;\n\n");
    for (const std::string place :
         {"main.c:2:1", "main.c:9:1", "main.c:1:70", "other.c:1:5", "main.c", "main.c:1:1-1:2"}) {
        const Run run = read.rename(place, "b");
        CHECK_MESSAGE(run.exitCode == 2, place);
        CHECK(contains(run.err, "[bad-place]"));
    }
    for (const std::string name : {"1x", "a b", "a;b", "", "😀"}) {
        CHECK_MESSAGE(read.rename("main.c:1:5", name).exitCode == 2, name);
    }
}

TEST_CASE("a saved snapshot gives the same diff until a file changes") {
    const CProgram read("int a;\nint f(void) { return a + 1; }\n");
    std::filesystem::create_directory(read.workspace.path() / "out");
    REQUIRE(read.workspace.zrule({"snapshot", "c", "main.c", "--out", "out/saved.json"}).exitCode == 0);
    const auto fromSaved = [&](const std::string& place) {
        return read.workspace.zrule({"run", projectFile("specs/c/rename.zr"), "--op", "Rename", "--state",
                                     "out/saved.json", "--in", "node=" + place, "--in", "new=b"});
    };
    CHECK(fromSaved("main.c:1:5").out == read.rename("main.c:1:5", "b").out);
    CHECK(contains(fromSaved("main.c:2:22-2:27").out, "(expression at main.c:2:22)"));
    CHECK(contains(fromSaved("main.c:2:22-2:26").out, "(expression at main.c:2:22)"));
    CHECK(read.patched(fromSaved("main.c:2:22")) == "int b;\nint f(void) { return b + 1; }\n");
    const Run stale = fromSaved("main.c:1:5");
    CHECK(stale.exitCode == 2);
    CHECK(contains(stale.err, "main.c has changed"));
}

TEST_CASE("patch turns any text into any other by their diff") {
    const Workspace workspace;
    languages::Random random(1, "diff");
    const auto randomText = [&] {
        std::string text;
        for (std::size_t lines = 1 + random.below(40); lines > 0; --lines) {
            text +=
                std::to_string(random.oneIn(8) ? random.below(3) : lines) + (lines > 1 || random.oneIn(2) ? "\n" : "");
        }
        return text;
    };
    for (int round = 0; round < 60; ++round) {
        const std::string before = randomText();
        const std::string after = randomText();
        workspace.write("a file", before);
        const std::string diff = languages::unifiedDiff({{"a file", before}}, {{"a file", after}});
        INFO(diff);
        REQUIRE(workspace.execute({"patch", "-p1", "--fuzz=0"}, diff).exitCode == 0);
        CHECK(workspace.read("a file") == after);
    }
}

} // namespace
} // namespace zrule::tests
