#pragma once

#include "languages/language.hpp"

namespace zrule::languages {

std::vector<std::string> languageNames();

// Null if there is none of that name. It is cheap: a language looks for its tools when it first needs them.
std::unique_ptr<Language> makeLanguage(std::string_view name);

// The files that are named, and the language's units under each folder, in order and without repeats. Hidden folders
// are passed over. Throws lang::Failure if a path does not exist or holds no unit.
std::vector<std::filesystem::path> findUnits(const Language& language, const std::vector<std::string>& paths);

} // namespace zrule::languages
