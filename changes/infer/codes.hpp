#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::changes::infer::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code emptyTrace{"empty-trace", "A log, a folder or a snapshot has nothing to infer from", Fault::Call};
inline constexpr Code badObservation{"bad-observation",
                                     "A recorded outcome is malformed, or a record breaks the axioms"};
inline constexpr Code fewObservations{"few-observations", "There are too few observations for any fact", Fault::Subject,
                                      Severity::Warning};
inline constexpr Code maybeRedundant{"maybe-redundant", "It is undecided whether some facts follow from the others",
                                     Fault::Undecided, Severity::Note};

} // namespace zrule::changes::infer::codes
