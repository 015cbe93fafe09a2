#pragma once

#include "checker/specification.hpp"

#include <memory>
#include <string>

namespace zrule::tests {

// A specification checked from a string. The file name decides the notation.
class Checked {
public:
    explicit Checked(std::string text, std::string fileName = "test.tex", const checker::CheckOptions& options = {});

    // Throws, with the messages, if it has errors.
    checker::Specification& specification();

    // Throws, with the messages, if the term has errors.
    const checker::Term* term(std::string text);

    [[nodiscard]] const lang::Diagnostics& diagnostics() const { return diagnostics_; }

    // "code@line" for each diagnostic, with blanks between.
    [[nodiscard]] std::string summary() const;

private:
    lang::SourceSet sources_;
    lang::Diagnostics diagnostics_;
    std::unique_ptr<checker::Specification> specification_;
};

} // namespace zrule::tests
