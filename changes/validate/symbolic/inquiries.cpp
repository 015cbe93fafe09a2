#include "changes/validate/symbolic/inquiries.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/obligations/inquiry_verdict.hpp"
#include "proofs/refinement/simulation.hpp"

#include <sstream>

namespace zrule::changes::symbolic {
namespace {

namespace refinement = proofs::refinement;
using proofs::Answer;

void requireNoErrors(const lang::Diagnostics& diagnostics) {
    for (const lang::Diagnostic& diagnostic : diagnostics) {
        if (lang::hasErrors({diagnostic})) {
            throw std::runtime_error("the Z of the function is not accepted: " + diagnostic.message);
        }
    }
}

process::JobResult inWorker(const std::string& text, const proofs::Limits& limits,
                            const std::function<std::string(checker::Specification&)>& work) {
    const auto job = [&](std::size_t) {
        lang::SourceSet sources;
        lang::Diagnostics diagnostics;
        checker::Specification specification(sources, {&sources.add("versions.zr", text)}, {}, diagnostics);
        requireNoErrors(diagnostics);
        return work(specification);
    };
    return process::runInWorkers(1, job, workerLimitsFor(limits)).front();
}

// Asks for values of the schema's components that satisfy it and the predicate.
proofs::Inquiry inquiryInto(checker::Specification& specification, std::string_view name,
                            const std::string& predicate) {
    const checker::Schema* schema = specification.findSchema(name);
    lang::Diagnostics diagnostics;
    const checker::Term* term = specification.readPredicate("path", predicate, schema->components, diagnostics);
    requireNoErrors(diagnostics);
    return {.questions = {{.variables = {schema->components.begin(), schema->components.end()},
                           .conjuncts = {checker::expandSchemas(specification.builder(), schema->predicate), term}}},
            .isExampleShown = false};
}

// The verdict on a line, and then the integer inputs of a counterexample, or the obstacle.
std::string compareOperations(checker::Specification& specification, const std::string& suffix,
                              const proofs::Limits& limits) {
    const refinement::Comparison comparison{{checker::findOperation(specification, "Old" + suffix)},
                                            {checker::findOperation(specification, "New" + suffix)}};
    refinement::requireComparable(comparison);
    const proofs::Deadline deadline(limits.timeout);
    for (const refinement::Claim& claim : claimsOfEquivalence(comparison)) {
        const auto [decision, counterexample] =
            refinement::decide(specification, comparison, claim, {.timeout = deadline.left().count()});
        if (counterexample) {
            std::string text = "refuted\n";
            for (const auto& [input, value] : counterexample->allowingStart.inputs) {
                text +=
                    value.kind() == animator::Kind::Integer ? input->name.plain() + " " + value.digits() + "\n" : "";
            }
            return text;
        }
        if (decision.verdict != proofs::Verdict::Proved) {
            return "undecided\n" + decision.obstacle;
        }
    }
    return "proved\n";
}

} // namespace

Equivalence decideEquivalence(const std::string& specification, const std::string& restriction,
                              const proofs::Limits& limits) {
    const std::string restricted = restriction.empty() ? ""
                                                       : "Plain == [Arguments | " + restriction +
                                                             "]\nOldPlain == Plain and OldCompared\n"
                                                             "NewPlain == Plain and NewCompared\n";
    const process::JobResult result =
        inWorker(specification + restricted, limits, [&](checker::Specification& checked) {
            return compareOperations(checked, restriction.empty() ? "Compared" : "Plain", limits);
        });
    if (result.ending != process::Ending::Finished) {
        return {.obstacle = proofs::describeLoss(result)};
    }
    std::istringstream lines(result.text);
    std::string verdict;
    std::getline(lines, verdict);
    if (verdict == "undecided") {
        return {.obstacle = result.text.substr(verdict.size() + 1)};
    }
    Equivalence equivalence{verdict == "proved" ? Equivalence::Status::Proved : Equivalence::Status::Refuted};
    for (std::string name, digits; lines >> name >> digits;) {
        equivalence.inputs[name] = Integer::decimal(digits);
    }
    return equivalence;
}

// No predicate of a path has a term that is undefined, so these inquiries need no hazards.
std::vector<bool> proveImpossible(const std::string& specification, const std::vector<std::string>& predicates,
                                  const proofs::Limits& limits) {
    const process::JobResult result = inWorker(specification, limits, [&](checker::Specification& checked) {
        proofs::Portfolio portfolio(checked, limits);
        std::string marks;
        while (marks.size() < predicates.size() && !portfolio.workspace().deadline.hasPassed()) {
            const Answer answer = portfolio.answer(inquiryInto(checked, "Arguments", predicates[marks.size()]),
                                                   proofs::Thoroughness::QuickProof);
            marks += answer.kind == Answer::Kind::None ? 'x' : '.';
        }
        return marks;
    });
    std::vector<bool> areImpossible(predicates.size());
    for (std::size_t index = 0; result.ending == process::Ending::Finished && index < result.text.size(); ++index) {
        areImpossible[index] = result.text[index] == 'x';
    }
    return areImpossible;
}

std::optional<bool> hasInputs(const std::string& specification, std::string_view schema, const std::string& predicate,
                              const proofs::Limits& limits) {
    const process::JobResult result = inWorker(specification, limits, [&](checker::Specification& checked) {
        const Answer answer = proofs::Portfolio(checked, limits)
                                  .answer(inquiryInto(checked, schema, predicate), proofs::Thoroughness::ExampleFirst);
        return answer.kind == Answer::Kind::Found ? "some" : answer.kind == Answer::Kind::None ? "none" : "";
    });
    if (result.ending != process::Ending::Finished || result.text.empty()) {
        return std::nullopt;
    }
    return result.text == "some";
}

} // namespace zrule::changes::symbolic
