#include "cli/commands/generate.hpp"

#include "animator/snapshot/format.hpp"
#include "animator/snapshot/json_document.hpp"
#include "cli/animating/animation.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/source/generator_input.hpp"
#include "cli/source/source_input.hpp"
#include "cli/specification_input.hpp"
#include "languages/codes.hpp"
#include "languages/edit/folder.hpp"
#include "languages/program/state_values.hpp"

#include <fmt/format.h>

namespace zrule::cli {
namespace {

using languages::SourceFiles;

class GenerateCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "generate",
                .summary = "Write a program that prints the value of every use: a random one, or that of a snapshot",
                .example = "zrule generate c --seed 7 --size 40 --rare 30"};
    }

    Options options() override {
        Options all{source_.languageArgument(), {"--seed", &seed_, "What decides the program", "N"}};
        append(all, generator_.options());
        append(all, {{"--state", &snapshot_, "Write the program of this snapshot, such as a case of `zrule tests`",
                      "SNAPSHOT"},
                     {"--rule", &rule_.files(), "The specification that the snapshot belongs to", "FILE"},
                     {"--out", &folder_, "Write the files into this folder, and not to standard output", "DIR"}});
        return all;
    }

    Exit run(Session& session) override {
        if (snapshot_.empty() == rule_.hasFiles()) {
            throw lang::Failure(codes::usage, {}, "--state and --rule go together");
        }
        const auto language = source_.requireLanguage();
        const SourceFiles files =
            snapshot_.empty() ? language->generate(generator_.knobs(seed_)) : render(session, *language);
        if (!folder_.empty()) {
            languages::writeFiles(folder_, files);
        }
        show(session, files);
        return Exit::Holds;
    }

private:
    SourceFiles render(Session& session, const languages::Language& language) const {
        const auto specification = rule_.require(session);
        const auto text = readSnapshotFile(snapshot_);
        const animator::Snapshot snapshot = text->read(text->findLayout(*specification));
        languages::Program state;
        languages::StateValues(snapshot, languages::StateValues::Numbering::ByOrder).fill(state);
        std::optional<languages::Rendering> rendering = language.render(state);
        if (!rendering) {
            throw lang::Failure({.code = &languages::codes::notEditable,
                                 .message = "zrule cannot write a program with these scopes and names",
                                 .place = lang::Place{snapshot_}});
        }
        return std::move(rendering->files);
    }

    void show(Session& session, const SourceFiles& files) const {
        std::vector<std::string> fields;
        for (const auto& [path, text] : files) {
            if (session.wantsJson()) {
                fields.push_back(animator::jsonString(path) + ": " + animator::jsonString(text));
            } else if (!folder_.empty()) {
                session.print((std::filesystem::path(folder_) / path).string() + '\n');
            } else {
                session.print(files.size() > 1 ? fmt::format("==> {} <==\n{}", path, text) : text);
            }
        }
        session.setField("files", fmt::format("{{{}}}", fmt::join(fields, ", ")));
    }

    SourceInput source_;
    GeneratorInput generator_;
    SpecificationInput rule_;
    std::uint64_t seed_ = 1;
    std::string snapshot_;
    std::string folder_;
};

} // namespace

std::unique_ptr<Command> makeGenerateCommand() {
    return std::make_unique<GenerateCommand>();
}

} // namespace zrule::cli
