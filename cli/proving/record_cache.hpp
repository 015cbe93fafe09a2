#pragma once

#include "cli/proving/anchors.hpp"
#include "proofs/cache/fingerprint.hpp"
#include "proofs/cache/store.hpp"

namespace zrule::cli {

// The records of earlier runs. One is given out only where deciding afresh, with the limits of this run, would say the
// same.
class RecordCache {
public:
    RecordCache(const Session& session, const checker::Specification& specification, const proofs::Limits& limits,
                std::size_t memoryBytes, const std::filesystem::path& folder);

    // `work` tells apart the things that are done for one obligation.
    std::optional<Record> find(std::string_view work, const proofs::Obligation& obligation);

    // False if the folder cannot be written. `timeoutNeeded` is that of proofs::ClockWatch.
    bool keep(std::string_view work, const proofs::Obligation& obligation, const Record& record, double timeoutNeeded);

private:
    std::string keyOf(std::string_view work, const proofs::Obligation& obligation);
    Anchors anchorsOf(const proofs::Obligation& obligation);
    [[nodiscard]] std::string wordingOf(const Anchors& anchors) const;

    const Session& session_;
    const lang::SourceSet& sources_;
    double timeout_;
    std::string settings_;
    proofs::Fingerprints fingerprints_;
    proofs::Store store_;
    bool isPruned_ = false;
};

} // namespace zrule::cli
