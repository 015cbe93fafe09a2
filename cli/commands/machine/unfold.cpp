#include "machines/z/unfold.hpp"

#include "cli/animating/animation_controls.hpp"
#include "cli/codes.hpp"
#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::cli {
namespace {

class MachineUnfoldCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine unfold",
                .summary = "Turn a finite specification into a machine",
                .example = "zrule machine unfold specs/vending/vending.zr --out vending.dot"};
    }

    Options options() override {
        Options all = input_.options();
        append(all, {{"--op", &unfolding_.operations,
                      "An operation to apply (by default, each that is not part of another)", "OP"},
                     {"--init", &unfolding_.initialisation, "The schema of the initial state", "SCHEMA"},
                     {"--refused", &unfolding_.refusal, "The output where an operation has no outcome", "OUTPUT"},
                     {"--scope", &unfolding_.search.scope.size,
                      "The elements of each given set, and the size of an unbounded input", "N"},
                     {"--max-int", &unfolding_.search.scope.maxInteger,
                      "Integers in an unbounded input lie within -N..N", "N"},
                     {"--max-states", &unfolding_.search.maxStates, "Give up past this many states", "N"}});
        append(all, output_.options());
        append(all, controls_.boundOptions());
        return all;
    }

    Exit run(Session& session) override {
        checkUsage();
        controls_.start();
        const auto specification = input_.require(session);
        lang::Diagnostics warnings;
        const machines::Mealy machine = unfold(*specification, warnings);
        session.report(warnings);
        output_.deliver(session, machine);
        const std::string size = describeSize(session, machine);
        if (!session.wantsJson() && !output_.path().empty()) {
            session.print(fmt::format("{}: {}\n", output_.path(), size));
        }
        return Exit::Holds;
    }

private:
    void checkUsage() const {
        output_.check();
        requireAtMost("--scope", unfolding_.search.scope.size, animator::InputChoices::maxWholeValues);
        if (unfolding_.refusal.find_first_of("\r\n") != std::string::npos) {
            throw lang::Failure(codes::usage, {}, "--refused takes one line");
        }
    }

    machines::Mealy unfold(checker::Specification& specification, lang::Diagnostics& warnings) {
        ProgressLine progress;
        machines::UnfoldOptions options = unfolding_;
        options.search.onProgress = [&](const animator::Exploration& exploration) {
            if (progress.isDue()) {
                progress.show(fmt::format("unfolding: {} states", exploration.states.size()));
            }
        };
        return machines::unfold(specification, controls_.animatorOptions(specification), options, warnings);
    }

    SpecificationInput input_;
    machines::UnfoldOptions unfolding_;
    MachineOutput output_;
    AnimationControls controls_;
};

} // namespace

std::unique_ptr<Command> makeMachineUnfoldCommand() {
    return std::make_unique<MachineUnfoldCommand>();
}

} // namespace zrule::cli
