#pragma once

#include "languages/language.hpp"

namespace zrule::languages::c {

// -I and -D, each as one word.
std::vector<std::string> flagsFor(const ReadOptions& options);

// Language::observe for C, with the compiler that $CC names, or else gcc. The reader and clangd are both clang, so
// the judge is another.
Behaviour compileAndRun(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                        process::Seconds limit, std::vector<std::string> flags = {});

} // namespace zrule::languages::c
