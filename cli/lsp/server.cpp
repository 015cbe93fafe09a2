#include "cli/lsp/server.hpp"

#include "languages/edit/lsp_places.hpp"

#include <nlohmann/json.hpp>

#include <array>

namespace zrule::cli::lsp {
namespace {

// The protocol's numbers.
enum class ErrorCode : int {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParameters = -32602,
    Internal = -32603,
    NotInitialised = -32002,
    RequestFailed = -32803,
};

struct ProtocolError {
    ErrorCode code;
    std::string message;
};

constexpr std::array<std::pair<std::string_view, Json (*)(const Request&)>, 8> features{
    {{"textDocument/hover", hover},
     {"textDocument/definition", definition},
     {"textDocument/documentSymbol", outline},
     {"textDocument/completion", completion},
     {"textDocument/formatting", formatting},
     {"textDocument/references", references},
     {"textDocument/prepareRename", prepareRename},
     {"textDocument/rename", rename}}};

// Copying or freeing a value recurses, so its depth is limited.
Json parsed(const std::string& text) {
    constexpr int maxDepth = 200;
    const auto isShallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        return depth <= maxDepth;
    };
    return Json::parse(text, isShallow, false);
}

} // namespace

Server::Server(const std::vector<std::string>& includePaths, Outlet outlet)
    : workspace_{.includePaths = includePaths}, outlet_(std::move(outlet)) {}

void Server::receive(const std::string& text) {
    const Json message = parsed(text);
    if (message.is_object() && !message.contains("method")) {
        return;
    }
    const bool expectsReply = !message.is_object() || message.contains("id");
    Json reply{{"id", message.is_object() ? message.value("id", Json()) : Json()}};
    const auto fail = [&](ErrorCode code, std::string_view why) {
        reply["error"] = {{"code", static_cast<int>(code)}, {"message", why}};
    };
    try {
        if (!message.is_object()) {
            throw ProtocolError{message.is_discarded() ? ErrorCode::Parse : ErrorCode::InvalidRequest,
                                "this is no JSON object"};
        }
        Json result = handle(message.at("method"), message.value("params", Json::object()));
        reply["result"] = std::move(result);
    } catch (const ProtocolError& error) {
        fail(error.code, error.message);
    } catch (const Json::exception& error) {
        fail(ErrorCode::InvalidParameters, error.what());
    } catch (const std::invalid_argument& error) {
        fail(ErrorCode::InvalidParameters, error.what());
    } catch (const std::runtime_error& error) {
        fail(ErrorCode::RequestFailed, error.what());
    } catch (const std::exception& error) {
        fail(ErrorCode::Internal, error.what());
    }
    if (expectsReply) {
        send(std::move(reply));
    }
}

bool Server::publishNext() {
    if (stale_.empty() || isShutDown_) {
        return false;
    }
    check(stale_.extract(stale_.begin()).value(), Analysis::Aim::Errors);
    return true;
}

bool Server::lintNext() {
    if (unlinted_.empty() || isShutDown_) {
        return false;
    }
    check(unlinted_.extract(unlinted_.begin()).value(), Analysis::Aim::Lints);
    return true;
}

void Server::check(const Path& path, Analysis::Aim aim) {
    const bool showedLints = showingLints_.erase(path) > 0;
    unlinted_.erase(path);
    try {
        const std::unique_ptr<Analysis> analysis = Analysis::of(workspace_, path, aim);
        filesRead_[path] = analysis->files();
        if (analysis->lacksLints()) {
            unlinted_.insert(path);
        }
        // The old lints stay until there are new ones, or they would blink at each keystroke.
        const bool keepsLints = showedLints && analysis->lacksLints();
        if (keepsLints || aim == Analysis::Aim::Lints) {
            showingLints_.insert(path);
        }
        if (!keepsLints) {
            publish(path, diagnosticsOf(workspace_, *analysis, path));
        }
    } catch (const lang::Failure& failure) {
        publish(path, diagnosticsOf(failure));
    }
}

Json Server::handle(const std::string& method, const Json& parameters) {
    if (method == "exit") {
        hasExited_ = true;
        return nullptr;
    }
    if (method == "initialize" && !std::exchange(isInitialised_, true)) {
        return initialise(parameters);
    }
    if (!isInitialised_ || isShutDown_) {
        throw ProtocolError{isShutDown_ ? ErrorCode::InvalidRequest : ErrorCode::NotInitialised,
                            "the server is not running"};
    }
    const auto* feature = std::ranges::find(features, method, [](const auto& each) { return each.first; });
    if (feature != features.end()) {
        const Path path = openPath(parameters);
        if (!named_ || namedPath_ != path) {
            named_ = Analysis::of(workspace_, path, Analysis::Aim::Names);
            namedPath_ = path;
        }
        return feature->second({workspace_, *named_, path, parameters});
    }
    if (method == "shutdown") {
        isShutDown_ = true;
    } else if (method == "textDocument/didOpen") {
        open(parameters.at("textDocument"));
    } else if (method == "textDocument/didChange") {
        change(openPath(parameters), parameters);
    } else if (method == "textDocument/didClose") {
        close(openPath(parameters));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
        noteChange(std::nullopt);
    } else {
        throw ProtocolError{ErrorCode::MethodNotFound, "zrule has no method " + method};
    }
    return nullptr;
}

Json Server::initialise(const Json& parameters) {
    std::vector<Json> uris{parameters.value("rootUri", Json())};
    for (const Json& folder : parameters.value("workspaceFolders", Json())) {
        uris.push_back(folder.at("uri"));
    }
    for (const Json& uri : uris) {
        if (uri.is_string() && uri.get<std::string>().starts_with("file:")) {
            workspace_.folders.push_back(workspace_.pathOf(uri));
        }
    }
    constexpr int incremental = 2;
    return {{"serverInfo", {{"name", "zrule"}, {"version", ZRULE_VERSION}}},
            {"capabilities",
             {{"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
              {"hoverProvider", true},
              {"definitionProvider", true},
              {"referencesProvider", true},
              {"renameProvider", {{"prepareProvider", true}}},
              {"documentSymbolProvider", true},
              {"documentFormattingProvider", true},
              {"completionProvider", {{"triggerCharacters", Json::array({"\\"})}}}}}};
}

Path Server::openPath(const Json& parameters) const {
    Path path = workspace_.pathOf(parameters.at("textDocument").at("uri"));
    if (!workspace_.documents.contains(path)) {
        throw ProtocolError{ErrorCode::InvalidParameters, "this document is not open"};
    }
    return path;
}

void Server::open(const Json& document) {
    const std::string uri = document.at("uri");
    Path path;
    if (uri.starts_with("file:")) {
        path = workspace_.pathOf(uri);
    } else {
        // The extension decides the markup.
        const std::string language = document.value("languageId", "");
        const char* extension = language.ends_with("tex") ? ".tex" : language == "markdown" ? ".md" : ".zr";
        path = canonicalPath("untitled-" + std::to_string(++untitled_) + extension);
    }
    workspace_.documents[path] = {uri, document.at("text"), document.value("version", std::int64_t{0})};
    noteChange(path);
}

void Server::change(const Path& path, const Json& parameters) {
    OpenDocument& document = workspace_.documents.at(path);
    noteChange(path);
    for (const Json& edit : parameters.at("contentChanges")) {
        const std::string& text = edit.at("text").get_ref<const std::string&>();
        if (!edit.contains("range") || edit.at("range").is_null()) {
            document.text = text;
            continue;
        }
        const languages::Lines lines(document.text);
        const std::size_t begin = languages::lspOffset(edit.at("range").at("start"), lines, document.text.size());
        const std::size_t end = languages::lspOffset(edit.at("range").at("end"), lines, document.text.size());
        document.text.replace(begin, std::max(begin, end) - begin, text);
    }
    document.version = parameters.at("textDocument").value("version", document.version);
}

void Server::close(const Path& path) {
    noteChange(path);
    publish(path, Json::array());
    stale_.erase(path);
    unlinted_.erase(path);
    showingLints_.erase(path);
    filesRead_.erase(path);
    workspace_.documents.erase(path);
}

void Server::noteChange(const std::optional<Path>& changed) {
    named_.reset();
    for (const auto& [path, document] : workspace_.documents) {
        if (!changed || path == changed || std::ranges::count(filesRead_[path], *changed) > 0) {
            stale_.insert(path);
        }
    }
}

void Server::publish(const Path& path, Json diagnostics) const {
    const OpenDocument& document = workspace_.documents.at(path);
    send({{"method", "textDocument/publishDiagnostics"},
          {"params", {{"uri", document.uri}, {"version", document.version}, {"diagnostics", std::move(diagnostics)}}}});
}

void Server::send(Json message) const {
    message["jsonrpc"] = "2.0";
    outlet_(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

} // namespace zrule::cli::lsp
