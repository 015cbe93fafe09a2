#include "tests/support/verdicts.hpp"

#include "tests/support/checked.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {

void expectVerdicts(const std::string& fileName, const checker::CheckOptions& options, const std::string& context,
                    std::initializer_list<Verdict> verdicts) {
    for (const Verdict& verdict : verdicts) {
        INFO(verdict.text);
        CHECK(Checked(context + verdict.text + "\n", fileName, options).summary() == verdict.summary);
    }
}

std::string zed(const std::string& paragraphs) {
    return "\\begin{zed} " + paragraphs + " \\end{zed} ";
}

} // namespace zrule::tests
