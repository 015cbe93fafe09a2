#pragma once

#include "animator/animator.hpp"
#include "animator/snapshot/format.hpp"
#include "cli/options.hpp"

namespace zrule::cli {

class AnimationText;
class Session;

// What the commands that use the animator share.

// --timeout, which fills the options.
Option timeoutOption(animator::Options& options);

// Throws lang::Failure if the file cannot be read or is not JSON.
std::unique_ptr<animator::SnapshotText> readSnapshotFile(const std::string& path);

// A note for each loose constant that the animator has picked a value for.
void reportPickedConstants(Session& session, const animator::Animator& animator);

// The diagnostic for a term that is undefined, or for a limit that was reached. `fallback` is the place if it has none.
lang::Diagnostic diagnosticOf(const animator::Gap& gap, const AnimationText& text, lang::Span fallback = {});

// An error for each open given set that one of the conjuncts needs to be finite.
void reportOpenSets(Session& session, const animator::Explanation& why, const animator::Snapshot& snapshot);

} // namespace zrule::cli
