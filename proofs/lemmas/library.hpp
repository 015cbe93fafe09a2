#pragma once

#include "proofs/lemmas/law.hpp"

namespace zrule::proofs::lemmas {

// The lemmas about the toolkit, in the text notation.
std::string_view libraryText();

// The same as laws. They are read on the first call.
std::span<const Law> libraryLaws();

} // namespace zrule::proofs::lemmas
