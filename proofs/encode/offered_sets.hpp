#pragma once

#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

// A quantifier over sets ranges over codes, and Z3 knows only of the codes that it is given. This gives one to each of
// these values that such a quantifier could take, to the unions and differences of the variables, to the empty set and
// to the singletons of named elements.
void offerSets(Encoding& encoding, const std::vector<Value>& variables, const std::vector<Value>& others);

} // namespace zrule::proofs::encode
