#include "cli/proving/record_cache.hpp"

#include "cli/session.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {

RecordCache::RecordCache(const Session& session, const checker::Specification& specification,
                         const proofs::Limits& limits, std::size_t memoryBytes, const std::filesystem::path& folder)
    : session_(session), sources_(specification.sources()), timeout_(limits.timeout),
      settings_(fmt::format("{} {} {}", limits.scope, memoryBytes, static_cast<int>(specification.notation()))),
      fingerprints_(specification), store_(folder) {}

std::string RecordCache::keyOf(std::string_view work, const proofs::Obligation& obligation) {
    return fmt::format("{} {} {}", work, settings_, fingerprints_.of(obligation));
}

Anchors RecordCache::anchorsOf(const proofs::Obligation& obligation) {
    return {sources_, fingerprints_.phrasesOf(obligation)};
}

// A record's text is in colour if the run that made it was.
std::string RecordCache::wordingOf(const Anchors& anchors) const {
    return session_.paint(Colour::Bold, anchors.wording());
}

std::optional<Record> RecordCache::find(std::string_view work, const proofs::Obligation& obligation) {
    const std::optional<std::string> text = store_.find(keyOf(work, obligation));
    if (!text) {
        return std::nullopt;
    }
    const Record entry = Record::parse(*text);
    if (entry.at("timeout").get<double>() >= timeout_) {
        return std::nullopt;
    }
    if (!entry.contains("wording")) {
        return entry.at("record");
    }
    const Anchors anchors = anchorsOf(obligation);
    return entry.at("wording") == wordingOf(anchors) ? std::optional(anchors.attached(entry.at("record")))
                                                     : std::nullopt;
}

bool RecordCache::keep(std::string_view work, const proofs::Obligation& obligation, const Record& record,
                       double timeoutNeeded) {
    Record entry{{"timeout", timeoutNeeded}, {"record", record}};
    if (citesSource(record)) {
        const Anchors anchors = anchorsOf(obligation);
        std::optional<Record> detached = anchors.detached(record);
        if (!detached) {
            return true;
        }
        entry["record"] = std::move(*detached);
        entry["wording"] = wordingOf(anchors);
    }
    const bool isKept = store_.keep(keyOf(work, obligation), entry.dump());
    if (isKept && !std::exchange(isPruned_, true)) {
        store_.prune();
    }
    return isKept;
}

} // namespace zrule::cli
