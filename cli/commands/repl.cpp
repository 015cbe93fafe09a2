#include "cli/commands/repl.hpp"

#include "cli/animating/animation_controls.hpp"
#include "cli/repl/line_editor.hpp"
#include "cli/repl/repl.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <unistd.h>

namespace zrule::cli {
namespace {

// Runs a script's lines. An expectation that fails lets it go on, since the state is still the one that it assumes.
class ScriptRun {
public:
    explicit ScriptRun(Session& session) : session_(session) {}

    void print(std::string_view text) {
        if (session_.wantsJson()) {
            transcript_ += text;
        } else {
            session_.print(text);
        }
    }

    Exit run(Repl& repl, const lang::Source& script) {
        std::istringstream lines(script.text);
        lang::Place place{script.name};
        bool goesOn = true;
        for (std::string text; goesOn && !repl.hasQuit() && std::getline(lines, text);) {
            ++place.line;
            const Line line(text, place);
            if (!line.command.empty() || !line.rest.empty()) {
                print(session_.paint(Colour::Bold, "> " + text) + "\n");
                goesOn = execute(repl, line);
            }
            if (AnimationControls::wasInterrupted()) {
                goesOn = false;
                exit_ = Exit::Undecided;
            }
        }
        if (!goesOn) {
            print(fmt::format("{}:{}: the script stops here\n", place.file, place.line));
        }
        print(fmt::format("{} of {} expectations met\n", met_, expectations_));
        if (session_.wantsJson()) {
            session_.setField("expectations", std::to_string(expectations_));
            session_.setField("met", std::to_string(met_));
            session_.printListing("transcript", transcript_);
        }
        return exit_;
    }

private:
    bool execute(Repl& repl, const Line& line) {
        expectations_ += Repl::isExpectation(line) ? 1 : 0;
        try {
            const Exit exit = repl.execute(line);
            if (exit == Exit::Holds) {
                met_ += Repl::isExpectation(line) ? 1 : 0;
            } else if (exit_ != Exit::SubjectAtFault) {
                exit_ = exit;
            }
            return exit == Exit::Holds || Repl::isExpectation(line);
        } catch (const lang::Failure& failure) {
            lang::Diagnostic diagnostic = failure.diagnostic();
            if (!diagnostic.span.isKnown() && !diagnostic.place) {
                diagnostic.place = line.place;
            }
            session_.report(diagnostic);
        } catch (const AlreadyReported&) {
            return stopAtError();
        }
        return stopAtError();
    }

    // The error that was reported decides the exit code, unless an expectation has failed.
    bool stopAtError() {
        exit_ = exit_ == Exit::SubjectAtFault ? exit_ : Exit::Holds;
        return false;
    }

    Session& session_;
    std::string transcript_;
    std::size_t expectations_ = 0;
    std::size_t met_ = 0;
    Exit exit_ = Exit::Holds;
};

class ReplCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "repl",
                .summary = "Step through a specification by hand, or run a scenario with expectations",
                .example = "zrule repl specs/rename.tex --script specs/rename.scenario"};
    }

    Options options() override {
        Options options = settings_.input.options();
        const Options own{{"--state", &snapshot_, "Start in this state", "SNAPSHOT"},
                          {"--script", &script_, "Run the lines of this file, and not those of standard input", "PATH"},
                          {"--limit", &limit_, "The most outcomes of a step to keep for :next", "N"}};
        append(options, own);
        append(options, controls_.boundOptions());
        return options;
    }

    Exit run(Session& session) override {
        requirePositive("--limit", limit_);
        settings_.maxOutcomes = limit_;
        settings_.animatorOptions = [this](checker::Specification& specification) {
            return controls_.animatorOptions(specification);
        };
        controls_.start();
        return script_.empty() && ::isatty(STDIN_FILENO) != 0 && !session.wantsJson() ? converse() : runScript(session);
    }

private:
    void start(Repl& repl) const {
        if (!snapshot_.empty()) {
            repl.restoreFrom(snapshot_);
        }
    }

    Exit runScript(Session& session) const {
        ScriptRun script(session);
        Repl::Settings settings = settings_;
        settings.folder = std::filesystem::path(script_).parent_path();
        settings.print = [&](std::string_view text) { script.print(text); };
        Repl repl(session, std::move(settings));
        start(repl);
        return script.run(repl, session.sources().read(script_.empty() ? "-" : script_));
    }

    // It has a session of its own, so that a slip at the prompt does not decide the exit code.
    [[nodiscard]] Exit converse() const {
        Session session("text");
        std::optional<Repl> repl;
        LineEditor editor(
            [&](std::string_view before, std::string_view word) { return repl->completions(before, word); });
        Repl::Settings settings = settings_;
        settings.print = [&](std::string_view text) { session.print(text); };
        settings.ask = [&](std::string prompt) { return editor.read(std::move(prompt)); };
        const auto succeeds = [&](const auto& work) {
            try {
                work();
                return true;
            } catch (const lang::Failure& failure) {
                session.report(failure.diagnostic());
                return false;
            } catch (const AlreadyReported&) {
                return false;
            }
        };
        if (!succeeds([&] { start(repl.emplace(session, settings)); })) {
            return session.finish(Exit::Holds);
        }
        session.print("Type a term, or :help for the commands.\n");
        while (!repl->hasQuit()) {
            const std::optional<std::string> text = editor.read("zrule> ");
            if (!text) {
                session.print("\n");
                break;
            }
            // Ctrl-C stops the line in hand, and not the conversation.
            AnimationControls::resume();
            succeeds([&] { repl->execute(Line(*text, {})); });
        }
        return Exit::Holds;
    }

    AnimationControls controls_;
    Repl::Settings settings_;
    std::string snapshot_;
    std::string script_;
    std::uint64_t limit_ = 100;
};

} // namespace

std::unique_ptr<Command> makeReplCommand() {
    return std::make_unique<ReplCommand>();
}

} // namespace zrule::cli
