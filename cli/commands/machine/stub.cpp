#include "cli/codes.hpp"
#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "languages/c/stubs.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/format.h>

namespace zrule::cli {
namespace {

namespace fs = std::filesystem;

class MachineStubCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine stub",
                .summary = "Write C definitions that do nothing, for the functions that headers declare",
                .example = "zrule machine stub specs/vending/hardware.h --out stubs.c"};
    }

    Options options() override {
        return {{.names = "HEADER",
                 .target = &headers_,
                 .help = "A header, or a folder of them. They are included in this order",
                 .required = true},
                {"-I,--include", &reading_.includePaths, "A folder in which to look for further headers", "DIR"},
                {"-D,--define", &reading_.definitions, "Define a macro", "NAME[=VALUE]"},
                {"--except", &excepted_, "Leave out this function, which you define yourself", "NAME"},
                {"-o,--out", &path_, "Write to this file", "FILE"}};
    }

    Exit run(Session& session) override {
        lang::Diagnostics diagnostics;
        const languages::c::Stubs stubs = languages::c::stubsFor(findHeaders(), {excepted_.begin(), excepted_.end()},
                                                                 fs::path(path_).parent_path(), reading_, diagnostics);
        session.report(diagnostics);
        if (lang::hasErrors(diagnostics)) {
            return Exit::SubjectAtFault;
        }
        session.setField("functions", jsonStrings(stubs.functions));
        if (path_.empty()) {
            session.printListing("source", stubs.source);
            return Exit::Holds;
        }
        lang::replaceFile(path_, stubs.source);
        if (!session.wantsJson()) {
            session.print(fmt::format("{}: {}\n", path_, counted(stubs.functions.size(), "function")));
        }
        return Exit::Holds;
    }

private:
    [[nodiscard]] std::vector<fs::path> findHeaders() const {
        std::vector<fs::path> headers;
        for (const std::string& path : headers_) {
            std::error_code error;
            if (!fs::is_directory(path, error)) {
                headers.emplace_back(path);
                continue;
            }
            std::set<fs::path> found;
            for (const fs::directory_entry& entry :
                 fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied, error)) {
                if (entry.path().extension() == ".h" && entry.is_regular_file(error)) {
                    found.insert(entry.path());
                }
            }
            if (found.empty()) {
                throw lang::Failure(codes::usage, {}, fmt::format("the folder `{}` holds no header", path));
            }
            headers.insert(headers.end(), found.begin(), found.end());
        }
        return headers;
    }

    std::vector<std::string> headers_;
    std::vector<std::string> excepted_;
    languages::ReadOptions reading_;
    std::string path_;
};

} // namespace

std::unique_ptr<Command> makeMachineStubCommand() {
    return std::make_unique<MachineStubCommand>();
}

} // namespace zrule::cli
