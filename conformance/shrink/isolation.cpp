#include "conformance/shrink/isolation.hpp"

#include "conformance/edit/sketch.hpp"
#include "conformance/protocol/messages.hpp"
#include "conformance/shrink/shrinker.hpp"

namespace zrule::conformance {
namespace {

using Requests = std::vector<std::string>;

// The effort for one finding is counted and not timed, so that the result repeats. A call costs 1.
constexpr std::size_t maxEffort = 4'000;
constexpr std::size_t effortOfAStart = 40;
constexpr std::size_t effortOfAHang = 200;

class Isolator {
public:
    Isolator(Implementation& implementation, Oracle& oracle, Finding finding)
        : implementation_(implementation), oracle_(oracle), finding_(std::move(finding)),
          limit_(finding_.verdict.kind == Verdict::Kind::Hang ? implementation.ampleTime() : implementation.timeout()) {
    }

    Finding isolate() {
        const Requests history = implementation_.earlierRequests();
        Verdict alone = implementation_.callAfresh(oracle_, finding_.call, limit_);
        if (!alone.isFailure()) {
            findEarlierRequests(history);
        } else if (alone.kind != Verdict::Kind::Hang || finding_.verdict.kind != Verdict::Kind::Hang) {
            // Surplus output that came late may have passed for a wrong reply, so this verdict is the better one.
            finding_.verdict = std::move(alone);
        }
        if (!finding_.repeats) {
            return finding_;
        }
        const Call shrunk = shrink(oracle_, finding_.call, [&](const Call& call) { return trial(call); });
        if (requestFor(oracle_, shrunk.snapshot) == requestFor(oracle_, finding_.call.snapshot)) {
            return finding_;
        }
        // Shrinking saved time with a used instance and a short limit, so the result is confirmed without either.
        Verdict confirmed = implementation_.callAfresh(oracle_, shrunk, implementation_.timeout(), finding_.earlier);
        if (confirmed.looksLike(finding_.verdict)) {
            Sketcher sketcher(oracle_.specification().builder(), oracle_.format().layout());
            finding_.shrunkFrom = sizeOf(sketcher.sketchOf(finding_.call.snapshot));
            finding_.call = shrunk;
            finding_.verdict = std::move(confirmed);
        }
        return finding_;
    }

private:
    bool failsAlike(const Call& call, const Requests& earlier) {
        const std::size_t starts = implementation_.starts();
        const Seconds limit = implementation_.ampleTime();
        const Verdict verdict = earlier.empty() && finding_.verdict.kind != Verdict::Kind::Flood
                                    ? implementation_.call(oracle_, call, limit)
                                    : implementation_.callAfresh(oracle_, call, limit_, earlier);
        effort_ += 1 + (implementation_.starts() - starts) * effortOfAStart;
        effort_ += verdict.kind == Verdict::Kind::Hang ? effortOfAHang : 0;
        return verdict.looksLike(finding_.verdict);
    }

    Trial trial(const Call& call) {
        if (effort_ >= maxEffort) {
            return Trial::GiveUp;
        }
        return failsAlike(call, finding_.earlier) ? Trial::StillFails : Trial::Passes;
    }

    // The implementation carries something over from one request to the next, or else it fails by chance.
    void findEarlierRequests(Requests earlier) {
        finding_.repeats = !earlier.empty() && failsAlike(finding_.call, earlier);
        if (!finding_.repeats) {
            return;
        }
        for (std::ptrdiff_t width = std::ssize(earlier) / 2; width > 0; width /= 2) {
            for (std::ptrdiff_t start = 0; start < std::ssize(earlier) && effort_ < maxEffort / 2;) {
                Requests rest = earlier;
                rest.erase(rest.begin() + start, rest.begin() + std::min(start + width, std::ssize(rest)));
                if (!rest.empty() && failsAlike(finding_.call, rest)) {
                    earlier = std::move(rest);
                } else {
                    start += width;
                }
            }
        }
        finding_.earlier = std::move(earlier);
    }

    Implementation& implementation_;
    Oracle& oracle_;
    Finding finding_;
    Seconds limit_;
    std::size_t effort_ = 0;
};

} // namespace

Finding isolate(Implementation& implementation, Oracle& oracle, Finding finding) {
    return Isolator(implementation, oracle, std::move(finding)).isolate();
}

} // namespace zrule::conformance
