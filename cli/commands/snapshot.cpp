#include "cli/commands/snapshot.hpp"

#include "cli/report/counted.hpp"
#include "cli/session.hpp"
#include "cli/source/source_input.hpp"
#include "languages/program/snapshot_file.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

namespace zrule::cli {
namespace {

class SnapshotCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "snapshot",
                .summary = "Read source code into a snapshot for the rules of the catalogue",
                .example = "zrule snapshot c src -I include --out program.json"};
    }

    Options options() override {
        return {source_.languageArgument(),
                {"PATH", &source_.paths, "Source files, and folders to search for them", "", {}, true},
                source_.includeOption(),
                source_.definitionOption(),
                {"--out", &output_, "Write the snapshot to this file, and not to standard output", "SNAPSHOT"}};
    }

    Exit run(Session& session) override {
        const languages::Program program = source_.read(session, *source_.requireLanguage());
        std::string text = snapshotText(program, source_.language, std::filesystem::path(output_).parent_path());
        if (output_.empty() && session.wantsJson()) {
            session.setFields(std::move(text));
        } else if (output_.empty()) {
            session.print(text);
        } else {
            lang::replaceFile(output_, text);
            reportSize(session, program);
        }
        return Exit::Holds;
    }

private:
    void reportSize(Session& session, const languages::Program& program) const {
        if (session.wantsJson()) {
            session.setField("files", std::to_string(program.files.size()));
            session.setField("scopes", std::to_string(program.scopes.size()));
            session.setField("nodes", std::to_string(program.nodes.size()));
        } else {
            session.print(fmt::format("{}: {}, {}, {}\n", output_, counted(program.files.size(), "file"),
                                      counted(program.scopes.size(), "scope"), counted(program.nodes.size(), "node")));
        }
    }

    SourceInput source_;
    std::string output_;
};

} // namespace

std::unique_ptr<Command> makeSnapshotCommand() {
    return std::make_unique<SnapshotCommand>();
}

} // namespace zrule::cli
