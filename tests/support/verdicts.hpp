#pragma once

#include "checker/check_options.hpp"

#include <initializer_list>
#include <string>

namespace zrule::tests {

struct Verdict {
    std::string text;
    std::string summary; // as Checked::summary gives it; empty for a text that is accepted
};

// Checks each text as a file of that name, after `context`, which should not end its line.
void expectVerdicts(const std::string& fileName, const checker::CheckOptions& options, const std::string& context,
                    std::initializer_list<Verdict> verdicts);

// The paragraphs in a LaTeX box.
std::string zed(const std::string& paragraphs);

} // namespace zrule::tests
