#include "tests/support/checked.hpp"

namespace zrule::tests {
namespace {

void throwOnErrors(const lang::SourceSet& sources, const lang::Diagnostics& diagnostics) {
    if (!lang::hasErrors(diagnostics)) {
        return;
    }
    std::string messages;
    for (const lang::Diagnostic& diagnostic : diagnostics) {
        messages += "line " + std::to_string(sources.place(diagnostic.span).line) + ": " + diagnostic.message + "\n";
    }
    throw std::runtime_error(messages);
}

} // namespace

Checked::Checked(std::string text, std::string fileName, const checker::CheckOptions& options) {
    const lang::Source& source = sources_.add(std::move(fileName), std::move(text));
    specification_ = std::make_unique<checker::Specification>(sources_, std::vector{&source}, options, diagnostics_);
}

checker::Specification& Checked::specification() {
    throwOnErrors(sources_, diagnostics_);
    return *specification_;
}

const checker::Term* Checked::term(std::string text) {
    lang::Diagnostics diagnostics;
    const checker::Term* term = specification().readTerm("term", std::move(text), {}, diagnostics);
    throwOnErrors(sources_, diagnostics);
    return term;
}

std::string Checked::summary() const {
    std::string summary;
    for (const lang::Diagnostic& diagnostic : diagnostics_) {
        summary += summary.empty() ? "" : " ";
        summary += std::string(diagnostic.code->id) + "@" + std::to_string(sources_.place(diagnostic.span).line);
    }
    return summary;
}

} // namespace zrule::tests
