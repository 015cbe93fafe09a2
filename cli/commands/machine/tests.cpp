#include "cli/animating/animation_controls.hpp"
#include "cli/codes.hpp"
#include "cli/commands/machine/commands.hpp"
#include "cli/conforming/implementation_input.hpp"
#include "cli/machines/component_input.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/machines/suite_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "cli/testing/emission.hpp"
#include "machines/model/minimise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace zrule::cli {
namespace {

class MachineTestsCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine tests",
                .summary = "Derive a complete test suite, and list it, run it, or write it as source code",
                .example = "zrule machine tests vending.dot --impl ./rewrite --extra-states 1"};
    }

    Options options() override {
        Options all{
            modelOption(model_),
            {"--extra-states", &extraStates_, "Be complete for an implementation with this many further states", "K"},
            {"--method", &method_, "How to derive the suite", "METHOD", suiteMethodNames()}};
        all.front().required = false;
        append(all, live_.options());
        append(all, emission_.options({}));
        return all;
    }

    Exit run(Session& session) override {
        if (emission_.deliverAdapter(session)) {
            return Exit::Holds;
        }
        if (model_.empty()) {
            throw lang::Failure(codes::usage, {}, "no MODEL was given");
        }
        if (live_.isGiven() && emission_.framework()) {
            throw lang::Failure(codes::usage, {}, "a suite is either run or written with --emit");
        }
        const machines::Mealy machine = minimised(loadMachine(session, model_));
        const machines::Suite suite = completeSuite(machine, suiteMethodNamed(method_), extraStates_);
        describeSize(session, machine);
        session.setField("symbols", std::to_string(suite.symbols()));
        session.setField("complete_up_to_states", std::to_string(machine.size() + extraStates_));
        if (live_.isGiven()) {
            return runOnComponent(session, machine, suite);
        }
        if (emission_.framework()) {
            emission_.deliver(session, testFileOf(machine, suite), std::filesystem::path(model_).stem().string());
            return Exit::Holds;
        }
        listTests(session, machine, suite);
        if (!session.wantsJson()) {
            session.print(fmt::format("\n{} of {}, complete for an implementation of up to {}\n",
                                      counted(suite.size(), "test"), counted(suite.symbols(), "symbol"),
                                      counted(machine.size() + extraStates_, "state")));
        }
        return Exit::Holds;
    }

private:
    Exit runOnComponent(Session& session, const machines::Mealy& machine, const machines::Suite& suite) const {
        const std::unique_ptr<machines::Component> component = live_.start(machine.inputs);
        machines::SuiteRun run;
        std::optional<lang::Diagnostic> fault;
        try {
            ProgressLine progress;
            runSuite(machine, suite, *component, run, [&] {
                if (AnimationControls::wasInterrupted()) {
                    throw conformance::Interruption{};
                }
                if (progress.isDue()) {
                    progress.show(fmt::format("testing: {} of {}, {} failed", run.ran, suite.size(), run.failed));
                }
            });
        } catch (const conformance::Interruption&) {
            reportInterruption(session);
        } catch (const lang::Failure& failure) {
            fault = failure.diagnostic();
        }
        showMismatches(session, machine, run);
        if (fault) {
            session.report(*fault);
        }
        const bool isWhole = !fault && !AnimationControls::wasInterrupted();
        if (!session.wantsJson()) {
            session.print(summaryOf(run, suite.size(), isWhole, machine.size() + extraStates_));
        }
        return run.failed > 0 ? Exit::SubjectAtFault : Exit::Holds;
    }

    static std::string summaryOf(const machines::SuiteRun& run, std::size_t tests, bool isWhole, std::size_t states) {
        if (!isWhole) {
            return fmt::format("The run stopped after {} of {}; {} had a wrong answer.\n", run.ran,
                               counted(tests, "test"), run.failed);
        }
        if (run.failed > 0) {
            return fmt::format("{} of {} failed.\n", run.failed, counted(tests, "test"));
        }
        return fmt::format("{} passed. The component behaves like the machine, or else has more than {}.\n",
                           counted(tests, "test"), counted(states, "state"));
    }

    std::string model_;
    std::uint64_t extraStates_ = 0;
    std::string method_ = suiteMethodNames().front();
    ComponentInput live_;
    Emission emission_;
};

} // namespace

std::unique_ptr<Command> makeMachineTestsCommand() {
    return std::make_unique<MachineTestsCommand>();
}

} // namespace zrule::cli
