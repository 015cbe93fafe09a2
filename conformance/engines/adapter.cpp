#include "animator/snapshot/json_document.hpp"
#include "conformance/codes.hpp"
#include "conformance/engines/engine.hpp"
#include "conformance/protocol/messages.hpp"
#include "languages/edit/folder.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::conformance::engines {
namespace {

namespace fs = std::filesystem;
using animator::jsonString;
using Status = Reply::Status;

class Adapter final : public Engine {
public:
    Adapter(EngineOptions options, const languages::Language& language)
        : options_(std::move(options)), language_(language),
          connect_(commandConnector(options_.command, options_.interrupted)), channel_(connect_()) {}

    ~Adapter() override {
        if (channel_) {
            channel_->close(process::timeToLeave);
        }
    }

    // Each request has a folder of its own, so that nothing that the engine has cached applies.
    Reply apply(const Trial& trial) override {
        const languages::ScratchFolder root;
        root.hold(trial.project.files);
        if (!channel_) {
            channel_ = connect_();
        }
        channel_->send(requestFor(trial, root.path()));
        const process::Reception reception = channel_->receive(options_.timeout);
        Reply reply = reception.status == process::Reception::Status::Line ? readAdapterReply(reception.text)
                                                                           : troubleOf(reception, options_.timeout);
        if (reply.status == Status::Edited || reply.status == Status::Refused) {
            if (channel_->receive(Seconds::zero()).status == process::Reception::Status::Line) {
                reply = {.status = Status::Flood, .text = "the process wrote more than its one line of reply"};
            }
        }
        if (reply.status == Status::Edited || reply.status == Status::Refused) {
            reply.files = filesIn(root.path(), trial.project);
        } else {
            reply.remarks = withoutRoot(excerptOf(channel_->remarks(), longestRemarks), root.path());
            channel_.reset();
        }
        reply.text = withoutRoot(std::move(reply.text), root.path());
        return reply;
    }

private:
    [[nodiscard]] std::string requestFor(const Trial& trial, const fs::path& root) const {
        const languages::ReadOptions reading = trial.project.optionsAt(root);
        const auto listed = [](const std::vector<std::string>& words) {
            return nlohmann::json(words).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        };
        return fmt::format(R"({{"op": {}, "root": {}, "inputs": {}, "include": {}, "define": {}}})",
                           jsonString(options_.operation), jsonString(root.string()), inputsJson(trial),
                           listed(reading.includePaths), listed(reading.definitions));
    }

    // Backups and logs that the engine leaves are no part of the program.
    [[nodiscard]] SourceFiles filesIn(const fs::path& root, const Project& project) const {
        std::vector<std::string> paths;
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root, ignored)) {
            const std::string path = entry.path().lexically_relative(root);
            if (language_.isUnit(path) && std::ranges::count(project.files, path, &languages::SourceFile::path) == 0) {
                paths.push_back(path);
            }
        }
        std::ranges::sort(paths);
        SourceFiles files;
        const auto read = [&](const std::string& path) {
            if (fs::is_regular_file(root / path, ignored)) {
                files.push_back({path, lang::readFile(root / path, lang::SourceSet::maxSourceBytes)});
            }
        };
        std::ranges::for_each(project.files, read, &languages::SourceFile::path);
        std::ranges::for_each(paths, read);
        return files;
    }

    EngineOptions options_;
    const languages::Language& language_;
    Connector connect_;
    std::unique_ptr<process::LineChannel> channel_; // null once the process is past use
};

} // namespace

Reply readAdapterReply(const std::string& line) {
    const nlohmann::json reply = nlohmann::json::parse(line, nullptr, false);
    if (reply.is_object() && reply.contains("refused") && reply["refused"].is_string()) {
        return {.status = Status::Refused, .text = reply["refused"]};
    }
    if (reply.is_object() && reply.contains("unavailable") && reply["unavailable"].is_string()) {
        throw lang::Failure(codes::cannotStart, {},
                            "the adapter cannot use its engine: " +
                                excerptOf(reply["unavailable"].get<std::string>(), longestRemarks));
    }
    if (reply.is_object() && reply.empty()) {
        return {};
    }
    return {.status = Status::Malformed,
            .text = R"(the reply is neither {} nor {"refused": TEXT})",
            .excerpt = excerptOf(line, longestExcerpt)};
}

std::unique_ptr<Engine> startAdapter(const EngineOptions& options, const languages::Language& language) {
    return std::make_unique<Adapter>(options, language);
}

} // namespace zrule::conformance::engines
