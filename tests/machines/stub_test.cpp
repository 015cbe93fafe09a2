#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;

TEST_CASE("stubs for every shape of declaration compile without warnings, link, and return zero") {
    const VendingWorkspace workspace;
    workspace.shell("mkdir api base out");
    workspace.write("base/types.h",
                    "#pragma once\n#include <stdarg.h>\n#include <stdio.h>\nstruct point { int x, y; };\n"
                    "typedef int handler(int, char *);\nint not_asked_for(void);\n");
    workspace.write("api/a.h", R"(#include "types.h"
int unnamed(int, const char *const *, int unnamed1);
int unnamed(int, const char *const *, int);
const char *text(void);
struct point origin(void);
void (*on_signal(int number, void (*)(int)))(int);
int (*row(int size, int table[][size], char (*)[3]))[4];
int report(FILE *, const char *format, ...);
int forward(va_list, _Atomic(int) *, __typeof__(sizeof(int)));
handler by_typedef;
_Bool ready();
_Noreturn void halt(void);
void stop(int) __attribute__((noreturn));
int twice(int);
#define twice(x) (2 * (x))
static inline int own(void) { return 7; }
#define GETTER(name) long get_##name(void);
GETTER(size)
#ifdef EXTRA
double extra(void);
#endif
int mine(void);
)");
    // It is not whole without the header before it.
    workspace.write("api/b.h", "void move(struct point *);\n");
    const Run run = workspace.machine(
        {"stub", "api", "-I", "base", "-D", "EXTRA", "--except", "mine", "-o", "out/stubs.c", "--format", "json"});
    REQUIRE_MESSAGE(run.exitCode == 0, run.out);
    CHECK(
        run.json()["functions"].dump() ==
        R"(["unnamed","text","origin","on_signal","row","report","forward","by_typedef","ready","halt","stop","twice","get_size","extra","move"])");
    workspace.write(
        "main.c",
        "#include \"api/a.h\"\nint mine(void) { return 1; }\nint main(void) {\n"
        "printf(\"%d %d %d %d %g %d\", unnamed(1, 0, 2), !text(), origin().y, (twice)(3), extra(), own());\n}\n");
    CHECK(workspace.shell("cc -std=gnu11 -Wall -Wextra -Werror -Ibase -DEXTRA main.c out/stubs.c && ./a.out") ==
          "0 1 0 0 0 7");
}

TEST_CASE("a header that does not parse, or is not there, is reported") {
    const VendingWorkspace workspace;
    workspace.write("bad.h", "int fine(void);\nunknown_t broken(void);\n");
    const Run bad = workspace.machine({"stub", "bad.h", "-o", "stubs.c"});
    CHECK(bad.exitCode == 1);
    CHECK(contains(bad.err, "bad.h:2:1"));
    CHECK_FALSE(std::filesystem::exists(workspace.path() / "stubs.c"));
    CHECK(workspace.machine({"stub", "absent.h"}).exitCode == 2);
}
