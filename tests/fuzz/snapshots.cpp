#include "animator/snapshot/format.hpp"
#include "languages/program/snapshot_file.hpp"
#include "tests/fuzz/subject.hpp"
#include "tests/fuzz/targets.hpp"

namespace zrule::tests::fuzz {
namespace {

void requireRoundTrip(const animator::Snapshot& snapshot, const animator::Layout& layout) {
    const std::string written = animator::writeSnapshot(snapshot, layout);
    std::string rewritten;
    try {
        rewritten = animator::writeSnapshot(animator::SnapshotText("written.json", written).read(layout), layout);
    } catch (const lang::Failure& failure) {
        rewritten = failure.what();
    }
    require(rewritten == written, "a written snapshot reads back\n" + written + "\n" + rewritten);
}

} // namespace

void feedSnapshot(const std::string& bytes) {
    Subject& shared = subject();
    static const animator::Layout layout = animator::layoutOf(shared.specification, shared.operation);
    mayRefuse(shared.sources, [&] {
        const animator::SnapshotText text("input.json", bytes);
        mayRefuse(shared.sources, [&] { languages::readSource(text.document(), "."); });
        requireRoundTrip(text.read(layout), layout);
    });
    mayRefuse(shared.sources, [&] { animator::readValue("--input", bytes, layout.inputs.back(), layout, {}); });
}

} // namespace zrule::tests::fuzz
