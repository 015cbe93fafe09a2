#pragma once

#include "checker/specification.hpp"
#include "cli/options.hpp"

#include <memory>

namespace zrule::cli {

class Session;

// The arguments that name a specification, which most commands share.
class SpecificationInput {
public:
    // FILE..., --dialect and -I.
    Options options();

    [[nodiscard]] bool hasFiles() const { return !files_.empty(); }

    // Reads and checks the files; with none, the specification is the toolkit alone. Throws AlreadyReported on errors.
    std::unique_ptr<checker::Specification> load(Session& session, checker::CheckOptions checking = {}) const;

    // The same, where having no file is bad usage.
    std::unique_ptr<checker::Specification> require(Session& session) const;

private:
    std::vector<std::string> files_;
    std::string dialect_ = "auto";
    std::vector<std::string> includePaths_;
};

} // namespace zrule::cli
