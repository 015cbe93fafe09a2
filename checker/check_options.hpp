#pragma once

#include "spec-lang/source/notation.hpp"
#include "spec-lang/source/source_set.hpp"

#include <optional>
#include <string>
#include <vector>

namespace zrule::checker {

struct CheckOptions {
    std::optional<lang::Dialect> dialect; // of LaTeX files; if unset, whichever accepts them
    std::vector<std::string> includePaths;
    const lang::Source* prelude = nullptr; // in place of the toolkit
    lang::UnsavedTexts unsaved;            // for parents and included files
    bool syntaxOnly = false;
    bool useBeforeDefinition = false;
    bool implicitQuantifiers = false;
    bool keepAbbreviations = true;
    bool listTypes = false;
    bool listMentions = false;
    bool buildCore = true; // a run that only checks can do without
};

} // namespace zrule::checker
