#pragma once

#include "cli/options.hpp"
#include "conformance/emit/test_file.hpp"

#include <optional>

namespace zrule::cli {

class Session;

// The arguments that ask for tests as source code, and the writing of it.
class Emission {
public:
    // --emit, --adapter and --out. `others` are the further values that --emit takes.
    Options options(std::vector<std::string> others);

    // The value of --emit; empty if it was not given.
    [[nodiscard]] const std::string& target() const { return target_; }

    [[nodiscard]] std::optional<conformance::Framework> framework() const;

    // Whether the adapter was all that was asked for. Throws lang::Failure if the arguments do not go together.
    bool deliverAdapter(Session& session) const;

    // The class or module is named after the file that it goes to, or else after the subject.
    void deliver(Session& session, conformance::TestFile file, const std::string& subject) const;

    // To the file, or else to stdout, or to the field "source" of the JSON document.
    void deliver(Session& session, const std::string& text) const;

private:
    std::string target_;
    std::string path_;
    bool wantsAdapter_ = false;
};

} // namespace zrule::cli
