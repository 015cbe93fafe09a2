#include "languages/erlang/read/helper.hpp"

#include "languages/codes.hpp"
#include "languages/erlang/read/unit_reply.hpp"
#include "process/child.hpp"
#include "process/installation.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace zrule::languages::erlang {
namespace {

using nlohmann::json;
using process::Reception;
using process::Seconds;

// As in scripts/zrule_server.erl.
constexpr std::string_view replyMark = "\x1ezrule ";

// For starting, reading a unit or compiling, which take seconds at most.
constexpr Seconds patience{300};

constexpr Seconds longestRun{1'000'000};
constexpr std::size_t maxReplyBytes = std::size_t{1} << 30U;
constexpr std::size_t maxPrintedBytes = std::size_t{1} << 20U;

[[noreturn]] void failToStart(const std::string& cause) {
    throw lang::Failure({.code = &codes::missingTool,
                         .message = "cannot start Erlang: " + cause,
                         .help = "install Erlang/OTP 25 or later; on Debian, `apt install erlang-base`"});
}

json requestTo(std::string_view action, const ReadOptions& options) {
    return {{"do", action}, {"includes", options.includePaths}, {"definitions", options.definitions}};
}

json replyIn(const Reception& reception) {
    json reply = json::parse(reception.text);
    if (reply.contains("bad_definition")) {
        throw lang::Failure(codes::badDefinition, {},
                            fmt::format("the value in `{}` is no Erlang term", reply.value("bad_definition", "")));
    }
    return reply;
}

[[noreturn]] void failOn(const std::string& subject, const std::string& cause) {
    throw lang::Failure(
        {.code = &codes::frontEndFailed, .message = "Erlang gave no answer: " + cause, .place = lang::Place{subject}});
}

std::string causeOf(const Reception& reception) {
    return reception.status == Reception::Status::TimedOut ? "it took too long" : "it " + reception.text;
}

} // namespace

void Helper::start() {
    const std::filesystem::path script = process::dataFolder() / "erlang" / "zrule-erlang";
    if (!std::filesystem::exists(script)) {
        throw lang::Failure(codes::missingTool, {}, "share/zrule/erlang is missing from this installation of zrule");
    }
    std::vector<std::string> words{"escript", script.string(), "serve"};
    if (megabytes_) {
        // All memory then comes from one range of addresses. No other limit of Erlang's counts large binaries.
        const std::string flags = fmt::format("+MMscs {} +MMsco true +MMscrpm false +Musac false", *megabytes_);
        words.insert(words.begin(), {"env", "ERL_CRASH_DUMP_SECONDS=0", "ERL_ZFLAGS=" + flags});
    }
    try {
        channel_ = process::startChild(words, {.maxLineBytes = maxReplyBytes});
    } catch (const std::system_error& error) {
        failToStart("`escript`: " + error.code().message());
    }
    channel_->send(json{{"do", "builtin"}}.dump());
    const Reception first = channel_->receive(patience);
    if (first.status != Reception::Status::Line || !first.text.starts_with(replyMark)) {
        const std::string remarks = std::exchange(channel_, nullptr)->remarks();
        failToStart(remarks.empty() ? first.text : remarks);
    }
    json::parse(first.text.substr(replyMark.size())).at("builtin").get_to(builtin_);
}

Reception Helper::exchange(const json& request, Seconds limit, std::string& printed) {
    if (!channel_) {
        start();
    }
    channel_->send(request.dump(-1, ' ', false, json::error_handler_t::replace));
    const auto deadline = std::chrono::steady_clock::now() + limit;
    for (;;) {
        Reception reception = channel_->receive(deadline - std::chrono::steady_clock::now());
        if (reception.status != Reception::Status::Line) {
            channel_.reset();
            return reception;
        }
        const std::size_t mark = reception.text.find(replyMark);
        if (printed.size() < maxPrintedBytes) {
            printed.append(reception.text, 0, mark).append(mark == std::string::npos ? "\n" : "");
        }
        if (mark != std::string::npos) {
            reception.text.erase(0, mark + replyMark.size());
            return reception;
        }
    }
}

json Helper::require(const json& request, const std::string& subject) {
    std::string printed;
    const Reception reception = exchange(request, patience, printed);
    if (reception.status != Reception::Status::Line) {
        failOn(subject, causeOf(reception));
    }
    json reply = replyIn(reception);
    if (reply.contains("crash")) {
        failOn(subject, reply.at("crash"));
    }
    return reply;
}

std::optional<Unit> Helper::read(const std::filesystem::path& unit, const ReadOptions& options,
                                 lang::Diagnostics& diagnostics) {
    json request = requestTo("read", options);
    request["unit"] = unit.string();
    return unitFrom(require(request, unit.string()), diagnostics);
}

Behaviour Helper::observe(const std::vector<std::filesystem::path>& units, const ReadOptions& options, Seconds limit) {
    using Status = Behaviour::Status;
    limit = std::min(limit, longestRun);
    json request = requestTo("observe", options);
    request["units"] = std::vector<std::string>(units.begin(), units.end());
    request["milliseconds"] = std::llround(std::ceil(1000 * limit.count()));
    std::string printed;
    const Reception reception = exchange(request, patience + limit, printed);
    if (reception.status == Reception::Status::Closed) {
        // The program called halt, unless a signal ended it.
        return {.status = Status::Ended,
                .text = printed + reception.text,
                .hasRaised = !reception.text.starts_with("exited")};
    }
    if (reception.status != Reception::Status::Line) {
        return {Status::TimedOut};
    }
    const json reply = replyIn(reception);
    if (reply.contains("crash")) {
        failOn(units.front().string(), reply.at("crash"));
    }
    const std::string status = reply.at("status");
    const std::string text = reply.at("text");
    if (status == "timed_out") {
        channel_.reset();
        return {Status::TimedOut};
    }
    if (status == "ended") {
        return {.status = Status::Ended, .text = printed + text, .hasRaised = reply.at("raised")};
    }
    return {status == "rejected" ? Status::Rejected : Status::Compiled, text};
}

json Helper::attempt(std::string_view action, const json& fields, const ReadOptions& options,
                     std::optional<Seconds> limit) {
    json request = requestTo(action, options);
    request.update(fields);
    std::string printed;
    const Reception reception = exchange(request, limit.value_or(patience), printed);
    return reception.status == Reception::Status::Line ? replyIn(reception) : json{{"lost", causeOf(reception)}};
}

const std::vector<FunctionName>& Helper::builtin() {
    if (builtin_.empty()) {
        start();
    }
    return builtin_;
}

} // namespace zrule::languages::erlang
