#include "conformance/engines/engine.hpp"
#include "conformance/protocol/messages.hpp"
#include "conformance/recorded/case_folder.hpp"
#include "conformance/recorded/trace.hpp"
#include "proofs/derive/staleness.hpp"
#include "spec-lang/source/encoding.hpp"
#include "tests/fuzz/peer.hpp"
#include "tests/fuzz/subject.hpp"
#include "tests/fuzz/targets.hpp"

namespace zrule::tests::fuzz {
namespace {

constexpr const char* request = R"({"op": "Step", "given": {"B": ["x", "y"]}, "constants": {"limit": 1},
    "state": {"count": 0, "names": ["a"], "table": {"a": ["x"]}, "links": [], "rows": [], "sets": []},
    "inputs": {"name": "b", "tree": "leaf"}})";

} // namespace

// The bytes are what an implementation or an adapter replies, and then a saved case, a log and a saved suite.
void feedJsonLines(const std::string& bytes) {
    Subject& shared = subject();
    const animator::Options options{.timeout = 1};
    static conformance::Oracle oracle(shared.specification, shared.operation, options);

    const animator::Snapshot before = conformance::snapshotIn(conformance::readRecord({"request"}, request), oracle);
    for (const std::string& line : messagesIn(bytes, process::Framing::Lines)) {
        conformance::Verdict verdict = conformance::readReply(oracle, before, line);
        if (!verdict.isFailure()) {
            oracle.judge(oracle.admit(before).call, std::move(*verdict.actual));
        }
        mayRefuse(shared.sources, [&] { conformance::engines::readAdapterReply(line); });
    }

    mayRefuse(shared.sources,
              [&] { conformance::savedCallOf(conformance::readRecord({"case.json"}, lang::decode(bytes)), oracle); });
    mayRefuse(shared.sources, [&] {
        lang::Diagnostics diagnostics;
        conformance::TraceJudge(shared.specification, "", options).judge("log.jsonl", bytes, diagnostics);
        show(diagnostics, shared.sources);
    });
    mayRefuse(shared.sources, [&] {
        std::ignore = proofs::SavedSuite("suite.json", bytes).audit(shared.specification, shared.operation, 1);
    });
}

} // namespace zrule::tests::fuzz
