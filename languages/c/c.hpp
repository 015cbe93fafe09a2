#pragma once

#include "languages/language.hpp"

namespace zrule::languages::c {

std::unique_ptr<Language> makeLanguage();

} // namespace zrule::languages::c
