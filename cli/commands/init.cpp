#include "cli/commands/init.hpp"

#include "cli/codes.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "languages/edit/folder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view firstSteps =
    "  zrule check\n"
    "  zrule run --op Rename --state program.json --in variable=width --in new=size\n"
    "  zrule repl --script rename.scenario\n"
    "  zrule prove\n";

languages::SourceFiles starterFiles() {
    languages::SourceFiles files;
    files.push_back({
        "zrule.json",
#include "zrule.json.inc"
    });
    files.push_back({
        "rename.zr",
#include "rename.zr.inc"
    });
    files.push_back({
        "program.json",
#include "program.json.inc"
    });
    files.push_back({
        "rename.scenario",
#include "rename.scenario.inc"
    });
    files.push_back({
        ".github/workflows/zrule.yml",
#include "zrule.yml.inc"
    });
    return files;
}

class InitCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "init",
                .summary = "Start a project with a rule, a snapshot, a scenario and a CI workflow",
                .example = "zrule init rules"};
    }

    Options options() override { return {{"DIR", &folder_, "The folder, which is made if need be"}}; }

    Exit run(Session& session) override {
        const languages::SourceFiles files = starterFiles();
        std::vector<std::string> paths;
        for (const languages::SourceFile& file : files) {
            paths.push_back((fs::path(folder_) / file.path).lexically_normal().string());
            if (std::error_code ignored; fs::exists(fs::symlink_status(paths.back(), ignored))) {
                throw lang::Failure({.code = &codes::usage,
                                     .message = "this file exists, so nothing was written",
                                     .help = "name a new folder: `zrule init DIR`",
                                     .place = lang::Place{paths.back()}});
            }
        }
        languages::writeFiles(folder_, files);
        if (!session.wantsJson()) {
            session.print(fmt::format("Wrote\n  {}\n\n{}, try\n{}", fmt::join(paths, "\n  "),
                                      folder_ == "." ? "Now" : "In that folder", firstSteps));
        }
        session.setField("files", jsonStrings(paths));
        return Exit::Holds;
    }

private:
    std::string folder_ = ".";
};

} // namespace

std::unique_ptr<Command> makeInitCommand() {
    return std::make_unique<InitCommand>();
}

} // namespace zrule::cli
