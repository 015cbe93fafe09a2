#pragma once

#include "checker/specification.hpp"
#include "cli/options.hpp"

#include <filesystem>
#include <memory>

namespace zrule::cli {

class Session;

// The arguments that name a specification, which most commands share.
class SpecificationInput {
public:
    // FILE..., --dialect, -I and -d.
    Options options();

    [[nodiscard]] bool hasFiles() const { return !files_.empty(); }

    std::vector<std::string>& files() { return files_; }

    [[nodiscard]] const std::vector<std::string>& includePaths() const { return includePaths_; }

    std::vector<const lang::Source*> readFiles(Session& session) const;

    // The given options, with the dialect and the include paths.
    [[nodiscard]] checker::CheckOptions checkOptions(checker::CheckOptions checking) const;

    // Reads and checks the files; with none, the specification is the toolkit alone. Throws AlreadyReported on errors.
    std::unique_ptr<checker::Specification> load(Session& session, const checker::CheckOptions& checking = {}) const;

    // The same, where having no file is bad usage.
    std::unique_ptr<checker::Specification> require(Session& session, const checker::CheckOptions& checking = {}) const;

    // The arguments with which another run of zrule would read the same specification.
    [[nodiscard]] std::vector<std::string> arguments() const;

    [[noreturn]] static void failForNoFiles();

private:
    std::vector<std::string> files_;
    std::string dialect_ = "auto";
    std::vector<std::string> includePaths_;
    bool anyOrder_ = false;
};

// Whether its extension, in either case, is that of one of the notations.
bool isSpecificationFile(const std::filesystem::path& path);

} // namespace zrule::cli
