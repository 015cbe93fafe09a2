#pragma once

#include "cli/options.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

#include <span>

namespace zrule::cli {

// Which warnings a command leaves out, and whether the others count as errors.
class WarningPolicy {
public:
    // --werror and --suppress, which takes the checker's warnings and these.
    Options options(std::span<const lang::Code* const> ownWarnings = {});

    void apply(lang::Diagnostics& diagnostics, const lang::SourceSet& sources) const;

private:
    std::vector<std::string> suppressed_;
    bool warningsAreErrors_ = false;
};

} // namespace zrule::cli
