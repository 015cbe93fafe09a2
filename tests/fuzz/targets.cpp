#include "tests/fuzz/targets.hpp"

#include "cli/report/diagnostic_formats.hpp"
#include "cli/report/diagnostic_text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace zrule::tests::fuzz {

std::span<const Target> targets() {
    static constexpr auto all = std::to_array<Target>({{"latex", feedLatex},
                                                       {"text", feedText},
                                                       {"markdown", feedMarkdown},
                                                       {"snapshot", feedSnapshot},
                                                       {"machine", feedMachine},
                                                       {"json-lines", feedJsonLines},
                                                       {"lsp", feedLsp},
                                                       {"settings", feedSettings}});
    return all;
}

const Target& targetNamed(std::string_view name) {
    const auto found = std::ranges::find(targets(), name, &Target::name);
    if (found == targets().end()) {
        throw std::invalid_argument("there is no target called " + std::string(name));
    }
    return *found;
}

void require(bool holds, std::string_view promise) {
    if (!holds) {
        throw std::logic_error("a promise is broken: " + std::string(promise));
    }
}

void show(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources) {
    const std::string text = cli::renderDiagnostic(diagnostic, sources, false);
    require(diagnostic.code->fault != lang::Fault::Internal, "input is never zrule's fault\n" + text);
    require(!diagnostic.message.empty(), "a diagnostic has a cause");
    require(nlohmann::json::accept(cli::diagnosticsAsJson({diagnostic}, sources)), "a diagnostic is JSON");
    require(!cli::diagnosticAsFuzzMessage(diagnostic, sources).empty(), "a diagnostic has a form for fuzz");
}

// The later ones would take most of the time, and are of the same kinds.
void show(const lang::Diagnostics& diagnostics, const lang::SourceSet& sources) {
    constexpr std::size_t mostShown = 3;
    for (const lang::Diagnostic& diagnostic : std::span(diagnostics).first(std::min(diagnostics.size(), mostShown))) {
        show(diagnostic, sources);
    }
}

} // namespace zrule::tests::fuzz
