#pragma once

#include "conformance/judge/oracle.hpp"

namespace zrule::conformance {

// A call that was written down: a JSON object with the fields of a request, and any others.
struct Record {
    lang::Place place;
    std::string operation;            // empty if it names none
    std::string request;              // those fields alone, as a snapshot
    std::vector<std::string> earlier; // the requests under "earlier"
    bool hasActual = false;

    // The file, with the line if it is one of several.
    [[nodiscard]] std::string name() const;
};

// `place.line` is 0 for a whole file. Throws lang::Failure if the text is no such object.
Record readRecord(const lang::Place& place, std::string_view text);

// A line of a log, with its operation filled in. Nothing if it is blank, or if `only` names another operation. Throws
// lang::Failure if it is no call with an outcome.
std::optional<Record> readLogLine(const lang::Place& place, std::string_view line,
                                  const checker::Specification& specification, const std::string& only);

// Throws lang::Failure if the record does not have the operation's state and inputs.
animator::Snapshot snapshotIn(const Record& record, const Oracle& oracle);

} // namespace zrule::conformance
