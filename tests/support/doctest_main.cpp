#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

// Z3 leaks a few hundred bytes of its own after some queries. The sanitizer looks this function up by its name.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libz3\n";
}
