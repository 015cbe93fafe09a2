#include "conformance/emit/test_file.hpp"

#include "conformance/emit/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::conformance {
namespace {

namespace templates {
constexpr std::string_view cppTests =
#include "cpp_tests.txt.inc"
    ;
constexpr std::string_view cppJudge =
#include "cpp_judge.txt.inc"
    ;
constexpr std::string_view cppAdapter =
#include "cpp_adapter.txt.inc"
    ;
constexpr std::string_view javaTests =
#include "java_tests.txt.inc"
    ;
constexpr std::string_view javaJudge =
#include "java_judge.txt.inc"
    ;
constexpr std::string_view javaAdapter =
#include "java_adapter.txt.inc"
    ;
constexpr std::string_view erlangTests =
#include "erlang_tests.txt.inc"
    ;
constexpr std::string_view erlangJudge =
#include "erlang_judge.txt.inc"
    ;
constexpr std::string_view erlangAdapter =
#include "erlang_adapter.txt.inc"
    ;
} // namespace templates

// Nothing unless some test needs it, so that other files need neither zrule nor a way to start it.
std::string judgeOf(const TestFile& file, std::string_view pattern, std::string (*quoted)(std::string_view)) {
    if (std::ranges::all_of(file.tests, &EmittedTest::isUnique)) {
        return {};
    }
    std::vector<std::string> words;
    std::ranges::transform(file.judge, std::back_inserter(words), quoted);
    return filled(pattern, {{"arguments", fmt::format("{}", fmt::join(words, ", "))}});
}

std::string cppFile(const TestFile& file, Framework framework) {
    const bool isDoctest = framework == Framework::Doctest;
    constexpr std::string_view doctest = "\nTEST_CASE(${title}) {\n    INFO(${purpose});\n${data}"
                                         "    CHECK(${check}(request, expected) == \"\");\n}\n";
    constexpr std::string_view googleTest = "\nTEST(${group}, ${name}) {\n    SCOPED_TRACE(${purpose});\n${data}"
                                            "    EXPECT_EQ(${check}(request, expected), \"\");\n}\n";
    std::string tests;
    std::set<std::string> names;
    for (const EmittedTest& test : file.tests) {
        const std::string data = fmt::format("    const json request = json::parse({});\n"
                                             "    const json expected = json::parse({});\n",
                                             cppJson(test.request, 4), cppJson(test.expected, 4));
        tests += filled(isDoctest ? doctest : googleTest, {{"title", cppString(test.group + "/" + test.name)},
                                                           {"group", camelCase(test.group)},
                                                           {"name", unusedName(camelCase(test.name), names)},
                                                           {"purpose", cppString(test.purpose)},
                                                           {"data", data},
                                                           {"check", test.isUnique ? "mismatch" : "refusal"}});
    }
    return filled(templates::cppTests, {{"framework", isDoctest ? "doctest/doctest.h" : "gtest/gtest.h"},
                                        {"judge", judgeOf(file, templates::cppJudge, cppString)},
                                        {"tests", tests}});
}

std::string javaFile(const TestFile& file) {
    constexpr std::string_view pattern =
        "\n    @Test\n    @DisplayName(${title})\n"
        "    void test${name}() throws Exception {\n"
        "        String request = ${request};\n"
        "        String expected = ${expected};\n"
        "        assertEquals(\"\", ${check}(request, expected), ${purpose});\n    }\n";
    constexpr std::size_t indent = 12;
    std::string tests;
    std::set<std::string> names;
    for (const EmittedTest& test : file.tests) {
        tests += filled(pattern, {{"title", javaString(test.group + "/" + test.name)},
                                  {"name", unusedName(camelCase(test.group + " " + test.name), names)},
                                  {"purpose", javaString(test.purpose)},
                                  {"request", javaJson(test.request, indent)},
                                  {"expected", javaJson(test.expected, indent)},
                                  {"check", test.isUnique ? "mismatch" : "refusal"}});
    }
    return filled(templates::javaTests,
                  {{"class", file.name}, {"judge", judgeOf(file, templates::javaJudge, javaString)}, {"tests", tests}});
}

std::string erlangFile(const TestFile& file) {
    constexpr std::string_view pattern =
        "\n${name}_test_() ->\n    Request = ${request},\n    Expected = ${expected},\n"
        "    {${title},\n     {timeout, 60, ?_assertEqual(ok, ${check}(Request, Expected, ${purpose}))}}.\n";
    // An atom has at most 255 characters.
    constexpr std::size_t longestName = 200;
    std::string tests;
    std::set<std::string> names;
    for (const EmittedTest& test : file.tests) {
        tests += filled(pattern,
                        {{"title", erlangBinary(test.group + "/" + test.name)},
                         {"name", unusedName(snakeCase(test.group + " " + test.name).substr(0, longestName), names)},
                         {"purpose", erlangBinary(test.purpose)},
                         {"request", erlangJson(test.request, 4)},
                         {"expected", erlangJson(test.expected, 4)},
                         {"check", test.isUnique ? "check" : "judge"}});
    }
    return filled(templates::erlangTests, {{"module", "'" + file.name + "'"},
                                           {"judge", judgeOf(file, templates::erlangJudge, erlangBinary)},
                                           {"tests", tests}});
}

} // namespace

std::string emit(const TestFile& file, Framework framework) {
    const auto isPlain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    };
    TestFile named = file;
    if (file.name.empty() || !std::ranges::all_of(file.name, isPlain) || std::isdigit(file.name.front()) != 0) {
        named.name = usualName(file.name, framework);
    }
    return framework == Framework::JUnit   ? javaFile(named)
           : framework == Framework::EUnit ? erlangFile(named)
                                           : cppFile(named, framework);
}

std::string emitAdapter(Framework framework) {
    return std::string(framework == Framework::JUnit   ? templates::javaAdapter
                       : framework == Framework::EUnit ? templates::erlangAdapter
                                                       : templates::cppAdapter);
}

std::string usualName(std::string_view subject, Framework framework) {
    return framework == Framework::JUnit ? camelCase(subject) + "Test"
                                         : snakeCase(subject) + (framework == Framework::EUnit ? "_tests" : "_test");
}

} // namespace zrule::conformance
