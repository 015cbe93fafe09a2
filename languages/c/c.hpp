#pragma once

#include "languages/language.hpp"

namespace zrule::languages::c {

std::unique_ptr<Language> makeLanguage();

// Throws lang::Failure, in a zrule that was built without it.
[[noreturn]] void failForLackOfLibclang();

} // namespace zrule::languages::c
