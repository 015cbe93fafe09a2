#pragma once

#include "languages/language.hpp"
#include "languages/program/state_values.hpp"

namespace zrule::languages {

struct Edit {
    Range range;
    std::string text;
};

// The edits that give nodes their new names and move arguments and parameters to their new slots. They do not overlap.
// Throws lang::Failure if a name cannot be spelt, or the text does not allow the change.
std::vector<Edit> editsFor(const Program& program, const StateChange& change, const Language& language);

// Edits that start at one place are made in the order given. None if some overlap.
std::optional<SourceFiles> applyEdits(SourceFiles files, std::vector<Edit> edits);

// Throws lang::Failure if the language cannot spell the name.
std::string spellOrFail(const Language& language, const std::string& name, Kind kind);

} // namespace zrule::languages
