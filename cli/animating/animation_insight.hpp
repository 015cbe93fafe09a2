#pragma once

#include "animator/watch/plan_log.hpp"
#include "animator/watch/profile.hpp"
#include "checker/specification.hpp"

namespace zrule::cli {

class Session;

// What the animator did, as text or as the JSON fields "plan" and "profile".

void showPlan(Session& session, const checker::Specification& specification, const animator::PlanLog& log);
void showProfile(Session& session, const checker::Specification& specification, const animator::Profile& profile);

} // namespace zrule::cli
