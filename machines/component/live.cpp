#include "machines/component/live.hpp"

#include "machines/codes.hpp"
#include "spec-lang/source/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::machines {
namespace {

using process::Seconds;
using Status = process::Reception::Status;

} // namespace

std::string asSymbol(std::string line) {
    const auto isPlain = [](unsigned char byte) { return byte >= ' ' && byte <= '~'; };
    if (!std::ranges::all_of(line, isPlain)) {
        std::ranges::replace(line, '\0', ' ');
        line = lang::decode(std::move(line));
        std::ranges::replace(line, '\n', ' ');
    }
    line.erase(line.find_last_not_of(" \t") + 1);
    return line.erase(0, line.find_first_not_of(" \t"));
}

LiveComponent::LiveComponent(conformance::Connector connect, Alphabet inputs, LiveOptions options)
    : Component(std::move(inputs)), connect_(std::move(connect)), options_(std::move(options)), channel_(connect_()) {}

LiveComponent::~LiveComponent() {
    if (channel_) {
        channel_->close(process::timeToLeave);
    }
}

void LiveComponent::reset() {
    if (!word_.empty()) {
        requireQuietFor(Seconds::zero());
    }
    if (!options_.restarts) {
        channel_->send(options_.resetLine);
    } else if (!word_.empty()) {
        // A server may take one connection at a time.
        channel_.reset();
        channel_ = connect_();
    }
    previousWord_ = std::exchange(word_, {});
    answer_.clear();
}

Output LiveComponent::step(Input input) {
    word_.push_back(input);
    channel_->send(inputs()[input]);
    process::Reception reply = conformance::receiveFrom(*channel_, options_.timeout);
    if (reply.status == Status::TimedOut) {
        fail(fmt::format("gave no answer within {:g} s", options_.timeout.count()),
             "it must answer each input with one line, and flush it; --reply-timeout allows more time");
    }
    if (reply.status != Status::Line) {
        fail(reply.text,
             answer_.empty() && !options_.restarts
                 ? fmt::format("the line `{}` came just before; --reset names another, and --restart needs none",
                               options_.resetLine)
                 : "");
    }
    answer_.push_back(outputs().add(asSymbol(std::move(reply.text))));
    return answer_.back();
}

void LiveComponent::requireQuiet() {
    requireQuietFor(conformance::momentOfQuiet);
}

void LiveComponent::requireQuietFor(Seconds time) {
    constexpr std::size_t longestShown = 200;
    if (const process::Reception surplus = conformance::receiveFrom(*channel_, time); surplus.status == Status::Line) {
        fail(fmt::format("wrote a line too many, `{}`,", asSymbol(surplus.text.substr(0, longestShown))),
             fmt::format("each input gets one line, and `{}` gets none; anything else belongs on stderr",
                         options_.resetLine));
    }
}

void LiveComponent::fail(const std::string& deed, std::string help) {
    lang::Diagnostic fault{.code = &codes::componentFailed,
                           .message = fmt::format("the component {} on this word", deed),
                           .help = std::move(help)};
    fault.with("word", spelled(inputs().namesOf(word_)));
    if (!answer_.empty()) {
        fault.with("answers", spelled(outputs().namesOf(answer_)));
    } else if (!previousWord_.empty() && !options_.restarts) {
        fault.with("before the reset", spelled(inputs().namesOf(previousWord_)));
    }
    if (const std::string remarks = asSymbol(channel_->remarks()); !remarks.empty()) {
        fault.with("its stderr", remarks);
    }
    channel_.reset();
    throw lang::Failure(std::move(fault));
}

} // namespace zrule::machines
