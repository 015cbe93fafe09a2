#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>

namespace zrule::cli {

// A file's name or a program's text need not be UTF-8, so these replace each byte that is not.

// On one line, unless there is an indent.
std::string jsonText(const nlohmann::ordered_json& json, int indent = -1);

// An array of strings.
std::string jsonStrings(std::span<const std::string> texts);

} // namespace zrule::cli
