#pragma once

#include "machines/model/mealy.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::machines {

enum class Format : std::uint8_t { Dot, Aut, Gml, Tml };

// In the order of Format. Each is also the extension of its files.
std::vector<std::string> formatNames();

// Without regard to case; `gv` is DOT too.
std::optional<Format> formatNamed(std::string name);

struct ReadingOptions {
    std::optional<std::string> missingOutput; // if given, a transition that is missing stays put, with this output
};

// The format is told from the text. Throws lang::Failure, with the place; `warnings` gains the rest.
Mealy readMachine(const lang::Source& source, const ReadingOptions& options, lang::Diagnostics& warnings);

// `readMachine` gives back the same symbols and transitions, and except from .aut the same names of states.
std::string writeMachine(const Mealy& machine, Format format, std::string_view name);

} // namespace zrule::machines
