#include "cli/lsp/server.hpp"
#include "conformance/engines/lsp_messages.hpp"
#include "languages/edit/folder.hpp"
#include "tests/fuzz/peer.hpp"
#include "tests/fuzz/targets.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

namespace zrule::tests::fuzz {
namespace {

using nlohmann::json;

// The server searches the folders that a client names, so they are moved into an empty one.
std::string confined(std::string message) {
    static const languages::ScratchFolder root;
    boost::replace_all(message, "..", ".");
    boost::replace_all(message, "file:", "file://" + root.path().string() + "/");
    return message;
}

void requireSoundMessage(const std::string& text) {
    constexpr int internalError = -32603;
    require(json::parse(text).value("/error/code"_json_pointer, 0) != internalError,
            "a request is never zrule's fault\n" + text);
}

void serveClient(const std::vector<std::string>& messages) {
    cli::lsp::Server server({}, requireSoundMessage);
    for (const std::string& message : messages) {
        server.receive(confined(message));
    }
    while (server.publishNext() || server.lintNext()) {
    }
}

void applyAsRename(const std::string& message) {
    const languages::SourceFiles files{{"main.c", "int \xC3\xA9 = 1;\r\n// \xF0\x9F\x98\x80\nint b;"}};
    try {
        conformance::engines::applyWorkspaceEdit(json::parse(message).at("result"), files, "/project");
    } catch (const json::exception& error) {
        require(*error.what() != '\0', "a refusal has a reason");
    } catch (const std::invalid_argument& error) {
        require(*error.what() != '\0', "a refusal has a reason");
    }
}

} // namespace

// A mutation would spoil a frame's length, so without a header each line is a message. zrule takes them both as a
// server and as the client of an engine.
void feedLsp(const std::string& bytes) {
    const bool isFramed = bytes.starts_with("Content-");
    const std::vector messages =
        messagesIn(bytes, isFramed ? process::Framing::ContentLength : process::Framing::Lines);
    serveClient(messages);
    for (const std::string& message : messages) {
        applyAsRename(message);
    }
}

} // namespace zrule::tests::fuzz
