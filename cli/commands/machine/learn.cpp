#include "animator/snapshot/json_document.hpp"
#include "cli/animating/animation_controls.hpp"
#include "cli/codes.hpp"
#include "cli/commands/machine/commands.hpp"
#include "cli/machines/component_input.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/machines/suite_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "machines/codes.hpp"
#include "machines/learn/journal.hpp"
#include "machines/learn/learning.hpp"
#include "machines/learn/recorded.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace zrule::cli {
namespace {

// In the order of machines::Algorithm.
constexpr std::array algorithms{"lsharp", "ttt", "lstar"};

class MachineLearnCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine learn",
                .summary = "Learn a machine from a running component",
                .example = "zrule machine learn --impl ./vending --inputs specs/vending/inputs.txt --out vending.dot"};
    }

    Options options() override {
        std::vector<std::string> oracles = suiteMethodNames();
        oracles.emplace_back("random");
        Options all = live_.options();
        append(
            all,
            {{"--model", &model_, "In place of a component, play this machine; by default with a perfect oracle",
              "MODEL"},
             {"--inputs", &inputs_, "The inputs to try, one on each line", "FILE"},
             output_.pathOption(),
             {"--algorithm", &algorithm_, "How to learn", "NAME", {algorithms.begin(), algorithms.end()}},
             {"--oracle", &oracles_, "How to test a hypothesis, by default with random and then spy", "NAME", oracles},
             {"--extra-states", &extraStates_, "Make the oracle's suites complete for this many further states", "K"},
             {"--random-words", &randomWords_, "The random words for each hypothesis", "N"},
             {"--seed", &seed_, "The seed of those words, and of the order of a suite", "N"},
             {"--traces", &traces_, "Recorded traces, all of which the machine must hold", "FILE..."},
             {"--queries", &queries_, "Save each query in this file, and go on from those that it holds", "FILE"},
             {"--max-states", &maxStates_, "Give up past this many states", "N"}});
        return all;
    }

    Exit run(Session& session) override {
        checkUsage();
        std::optional<machines::Mealy> model;
        if (!model_.empty()) {
            model = loadMachine(session, model_);
        }
        machines::Alphabet inputs = readInputs(session, model);
        const std::vector<machines::Trace> traces = loadTraces(session, traces_, inputs, live_.resetLine());
        const std::unique_ptr<machines::Component> component =
            model ? std::make_unique<machines::SimulatedComponent>(*model, std::move(inputs))
                  : live_.start(std::move(inputs));
        machines::Teacher teacher(*component);
        machines::LearningPlan plan = planFor(model);
        machines::Learning learning;
        try {
            learn(session, teacher, traces, plan, learning);
            component->requireQuiet();
        } catch (const conformance::Interruption&) {
            return stop(session, teacher,
                        {.code = &machines::codes::unfinished, .message = "learning was interrupted"});
        } catch (const lang::Failure& failure) {
            return stop(session, teacher, failure.diagnostic());
        }
        conclude(session, teacher, learning, traces.size());
        return Exit::Holds;
    }

private:
    void checkUsage() {
        if (live_.isGiven() == !model_.empty()) {
            throw lang::Failure(codes::usage, {}, "learn needs one of --impl, --tcp and --model");
        }
        if (live_.isGiven() && inputs_.empty()) {
            throw lang::Failure(codes::usage, {},
                                "a running component needs --inputs, a file with an input on each line");
        }
        requirePositive("--max-states", maxStates_);
        output_.check();
        if (oracles_.empty() && live_.isGiven()) {
            oracles_ = {"random", "spy"};
        }
    }

    machines::Alphabet readInputs(Session& session, const std::optional<machines::Mealy>& model) const {
        if (inputs_.empty()) {
            return model->inputs;
        }
        machines::Alphabet inputs = machines::readInputs(session.sources().read(inputs_));
        for (const std::string& input : model ? inputs.names() : std::vector<std::string>()) {
            symbolNamed(model->inputs, input, "input");
        }
        return inputs;
    }

    [[nodiscard]] machines::LearningPlan planFor(const std::optional<machines::Mealy>& model) const {
        machines::LearningPlan plan{.algorithm = static_cast<machines::Algorithm>(
                                        std::ranges::find(algorithms, algorithm_) - algorithms.begin()),
                                    .maxStates = maxStates_};
        for (const std::string& oracle : oracles_) {
            plan.oracles.push_back(oracle == "random"
                                       ? machines::randomOracle(randomWords_, seed_)
                                       : machines::suiteOracle(suiteMethodNamed(oracle), extraStates_, seed_));
        }
        if (oracles_.empty()) {
            plan.oracles.push_back(machines::perfectOracle(*model));
        }
        return plan;
    }

    void learn(Session& session, machines::Teacher& teacher, const std::vector<machines::Trace>& traces,
               machines::LearningPlan& plan, machines::Learning& learning) {
        std::optional<machines::Journal> journal;
        if (!queries_.empty()) {
            recalled_ = journal.emplace(queries_, session.sources(), teacher).recalled();
        }
        ProgressLine progress;
        teacher.watch([&](machines::Node query) {
            if (journal) {
                journal->add(query);
            }
            // A component that answers at once leaves no wait to interrupt.
            if (AnimationControls::wasInterrupted()) {
                throw conformance::Interruption{};
            }
            if (progress.isDue()) {
                progress.show(fmt::format("learning: round {}, {} so far, {} queries, {} symbols", learning.rounds + 1,
                                          counted(learning.hypothesis ? learning.hypothesis->size() : 1, "state"),
                                          teacher.effort().queries, teacher.effort().symbols));
            }
        });
        if (const lang::Diagnostics errors = askTraces(teacher, traces); !errors.empty()) {
            progress.wipe();
            session.report(errors);
            throw AlreadyReported{};
        }
        machines::learn(teacher, plan, learning);
    }

    // Queries are dear, so they are kept unless the component has contradicted them.
    Exit stop(Session& session, const machines::Teacher& teacher, lang::Diagnostic fault) const {
        const bool areSound =
            fault.code != &machines::codes::unsteadyComponent && fault.code != &machines::codes::badSymbols;
        if (live_.isGiven() && areSound && teacher.effort().queries > 1) {
            const std::string path = queries_.empty() ? saveQueries(teacher) : queries_;
            fault.with("to go on", "run it again with --queries " + path);
            session.setField("saved_queries", animator::jsonString(path));
        }
        session.report(fault);
        return Exit::Holds;
    }

    [[nodiscard]] std::string saveQueries(const machines::Teacher& teacher) const {
        const std::string stem = output_.path().empty() ? "machine" : output_.path();
        std::string path = stem + ".queries";
        std::error_code ignored;
        for (int attempt = 2; std::filesystem::exists(path, ignored); ++attempt) {
            path = fmt::format("{}.{}.queries", stem, attempt);
        }
        lang::replaceFile(path, journalOf(teacher));
        return path;
    }

    // What the oracles that were used can promise.
    std::string describeAssurance(Session& session, const machines::Mealy& machine) const {
        const bool hasSuite = std::ranges::count(oracles_, "random") < std::ssize(oracles_);
        const std::size_t bound = machine.size() + extraStates_;
        session.setField("complete_up_to_states", hasSuite ? std::to_string(bound) : "null");
        if (oracles_.empty()) {
            return "It is equivalent to the model.";
        }
        return hasSuite
                   ? fmt::format("The component behaves like it, or else has more than {}.", counted(bound, "state"))
                   : fmt::format("It passed {}, which proves nothing about the others.",
                                 counted(randomWords_, "random word"));
    }

    void conclude(Session& session, const machines::Teacher& teacher, const machines::Learning& learning,
                  std::size_t traces) const {
        const machines::Effort& effort = teacher.effort();
        std::vector<std::string> lines{
            fmt::format("Learnt a machine of {}.", describeSize(session, *learning.hypothesis)),
            fmt::format("That took {}, and {} of {}{}.", counted(learning.rounds, "round"),
                        counted(effort.queries, "query", "queries"), counted(effort.symbols, "symbol"),
                        recalled_ == 0 ? "" : fmt::format(", beside {} saved", recalled_)),
            describeAssurance(session, *learning.hypothesis)};
        if (traces > 0) {
            lines.push_back(fmt::format("It holds the {}.", traces == 1 ? "trace" : counted(traces, "trace")));
        }
        session.setField("queries", std::to_string(effort.queries));
        session.setField("symbols", std::to_string(effort.symbols));
        session.setField("rounds", std::to_string(learning.rounds));
        session.setField("recalled_queries", std::to_string(recalled_));

        // On stdout the machine follows, and the whole must be DOT.
        const bool printsMachine = live_.isGiven() && output_.path().empty();
        for (const std::string& line : lines) {
            if (!session.wantsJson()) {
                session.print((printsMachine ? "// " : "") + line + "\n");
            }
        }
        if (printsMachine || !output_.path().empty()) {
            output_.deliver(session, *learning.hypothesis);
        }
    }

    ComponentInput live_;
    std::string model_;
    std::string inputs_;
    MachineOutput output_;
    std::string algorithm_ = algorithms.front();
    std::vector<std::string> oracles_; // none for the perfect one
    std::uint64_t extraStates_ = 1;
    std::uint64_t randomWords_ = 1'000;
    std::uint64_t seed_ = 1;
    std::vector<std::string> traces_;
    std::string queries_;
    std::uint64_t maxStates_ = machines::LearningPlan{}.maxStates;
    std::size_t recalled_ = 0;
};

} // namespace

std::unique_ptr<Command> makeMachineLearnCommand() {
    return std::make_unique<MachineLearnCommand>();
}

} // namespace zrule::cli
