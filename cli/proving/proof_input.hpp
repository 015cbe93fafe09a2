#pragma once

#include "cli/proving/runner.hpp"

namespace zrule::cli {

// The arguments that say which verdicts are needed, and where verdicts are kept.
class ProofInput {
public:
    // --require, --allow, --init, --cache and --no-cache.
    Options options();

    // For one operation, or for all if it is empty. Throws lang::Failure if an argument is wrong.
    [[nodiscard]] proofs::Selection selection(std::string operation) const;

    [[nodiscard]] ProofRunner::Folders folders(const std::string& queryFolder = {}) const;

    void reportOnCache(Session& session, const ProofRunner& runner) const;

private:
    std::vector<std::string> required_;
    std::vector<std::string> allowed_;
    std::string initialisation_;
    std::string cacheFolder_;
    bool withoutCache_ = false;
};

} // namespace zrule::cli
