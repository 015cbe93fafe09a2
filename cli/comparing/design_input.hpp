#pragma once

#include "changes/compare/assertions.hpp"
#include "cli/options.hpp"

#include <array>

namespace zrule::cli {

class Session;

// Two designs, and the assertions in the terms of each.
struct Designs {
    std::array<const checker::Schema*, 2> schemas{};
    std::array<std::vector<changes::compare::Assertion>, 2> assertions;
};

// The arguments that name two designs, the mapping between them and the assertions.
class DesignInput {
public:
    // A, B, --assertions, --assert, --mapping and --map.
    Options options();

    // Throws lang::Failure if a file stands where a design should, or nothing is asserted.
    void requireComplete() const;

    // Throws lang::Failure or AlreadyReported unless they can be compared.
    Designs read(Session& session, checker::Specification& specification) const;

private:
    std::string first_;
    std::string second_;
    std::vector<std::string> assertionSchemas_;
    std::vector<std::string> assertions_;
    std::string mappingFile_;
    std::vector<std::string> mappings_;
};

} // namespace zrule::cli
