#include "changes/validate/validation.hpp"

#include "changes/validate/affected.hpp"
#include "changes/validate/codes.hpp"
#include "changes/validate/symbolic/judgement.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::changes::validate {
namespace {

using languages::Trial;

void requireFunction(const Versions& versions, const std::string& name) {
    std::vector<std::string> names;
    for (const Age age : languages::bothAges) {
        for (const Function& function : versions.functions(age)) {
            if (isCalled(function, name)) {
                return;
            }
            names.push_back(function.name);
        }
    }
    const auto closest = lang::closestSpelling(name, names);
    throw lang::Failure({.code = &codes::unknownFunction,
                         .message = fmt::format("--only: neither version has a function `{}`", name),
                         .help = closest ? fmt::format("did you mean `{}`?", *closest) : ""});
}

void addTests(Finding& finding, Trial trial) {
    if (trial.status == Trial::Status::Differs) {
        finding.verdict = Verdict::Differs;
        finding.reason.clear();
        finding.assumptions.clear();
    } else if (trial.status == Trial::Status::Undecided && finding.verdict != Verdict::Proved) {
        finding.reason = trial.reason;
    } else if (finding.verdict == Verdict::Skipped) {
        finding.verdict = Verdict::Tested;
    }
    finding.trial = std::move(trial);
}

Finding judge(Versions& versions, const Counterparts& pair, const Settings& settings) {
    Finding finding = symbolic::judge(versions, pair, settings.bound, settings.limits);
    const bool isSettled =
        finding.verdict == Verdict::Differs || (finding.verdict == Verdict::Proved && !finding.excusesArguments);
    if (!isSettled && settings.tests.calls > 0) {
        if (std::optional<Trial> trial = versions.test(pair, settings.tests)) {
            addTests(finding, std::move(*trial));
        }
    }
    if (pair.functions.before->isExported && !pair.functions.after->isExported && finding.verdict != Verdict::Differs) {
        return {.functions = pair.functions, .reason = "the new version does not export it"};
    }
    return finding;
}

} // namespace

std::vector<Finding> validate(Versions& versions, const Correspondence& correspondence, const Settings& settings,
                              const OnProgress& onProgress) {
    for (const std::string& name : settings.only) {
        requireFunction(versions, name);
    }
    const bool takesNamed = !settings.only.empty();
    const auto isNamed = [&](const Function* function) {
        return std::ranges::any_of(settings.only, [&](const std::string& name) { return isCalled(*function, name); });
    };
    std::vector pairs = settings.takesAll || takesNamed ? correspondence.pairs : affectedPairs(correspondence);
    std::erase_if(pairs, [&](const Counterparts& pair) {
        return takesNamed ? !isNamed(pair.functions.before) && !isNamed(pair.functions.after)
                          : settings.takesExportedOnly && !pair.functions.before->isExported;
    });

    std::vector<Finding> findings;
    for (const Counterparts& pair : pairs) {
        onProgress(findings.size(), pairs.size());
        findings.push_back(judge(versions, pair, settings));
    }
    for (const Function* gone : correspondence.single.before) {
        if (takesNamed ? isNamed(gone) : gone->isExported) {
            findings.push_back({.functions = {gone, nullptr},
                                .reason = "the new version has no such function; --map names one that is renamed"});
        }
    }
    if (takesNamed && findings.empty()) {
        throw lang::Failure(codes::unknownFunction, {}, "--only: the old version has no such function to compare with");
    }
    return findings;
}

} // namespace zrule::changes::validate
