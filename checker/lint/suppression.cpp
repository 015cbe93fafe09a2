#include "checker/lint/lint.hpp"

namespace zrule::checker {
namespace {

bool lineIgnores(std::string_view line, std::string_view code) {
    constexpr std::string_view marker = "zrule: ignore";
    const std::size_t start = line.find(marker);
    if (start == std::string_view::npos) {
        return false;
    }
    std::string listed = std::string(line.substr(start + marker.size())) + " ";
    std::ranges::replace(listed, ',', ' ');
    return listed.find(" " + std::string(code) + " ") != std::string::npos;
}

bool commentIgnores(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources) {
    if (!diagnostic.span.isKnown()) {
        return false;
    }
    const lang::Span line = sources.lineOf(diagnostic.span);
    if (lineIgnores(sources.text(line), diagnostic.code->id)) {
        return true;
    }
    if (line.begin == sources.sourceOf(line).start) {
        return false;
    }
    // A comment after Z on the line before speaks of that line alone.
    std::string_view before = sources.text(sources.lineOf({line.begin - 1, line.begin - 1}));
    before.remove_prefix(std::min(before.find_first_not_of(" \t"), before.size()));
    return (before.starts_with('%') || before.starts_with("--")) && lineIgnores(before, diagnostic.code->id);
}

} // namespace

void suppressWarnings(lang::Diagnostics& diagnostics, std::span<const std::string> codes,
                      const lang::SourceSet& sources) {
    std::erase_if(diagnostics, [&](const lang::Diagnostic& each) {
        return each.code->severity != lang::Severity::Error &&
               (std::ranges::find(codes, each.code->id) != codes.end() || commentIgnores(each, sources));
    });
}

} // namespace zrule::checker
