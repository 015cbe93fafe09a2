#pragma once

#include "cli/exit.hpp"
#include "cli/source/generator_input.hpp"
#include "cli/source/source_input.hpp"
#include "cli/testing/suite_input.hpp"

namespace zrule::cli {

// What `conform` has from the arguments that all its forms share.
struct EngineRun {
    checker::Specification& specification;
    const SuiteInput& suite;
    animator::Options animation;
    std::vector<std::string> includePaths;
    std::string operation;
    std::string adapterCommand;
    double replyTimeout = 0;
    std::string findingsFolder;
    std::uint64_t seed = 0;
    std::size_t requests = 0;
};

// The arguments with which `conform` tests a tool that edits source code, and the testing itself.
class EngineInput {
public:
    Options options();

    [[nodiscard]] bool isGiven() const;

    Exit run(Session& session, const EngineRun& run);

private:
    SourceInput code_;
    GeneratorInput generator_;
    std::string serverCommand_;
    bool runsSources_ = false;
    bool skipsDerived_ = false;
};

} // namespace zrule::cli
