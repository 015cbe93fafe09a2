#include "conformance/engines/engine.hpp"
#include "conformance/engines/lsp_messages.hpp"
#include "conformance/protocol/messages.hpp"
#include "languages/edit/folder.hpp"
#include "languages/edit/lsp_places.hpp"
#include "spec-lang/source/encoding.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace zrule::conformance::engines {
namespace {

using Clock = std::chrono::steady_clock;
using nlohmann::json;
using Status = Reply::Status;

constexpr int parseError = -32700;
constexpr int methodNotFound = -32601;
constexpr int serverNotInitialized = -32002;
// These say nothing about the rename. Servers use any of the other codes to refuse one.
constexpr std::array protocolErrors{parseError, methodNotFound, serverNotInitialized};

// Ends an exchange after which the process is past use.
struct Trouble {
    Reply reply;
};

class LanguageServer final : public Engine {
public:
    LanguageServer(EngineOptions options, const languages::Language& language)
        : options_(std::move(options)), language_(language),
          connect_(commandConnector(options_.command, options_.interrupted, process::Framing::ContentLength)),
          channel_(connect_()) {}

    ~LanguageServer() override {
        if (channel_) {
            channel_->send(R"({"jsonrpc": "2.0", "id": 0, "method": "shutdown"})");
            channel_->send(R"({"jsonrpc": "2.0", "method": "exit"})");
            channel_->close(process::timeToLeave);
        }
    }

    Reply apply(const Trial& trial) override {
        try {
            prepare(trial.project);
            return rename(trial);
        } catch (Trouble& trouble) {
            trouble.reply.remarks = withoutRoot(excerptOf(channel_->remarks(), longestRemarks), root_.path());
            channel_.reset();
            return std::move(trouble.reply);
        }
    }

private:
    // A server's index remembers files that are gone, so a project with other paths gets a fresh process.
    void prepare(const Project& project) {
        SourceFiles files = language_.projectFiles(project.optionsAt(root_.path()));
        SourceFiles layout = files;
        for (const languages::SourceFile& file : project.files) {
            files.push_back(file);
            layout.push_back({file.path});
        }
        root_.hold(files);
        if (channel_ && layout == layout_) {
            return;
        }
        if (!channel_ || !layout_.empty()) {
            channel_.reset();
            channel_ = connect_();
        }
        layout_ = std::move(layout);
        const json capabilities = json::parse(R"({
            "general": {"positionEncodings": ["utf-16"]},
            "workspace": {"workspaceEdit": {"documentChanges": true}},
            "textDocument": {"rename": {}, "documentSymbol": {}}})");
        const json response = request("initialize", {{"processId", nullptr},
                                                     {"clientInfo", {{"name", "zrule"}}},
                                                     {"rootUri", languages::uriOf(root_.path())},
                                                     {"workspaceFolders", folders()},
                                                     {"capabilities", capabilities}});
        if (!response.contains("result")) {
            throw malformed("the server does not initialise", response.dump());
        }
        notify("initialized", json::object());
    }

    // Documents are opened anew each time: after a mere change, clangd may answer from the old text's macros.
    Reply rename(const Trial& trial) {
        const Project& project = trial.project;
        const Range& place = firstOf<NodeInput>(trial.inputs)->range;
        const languages::SourceFile& target = project.files[place.file];
        std::vector<json> opened;
        for (const auto& [path, text] : project.files) {
            if (path == target.path || std::ranges::count(project.units, path) > 0) {
                json document = opened.emplace_back(json{{"uri", languages::uriOf(root_.path() / path)}});
                document.update(
                    {{"languageId", language_.name()}, {"version", ++serial_}, {"text", lang::decode(text)}});
                notify("textDocument/didOpen", {{"textDocument", document}});
            }
        }
        // Any answer about a document shows that the server has read it, and so knows its occurrences.
        for (const json& document : opened.size() > 1 ? opened : std::vector<json>()) {
            request("textDocument/documentSymbol", {{"textDocument", document}});
        }
        const json response = request("textDocument/rename",
                                      {{"textDocument", {{"uri", languages::uriOf(root_.path() / target.path)}}},
                                       {"position", languages::lspPosition(languages::Lines(target.text), place.begin)},
                                       {"newName", firstOf<NameInput>(trial.inputs)->name}});
        for (const json& document : opened) {
            notify("textDocument/didClose", {{"textDocument", document}});
        }
        return replyFrom(response, project);
    }

    [[nodiscard]] Reply replyFrom(const json& response, const Project& project) const {
        try {
            if (response.contains("error")) {
                const json& error = response["error"];
                if (std::ranges::count(protocolErrors, error.value("code", 0)) > 0) {
                    throw malformed("the server does not take the request to rename", response.dump());
                }
                return {Status::Refused, project.files, withoutRoot(error.at("message"), root_.path())};
            }
            if (response.at("result").is_null()) {
                return {Status::Refused, project.files, "the result is null"};
            }
            return {.files = applyWorkspaceEdit(response["result"], project.files, root_.path())};
        } catch (const json::exception&) {
            throw malformed("the result is no workspace edit", response.dump());
        } catch (const std::invalid_argument& error) {
            throw malformed(std::string("the result cannot be applied: ") + error.what(), response.dump());
        }
    }

    [[nodiscard]] Trouble malformed(std::string message, const std::string& sent) const {
        return {{.status = Status::Malformed,
                 .text = std::move(message),
                 .excerpt = excerptOf(withoutRoot(sent, root_.path()), longestExcerpt)}};
    }

    [[nodiscard]] json folders() const {
        return json::array({{{"uri", languages::uriOf(root_.path())}, {"name", "zrule"}}});
    }

    void send(json message) {
        message["jsonrpc"] = "2.0";
        channel_->send(message.dump(-1, ' ', false, json::error_handler_t::replace));
    }

    void notify(std::string_view method, const json& parameters) { send({{"method", method}, {"params", parameters}}); }

    // Gives the response. The time allowed covers all that the server says before it.
    json request(std::string_view method, const json& parameters) {
        const int id = ++serial_;
        send({{"id", id}, {"method", method}, {"params", parameters}});
        for (const Clock::time_point start = Clock::now();;) {
            const Seconds left = options_.timeout - (Clock::now() - start);
            const process::Reception reception = left > Seconds::zero()
                                                     ? channel_->receive(left)
                                                     : process::Reception{process::Reception::Status::TimedOut};
            if (reception.status != process::Reception::Status::Line) {
                throw Trouble{troubleOf(reception, options_.timeout)};
            }
            json message = json::parse(reception.text, nullptr, false);
            if (!message.is_object()) {
                throw malformed("a message is no JSON object with a Content-Length", reception.text);
            }
            if (message.contains("method") && message.contains("id")) {
                answer(message);
            } else if (message.contains("id") && message["id"] == id) {
                return message;
            }
        }
    }

    // A server may wait for these before it goes on.
    void answer(json& question) {
        const json& method = question["method"];
        json response{{"id", question["id"]}};
        if (method == "workspace/configuration" && question["params"].is_object()) {
            response["result"] = json::array_t(question["params"]["items"].size());
        } else if (method == "workspace/workspaceFolders") {
            response["result"] = folders();
        } else if (method == "workspace/applyEdit") {
            response["result"] = {{"applied", false}};
        } else if (method == "client/registerCapability" || method == "client/unregisterCapability" ||
                   method == "window/workDoneProgress/create" || method == "window/showMessageRequest") {
            response["result"] = nullptr;
        } else {
            response["error"] = {{"code", methodNotFound}, {"message", "zrule does not take this request"}};
        }
        send(std::move(response));
    }

    EngineOptions options_;
    const languages::Language& language_;
    languages::ScratchFolder root_;
    Connector connect_;
    std::unique_ptr<process::LineChannel> channel_; // null once the process is past use
    SourceFiles layout_;                            // the paths and settings that the process was initialised with
    int serial_ = 0;
};

} // namespace

std::unique_ptr<Engine> startLanguageServer(const EngineOptions& options, const languages::Language& language) {
    return std::make_unique<LanguageServer>(options, language);
}

} // namespace zrule::conformance::engines
