#pragma once

#include "proofs/precondition/heading.hpp"

namespace zrule::cli {

// `PreOp`, with a number if the specification has that name already.
std::string nameForPrecondition(const checker::Specification& specification, const checker::Operation& operation);

// Each conjunct as Z; none for `true`.
std::vector<std::string> conditionsOf(checker::Specification& specification, const checker::Term* predicate);

// A schema box with a line for each condition.
std::string schemaText(checker::Specification& specification, const std::string& name,
                       const proofs::precondition::Heading& heading, const std::vector<std::string>& conditions);

// The definition of the precondition: the operation with its results hidden.
std::string hidingText(const std::string& name, const checker::Operation& operation, lang::Notation notation);

} // namespace zrule::cli
