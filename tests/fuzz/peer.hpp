#pragma once

#include "process/inbox.hpp"

#include <string>
#include <vector>

namespace zrule::tests::fuzz {

// The whole messages that zrule takes from a peer that writes these bytes.
std::vector<std::string> messagesIn(const std::string& bytes, process::Framing framing);

} // namespace zrule::tests::fuzz
