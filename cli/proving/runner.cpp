#include "cli/proving/runner.hpp"

#include "cli/proving/transcript.hpp"
#include "cli/report/progress_line.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {

using proofs::Obligation;

ProofRunner::ProofRunner(Session& session, checker::Specification& specification, const proofs::Paragraphs& paragraphs,
                         const SolverInput& solver, Folders folders)
    : session_(session), specification_(specification), paragraphs_(paragraphs), solver_(solver),
      queryFolder_(std::move(folders.queries)) {
    if (queryFolder_) {
        Transcript::prepare(*queryFolder_);
    } else if (folders.cache) {
        cache_.emplace(session, specification, solver.limits(), solver.memoryBytes(), *folders.cache);
    }
}

std::vector<Record> ProofRunner::decide(const Obligations& obligations) {
    const auto perform = [&](const Obligation& obligation, proofs::Limits limits, const proofs::ClockWatch&) {
        std::optional<Transcript> transcript;
        if (queryFolder_) {
            Transcript& files = transcript.emplace(*queryFolder_, obligation.id());
            limits.transcribe = [&](std::string_view stage, const std::string& query) { files.addQuery(stage, query); };
            limits.observe = [&files, watch = limits.observe](proofs::smt::Status status, bool ranOutOfTime) {
                watch(status, ranOutOfTime);
                files.addAnswer(status);
            };
        }
        return recordOf(session_, specification_, obligation,
                        proofs::decide(specification_, paragraphs_, obligation, limits));
    };
    const auto giveUp = [&](const Obligation& obligation, std::string cause) {
        return recordOf(session_, specification_, obligation, proofs::Decision{.obstacle = std::move(cause)});
    };
    return run({"proving", decisions_, perform, giveUp}, obligations);
}

std::vector<Record> ProofRunner::review(const proofs::Reviews& reviews, const Obligations& obligations) {
    const auto perform = [&](const Obligation& obligation, const proofs::Limits& limits,
                             const proofs::ClockWatch& watch) {
        std::vector<proofs::Warning> warnings = reviews.warningsAbout(obligation, limits);
        if (!watch.timeoutNeeded(limits.timeout)) {
            warnings.push_back({proofs::unfinishedReview(obligation, "time ran out")});
        }
        return recordOf(session_, specification_, obligation, warnings);
    };
    const auto giveUp = [&](const Obligation& obligation, const std::string& cause) {
        const std::vector<proofs::Warning> warnings{{proofs::unfinishedReview(obligation, cause)}};
        return recordOf(session_, specification_, obligation, warnings);
    };
    return run({"looking for slips", reviews_, perform, giveUp}, obligations);
}

// The record, and unless the clock had a part in it, the timeout that it needs.
Record ProofRunner::performWatched(const Work& work, const Obligation& obligation) const {
    proofs::ClockWatch watch;
    proofs::Limits limits = solver_.limits();
    limits.observe = [&](proofs::smt::Status, bool ranOutOfTime) { watch.noteAnswer(ranOutOfTime); };
    Record result{{"record", work.perform(obligation, limits, watch)}};
    if (const std::optional<double> needed = watch.timeoutNeeded(limits.timeout)) {
        result["timeout"] = *needed;
    }
    return result;
}

std::vector<Record> ProofRunner::run(const Work& work, const Obligations& obligations) {
    std::vector<Record> records(obligations.size());
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < obligations.size(); ++i) {
        if (std::optional<Record> known = cache_ ? cache_->find(work.name, *obligations[i]) : std::nullopt) {
            records[i] = std::move(*known);
        } else {
            missing.push_back(i);
        }
    }
    std::size_t done = obligations.size() - missing.size();
    work.tally.found += done;
    work.tally.solved += missing.size();

    ProgressLine progress;
    const auto showProgress = [&] {
        if (done < obligations.size()) {
            progress.show(fmt::format("{}: {} of {}", work.name, done, obligations.size()));
        } else {
            progress.wipe();
        }
    };
    showProgress();
    // Each record is kept as it comes, so that a run that is stopped has not worked in vain.
    const auto receive = [&](std::size_t job, const Record& result) {
        const std::size_t i = missing[job];
        records[i] = result.at("record");
        if (!result.contains("timeout")) {
            ++work.tally.cutShort;
        } else if (cache_ && !cache_->keep(work.name, *obligations[i], records[i], result.at("timeout"))) {
            couldNotWriteCache_ = true;
        }
        ++done;
        showProgress();
    };
    solver_.runAll(
        session_, missing.size(), [&](std::size_t job) { return performWatched(work, *obligations[missing[job]]); },
        [&](std::size_t job, std::string cause) {
            return Record{{"record", work.giveUp(*obligations[missing[job]], std::move(cause))}};
        },
        receive);
    return records;
}

} // namespace zrule::cli
