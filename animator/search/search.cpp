#include "animator/search/search.hpp"

#include "animator/plan/planner.hpp"
#include "animator/watch/plan_log.hpp"

namespace zrule::animator {
namespace {

// More solutions than this that differ only in a fresh name are of no use to anyone.
constexpr std::size_t maxFreshSolutions = 1'000;

bool forEachFreshElement(Search& search, const checker::GivenSet* set, Visitor visit) {
    Universe& universe = search.machine.universe;
    FreshElements& fresh = universe.freshOf(set);
    for (std::size_t tried = 0; tried < std::max(search.horizon.depth(), 1U); ++tried) {
        const std::size_t position = fresh.taken();
        const std::uint64_t foundBefore = search.found;
        const Scoped borrowed(fresh.borrowed, position + 1);
        const bool goOn = search.horizon.proceed() && visit(universe.freshElement(set, position));
        if (search.found == foundBefore) {
            return goOn;
        }
        // There are as many more solutions as there are fresh elements.
        search.horizon.cut();
        if (search.keepsValues) {
            fresh.pinned = std::max(fresh.pinned, position + 1);
        }
        if (!goOn || position >= maxFreshSolutions) {
            return goOn;
        }
    }
    return true;
}

} // namespace

void Search::absorb(const Search& other) {
    if (other.horizon.isCut()) {
        horizon.cut();
    }
    if (other.gap) {
        keepGraver(gap, *other.gap);
    }
}

bool Search::doubt(const Gap& cause, Callback<bool(Search&)> rest) {
    if (gap && (gap->truth == Truth::Unknown || cause.truth == Truth::Undefined)) {
        return true;
    }
    machine.budget.checkStack();
    std::optional<Gap> graver = cause;
    const auto stop = [] { return false; };
    Search trial = inner(stop);
    trial.keepsValues = false;
    rest(trial);
    if (trial.found == 0 && !trial.gap) {
        absorb(trial);
        return true;
    }
    if (trial.found == 0) {
        keepGraver(graver, *trial.gap);
    }
    keepGraver(gap, *graver);
    return true;
}

const Step& Plan::planned() const {
    Machine& machine = compiler_->machine();
    const Scoped planning(machine.loggedStep, std::nullopt);
    if (machine.planLog != nullptr && follows_) {
        machine.loggedStep = machine.planLog->steps.size();
        machine.planLog->steps.push_back({.parent = follows_});
    }
    step_ = planStep(*compiler_, agenda_);
    agenda_ = {};
    return *step_;
}

bool forEachCandidate(Search& search, const Value& set, const checker::Type* type, Visitor visit) {
    if (set.isListed() || !search.machine.universe.isOpen(type) || extentOf(set) == Extent::Finite) {
        return forEach(set, search.horizon, visit);
    }
    const auto visitMember = [&](const Value& element) { return !contains(set, element) || visit(element); };
    return search.machine.universe.forEachKnownElement(type->given, search.horizon, visitMember) &&
           forEachFreshElement(search, type->given, visitMember);
}

} // namespace zrule::animator
