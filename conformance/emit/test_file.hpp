#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace zrule::conformance {

enum class Framework : std::uint8_t { Doctest, GoogleTest, JUnit, EUnit };

// One call of the adapter. Both texts are JSON.
struct EmittedTest {
    std::string group;
    std::string name;
    std::string purpose; // shown when it fails
    std::string request;
    std::string expected; // `{"set": true, "members": [...]}` stands for an array in any order
    bool isUnique = true; // if not, a reply that differs is put to the judge
};

struct TestFile {
    std::string name; // of the Java class or the Erlang module
    std::vector<EmittedTest> tests;
    std::vector<std::string> judge; // the arguments of zrule that judge the log whose path follows them
};

// Source code that needs only the framework, a JSON library and the adapter. Whatever the texts hold, they stay text.
std::string emit(const TestFile& file, Framework framework);

// The adapter as the implementer finds it: it compiles, and fails every test.
std::string emitAdapter(Framework framework);

// What the framework's users would call a file of tests for this subject, without an extension.
std::string usualName(std::string_view subject, Framework framework);

} // namespace zrule::conformance
