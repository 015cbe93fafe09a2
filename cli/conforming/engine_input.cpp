#include "cli/conforming/engine_input.hpp"

#include "cli/animating/animation_controls.hpp"
#include "cli/codes.hpp"
#include "cli/conforming/engine_report.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "conformance/codes.hpp"
#include "languages/registry.hpp"
#include "proofs/codes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

namespace engines = conformance::engines;
using languages::Sort;

void requireRename(const engines::Rule& rule) {
    const auto count = [&](Sort sort) {
        return std::ranges::count(rule.parameters(), sort, &engines::Rule::Parameter::sort);
    };
    if (rule.parameters().size() != 2 || count(Sort::Node) != 1 || count(Sort::Name) != 1) {
        throw lang::Failure({.code = &conformance::codes::unfitRule,
                             .span = rule.operation().schema->span,
                             .message = "a language server is sent renames, whose inputs are a node and a name",
                             .help = "--impl takes an adapter for any other operation"});
    }
}

void reportUndecidedClasses(Session& session, const proofs::Suite& suite) {
    if (const auto count =
            std::ranges::count(suite.classes, proofs::TestClass::Status::Unknown, &proofs::TestClass::status);
        count > 0) {
        session.report(
            {.code = &proofs::codes::undecidedClass,
             .message = fmt::format("no case was derived within the limits for {} of the rule's classes", count),
             .help = "with --tactic, each class has the time of --timeout"});
    }
}

} // namespace

Options EngineInput::options() {
    Options all = code_.options("With --language: use copies of these files and folders, and no generated programs");
    append(all,
           {{"--lsp", &serverCommand_, "With --language: the language server whose rename is under test", "COMMAND"},
            {"--run-sources", &runsSources_,
             "Run the code of --sources, before and after each edit; otherwise it is only compiled"},
            {"--no-derived", &skipsDerived_,
             "With --language: leave out the cases that are derived from the rule, or sought for it"}});
    append(all, generator_.options());
    return all;
}

bool EngineInput::isGiven() const {
    return !code_.language.empty() || !code_.paths.empty() || !serverCommand_.empty();
}

Exit EngineInput::run(Session& session, const EngineRun& run) {
    const auto language = code_.requireLanguage();
    if (serverCommand_.empty() == run.adapterCommand.empty() || run.operation.empty()) {
        throw lang::Failure(codes::usage, {}, "with --language, give --op, and either --lsp COMMAND or --impl COMMAND");
    }
    engines::Plan plan{.knobs = generator_.knobs(run.seed),
                       .requests = run.requests,
                       .interrupted = AnimationControls::interruptFlag()};
    const checker::Operation operation = checker::findOperation(run.specification, run.operation);

    code_.reading.includePaths = run.includePaths;
    const languages::Program sources = code_.read(session, *language);
    if (!code_.paths.empty()) {
        plan.sources = engines::copyOf(sources, findUnits(*language, code_.paths), code_.reading);
    }
    engines::Rule rule(run.specification, operation, run.animation, sources.schema);
    if (!serverCommand_.empty()) {
        requireRename(rule);
    }
    const engines::EngineOptions starting{serverCommand_ + run.adapterCommand, operation.schema->name.key(),
                                          process::Seconds(run.replyTimeout), plan.interrupted};
    auto engine = serverCommand_.empty() ? startAdapter(starting, *language) : startLanguageServer(starting, *language);

    lang::Diagnostics diagnostics;
    if (!run.findingsFolder.empty()) {
        plan.saved = loadFindings(run.findingsFolder, rule, *language, diagnostics);
    }
    session.report(diagnostics);
    if (!skipsDerived_ && !plan.sources) {
        proofs::Suite suite = run.suite.deriveQuickly(run.specification, operation);
        reportUndecidedClasses(session, suite);
        plan.derived = std::move(suite.cases);
        plan.seeksAnswers = true;
    }

    AnimationControls::catchInterrupts();
    engines::Workbench workbench(*language, process::Seconds(run.animation.timeout), runsSources_);
    ProgressLine progress;
    plan.onProgress = [&](std::string_view doing) {
        if (progress.isDue()) {
            progress.show(doing);
        }
    };
    const engines::Report report = runCampaign(*engine, rule, workbench, plan);
    progress.wipe();
    engine.reset();
    return presentReport(session, {run.specification, rule, *language, run.seed, run.findingsFolder}, report);
}

} // namespace zrule::cli
