#pragma once

#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

Set transitiveClosure(Set relation);
Set reflexiveClosure(Set relation);
Set iteration(Expr times, Set relation);

} // namespace zrule::proofs::encode
