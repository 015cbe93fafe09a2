#pragma once

#include "tests/support/command_line.hpp"

#include <map>

namespace zrule::tests {

// Runs `zrule validate` with one cache for all tests, since Erlang takes seconds to start with an empty one.
Run validateIn(const Workspace& workspace, const std::vector<std::string>& arguments);

// Two versions of the module `m`, in `old/m.erl` and `new/m.erl`. Each text follows the line that names the module.
class ErlangChange {
public:
    // By the name of the function, such as `m:f/1`.
    using Verdicts = std::map<std::string, std::string>;

    ErlangChange(std::string_view before, std::string_view after);

    [[nodiscard]] Run validate(const std::vector<std::string>& options = {}) const;

    // The JSON document, with an object `functions` in place of the array.
    [[nodiscard]] nlohmann::json report(std::vector<std::string> options = {}) const;

    [[nodiscard]] Verdicts verdicts(const std::vector<std::string>& options = {}) const;

    [[nodiscard]] const Workspace& workspace() const { return workspace_; }

private:
    Workspace workspace_;
};

} // namespace zrule::tests
