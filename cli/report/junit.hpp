#pragma once

#include <string>
#include <vector>

namespace zrule::cli {

struct TestCase {
    enum class Result { Passed, Failed, Error, Skipped };

    std::string group;
    std::string name;
    std::string file; // may be empty
    std::size_t line = 0;
    Result result = Result::Passed;
    std::string type; // a word for what went wrong
    std::string message;
    std::string details;
};

// One suite in JUnit's XML. It has no times, so that it repeats.
std::string asJunit(const std::vector<TestCase>& cases);

} // namespace zrule::cli
