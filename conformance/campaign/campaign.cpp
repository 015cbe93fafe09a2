#include "conformance/campaign/campaign.hpp"

#include "animator/explore/system.hpp"
#include "conformance/campaign/examiner.hpp"
#include "conformance/generate/opening.hpp"
#include "conformance/generate/states.hpp"
#include "conformance/protocol/messages.hpp"

#include <fmt/core.h>

#include <deque>
#include <unordered_set>

namespace zrule::conformance {
namespace {

// After so many states in a row without a new call, there are taken to be no more.
constexpr std::size_t maxFruitlessStates = 100;

// Where the clock cuts searches short, sizes fall, though not below this. At so many times, the stage ends.
constexpr std::size_t leastCeiling = 4;
constexpr std::size_t maxSearchTimeouts = 40;

// A subject with all that it takes to test it.
struct Station {
    Station(Implementation& implementation, Subject& subject, const Numbers& numbers, std::uint64_t seed)
        : subject(subject), examiner(implementation, subject.report), maker(*subject.report.oracle, numbers),
          random(seed, subject.report.oracle->name()) {}

    Subject& subject;
    Examiner examiner;
    CallMaker maker;
    Random random;
    std::optional<StateBreeder> breeder;
};

// An operation that only serves to reach states.
struct Helper {
    Helper(checker::Specification& specification, const checker::Operation& operation, const animator::Options& options,
           const Numbers& numbers)
        : oracle(specification, operation, options), maker(oracle, numbers) {}

    Oracle oracle;
    CallMaker maker;
};

class Campaign {
public:
    Campaign(Implementation& implementation, std::span<Subject> subjects, const CampaignOptions& options)
        : options_(options), first_(*subjects.front().report.oracle), numbers_(first_.specification()) {
        for (Subject& subject : subjects) {
            stations_.emplace_back(implementation, subject, numbers_, options.seed).examiner.logTo(options.onCall);
        }
        animator::Options withoutSolver = first_.options();
        withoutSolver.solver = nullptr;
        withoutSolver.patience = 1;
        for (const checker::Operation& operation : proofs::operationsToTest(first_.specification())) {
            try {
                helpers_.emplace_back(first_.specification(), operation, withoutSolver, numbers_);
            } catch (const lang::Failure&) {
                continue; // one that is past a limit must not stop the test of another
            }
        }
    }

    void run() {
        for (Station& station : stations_) {
            runSavedCalls(station);
        }
        for (Station& station : stations_) {
            runDerivedCases(station);
            startBreeding(station);
            runRandomCalls(station);
        }
        numbers_.areWide = false;
        for (Station& station : stations_) {
            for (std::size_t number = 1; number <= options_.sequences && canGoOn(station); ++number) {
                runSequence(station, number);
            }
        }
        for (Station& station : stations_) {
            station.subject.report.timeouts += station.maker.scout().timeouts();
        }
    }

private:
    void checkInterrupt() const {
        if (first_.options().interrupted != nullptr && *first_.options().interrupted) {
            throw Interruption{};
        }
    }

    bool canGoOn(Station& station) const {
        checkInterrupt();
        return !station.examiner.hasGivenUp() && station.breeder->hasSeeds() &&
               station.maker.scout().timeouts() < maxSearchTimeouts;
    }

    std::optional<animator::Outcome> examine(Station& station, const Call& call, const Origin& origin,
                                             std::span<const std::string> earlier = {}) const {
        checkInterrupt();
        if (options_.onProgress) {
            options_.onProgress(station.subject.report, origin.stage);
        }
        return station.examiner.examine(call, origin, earlier);
    }

    void runSavedCalls(Station& station) const {
        for (const SavedCall& saved : station.subject.saved) {
            examine(station, saved.call, {Stage::Saved, saved.name}, saved.earlier);
        }
    }

    void runDerivedCases(Station& station) const {
        openGivenSets(station.maker.scout(), station.subject.suite);
        station.examiner.watchClasses(station.subject.suite);
        for (const proofs::NamedCase& derived : station.subject.suite.cases) {
            if (!station.examiner.hasGivenUp()) {
                examine(station, derived.test, {Stage::Derived, derived.name});
            }
        }
    }

    // The saved calls are no seeds, so that saving a finding does not change the calls that a seed gives.
    void startBreeding(Station& station) {
        const checker::Operation& operation = station.subject.report.oracle->operation();
        std::vector<CallMaker*> movers{&station.maker};
        for (Helper& helper : helpers_) {
            const checker::Operation& other = helper.oracle.operation();
            if (other.schema != operation.schema && animator::isSameState(operation.before, other.before)) {
                movers.push_back(&helper.maker);
            }
        }
        StateBreeder& breeder = station.breeder.emplace(station.maker, std::move(movers), numbers_, station.random);
        for (const proofs::NamedCase& derived : station.subject.suite.cases) {
            breeder.addSeed(derived.test.snapshot);
        }
        if (!breeder.hasSeeds()) {
            breeder.findSeeds();
        }
    }

    // Most calls are small, since those are cheap and their failures are clear.
    [[nodiscard]] std::size_t sizeFor(std::size_t number) const {
        const double progress = static_cast<double>(number) / static_cast<double>(options_.cases);
        return 1 + static_cast<std::size_t>(progress * progress * static_cast<double>(options_.maxSize));
    }

    void runRandomCalls(Station& station) {
        std::unordered_set<std::size_t> sent; // hashes of requests
        std::size_t ceiling = options_.maxSize;
        std::size_t fruitless = 0;
        while (sent.size() < options_.cases && fruitless < maxFruitlessStates && canGoOn(station)) {
            const std::size_t timeouts = station.maker.scout().timeouts();
            const std::size_t size = std::min(sizeFor(sent.size() + 1), ceiling);
            numbers_.areWide = 2 * sent.size() >= options_.cases && timeouts == 0;
            // The precondition may hold of few large states.
            const bool isSmall = station.random.oneIn(3) || fruitless % 2 == 1;
            const animator::Snapshot state = isSmall ? station.breeder->nextSmall() : station.breeder->next(size);
            const std::optional<Call> call = station.maker.callFrom(state, station.random);
            if (station.maker.scout().timeouts() != timeouts) {
                ceiling = std::max(leastCeiling, size * 2 / 3);
            }
            const Oracle& oracle = *station.subject.report.oracle;
            if (call && sent.insert(std::hash<std::string>()(requestFor(oracle, call->snapshot))).second) {
                fruitless = 0;
                examine(station, *call, {Stage::Random, fmt::format("random call {}", sent.size())});
            } else {
                ++fruitless;
            }
        }
    }

    struct Step {
        Station* station = nullptr;
        Call call;
    };

    // A call of any subject from this state: one that undoes `undone` if that is given.
    std::optional<Step> stepFrom(const animator::Snapshot& snapshot, const Call* undone, Random& random) {
        std::vector<Station*> order;
        std::ranges::transform(stations_, std::back_inserter(order), [](Station& station) { return &station; });
        random.shuffle(order);
        for (Station* station : order) {
            const auto state = asStateOf(station->subject.report.oracle->operation(), snapshot);
            if (!state || !canGoOn(*station)) {
                continue;
            }
            std::optional<Call> call =
                undone != nullptr ? station->maker.callBack(*state, *undone) : station->maker.callFrom(*state, random);
            if (call) {
                return Step{station, std::move(*call)};
            }
        }
        return std::nullopt;
    }

    // Each step starts from the state that the implementation gave, which may be one that no other stage reaches.
    void runSequence(Station& start, std::size_t number) {
        animator::Snapshot state = start.breeder->nextSmall();
        std::optional<Call> last; // if it changed the state, and was no way back itself
        for (std::size_t count = 1; count <= options_.steps; ++count) {
            std::optional<Step> step =
                last && start.random.oneIn(2) ? stepFrom(state, &*last, start.random) : std::nullopt;
            const bool isWayBack = step.has_value();
            if (!isWayBack) {
                step = stepFrom(state, nullptr, start.random);
            }
            const std::string name =
                fmt::format("step {} of sequence {}{}", count, number, isWayBack ? ", on the way back" : "");
            const auto outcome = step ? examine(*step->station, step->call, {Stage::Sequence, name}) : std::nullopt;
            if (!outcome) {
                return;
            }
            state = snapshotAfter(step->call, *outcome);
            OperationReport& report = step->station->subject.report;
            if (isWayBack && areSame(state.state, asStateOf(report.oracle->operation(), last->snapshot)->state)) {
                ++report.returns;
            }
            const bool hasMoved = !areSame(state.state, step->call.snapshot.state);
            last = hasMoved && !isWayBack ? std::optional(std::move(step->call)) : std::nullopt;
        }
    }

    const CampaignOptions& options_;
    Oracle& first_;
    Numbers numbers_;
    std::deque<Station> stations_;
    std::deque<Helper> helpers_;
};

} // namespace

void runCampaign(Implementation& implementation, std::span<Subject> subjects, const CampaignOptions& options) {
    Campaign(implementation, subjects, options).run();
}

} // namespace zrule::conformance
