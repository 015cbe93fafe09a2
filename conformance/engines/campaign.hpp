#pragma once

#include "conformance/engines/judge.hpp"
#include "conformance/engines/saved.hpp"
#include "proofs/derive/suite.hpp"

#include <map>

namespace zrule::conformance::engines {

// All failures with one cause, by the best example of them.
struct Finding {
    Trial trial;
    Judgement judgement;
    std::string stage; // saved, derived, generated, sought or sources
    std::string origin;
    std::size_t count = 1;
    std::size_t shrunkFrom = 0; // bytes
    bool repeats = true;        // it failed in the same way when it was sent again

    // Why the rule refuses the example, if it does, with the state that the explanation speaks of.
    std::shared_ptr<const Program> program;
    animator::Snapshot snapshot;
    animator::Explanation why;
    lang::Span refusalSpan;
};

struct Report {
    std::vector<Finding> findings;
    std::map<Outcome, std::size_t> outcomes;
    std::map<std::string, std::size_t> requestsByStage;
    std::map<std::string, std::size_t> requestsByRuling; // "accepted", or the refusal
    std::vector<std::string> notCovered;                 // the rule's answers that no such request has had
    std::size_t carriedOut = 0;   // requests that the rule accepts and the engine made an edit for
    std::size_t casesLeftOut = 0; // derived ones that are no program
    std::string stoppedBecause;

    [[nodiscard]] std::size_t count(Outcome outcome) const {
        return outcomes.contains(outcome) ? outcomes.at(outcome) : 0;
    }

    [[nodiscard]] std::size_t passed() const { return count(Outcome::Agreed) + count(Outcome::Unharmed); }

    [[nodiscard]] std::size_t failed() const;
};

struct Plan {
    std::vector<SavedTrial> saved;
    std::vector<proofs::NamedCase> derived;
    bool seeksAnswers = false;      // to look for a request for each answer of the rule that the others have missed
    std::optional<Project> sources; // if given, it takes the place of generated programs
    languages::GeneratorKnobs knobs;
    std::size_t requests = 0;
    const std::atomic<bool>* interrupted = nullptr;
    std::function<void(std::string_view doing)> onProgress;
};

// Sends the requests, and then shrinks each finding. A run that is interrupted keeps what it has found.
// Throws lang::Failure if a tool cannot be started, or the sources do not compile.
Report runCampaign(Engine& engine, Rule& rule, Workbench& workbench, const Plan& plan);

} // namespace zrule::conformance::engines
