#include "conformance/protocol/messages.hpp"

#include "animator/snapshot/json_document.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::conformance {
namespace {

constexpr std::size_t maxReplyShown = 400;

} // namespace

std::string requestFor(const Oracle& oracle, const animator::Snapshot& snapshot) {
    const animator::Layout& layout = oracle.format().layout();
    return fmt::format(R"({{"op": {}, "given": {}, "constants": {}, "state": {}, "inputs": {}}})",
                       animator::jsonString(oracle.name()), animator::writeGiven(snapshot),
                       animator::writeConstants(snapshot), animator::writeBindings(snapshot.state, layout, snapshot),
                       animator::writeBindings(snapshot.inputs, layout, snapshot));
}

std::string logLineFor(const Oracle& oracle, const animator::Snapshot& snapshot, const animator::Outcome& actual) {
    const animator::Layout& layout = oracle.format().layout();
    std::string request = requestFor(oracle, snapshot);
    request.pop_back(); // its closing brace
    return fmt::format(R"({}, "actual": {{"state": {}, "outputs": {}}}}})", request,
                       animator::writeBindings(actual.state, layout, snapshot),
                       animator::writeBindings(actual.outputs, layout, snapshot));
}

Verdict readReply(const Oracle& oracle, const animator::Snapshot& before, const std::string& text,
                  std::string_view field) {
    try {
        const animator::SnapshotText reply("the reply", text);
        return {.actual = reply.readOutcome(oracle.format().layout(), oracle.operation().outputs, before, field)};
    } catch (const lang::Failure& failure) {
        const lang::Diagnostic& fault = failure.diagnostic();
        const std::string help = fault.help.empty() ? "" : " (" + fault.help + ")";
        return {.kind = Verdict::Kind::Malformed,
                .message = excerptOf("the reply is malformed: " + fault.message + help, maxReplyShown),
                .symptom = std::string(fault.code->id),
                .reply = field.empty() ? excerptOf(text, maxReplyShown) : ""};
    }
}

std::string excerptOf(std::string_view bytes, std::size_t maxBytes) {
    std::size_t size = std::min(bytes.size(), maxBytes);
    while (size > 0 && size < bytes.size() && lang::continuesCharacter(bytes[size])) {
        --size;
    }
    std::string text(bytes.substr(0, size));
    const auto isControl = [](unsigned char byte) {
        return (byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t') || byte == 0x7F;
    };
    std::ranges::replace_if(text, isControl, '?');
    return lang::decode(std::move(text)) + (size < bytes.size() ? "..." : "");
}

} // namespace zrule::conformance
