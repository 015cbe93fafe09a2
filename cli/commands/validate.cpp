#include "cli/commands/validate.hpp"

#include "changes/validate/validation.hpp"
#include "cli/codes.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "cli/source/source_input.hpp"
#include "cli/validating/validation_report.hpp"
#include "languages/codes.hpp"
#include "languages/edit/folder.hpp"
#include "languages/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

namespace validate = changes::validate;

// Much more would overflow the clocks.
constexpr double longestTimeout = 1e6;
constexpr std::uint64_t greatestBound = 100;

// `shapes:area/2` goes to shapes.area.2.zr.
languages::SourceFiles specificationsOf(const std::vector<validate::Finding>& findings) {
    languages::SourceFiles files;
    for (const validate::Finding& finding : findings) {
        std::string name;
        for (const char letter : finding.functions.before->label) {
            const auto code = static_cast<unsigned char>(letter);
            name += std::isalnum(code) != 0 || letter == '_' ? std::string{letter}
                    : letter == ':' || letter == '/'         ? "."
                                                             : fmt::format("%{:02X}", code);
        }
        if (!finding.specification.empty()) {
            files.push_back({name + ".zr", finding.specification});
        }
    }
    return files;
}

class ValidateCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "validate",
                .summary = "Prove or test that two versions of Erlang or C code do the same. This runs the code",
                .example = "zrule validate old/shapes.erl new/shapes.erl --map 'area(W, H)=surface(H, W)'"};
    }

    Options options() override {
        return {{"OLD", &paths_.before, "A source file, or a folder of them, before the change", "", {}, true},
                {"NEW", &paths_.after, "The same after the change", "", {}, true},
                {"--language", &source_.language, "The language, if the files do not tell", "LANGUAGE",
                 languages::languageNames()},
                {"--map", &entries_, "What a function has become: `f=g`, `f/2=g/2` or `f(a, b)=g(b, a)`", "OLD=NEW"},
                {"--mapping", &mappingFile_, "A file with one such entry a line", "FILE"},
                {"--all", &settings_.takesAll, "Validate the functions that the change does not affect too"},
                {"--exported", &settings_.takesExportedOnly, "Leave out the functions that are not exported"},
                {"--only", &settings_.only, "Validate this function, affected or not, and no other", "NAME"},
                {"--bound", &bound_, "How often to unroll a loop or a recursion", "N"},
                {"--emit-z", &folderForZ_, "Write the Z of each function's two versions into this folder", "DIR"},
                {"--tests", &calls_, "Erlang: the random calls of each function that is not proved", "N"},
                {"--seed", &settings_.tests.seed, "The seed of the random calls", "N"},
                {"--timeout", &timeout_, "The time for each function's proof, and for its tests; 0 for no limit",
                 "SECONDS"},
                {"--trust", &trusted_, "Erlang: let tests call this module of OTP, whatever it does", "MODULE"},
                {"--allow", &allowed_, "Do not fail the run for this verdict", "VERDICT", {"bounded", "skipped"}},
                source_.includeOption(),
                source_.definitionOption()};
    }

    Exit run(Session& session) override {
        settleLimits();
        const std::vector<validate::MappingEntry> entries = mapping();
        const std::unique_ptr<languages::Versions> versions = read(session);
        const validate::Correspondence correspondence = validate::correspond(*versions, entries);
        const std::vector<validate::Finding> findings = judge(*versions, correspondence);
        if (!folderForZ_.empty()) {
            languages::writeFiles(folderForZ_, specificationsOf(findings));
        }

        const ValidationReport report{*versions, correspondence, findings, settings_};
        if (session.wantsJson()) {
            session.setFields(validationJson(report));
        } else {
            session.print(validationText(session, report));
        }
        const auto failsFor = [&](validate::Verdict verdict) {
            return std::ranges::count(findings, verdict, &validate::Finding::verdict) > 0 &&
                   std::ranges::count(allowed_, nameOf(verdict)) == 0;
        };
        return failsFor(validate::Verdict::Differs)                                           ? Exit::SubjectAtFault
               : failsFor(validate::Verdict::Bounded) || failsFor(validate::Verdict::Skipped) ? Exit::Undecided
                                                                                              : Exit::Holds;
    }

private:
    void settleLimits() {
        if (bound_ == 0 || bound_ > greatestBound) {
            throw lang::Failure(codes::usage, {}, fmt::format("--bound must be from 1 to {}", greatestBound));
        }
        settings_.limits.timeout = timeout_ == 0 ? longestTimeout : std::min(timeout_, longestTimeout);
        settings_.tests.limit = process::Seconds(settings_.limits.timeout);
        settings_.tests.calls = calls_;
        settings_.bound = bound_;
    }

    [[nodiscard]] std::vector<validate::MappingEntry> mapping() const {
        std::vector<validate::MappingEntry> entries;
        if (!mappingFile_.empty()) {
            entries = validate::readMappingFile(mappingFile_);
        }
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            entries.push_back({entries_[index], {"--map", index + 1, 1}});
        }
        return entries;
    }

    // The one language that the old version has files of.
    [[nodiscard]] std::string guessLanguage() const {
        std::vector<std::string> found;
        for (const std::string& name : languages::languageNames()) {
            const auto language = languages::makeLanguage(name);
            try {
                if (language->isUnit(languages::findUnits(*language, {paths_.before}).front())) {
                    found.push_back(name);
                }
            } catch (const lang::Failure& failure) {
                if (failure.diagnostic().code != &languages::codes::noSources) {
                    throw;
                }
            }
        }
        if (found.size() != 1) {
            throw lang::Failure({.code = &codes::usage,
                                 .message = found.empty() ? "this is no C or Erlang source file, and holds none"
                                                          : "this holds files of several languages",
                                 .help = "--language names the language",
                                 .place = lang::Place{paths_.before}});
        }
        return found.front();
    }

    std::unique_ptr<languages::Versions> read(Session& session) {
        if (source_.language.empty()) {
            source_.language = guessLanguage();
        }
        const auto language = source_.requireLanguage();
        languages::VersionSources sources{.options = source_.reading, .trustedModules = trusted_};
        for (const languages::Age age : languages::bothAges) {
            sources.units[age] = languages::findUnits(*language, {paths_[age]});
        }
        lang::Diagnostics diagnostics;
        auto versions = language->readVersions(std::move(sources), diagnostics);
        session.report(diagnostics);
        if (!versions) {
            throw AlreadyReported{};
        }
        return versions;
    }

    [[nodiscard]] std::vector<validate::Finding> judge(languages::Versions& versions,
                                                       const validate::Correspondence& correspondence) const {
        ProgressLine progress;
        return validate::validate(versions, correspondence, settings_, [&](std::size_t done, std::size_t count) {
            progress.show(fmt::format("{} of {} functions", done, count));
        });
    }

    languages::OldAndNew<std::string> paths_;
    SourceInput source_;
    std::vector<std::string> entries_;
    std::string mappingFile_;
    std::string folderForZ_;
    std::vector<std::string> trusted_;
    std::vector<std::string> allowed_;
    validate::Settings settings_;
    std::uint64_t bound_ = settings_.bound;
    std::uint64_t calls_ = settings_.tests.calls;
    double timeout_ = settings_.limits.timeout;
};

} // namespace

std::unique_ptr<Command> makeValidateCommand() {
    return std::make_unique<ValidateCommand>();
}

} // namespace zrule::cli
