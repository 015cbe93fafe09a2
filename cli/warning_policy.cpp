#include "cli/warning_policy.hpp"

#include "checker/codes.hpp"
#include "checker/lint/lint.hpp"
#include "spec-lang/diagnostics/codes.hpp"

namespace zrule::cli {

Options WarningPolicy::options(std::span<const lang::Code* const> ownWarnings) {
    std::vector<std::string> ids{std::string(lang::codes::missingInclude.id)};
    for (const auto codes : {std::span<const lang::Code* const>(checker::codes::warnings), ownWarnings}) {
        for (const lang::Code* code : codes) {
            ids.emplace_back(code->id);
        }
    }
    return {{"--werror", &warningsAreErrors_, "Count warnings as errors"},
            {"--suppress", &suppressed_, "Leave out the warnings with this code", "CODE", ids}};
}

void WarningPolicy::apply(lang::Diagnostics& diagnostics, const lang::SourceSet& sources) const {
    checker::suppressWarnings(diagnostics, suppressed_, sources);
    for (lang::Diagnostic& diagnostic : diagnostics) {
        diagnostic.promoted = warningsAreErrors_ && diagnostic.code->severity == lang::Severity::Warning;
    }
}

} // namespace zrule::cli
