#pragma once

#include "checker/core/term.hpp"

#include <chrono>
#include <unordered_map>

namespace zrule::animator {

// The time that goes into each predicate, set and search, without that of the ones within it.
class Profile {
public:
    using Clock = std::chrono::steady_clock;

    struct Cost {
        Clock::duration time{};
        std::uint64_t evaluations = 0;
    };

    // Charges the time to one term for as long as it lasts. It does nothing if the profile is null.
    class Charge {
    public:
        Charge(Profile* profile, const checker::Term* term) : profile_(profile) {
            if (profile_ != nullptr) {
                outer_ = profile_->enter(term);
            }
        }

        ~Charge() {
            if (profile_ != nullptr) {
                profile_->switchTo(outer_);
            }
        }

        Charge(const Charge&) = delete;
        Charge& operator=(const Charge&) = delete;

    private:
        Profile* profile_;
        Cost* outer_ = nullptr;
    };

    // The null term has the time that belongs to no other.
    [[nodiscard]] const std::unordered_map<const checker::Term*, Cost>& costs() const { return costs_; }

private:
    // Both give the cost that was being charged before.
    Cost* enter(const checker::Term* term);
    Cost* switchTo(Cost* cost);

    std::unordered_map<const checker::Term*, Cost> costs_;
    Cost* current_ = nullptr;
    Clock::time_point since_;
};

} // namespace zrule::animator
