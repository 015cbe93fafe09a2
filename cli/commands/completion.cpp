#include "cli/commands/completion.hpp"

#include "cli/codes.hpp"
#include "cli/help/completion.hpp"
#include "cli/session.hpp"

namespace zrule::cli {
namespace {

constexpr std::string_view bashScript =
#include "zrule.bash.inc"
    ;
constexpr std::string_view zshScript =
#include "zrule.zsh.inc"
    ;
constexpr std::string_view fishScript =
#include "zrule.fish.inc"
    ;

class CompletionCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "completion",
                .summary = "Print the script by which a shell completes commands and options",
                .example = "source <(zrule completion bash)",
                .formats = {"text"}};
    }

    Options options() override {
        return {{"SHELL", &shell_, "The shell", "", {"bash", "zsh", "fish"}},
                {"--line", &line_, "In place of a script, list the words that can end this command line", "TEXT"}};
    }

    Exit run(Session& session) override {
        if (shell_.empty() == line_.empty()) {
            throw lang::Failure(codes::usage, {}, "name a shell: bash, zsh or fish");
        }
        if (!shell_.empty()) {
            session.print(shell_ == "bash" ? bashScript : shell_ == "zsh" ? zshScript : fishScript);
        }
        for (const std::string& word : completionsOf(line_)) {
            session.print(word + "\n");
        }
        return Exit::Holds;
    }

private:
    std::string shell_;
    std::string line_;
};

} // namespace

std::unique_ptr<Command> makeCompletionCommand() {
    return std::make_unique<CompletionCommand>();
}

} // namespace zrule::cli
