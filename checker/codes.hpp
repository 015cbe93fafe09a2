#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

#include <array>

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

inline constexpr Code unconstrainedState{"unconstrained-state",
                                         "An operation never constrains a component of the after-state", Fault::Subject,
                                         Severity::Warning};
inline constexpr Code unusedInput{"unused-input", "An operation never uses an input", Fault::Subject,
                                  Severity::Warning};
inline constexpr Code unusedDefinition{"unused-definition", "Nothing uses a definition", Fault::Subject,
                                       Severity::Warning};
inline constexpr Code leakedVariable{"leaked-variable",
                                     "An operation has a component that is neither state, input nor output",
                                     Fault::Subject, Severity::Warning};
inline constexpr Code noZ{"no-z", "A file has no Z in it", Fault::Subject, Severity::Warning};
inline constexpr Code notLinted{"not-linted", "An operation is too large to lint", Fault::Subject, Severity::Warning};

inline constexpr std::array warnings{&oddOperator,        &givenThenFree, &loneImplicitName,
                                     &unconstrainedState, &unusedInput,   &unusedDefinition,
                                     &leakedVariable,     &noZ,           &notLinted};

inline constexpr Code notConvertible{"not-convertible", "A dialect cannot express a specification"};
inline constexpr Code unknownOperation{"unknown-operation", "No operation has the name given", Fault::Call};
inline constexpr Code expansionLimit{"expansion-limit", "A schema is too large once its inclusions are expanded",
                                     Fault::Undecided};

} // namespace zrule::checker::codes
