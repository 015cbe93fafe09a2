#pragma once

#include "checker/core/term.hpp"
#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

// The meaning of each operator of the core that binds no variable and is no connective, given its operands' values.
// Where the term is undefined, the result is some value of no meaning.
Value applyOperator(Encoding& encoding, const checker::Term* term, const std::vector<Value>& operands);

// The same for a relation of the toolkit.
Expr applyRelation(checker::Op op, const std::vector<Value>& operands);

} // namespace zrule::proofs::encode
