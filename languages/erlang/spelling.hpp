#pragma once

#include <optional>
#include <string>
#include <string_view>

// Names as Erlang writes them. The text is always ASCII, so that it suits a file in UTF-8 and one in Latin-1.
namespace zrule::languages::erlang {

std::optional<std::string> spellVariable(std::string_view name);

// With quotes and escapes where they are needed. None if the name is too long for an atom, or is not UTF-8.
std::optional<std::string> spellAtom(std::string_view name);

} // namespace zrule::languages::erlang
