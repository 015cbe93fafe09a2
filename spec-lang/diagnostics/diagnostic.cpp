#include "spec-lang/diagnostics/diagnostic.hpp"

#include <algorithm>

namespace zrule::lang {

bool hasErrors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, &Diagnostic::isError);
}

Diagnostic& report(Diagnostics& diagnostics, const Code& code, Span span, std::string message) {
    diagnostics.push_back({.code = &code, .span = span, .message = std::move(message)});
    return diagnostics.back();
}

Failure::Failure(Diagnostic diagnostic) : std::runtime_error(diagnostic.message), diagnostic_(std::move(diagnostic)) {}

Failure::Failure(const Code& code, Span span, std::string message)
    : Failure(Diagnostic{.code = &code, .span = span, .message = std::move(message)}) {}

} // namespace zrule::lang
