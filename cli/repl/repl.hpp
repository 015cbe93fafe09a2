#pragma once

#include "animator/explore/system.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/exit.hpp"
#include "cli/repl/line.hpp"
#include "cli/repl/term_reader.hpp"
#include "cli/specification_input.hpp"

#include <filesystem>
#include <functional>

namespace zrule::cli {

class SourceSubject;

// The commands of `zrule repl`, and the steps that they have taken.
class Repl {
public:
    struct Settings {
        SpecificationInput input;
        std::function<animator::Options(checker::Specification&)> animatorOptions;
        std::size_t maxOutcomes = 0;
        std::filesystem::path folder; // from which relative paths start
        std::function<void(std::string_view)> print;
        std::function<std::optional<std::string>(std::string prompt)> ask; // empty where nobody can answer
    };

    // Throws as `execute` does if the files have errors.
    Repl(Session& session, Settings settings);

    // Throws lang::Failure or AlreadyReported for a line that cannot be carried out, and then nothing has changed.
    Exit execute(const Line& line);

    void restoreFrom(const std::string& path);

    [[nodiscard]] bool hasQuit() const { return hasQuit_; }

    [[nodiscard]] static bool isExpectation(const Line& line);

    // The words that may stand after `before`, where `word` has been typed.
    [[nodiscard]] std::vector<std::string> completions(std::string_view before, std::string_view word) const;

private:
    struct Entry {
        std::string_view name;
        std::string_view arguments;
        std::string_view help;
        Exit (Repl::*run)(const Line&);
    };

    // Invariant: `chosen` is a position in `run.outcomes`, and all values are lasting.
    struct Step {
        std::string title;
        animator::Snapshot before; // with the inputs; without a state unless an operation was applied
        const checker::Term* declarations = nullptr;
        animator::Run run;
        std::size_t chosen = 0;
    };

    static std::span<const Entry> entries();

    Exit load(const Line& line);
    Exit reload(const Line& line);
    Exit evaluate(const Line& line);
    Exit type(const Line& line);
    Exit init(const Line& line);
    Exit apply(const Line& line);
    Exit next(const Line& line);
    Exit previous(const Line& line);
    Exit enabled(const Line& line);
    Exit why(const Line& line);
    Exit undo(const Line& line);
    Exit diff(const Line& line);
    Exit state(const Line& line);
    Exit trace(const Line& line);
    Exit save(const Line& line);
    Exit restore(const Line& line);
    Exit expect(const Line& line);
    Exit expectRefused(const Line& line);
    Exit help(const Line& line);
    Exit quit(const Line& line);

    void adopt(std::unique_ptr<checker::Specification> specification);
    [[nodiscard]] static Step readStep(checker::Specification& specification, const animator::SnapshotText& file,
                                       std::string title);
    [[nodiscard]] std::string pathTo(const std::string& name) const;
    [[nodiscard]] AnimationText text(const checker::Term* declarations) const;
    [[nodiscard]] std::string describe(const Step& step) const;
    [[nodiscard]] std::string snapshotFile() const;

    // Throws lang::Failure if there is no state.
    Step& lastStep();
    // The empty snapshot if there is no state.
    [[nodiscard]] animator::Snapshot current() const;
    // The state, on the operation's variables.
    animator::Snapshot currentFor(const checker::Operation& operation);

    BoundTerm readTerm(const Line& line, bool isPredicate);
    checker::Operation operationOf(const Line& line);
    void loadInputs(const checker::Operation& operation, const Line& line);
    // Runs the line's operation, and leaves the state as it is.
    Step attempt(const Line& line);
    [[nodiscard]] Step stepOf(std::string title, const checker::Term* declarations, animator::Run run) const;
    Exit take(Step step);
    Exit tellNoOutcome(const Step& step);
    Exit tellGap(const animator::Gap& gap);
    [[nodiscard]] std::string describe(const checker::Operation& operation, const animator::Enabling& enabling) const;
    [[nodiscard]] std::string failed(const Line& line) const;

    Session& session_;
    Settings settings_;
    std::unique_ptr<checker::Specification> specification_;
    std::unique_ptr<animator::Animator> animator_;
    std::vector<checker::Operation> operations_;
    std::vector<Step> steps_;
    std::shared_ptr<const SourceSubject> source_; // behind the snapshot that was last restored, if it has any
    bool hasQuit_ = false;
};

} // namespace zrule::cli
