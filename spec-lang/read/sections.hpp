#pragma once

#include "spec-lang/grammar/operator_table.hpp"
#include "spec-lang/tree/document.hpp"

#include <optional>

namespace zrule::lang {

std::optional<std::uint32_t> findSection(const Document& document, std::string_view name);

// Adds a section that sees its parents and all that they see.
std::uint32_t addSection(Document& document, Section section, std::span<const std::uint32_t> parents);

// Fills the table with the operators of some sections, as a dialect has them. With `onlyBuiltIn`, most of the toolkit's
// are left out. Gives the pairs that ISO Z does not allow together.
std::vector<OperatorTable::Conflict> loadOperators(Document& document, std::span<const std::uint32_t> sections,
                                                   Dialect dialect, bool onlyBuiltIn, OperatorTable& table);

// The file that holds a section: beside the file that names it, or in one of the folders.
std::optional<std::string> findSectionFile(std::string_view name, const Source& child,
                                           std::span<const std::string> folders);

// The file that `\input{name}` means. LaTeX looks beside the main file; editors also look beside the including one.
std::optional<std::string> findIncludedFile(std::string_view name, const Source& main, const Source& including,
                                            std::span<const std::string> folders);

} // namespace zrule::lang
