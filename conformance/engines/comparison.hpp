#pragma once

#include "conformance/engines/trial.hpp"
#include "languages/edit/edits.hpp"

// Compares an engine's text with what it should be. Layout never counts, since some engines print anew what they touch.
namespace zrule::conformance::engines {

bool isSameApartFromLayout(const SourceFiles& one, const SourceFiles& other, const languages::Language& language);

// Whether the texts differ only where the second has the name, however it is quoted.
bool differsOnlyByName(const SourceFiles& before, const SourceFiles& after, std::string_view name,
                       const languages::Language& language);

struct Deviation {
    std::string cause; // the same for deviations that look like one defect
    std::string where; // FILE:LINE:COLUMN in the text before, or a file
};

// The first way in which the engine's files differ from those that the edits give.
std::optional<Deviation> deviationFrom(const Program& before, std::vector<languages::Edit> edits,
                                       const SourceFiles& edited, const languages::Language& language);

// Whether the programs have the same nodes in the same scopes, whatever their names.
bool haveSameNodes(const Program& before, const Program& after);

// A name that no longer refers to its declaration, as a clause. The programs must have the same nodes.
std::optional<std::string> firstRebinding(const Program& before, const Program& after);

} // namespace zrule::conformance::engines
