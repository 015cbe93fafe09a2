#include "cli/report/junit.hpp"

#include "spec-lang/source/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

// XML has no way at all to write most control characters, U+FFFE, U+FFFF, or bytes that are not UTF-8.
std::string escaped(const std::string& bytes) {
    const std::string text = lang::decode(bytes);
    std::string xml;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (const std::string_view rest = std::string_view(text).substr(at);
            rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF")) {
            xml += "\uFFFD";
            at += 2;
        } else if (character == '&') {
            xml += "&amp;";
        } else if (character == '<') {
            xml += "&lt;";
        } else if (character == '>') {
            xml += "&gt;";
        } else if (character == '"') {
            xml += "&quot;";
        } else if (static_cast<unsigned char>(character) < ' ' && character != '\n' && character != '\t') {
            xml += "\uFFFD";
        } else {
            xml += character;
        }
    }
    return xml;
}

std::string elementOf(const TestCase& test) {
    std::string xml = fmt::format(R"(    <testcase classname="{}" name="{}")", escaped(test.group), escaped(test.name));
    if (!test.file.empty()) {
        xml += fmt::format(R"( file="{}" line="{}")", escaped(test.file), test.line);
    }
    if (test.result == TestCase::Result::Passed) {
        return xml + "/>\n";
    }
    const std::string_view tag = test.result == TestCase::Result::Failed  ? "failure"
                                 : test.result == TestCase::Result::Error ? "error"
                                                                          : "skipped";
    const std::string type =
        test.result == TestCase::Result::Skipped ? "" : fmt::format(R"( type="{}")", escaped(test.type));
    return xml + fmt::format(">\n      <{0}{1} message=\"{2}\">{3}</{0}>\n    </testcase>\n", tag, type,
                             escaped(test.message), escaped(test.details));
}

} // namespace

std::string asJunit(const std::vector<TestCase>& cases) {
    const auto count = [&](TestCase::Result result) { return std::ranges::count(cases, result, &TestCase::result); };
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
    xml += fmt::format("  <testsuite name=\"zrule\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
                       cases.size(), count(TestCase::Result::Failed), count(TestCase::Result::Error),
                       count(TestCase::Result::Skipped));
    for (const TestCase& test : cases) {
        xml += elementOf(test);
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

} // namespace zrule::cli
