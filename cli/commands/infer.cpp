#include "cli/commands/infer.hpp"

#include "changes/infer/codes.hpp"
#include "cli/codes.hpp"
#include "cli/comparing/observed_text.hpp"
#include "cli/proving/solver_input.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/json_text.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

namespace zrule::cli {
namespace {

namespace infer = changes::infer;
using Json = SolverInput::Json;

std::string shownName(const std::string& path) {
    return path == "-" ? "<stdin>" : path;
}

std::vector<std::string> snapshotFilesAt(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::is_directory(path, error)) {
        return {path};
    }
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
        if (entry.path().extension() == ".json") {
            files.push_back(entry.path());
        }
    }
    if (files.empty()) {
        throw lang::Failure({.code = &infer::codes::emptyTrace,
                             .message = error ? error.message() : "the folder holds no *.json file",
                             .place = lang::Place{path}});
    }
    std::ranges::sort(files);
    return files;
}

class InferCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"infer", "Find likely invariants and postconditions in recorded calls and snapshots",
                "zrule infer specs/employee/conditional.zr --trace calls.jsonl > facts.zr"};
    }

    Options options() override {
        Options all = input_.options();
        append(all, {{"--trace", &traces_, "A log of calls, as `conform --record` writes; - is standard input", "LOG"},
                     {"--snapshots", &snapshots_, "Snapshots of states, or folders of them", "PATH..."},
                     {"--op", &operation_, "Only the calls of this operation", "OP"},
                     {"--prefix", &prefix_, "What the name of each inferred schema starts with", "WORD"},
                     {"--min-support", &leastSupport_, "The observations that must speak for a fact", "N"},
                     {"--no-conditions", &skipsConditions_, "Seek no facts under a condition on a free type"}});
        Options limits = solver_.options("test for redundancy");
        // Each test depends on the one before.
        std::erase_if(limits, [](const Option& option) { return option.names.ends_with("--jobs"); });
        append(all, limits);
        return all;
    }

    Exit run(Session& session) override {
        const proofs::Limits limits = solver_.limits();
        requireSensibleUsage();
        const auto specification = input_.require(session);
        infer::Recordings recordings(*specification, operation_, {.timeout = limits.timeout});
        readInto(recordings);
        const std::vector<const infer::Sample*> samples = recordings.samples();
        const ObservedText text(*specification, prefix_, samples);

        const std::vector<infer::ObservedSchema> schemas = inferFrom(session, *specification, samples, limits);
        if (session.wantsJson()) {
            session.setFields(jsonText(text.json(schemas)));
        } else {
            session.print(text.document(schemas));
        }
        return reportDoubts(session, schemas);
    }

private:
    void requireSensibleUsage() {
        if (traces_.empty() && (snapshots_.empty() || !operation_.empty())) {
            throw lang::Failure(codes::usage, {},
                                operation_.empty() ? "give --trace LOG or --snapshots PATH..." : "--op needs --trace");
        }
        requirePositive("--min-support", leastSupport_);
        const auto fromInput = [](const std::vector<std::string>& paths) { return std::ranges::count(paths, "-"); };
        if (fromInput(input_.files()) + fromInput(traces_) + fromInput(snapshots_) > 1) {
            throw lang::Failure(codes::usage, {}, "standard input can be read only once");
        }
    }

    void readInto(infer::Recordings& recordings) const {
        for (const std::string& path : traces_) {
            recordings.addLog(shownName(path), lang::readFile(path, animator::SnapshotText::maxBytes));
        }
        for (const std::string& path : snapshots_) {
            for (const std::string& file : snapshotFilesAt(path)) {
                recordings.addSnapshot(shownName(file), lang::readFile(file, animator::SnapshotText::maxBytes));
            }
        }
    }

    std::vector<infer::ObservedSchema> inferFrom(Session& session, checker::Specification& specification,
                                                 std::span<const infer::Sample* const> samples,
                                                 const proofs::Limits& limits) const {
        ProgressLine progress;
        std::size_t tests = 0;
        const infer::Implication implies = [&](const changes::compare::Theory& theory, const checker::Term* claim,
                                               proofs::Thoroughness thoroughness) {
            ++tests;
            if (progress.isDue()) {
                progress.show(counted(tests, "test") + " for redundancy");
            }
            const std::vector<Json> verdicts = solver_.runAll(
                session, 1,
                [&](std::size_t /*job*/) {
                    return Json(nameOf(decideImplication(specification, theory, claim, limits, thoroughness).verdict));
                },
                [](std::size_t /*job*/, const std::string& /*cause*/) {
                    return Json(nameOf(proofs::Verdict::Unknown));
                });
            return *proofs::verdictNamed(verdicts.front().get<std::string>());
        };
        return inferSchemas(specification, samples, {.timeout = limits.timeout},
                            {.leastSupport = leastSupport_, .seeksConditions = !skipsConditions_}, implies);
    }

    Exit reportDoubts(Session& session, std::span<const infer::ObservedSchema> schemas) const {
        std::size_t doubtful = 0;
        for (const infer::ObservedSchema& schema : schemas) {
            const infer::Sample& sample = *schema.sample;
            if (sample.observations.size() < leastSupport_) {
                session.report(
                    {.code = &infer::codes::fewObservations,
                     .message = fmt::format("`{}` has {}, and a fact needs {}", sample.name,
                                            counted(sample.observations.size(), "distinct observation"), leastSupport_),
                     .help = "record more, or lower --min-support"});
            }
            doubtful += static_cast<std::size_t>(std::ranges::count_if(schema.facts, &infer::Fact::mayBeRedundant));
        }
        if (doubtful == 0) {
            return Exit::Holds;
        }
        session.report({.code = &infer::codes::maybeRedundant,
                        .message = fmt::format("the prover could not tell whether {} can be left out",
                                               counted(doubtful, "marked fact"))});
        return Exit::Undecided;
    }

    SpecificationInput input_;
    SolverInput solver_;
    std::vector<std::string> traces_;
    std::vector<std::string> snapshots_;
    std::string operation_;
    std::string prefix_ = "Observed";
    std::uint64_t leastSupport_ = infer::Settings{}.leastSupport;
    bool skipsConditions_ = false;
};

} // namespace

std::unique_ptr<Command> makeInferCommand() {
    return std::make_unique<InferCommand>();
}

} // namespace zrule::cli
