#pragma once

#include "changes/impact/impact.hpp"
#include "languages/erlang/change.hpp"

namespace zrule::changes {

// One for each of the change's functions, in their order, named as `module:name/arity`. A test has a kind.
// Throws lang::Failure (undecided) if the slice takes more than `timeout` seconds.
std::vector<Subject> impactOf(const languages::erlang::Change& change, double timeout);

// The units at or under `root`. A folder of headers is sought within `root` first, also if it is given as one of
// `otherRoot`, so that each version reads its own.
languages::erlang::Version versionAt(const std::string& root, const std::string& otherRoot,
                                     const std::vector<std::string>& includePaths);

} // namespace zrule::changes
