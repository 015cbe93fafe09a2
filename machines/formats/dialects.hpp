#pragma once

#include "machines/formats/draft.hpp"
#include "machines/formats/scanner.hpp"

// The reader and the writer of each format. A reader throws lang::Failure.

namespace zrule::machines {

Draft readDot(Scanner& scanner);
Draft readAut(Scanner& scanner);
Draft readGml(Scanner& scanner);
Draft readTml(Scanner& scanner);

std::string writeDot(const Mealy& machine, std::string_view name);
std::string writeAut(const Mealy& machine);
std::string writeGml(const Mealy& machine, std::string_view name);
std::string writeTml(const Mealy& machine, std::string_view name);

} // namespace zrule::machines
