#pragma once

#include "languages/versions.hpp"

namespace zrule::changes::validate {

using languages::Age;
using languages::Counterparts;
using languages::Function;
using languages::OldAndNew;
using languages::Versions;

// One entry of a mapping, such as `area/2=surface/2` or `shapes:area(W, H)=area(H, W)`, and where it starts.
struct MappingEntry {
    std::string text;
    lang::Place place;
};

// A line each. Blank lines and those that start with `#` are left out. Throws lang::Failure.
std::vector<MappingEntry> readMappingFile(const std::string& path);

// Which function has become which. It points into the versions.
struct Correspondence {
    std::vector<Counterparts> pairs;                // in the order of the old text
    OldAndNew<std::vector<const Function*>> single; // removed, and added
};

// Functions that the mapping does not mention correspond by label. Throws lang::Failure for a bad entry.
Correspondence correspond(const Versions& versions, const std::vector<MappingEntry>& mapping);

// Whether the text is the function's name, with or without its module and its arity.
bool isCalled(const Function& function, std::string_view text);

} // namespace zrule::changes::validate
