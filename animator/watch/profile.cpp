#include "animator/watch/profile.hpp"

#include <utility>

namespace zrule::animator {

Profile::Cost* Profile::enter(const checker::Term* term) {
    Cost& cost = costs_[term];
    ++cost.evaluations;
    return switchTo(&cost);
}

Profile::Cost* Profile::switchTo(Cost* cost) {
    const Clock::time_point now = Clock::now();
    if (current_ != nullptr) {
        current_->time += now - since_;
    }
    since_ = now;
    return std::exchange(current_, cost);
}

} // namespace zrule::animator
