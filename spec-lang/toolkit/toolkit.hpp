#pragma once

#include "spec-lang/tree/operator.hpp"

#include <optional>
#include <string_view>

namespace zrule::lang {

// The toolkit, in the text notation.
std::string_view toolkitText();

// Interns the toolkit's plain words in the order that fuzz meets them, which is the order that `fuzz -t` sorts by.
void internToolkitWords(NameTable& names);

// The section that a document with no header stands on.
std::string_view defaultParent(Dialect dialect);

// Whether a dialect has this name of the toolkit. One that it lacks is free for authors to define.
bool dialectHas(Dialect dialect, Identifier toolkitName);

// The names that remain when a prelude file takes the toolkit's place.
bool isBuiltIn(Identifier toolkitName);

// A toolkit operator as a dialect parses it; nothing where its word is an ordinary name.
std::optional<Operator> operatorIn(Dialect dialect, const Operator& op, const NameTable& names);

} // namespace zrule::lang
