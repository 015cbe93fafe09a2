#include "cli/commands/impact.hpp"

#include "changes/impact/code_impact.hpp"
#include "changes/impact/slice.hpp"
#include "changes/impact/specification_impact.hpp"
#include "cli/codes.hpp"
#include "cli/impact/impact_report.hpp"
#include "cli/session.hpp"
#include "cli/source/source_input.hpp"
#include "cli/specification_input.hpp"
#include "spec-lang/source/file.hpp"

#include <functional>

namespace zrule::cli {
namespace {

bool isCode(const std::filesystem::path& path) {
    std::error_code ignored;
    return path.extension() == ".erl" || std::filesystem::is_directory(path, ignored);
}

std::vector<changes::Subject> taken(std::vector<changes::Subject>& subjects,
                                    const std::function<bool(const changes::Subject&)>& isWanted) {
    std::vector<changes::Subject> wanted;
    std::ranges::copy_if(subjects, std::back_inserter(wanted), isWanted);
    std::erase_if(subjects, isWanted);
    return wanted;
}

class ImpactCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "impact",
                .summary = "List what a change to Erlang code or to a specification can affect, and the tests to rerun",
                .example = "zrule impact old/src new/src"};
    }

    Options options() override {
        Options options{
            {"OLD", &old_, "The version before: an Erlang file, a folder of them, or a specification", "", {}, true},
            {"NEW", &new_, "The version after", "", {}, true},
            source_.definitionOption(),
            {"--chains", &showsAllChains_, "Show how the change reaches everything, and not only tests and theorems"},
            {"--out", &output_, "Write the dependences of the code as a snapshot for specs/slice.zr", "SNAPSHOT"},
            {"--timeout", &timeout_, "The time for the slice; 0 means no limit", "SECONDS"}};
        std::ranges::copy_if(specification_.options(), std::back_inserter(options),
                             [](const Option& option) { return option.names.starts_with('-'); });
        return options;
    }

    Exit run(Session& session) override {
        reportImpact(session, isCode(old_) || isCode(new_) ? onCode(session) : onSpecification(session));
        return Exit::Holds;
    }

private:
    std::vector<ImpactSection> onCode(Session& session) const {
        for (const std::string& path : {old_, new_}) {
            if (std::error_code ignored; std::filesystem::exists(path, ignored) && !isCode(path)) {
                throw lang::Failure(codes::usage, {}, "one version is Erlang code, but `" + path + "` is not");
            }
        }
        const std::vector<std::string>& includes = specification_.includePaths();
        const languages::erlang::Version before = changes::versionAt(old_, new_, includes);
        const languages::erlang::Version after = changes::versionAt(new_, old_, includes);
        lang::Diagnostics diagnostics;
        const auto change = languages::erlang::readChange(before, after, source_.reading.definitions, diagnostics);
        session.report(diagnostics);
        if (!change) {
            throw AlreadyReported{};
        }
        if (!output_.empty()) {
            lang::replaceFile(output_, changes::snapshotOf(change->graph));
        }
        std::vector<changes::Subject> functions = changes::impactOf(*change, timeout_);
        std::vector<changes::Subject> tests =
            taken(functions, [](const changes::Subject& one) { return !one.kind.empty(); });
        return {{"functions", "Functions affected", std::move(functions), showsAllChains_},
                {"tests", "Tests to rerun", std::move(tests), true}};
    }

    std::vector<ImpactSection> onSpecification(Session& session) const {
        if (!output_.empty()) {
            throw lang::Failure(codes::usage, {}, "--out is for Erlang code, and these are specifications");
        }
        const auto before = load(session, old_);
        const auto after = load(session, new_);
        auto [others, classes] = changes::impactOf(*before, *after, timeout_);
        std::vector<changes::Subject> operations =
            taken(others, [](const changes::Subject& one) { return one.kind == "operation"; });
        std::vector<changes::Subject> theorems =
            taken(others, [](const changes::Subject& one) { return one.kind == "theorem"; });
        for (std::vector<changes::Subject>* subjects : {&operations, &theorems}) {
            std::ranges::for_each(*subjects, [](changes::Subject& one) { one.kind.clear(); });
        }
        return {{"definitions", "Definitions affected", std::move(others), showsAllChains_},
                {"operations", "Operations affected", std::move(operations), showsAllChains_},
                {"theorems", "Theorems to prove again", std::move(theorems), true},
                {"classes", "Test classes affected", std::move(classes), showsAllChains_}};
    }

    std::unique_ptr<checker::Specification> load(Session& session, const std::string& file) const {
        SpecificationInput version = specification_;
        version.files() = {file};
        return version.require(session);
    }

    std::string old_;
    std::string new_;
    SpecificationInput specification_;
    SourceInput source_;
    std::string output_;
    bool showsAllChains_ = false;
    double timeout_ = 60;
};

} // namespace

std::unique_ptr<Command> makeImpactCommand() {
    return std::make_unique<ImpactCommand>();
}

} // namespace zrule::cli
