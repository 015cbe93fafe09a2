#pragma once

#include "cli/proving/record.hpp"

#include <map>

namespace zrule::cli {

// Whether the record points into the source or quotes it.
bool citesSource(const Record& record);

// Lets a record outlive the moving of the lines that it cites, by turning each place into the number of a phrase.
class Anchors {
public:
    // The phrases are those of proofs::Fingerprints.
    Anchors(const lang::SourceSet& sources, std::vector<lang::Span> phrases);

    // A digest of how the phrases are written. A record may be attached wherever this and the fingerprint are the same
    // as where it was detached.
    [[nodiscard]] const std::string& wording() const { return wording_; }

    // Nothing if the record cites a place at which no phrase begins.
    [[nodiscard]] std::optional<Record> detached(Record record) const;

    [[nodiscard]] Record attached(Record record) const;

private:
    [[nodiscard]] Record piecesOf(std::string_view text) const;

    const lang::SourceSet& sources_;
    std::vector<lang::Span> phrases_;
    std::map<std::string, std::map<std::size_t, std::size_t>> firstPhrases_; // by file and line
    std::string wording_;
};

} // namespace zrule::cli
