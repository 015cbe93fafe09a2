#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::checker::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code undeclared{"undeclared", "A name is not declared"};
inline constexpr Code usedBeforeDefinition{"used-before-definition", "A name is used before its definition"};
inline constexpr Code cyclicDefinition{"cyclic-definition", "A definition depends on itself"};
inline constexpr Code redeclared{"redeclared", "A name is declared twice"};
inline constexpr Code typeMismatch{"type-mismatch", "A phrase does not have the type that its place needs"};
inline constexpr Code conflictingTypes{"conflicting-types", "One component is declared with two types"};
inline constexpr Code notASet{"not-a-set", "A set is needed"};
inline constexpr Code notAFunction{"not-a-function", "What is applied is not a function"};
inline constexpr Code notASchema{"not-a-schema", "A schema is needed"};
inline constexpr Code notAPredicate{"not-a-predicate", "An expression stands where a predicate is needed"};
inline constexpr Code notAnExpression{"not-an-expression", "A predicate stands where an expression is needed"};
inline constexpr Code noSuchComponent{"no-such-component", "A schema, binding or tuple lacks the component named"};
inline constexpr Code badLet{"bad-let", "A local definition is malformed"};
inline constexpr Code genericParameters{"generic-parameters", "A name has the wrong number of generic parameters"};
inline constexpr Code undeterminedType{"undetermined-type", "The context does not settle a generic parameter"};
inline constexpr Code badAttribute{"bad-attribute", "A name cannot be a type abbreviation or a tame function"};
inline constexpr Code oddOperator{"odd-operator", "An operator's type does not fit its syntax", Fault::Subject,
                                  Severity::Warning};
inline constexpr Code givenThenFree{"given-then-free", "A given set is defined again as a free type", Fault::Subject,
                                    Severity::Warning};
inline constexpr Code loneImplicitName{"lone-implicit-name", "An implicitly quantified name appears only once",
                                       Fault::Subject, Severity::Warning};

inline constexpr Code unknownOperation{"unknown-operation", "No operation has the name given", Fault::Call};
inline constexpr Code expansionLimit{"expansion-limit", "A schema is too large once its inclusions are expanded",
                                     Fault::Undecided};

} // namespace zrule::checker::codes
