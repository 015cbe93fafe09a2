#pragma once

#include "animator/animator.hpp"

namespace zrule::cli {

class AnimationText;
class Session;
class SourceSubject;

struct SourceRun {
    checker::Specification& specification;
    const checker::Operation& operation;
    animator::Animator& animator;
    const AnimationText& text;
    const SourceSubject& source;
};

// Tells an outcome on source code as a refusal or as a diff, in text or in JSON. False if it is neither.
bool tellOutcome(Session& session, const SourceRun& run, const std::string& call, const animator::Outcome& outcome);

} // namespace zrule::cli
