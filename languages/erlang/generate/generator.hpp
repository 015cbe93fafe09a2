#pragma once

#include "languages/language.hpp"

namespace zrule::languages::erlang {

// One module or two, which compute with integers and print them. `main/0` calls every function.
SourceFiles generateProgram(const GeneratorKnobs& knobs);

} // namespace zrule::languages::erlang
