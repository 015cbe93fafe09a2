#pragma once

#include "conformance/judge/oracle.hpp"

namespace zrule::conformance {

// `{"op", "given", "constants", "state", "inputs"}` on one line. It is also a snapshot.
std::string requestFor(const Oracle& oracle, const animator::Snapshot& snapshot);

// The request with the further field "actual", as a log has it.
std::string logLineFor(const Oracle& oracle, const animator::Snapshot& snapshot, const animator::Outcome& actual);

// Reads `{"state", "outputs"}`: the whole text, or its field with that name. It is Allowed, with `actual`, if it has
// the shape of an outcome, and Malformed if not.
Verdict readReply(const Oracle& oracle, const animator::Snapshot& before, const std::string& text,
                  std::string_view field = {});

// The start of another program's text, as UTF-8 without control characters, so that it is safe to print.
std::string excerptOf(std::string_view bytes, std::size_t maxBytes);

} // namespace zrule::conformance
