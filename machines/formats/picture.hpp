#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// In increasing order of weight.
enum class Emphasis : std::uint8_t { Hidden, Faint, Plain, Used, Wrong };

// DOT for people to look at: the transitions between two states share an edge if they have the same emphasis.
// `emphases` is by transition.
std::string pictureOf(const Mealy& machine, const std::vector<Emphasis>& emphases);

// Lays it out with Graphviz, as a format such as "svg". Throws lang::Failure, and says what to install if need be.
std::string rendered(const std::string& dot, const std::string& format);

// A name as an identifier of DOT.
std::string dotName(std::string_view name);

} // namespace zrule::machines
