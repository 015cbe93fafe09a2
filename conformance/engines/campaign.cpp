#include "conformance/engines/campaign.hpp"

#include "conformance/engines/derived.hpp"
#include "conformance/engines/text_shrinker.hpp"
#include "languages/codes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace zrule::conformance::engines {
namespace {

constexpr std::size_t requestsPerProgram = 10;
constexpr std::size_t leastLessons = 4;
constexpr std::size_t mostLessons = 40;
constexpr std::size_t mostIdlePrograms = 50;
constexpr std::size_t programsToSeekIn = 40;
constexpr std::size_t sizeToSeekIn = 8;
constexpr std::size_t rarePercentToSeekIn = 60;
constexpr std::size_t mostHangs = 2;
constexpr std::size_t mostTroubles = 30;
constexpr std::size_t mostKindsOfRefusal = 10;
constexpr std::size_t attemptsToShrink = 600;
constexpr std::size_t attemptsToShrinkTrouble = 60;
constexpr std::string_view accepted = "accepted";
constexpr std::string_view otherRefusals = "other reasons";

// Ends the sending of requests.
struct Stop {};

std::set<std::string> fixedFunctionsOf(const Specimen& specimen) {
    std::set<std::string> names;
    for (const languages::Node& node :
         specimen.program ? std::span(specimen.program->nodes) : std::span<const languages::Node>()) {
        if (node.kind == Kind::Function && node.isFixed && node.nameRange) {
            names.insert(*node.name);
        }
    }
    return names;
}

class Campaign {
public:
    Campaign(Engine& engine, Rule& rule, Workbench& workbench, const Plan& plan)
        : rule_(rule), workbench_(workbench), plan_(plan), judge_(engine, rule, workbench),
          planner_(rule, workbench.language(), plan.knobs.seed) {}

    Report run() && {
        try {
            sendAll();
            std::ranges::for_each(report_.findings, [&](Finding& finding) { shrink(finding); });
        } catch (const Interruption&) {
            report_.stoppedBecause = "the run was interrupted";
        }
        report_.notCovered = missingAnswers();
        std::ranges::for_each(report_.findings, [&](Finding& finding) { explain(finding); });
        std::ranges::sort(report_.findings, {}, [](const Finding& finding) {
            return std::pair(-finding.judgement.rank(), finding.judgement.cause);
        });
        return std::move(report_);
    }

private:
    [[nodiscard]] bool isInterrupted() const { return plan_.interrupted != nullptr && *plan_.interrupted; }

    void progress(std::string_view doing) const {
        if (isInterrupted()) {
            throw Interruption{};
        }
        if (plan_.onProgress) {
            plan_.onProgress(doing);
        }
    }

    Specimen generate(const languages::GeneratorKnobs& knobs) {
        return judge_.prepare(projectOf(workbench_.language().generate(knobs), workbench_.language()));
    }

    void learnFrom(const Specimen& specimen) {
        progress("trying the rule");
        if (specimen.program) {
            planner_.learnFrom(specimen.program);
            judge_.expectSameNodes(planner_.hasLearnt() && planner_.keepsNodes());
        }
    }

    void sendAll() {
        for (std::size_t lesson = 0; lesson < (planner_.hasLearnt() ? leastLessons : mostLessons); ++lesson) {
            learnFrom(generate({.seed = lesson, .rarePercent = 50}));
        }
        try {
            for (const auto& [name, trial] : plan_.saved) {
                Specimen specimen = judge_.prepare(trial.project);
                send(specimen, trial.inputs, "saved", name);
            }
            sendDerived();
            plan_.sources ? sendOnSources() : sendOnGenerated();
            sendSought();
        } catch (const Stop&) {
            report_.stoppedBecause = "the engine hangs or breaks down too often";
        }
    }

    void sendDerived() {
        for (const proofs::NamedCase& derived : plan_.derived) {
            if (std::optional rendered = renderCase(derived.test, rule_, planner_, judge_, workbench_.language())) {
                send(rendered->specimen, rendered->inputs, "derived", derived.name);
            } else {
                ++report_.casesLeftOut;
            }
        }
    }

    // Gives the number of requests.
    std::size_t sendSome(Specimen& specimen, std::size_t most, const std::string& stage, const std::string& origin) {
        const std::vector<Inputs> requests =
            specimen.program ? planner_.choose(specimen.program, most) : std::vector<Inputs>();
        for (const Inputs& inputs : requests) {
            send(specimen, inputs, stage, origin);
        }
        return requests.size();
    }

    void sendOnSources() {
        Specimen specimen = judge_.prepare(*plan_.sources);
        specimen.behaviour = workbench_.observeSteadily(specimen.project);
        if (!specimen.program || specimen.behaviour->status == languages::Behaviour::Status::Rejected) {
            lang::Diagnostic fault{.code = &languages::codes::badSource,
                                   .message = "a copy of the sources does not compile"};
            throw lang::Failure(specimen.program ? fault.with("compiler", specimen.behaviour->text) : fault);
        }
        learnFrom(specimen);
        sendSome(specimen, plan_.requests, "sources", "the sources");
    }

    // Sizes vary up to the one asked for, since a small program that fails needs little shrinking.
    void sendOnGenerated() {
        languages::Random random(plan_.knobs.seed, "programs");
        for (std::size_t sent = 0, idle = 0; sent < plan_.requests && idle < mostIdlePrograms;) {
            languages::GeneratorKnobs knobs = plan_.knobs;
            knobs.seed = random.below(1'000'000'000);
            knobs.size -= random.below(knobs.size * 2 / 3 + 1);
            Specimen specimen = generate(knobs);
            learnFrom(specimen);
            const std::size_t count = sendSome(specimen, std::min(requestsPerProgram, plan_.requests - sent),
                                               "generated", fmt::format("--seed {} --size {}", knobs.seed, knobs.size));
            sent += count;
            idle = count > 0 ? 0 : idle + 1;
        }
    }

    [[nodiscard]] std::vector<std::string> missingAnswers() const {
        std::vector<std::string> answers = rule_.refusals();
        answers.emplace(answers.begin(), accepted);
        std::erase_if(answers, [&](const std::string& answer) { return report_.requestsByRuling.contains(answer); });
        return answers;
    }

    // A solver's case for a branch is seldom a program once the rule is about expressions, so programs are searched.
    void sendSought() {
        languages::Random random(plan_.knobs.seed, "sought programs");
        for (std::size_t tried = 0; plan_.seeksAnswers && tried < programsToSeekIn; ++tried) {
            std::vector<std::string> reasons = missingAnswers();
            if (reasons.empty()) {
                return;
            }
            std::ranges::replace(reasons, accepted, "");
            const languages::GeneratorKnobs knobs{
                .seed = random.below(1'000'000'000), .size = sizeToSeekIn, .rarePercent = rarePercentToSeekIn};
            Specimen specimen = generate(knobs);
            progress("seeking the rule's other answers");
            if (!specimen.program) {
                continue;
            }
            for (const Inputs& inputs : planner_.seek(specimen.program, reasons)) {
                send(specimen, inputs, "sought",
                     fmt::format("--seed {} --size {} --rare {}", knobs.seed, knobs.size, knobs.rarePercent));
            }
        }
    }

    void send(Specimen& specimen, const Inputs& inputs, const std::string& stage, const std::string& origin) {
        progress(fmt::format("{} requests; {} passed, {} failed", stage, report_.passed(), report_.failed()));
        Judgement judgement = judge_.examine(specimen, inputs);
        // Ctrl-C cuts the animator short, so what it has said since is void.
        if (isInterrupted()) {
            throw Interruption{};
        }
        // A derived case need not be a valid program. Any other is, unless a tool is at fault.
        if (judgement.outcome == Outcome::Skipped && !judgement.message.empty() && stage != "derived") {
            judgement.outcome = Outcome::Undecided;
            judgement.cause = judgement.message;
        }
        ++report_.outcomes[judgement.outcome];
        if (judgement.outcome == Outcome::Skipped) {
            return;
        }
        ++report_.requestsByStage[stage];
        if (judgement.isRuled) {
            ++report_.requestsByRuling[judgement.refusal.empty() ? std::string(accepted) : judgement.refusal];
            report_.carriedOut += judgement.isEdited && judgement.refusal.empty() ? 1 : 0;
        }
        troubles_ += judgement.isTrouble() ? 1 : 0;
        if (!judgement.isPass()) {
            record({{specimen.project, inputs}, std::move(judgement), stage, origin});
        }
        if (troubles_ >= mostTroubles || report_.count(Outcome::Hang) >= mostHangs) {
            throw Stop{};
        }
    }

    void record(Finding finding) {
        const auto isRefusal = [](const Finding& each) { return each.judgement.outcome == Outcome::Refused; };
        const auto findAlike = [&] {
            return std::ranges::find_if(report_.findings, [&](const Finding& each) {
                return each.judgement.cause == finding.judgement.cause && isRefusal(each) == isRefusal(finding);
            });
        };
        if (isRefusal(finding) && findAlike() == report_.findings.end() &&
            std::cmp_greater_equal(std::ranges::count_if(report_.findings, isRefusal), mostKindsOfRefusal)) {
            finding.judgement.cause = otherRefusals;
        }
        const auto alike = findAlike();
        if (alike == report_.findings.end()) {
            report_.findings.push_back(std::move(finding));
            return;
        }
        // A saved example stays, so that a folder of findings does not grow with each run.
        const auto merit = [](const Finding& each) {
            return std::tuple(each.judgement.rank(), each.stage == "saved", SIZE_MAX - each.trial.project.bytes());
        };
        finding.count = ++alike->count;
        if (merit(finding) > merit(*alike)) {
            *alike = std::move(finding);
        }
    }

    // Compiling takes most of the time. The guess keeps the functions that are fixed, as an entry point is.
    Trial shrinkWithoutCompiler(const Finding& finding) {
        const std::set<std::string> kept = fixedFunctionsOf(judge_.prepare(finding.trial.project));
        const auto mayFail = [&](const Trial& trial) {
            progress("shrinking: " + finding.judgement.cause);
            Specimen specimen = judge_.prepare(trial.project);
            return fixedFunctionsOf(specimen) == kept &&
                   judge_.mayBreakAlike(specimen, trial.inputs, finding.judgement);
        };
        return mayFail(finding.trial) ? shrinkText(finding.trial, mayFail, attemptsToShrink) : finding.trial;
    }

    void shrink(Finding& finding) {
        const Outcome outcome = finding.judgement.outcome;
        finding.shrunkFrom = finding.trial.project.bytes();
        if (outcome == Outcome::Hang || outcome == Outcome::Undecided || finding.judgement.cause == otherRefusals) {
            return;
        }
        const auto stillFails = [&](const Trial& trial) {
            progress("shrinking: " + finding.judgement.cause);
            Specimen specimen = judge_.prepare(trial.project);
            Judgement judgement = judge_.examine(specimen, trial.inputs, &finding.judgement);
            if (judgement.cause != finding.judgement.cause || judgement.rank() < finding.judgement.rank()) {
                return false;
            }
            finding.trial = trial;
            finding.judgement = std::move(judgement);
            return true;
        };
        finding.repeats = stillFails(Trial(finding.trial));
        if (finding.repeats && finding.stage != "saved") {
            if (outcome == Outcome::Broken) {
                stillFails(shrinkWithoutCompiler(finding));
            }
            shrinkText(finding.trial, stillFails,
                       finding.judgement.isTrouble() ? attemptsToShrinkTrouble : attemptsToShrink);
        }
    }

    void explain(Finding& finding) {
        if (finding.judgement.refusal.empty() || isInterrupted()) {
            return;
        }
        finding.program = judge_.prepare(finding.trial.project).program;
        if (const Ruling ruling = rule_.ask(finding.program, finding.trial.inputs); ruling.refusal != nullptr) {
            finding.refusalSpan = ruling.refusal->span;
        }
        finding.why = rule_.obstacles();
        finding.snapshot = rule_.snapshot();
    }

    Rule& rule_;
    Workbench& workbench_;
    const Plan& plan_;
    Judge judge_;
    Planner planner_;
    Report report_;
    std::size_t troubles_ = 0;
};

} // namespace

std::size_t Report::failed() const {
    std::size_t total = 0;
    for (const auto& [outcome, number] : outcomes) {
        total += outcome > Outcome::Refused ? number : 0;
    }
    return total;
}

Report runCampaign(Engine& engine, Rule& rule, Workbench& workbench, const Plan& plan) {
    return Campaign(engine, rule, workbench, plan).run();
}

} // namespace zrule::conformance::engines
