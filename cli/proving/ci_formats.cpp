#include "cli/proving/ci_formats.hpp"

#include "proofs/codes.hpp"

#include <fmt/core.h>

namespace zrule::cli {
namespace {

using proofs::Verdict;
using Kind = proofs::Obligation::Kind;

// Nowhere for a goal, which is in no file.
lang::Span spanOf(const proofs::Obligation& obligation, const checker::Definitions& definitions) {
    if (obligation.kind == Kind::Consistent && !definitions.axioms.empty()) {
        return definitions.axioms.front()->span;
    }
    return obligation.kind == Kind::Goal ? lang::Span{} : obligation.span;
}

} // namespace

TestCase asTestCase(const Finding& finding, const checker::Specification& specification) {
    const proofs::Obligation& obligation = *finding.obligation;
    TestCase test{.group = obligation.kind == Kind::Goal ? "goal" : obligation.subject, .name = obligation.id()};
    if (const lang::Span span = spanOf(obligation, specification.definitions()); span.isKnown()) {
        const lang::Place place = specification.sources().place(span);
        test.file = place.file;
        test.line = place.line;
    }
    if (finding.verdict != Verdict::Proved) {
        test.result = obligation.isSatisfiedBy(finding.verdict) ? TestCase::Result::Skipped
                      : finding.verdict == Verdict::Refuted     ? TestCase::Result::Failed
                                                                : TestCase::Result::Error;
        test.type = nameOf(finding.verdict);
        test.message = fmt::format("{}: {}", test.type, finding.summary);
        test.details = finding.details;
    }
    return test;
}

lang::Diagnostic asDiagnostic(const Finding& finding, const checker::Specification& specification,
                              const std::string& firstFile) {
    const proofs::Obligation& obligation = *finding.obligation;
    lang::Diagnostic diagnostic{.code = obligation.isSatisfiedBy(finding.verdict) ? &proofs::codes::obligationTolerated
                                        : finding.verdict == Verdict::Refuted     ? &proofs::codes::obligationRefuted
                                                                                  : &proofs::codes::obligationOpen,
                                .span = spanOf(obligation, specification.definitions()),
                                .message = fmt::format("{} {}: {}\n{}", obligation.id(), nameOf(finding.verdict),
                                                       finding.summary, finding.details)};
    diagnostic.message.erase(diagnostic.message.find_last_not_of('\n') + 1);
    if (!diagnostic.span.isKnown() && !firstFile.empty()) {
        diagnostic.place = lang::Place{firstFile};
    }
    return diagnostic;
}

} // namespace zrule::cli
