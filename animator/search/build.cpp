#include "animator/search/build.hpp"

#include "animator/evaluate/operands.hpp"
#include "animator/search/draft.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/sets.hpp"
#include "animator/value/spaces.hpp"

#include <numeric>

namespace zrule::animator {
namespace {

class ConstructionRun {
public:
    ConstructionRun(Machine& machine, const Construction& construction, const Plan& next)
        : machine_(machine), construction_(construction), next_(next) {}

    // Throws Gap.
    bool run(Search& search) {
        std::deque<Scoped<Point*>> pointed;
        ScopedSlots possible;
        std::string_view doubt;
        for (const UnknownSet& set : construction_.sets) {
            Point& root = roots_.emplace_back(Point{.type = set.type, .presence = Presence::Present});
            Confinement confinement = confine(machine_, set.type, set.limits);
            doubt = doubt.empty() ? confinement.doubt : doubt;
            root.draft = std::make_unique<Draft>(&root, std::move(confinement.shape));
            pointed.emplace_back(set.point, &root);
            bindPossible(set, root.draft->shape, possible);
        }
        for (const Goal& goal : construction_.goals) {
            instantiate(goal);
        }
        std::vector<std::size_t> all(instances_.size());
        std::iota(all.begin(), all.end(), 0);
        const bool goOn = examineThenDecide(search, all, 0);
        // A search that is cut proves nothing anyway, and goes on to a deeper pass.
        if (!doubt.empty() && !search.horizon.isCut()) {
            keepGraver(search.gap, {.cause = std::string(doubt)});
        }
        return goOn;
    }

private:
    struct Progress {
        bool isDone = false;
        Point* awaited = nullptr;
    };

    struct Instance {
        const Goal* goal = nullptr;
        OperandValues values;
        Progress progress;
    };

    void bindPossible(const UnknownSet& set, const Shape& shape, ScopedSlots& scope) {
        Budget& budget = machine_.budget;
        const bool hasLength = shape.sequence && shape.maxSize != Shape::unbounded;
        const Value keys = hasLength ? integerSet(budget, {Value::integer(1), fromSize(shape.maxSize)}) : shape.keys;
        if (set.possibleMembers != nullptr) {
            scope.bind(set.possibleMembers, shape.isFunction() ? product(budget, {keys, shape.values}) : keys);
        }
        if (set.possibleKeys != nullptr) {
            scope.bind(set.possibleKeys, shape.isFunction() ? keys : sideOf(budget, keys, Side::Source));
        }
    }

    void instantiate(const Goal& goal) {
        const std::size_t before = instances_.size();
        if (goal.instances) {
            Horizon horizon(machine_.budget, 0);
            std::optional<Gap> gap;
            const bool areTooMany = goal.instances->pass(machine_, horizon, gap, [&] {
                std::ranges::for_each(goal.parts, [&](const Goal& part) { instantiate(part); });
                return instances_.size() - before <= goal.maxInstances;
            });
            if (!areTooMany && !gap && !horizon.isCut()) {
                return;
            }
            instances_.resize(before);
        }
        Instance& instance = instances_.emplace_back(Instance{.goal = &goal});
        for (const Slot* slot : goal.scope) {
            instance.values.push_back(*slot);
        }
    }

    // The demand has a point only if the answer waits for one.
    Truth test(const Instance& instance, Demand& demand) {
        machine_.budget.tick();
        const ScopedSlots scope(instance.goal->scope, spanOf(instance.values));
        const Scoped fresh(machine_.demand, {});
        const Truth truth = instance.goal->test->test(machine_);
        demand = truth == Truth::Unknown ? machine_.demand : Demand();
        return truth;
    }

    // False if the instance fails.
    bool examine(std::size_t index, std::optional<Gap>& gap) {
        Demand demand;
        const Truth truth = test(instances_[index], demand);
        Progress& progress = instances_[index].progress;
        if (truth == Truth::False || (demand.point != nullptr && demand.point == progress.awaited)) {
            return truth != Truth::False;
        }
        trail_.emplace_back(index, progress);
        progress = {.isDone = demand.point == nullptr, .awaited = demand.point};
        if (demand.point != nullptr) {
            demand.point->watchers.push_back(index);
        } else if (truth != Truth::True) {
            keepGraver(gap, machine_.gap);
        }
        return true;
    }

    void undoTo(std::size_t mark) {
        for (; trail_.size() > mark; trail_.pop_back()) {
            Progress& progress = instances_[trail_.back().first].progress;
            if (progress.awaited != nullptr) {
                progress.awaited->watchers.pop_back();
            }
            progress = trail_.back().second;
        }
    }

    // `woken` may grow meanwhile. All instances before `cursor` are done, or wait for a whole set.
    bool examineThenDecide(Search& search, const std::vector<std::size_t>& woken, std::size_t cursor) {
        machine_.budget.checkStack();
        const std::size_t mark = trail_.size();
        std::optional<Gap> gap;
        bool isPossible = true;
        for (std::size_t position = 0, count = woken.size(); position < count && isPossible; ++position) {
            isPossible = instances_[woken[position]].progress.isDone || examine(woken[position], gap);
        }
        const auto rest = [&](Search& inner) { return decide(inner, cursor); };
        const bool goOn = !isPossible || (gap ? search.doubt(*gap, rest) : rest(search));
        undoTo(mark);
        return goOn;
    }

    bool decide(Search& search, std::size_t cursor) {
        Demand whole;
        for (std::size_t index = cursor; index < instances_.size(); ++index) {
            if (instances_[index].progress.isDone) {
                continue;
            }
            Demand demand;
            test(instances_[index], demand);
            if (demand.point == nullptr) {
                return examineThenDecide(search, {index}, whole.point != nullptr ? cursor : index);
            }
            if (demand.point->owner != nullptr) {
                return branch(search, demand, index);
            }
            whole = whole.point != nullptr ? whole : demand;
        }
        if (whole.point == nullptr && cursor > 0) {
            return decide(search, 0);
        }
        for (Point& root : roots_) {
            whole = whole.point != nullptr || root.value ? whole : Demand{&root, true};
        }
        if (whole.point == nullptr) {
            return finish(search);
        }
        Point* part = nextOpenElement(*whole.point);
        return branch(search, part != nullptr ? Demand{part, true} : whole, 0);
    }

    // A function into an open given set has too many values to try whole, whereas at one point a single fresh element
    // stands for all. Null unless the function must have such a point, and that has no value yet.
    Point* nextOpenElement(const Point& root) {
        const Shape& shape = root.draft->shape;
        if (!shape.isFunction() || !shape.required || !machine_.universe.isOpen(root.type->target())) {
            return nullptr;
        }
        const Value keys = settled(shape.required);
        for (const Value& key : keys.isListed() ? keys.members() : std::span<const Value>()) {
            if (Point& point = root.draft->pointAt(key); !point.value && point.presence == Presence::Present) {
                return &point;
            }
        }
        return nullptr;
    }

    bool finish(Search& search) {
        ScopedSlots scope;
        for (std::size_t index = 0; index < roots_.size(); ++index) {
            scope.bind(construction_.sets[index].slot, roots_[index].value);
        }
        return next_.run(search);
    }

    bool branch(Search& search, const Demand& demand, std::size_t cursor) {
        Point& point = *demand.point;
        const auto goOn = [&] { return search.horizon.proceed() && examineThenDecide(search, point.watchers, cursor); };
        const bool isBegun = point.isBegun();
        countDecision(point, 1);
        const bool isOpen = point.owner != nullptr && point.owner->presenceOf(point) == Presence::Open;
        const bool result = isOpen ? choosePresence(point, demand.needsValue, goOn)
                                   : chooseValue(search, point, isBegun ? Value() : demand.hint, goOn);
        countDecision(point, -1);
        return result;
    }

    static void countDecision(const Point& point, int change) {
        for (Draft* draft = point.owner; draft != nullptr; draft = draft->holder->owner) {
            draft->decisions += static_cast<std::size_t>(change);
        }
    }

    static bool choosePresence(Point& point, bool presentFirst, Callback<bool()> goOn) {
        Draft& draft = *point.owner;
        const auto present = [&] {
            if (draft.shape.sequence) {
                const Scoped length(draft.shape.minSize, clampToSize(point.key));
                return goOn();
            }
            const Scoped presence(point.presence, Presence::Present);
            const Scoped count(draft.chosenKeys, draft.chosenKeys + 1);
            return draft.chosenKeys > draft.shape.maxSize || goOn();
        };
        const auto absent = [&] {
            if (draft.shape.sequence) {
                const Scoped length(draft.shape.maxSize, clampToSize(point.key) - 1);
                return goOn();
            }
            const Scoped presence(point.presence, Presence::Absent);
            return goOn();
        };
        return presentFirst ? present() && absent() : absent() && present();
    }

    // With a hint there are only two cases, however many values there are: it is that value, or it is another.
    static bool chooseValue(Search& search, Point& point, const Value& hint, Callback<bool()> goOn) {
        const auto tryValue = [&](const Value& value) {
            if (point.owner != nullptr && point.owner->isTaken(value)) {
                return true;
            }
            const Scoped decided(point.value, value);
            return goOn();
        };
        if (hint) {
            const bool fits = point.owner == nullptr || contains(point.owner->shape.values, hint);
            if (fits && !tryValue(hint)) {
                return false;
            }
            point.excluded.push_back(hint);
            const bool result = goOn();
            point.excluded.pop_back();
            return result;
        }
        if (point.type->isSet()) {
            return point.forEachValue(search.horizon, tryValue);
        }
        return forEachCandidate(search, point.owner->shape.values, point.type,
                                [&](const Value& value) { return point.excludes(value) || tryValue(value); });
    }

    Machine& machine_;
    const Construction& construction_;
    const Plan& next_;
    std::deque<Point> roots_;
    std::vector<Instance> instances_;
    std::vector<std::pair<std::size_t, Progress>> trail_;
};

class BuildStep final : public Step {
public:
    BuildStep(std::unique_ptr<Construction> construction, Plan next)
        : construction_(std::move(construction)), next_(std::move(next)) {}

    bool run(Search& search) const override {
        try {
            return ConstructionRun(search.machine, *construction_, next_).run(search);
        } catch (Gap& gap) {
            gap.truth = Truth::Unknown;
            keepGraver(search.gap, gap);
            return true;
        }
    }

private:
    std::unique_ptr<Construction> construction_;
    Plan next_;
};

} // namespace

std::unique_ptr<Step> buildStep(std::unique_ptr<Construction> construction, Plan next) {
    return std::make_unique<BuildStep>(std::move(construction), std::move(next));
}

} // namespace zrule::animator
