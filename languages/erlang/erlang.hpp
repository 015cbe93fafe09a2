#pragma once

#include "languages/language.hpp"

namespace zrule::languages::erlang {

// Erlang, through the preprocessor, parser and compiler of the OTP that is installed. See docs/erlang.md.
std::unique_ptr<Language> makeLanguage();

} // namespace zrule::languages::erlang
