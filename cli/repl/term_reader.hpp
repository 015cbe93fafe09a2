#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "checker/specification.hpp"
#include "cli/repl/line.hpp"

namespace zrule::cli {

class Session;

struct BoundTerm {
    const checker::Term* term = nullptr;
    animator::Bindings bindings;
};

// Reads the rest of a line as a term on `scope`. Elements have no names in Z, so a name that is not declared stands for
// the element that has it, if there is just one. Throws AlreadyReported.
BoundTerm readBoundTerm(Session& session, checker::Specification& specification, const Line& line,
                        animator::Bindings scope, const animator::Elements& elements, bool isPredicate);

} // namespace zrule::cli
