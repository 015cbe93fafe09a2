#pragma once

#include "languages/program/program.hpp"

namespace zrule::languages {

std::string_view nameOf(Kind kind);
std::optional<Kind> kindNamed(std::string_view name);

std::string nameOfNode(NodeId node);
std::string nameOfScope(ScopeId scope);

// The JSON object that a snapshot has under "state".
std::string stateText(const Program& program);

} // namespace zrule::languages
