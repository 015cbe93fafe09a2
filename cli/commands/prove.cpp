#include "cli/commands/prove.hpp"

#include "cli/codes.hpp"
#include "cli/proof_report.hpp"
#include "cli/proving/ci_formats.hpp"
#include "cli/proving/runner.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "proofs/codes.hpp"
#include "proofs/obligations/shard.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace zrule::cli {
namespace {

using proofs::Obligation;
using proofs::Verdict;
using Records = std::map<const Obligation*, Record>;

// The last record of each obligation, and of each further theorem on which one rests.
Records decideAll(ProofRunner& runner, std::vector<Obligation>& obligations, std::vector<Obligation>& theorems) {
    Records records;
    proofs::settle(obligations, theorems, [&](const ProofRunner::Obligations& round) {
        std::vector<proofs::ProvisionalVerdict> verdicts;
        for (Record& record : runner.decide(round)) {
            const Obligation* obligation = round[verdicts.size()];
            verdicts.push_back(verdictIn(record, *obligation));
            records[obligation] = std::move(record);
        }
        return verdicts;
    });
    return records;
}

lang::Diagnostics findWarnings(ProofRunner& runner, const proofs::Reviews& reviews,
                               const std::vector<Finding>& findings) {
    ProofRunner::Obligations due;
    for (const Finding& finding : findings) {
        if (reviews.isDue(*finding.obligation, finding.verdict)) {
            due.push_back(finding.obligation);
        }
    }
    return warningsIn(runner.review(reviews, due));
}

void printTally(std::string_view subject, const ProofRunner::Tally& tally) {
    std::fflush(stdout);
    fmt::print(stderr, "{}: {} from the cache, {} worked out, {} of them cut short\n", subject, tally.found,
               tally.solved, tally.cutShort);
}

Exit exitOf(const std::vector<Finding>& findings) {
    Exit exit = Exit::Holds;
    for (const Finding& finding : findings) {
        if (!finding.obligation->isSatisfiedBy(finding.verdict)) {
            if (finding.verdict == Verdict::Refuted) {
                return Exit::SubjectAtFault;
            }
            exit = Exit::Undecided;
        }
    }
    return exit;
}

class Prove : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"prove",
                "Prove a specification's obligations, or refute them with small counterexamples",
                "zrule prove specs/rename.tex --op RenameVar --require total,deterministic",
                {"text", "json", "junit", "sarif", "github"}};
    }

    Options options() override {
        Options all = input_.options();
        all.insert(
            all.end(),
            {{"--op", &selection_.operation, "Only this operation and the paragraphs that it uses", "OP"},
             {"--only", &wanted_, "Only the obligation with this id", "ID"},
             {"--required", &onlyRequired_, "Only the obligations that can fail the run"},
             {"--goal", &goal_, "Only this predicate", "PREDICATE"},
             {"--require", &required_, "Fail unless operations are total, deterministic or both", "PROPERTIES"},
             {"--allow", &allowed_, "Accept a weaker verdict for one obligation", "ID=VERDICT"},
             {"--init", &selection_.initialisation, "The schema of initial states, if not Init...", "SCHEMA"},
             {"--all", &everything_, "List every obligation, with every counterexample"},
             {"--shard", &shard_, "Only the I-th of N parts of the obligations", "I/N"},
             {"--cache", &cacheFolder_, "Keep verdicts here, and not in the user's cache folder", "DIR"},
             {"--no-cache", &withoutCache_, "Neither use nor keep verdicts"},
             {"--emit-smt", &queryFolder_, "Write each query to this folder in SMT-LIB, and use no cache", "DIR"},
             {"--stats", &showsStatistics_, "Say how much came from the cache"},
             {"--no-warnings", &withoutWarnings_, "Do not look for overlapping or dead branches, or vacuous proofs"}});
        std::ranges::copy(warnings_.options(proofs::codes::warnings), std::back_inserter(all));
        std::ranges::copy(solver_.options("obligation"), std::back_inserter(all));
        return all;
    }

    Exit run(Session& session) override {
        readRequirements();
        readAllowances();
        const proofs::Shard shard = readShard();
        std::ignore = solver_.limits(); // so that a bad one is reported before any file is read
        session.follow(warnings_);
        const auto specification = goal_.empty() ? input_.require(session) : input_.load(session);
        readGoal(session, *specification);
        const proofs::Paragraphs paragraphs(*specification);
        std::vector<Obligation> obligations = proofs::obligationsOf(*specification, paragraphs, selection_);
        std::vector<Obligation> theorems = proofs::theoremsOf(*specification);
        const proofs::Reviews reviews(*specification, paragraphs, obligations);
        keepWanted(obligations);
        std::erase_if(obligations, [&](const Obligation& one) { return !shard.holds(one); });

        ProofRunner runner(session, *specification, paragraphs, solver_, folders());
        const Records records = decideAll(runner, obligations, theorems);
        std::vector<Finding> findings;
        Record entries = Record::array();
        for (const Obligation& obligation : obligations) {
            findings.push_back(findingIn(records.at(&obligation), obligation));
            if (session.wantsJson()) {
                entries.push_back(entryOf(records.at(&obligation), *specification, obligation, theorems));
            }
        }
        if (!withoutWarnings_) {
            session.report(findWarnings(runner, reviews, findings));
        }
        session.setField("obligations", entries.dump(-1, ' ', false, Record::error_handler_t::replace));
        present(session, *specification, findings);
        reportOnCache(session, runner);
        return session.hasPromotedWarnings() ? Exit::SubjectAtFault : exitOf(findings);
    }

private:
    void present(Session& session, const checker::Specification& specification, const std::vector<Finding>& findings) {
        if (session.format() == "text") {
            session.print(proofReport(session, findings, everything_));
            return;
        }
        for (const Finding& finding : findings) {
            const bool isNews = everything_ || !finding.obligation->isSatisfiedBy(finding.verdict);
            if (session.format() == "junit") {
                session.addTestCase(asTestCase(finding, specification));
            } else if (!session.wantsJson() && finding.verdict != Verdict::Proved && isNews) {
                session.report(asDiagnostic(finding, specification, input_.hasFiles() ? input_.files().front() : ""));
            }
        }
    }

    void reportOnCache(Session& session, const ProofRunner& runner) const {
        // Where the user has not asked for a cache, the lack of one is nothing to complain of.
        if (runner.couldNotWriteCache() && !cacheFolder_.empty()) {
            session.report({.code = &proofs::codes::unwritableCache,
                            .message = "verdicts cannot be kept in `" + cacheFolder_ + "`"});
        }
        if (showsStatistics_) {
            printTally("verdicts", runner.decisions());
            printTally("searches for warnings", runner.reviews());
        }
    }

    [[nodiscard]] ProofRunner::Folders folders() const {
        ProofRunner::Folders folders;
        if (!withoutCache_) {
            folders.cache = cacheFolder_.empty() ? proofs::Store::defaultFolder() : cacheFolder_;
        }
        if (!queryFolder_.empty()) {
            folders.queries = queryFolder_;
        }
        return folders;
    }

    [[nodiscard]] proofs::Shard readShard() const {
        if (const std::optional<proofs::Shard> shard = proofs::Shard::read(shard_)) {
            return *shard;
        }
        throw lang::Failure(codes::usage, {}, "--shard takes I/N with I from 1 to N, not `" + shard_ + "`");
    }

    void keepWanted(std::vector<Obligation>& obligations) const {
        std::vector<std::string> ids;
        std::ranges::transform(obligations, std::back_inserter(ids), &Obligation::id);
        for (const std::string& id : wanted_) {
            if (std::ranges::find(ids, id) == ids.end()) {
                throw lang::Failure(codes::usage, {}, "there is no obligation `" + id + "`; --all lists them");
            }
        }
        std::erase_if(obligations, [&](const Obligation& one) {
            const bool isNamed = wanted_.empty() || std::ranges::find(wanted_, one.id()) != wanted_.end();
            return !isNamed || (onlyRequired_ && !one.failsRun);
        });
    }

    void readRequirements() {
        for (const std::string& list : required_) {
            std::istringstream words(list);
            for (std::string word; std::getline(words, word, ',');) {
                if (word != "total" && word != "deterministic") {
                    throw lang::Failure(codes::usage, {},
                                        "--require takes total and deterministic, not `" + word + "`");
                }
                (word == "total" ? selection_.requireTotal : selection_.requireDeterministic) = true;
            }
        }
    }

    void readAllowances() {
        for (const std::string& allowance : allowed_) {
            const std::size_t sign = allowance.rfind('=');
            const auto verdict =
                sign == std::string::npos ? std::nullopt : proofs::verdictNamed(allowance.substr(sign + 1));
            if (!verdict) {
                throw lang::Failure(codes::usage, {},
                                    "--allow takes ID=bounded, ID=unknown or ID=refuted, not `" + allowance + "`");
            }
            selection_.allowances.emplace_back(allowance.substr(0, sign), *verdict);
        }
    }

    void readGoal(Session& session, checker::Specification& specification) {
        if (goal_.empty()) {
            return;
        }
        if (!selection_.operation.empty()) {
            throw lang::Failure(codes::usage, {}, "--goal is the only obligation, so it cannot go with --op");
        }
        lang::Diagnostics diagnostics;
        selection_.goal = specification.readPredicate("--goal", goal_, {}, diagnostics);
        session.report(diagnostics);
        if (selection_.goal == nullptr) {
            throw AlreadyReported{};
        }
    }

    SpecificationInput input_;
    SolverInput solver_;
    proofs::Selection selection_;
    WarningPolicy warnings_;
    std::string goal_;
    std::string shard_ = "1/1";
    std::string cacheFolder_;
    std::string queryFolder_;
    std::vector<std::string> wanted_;
    std::vector<std::string> required_;
    std::vector<std::string> allowed_;
    bool onlyRequired_ = false;
    bool everything_ = false;
    bool withoutCache_ = false;
    bool withoutWarnings_ = false;
    bool showsStatistics_ = false;
};

} // namespace

std::unique_ptr<Command> makeProveCommand() {
    return std::make_unique<Prove>();
}

} // namespace zrule::cli
