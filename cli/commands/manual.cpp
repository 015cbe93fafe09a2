#include "cli/commands/manual.hpp"

#include "cli/help/man_page.hpp"
#include "cli/session.hpp"

namespace zrule::cli {
namespace {

class ManualCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "manual",
                .summary = "Print the man page, which has every command and option",
                .example = "zrule manual | man -l -",
                .formats = {"text"}};
    }

    Options options() override { return {}; }

    Exit run(Session& session) override {
        session.print(manPage());
        return Exit::Holds;
    }
};

} // namespace

std::unique_ptr<Command> makeManualCommand() {
    return std::make_unique<ManualCommand>();
}

} // namespace zrule::cli
