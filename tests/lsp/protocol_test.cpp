#include "checker/index/name_index.hpp"
#include "cli/lsp/server.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;
using nlohmann::json;

namespace {

const std::string initialise = R"({"id": 0, "method": "initialize", "params": {"rootUri": null}})";

struct Conversation {
    int exitCode = 0;
    std::vector<json> replies;
};

Conversation converse(const std::vector<std::string>& messages) {
    std::string input;
    for (const std::string& message : messages) {
        input += "Content-Length: " + std::to_string(message.size()) + "\r\n\r\n" + message;
    }
    const Run run = Workspace().zrule({"lsp"}, input);
    Conversation conversation{run.exitCode};
    for (std::size_t at = 0; at < run.out.size();) {
        const std::size_t length = std::stoul(run.out.substr(at + std::string_view("Content-Length: ").size(), 20));
        at = run.out.find("\r\n\r\n", at) + 4 + length;
        if (json message = json::parse(run.out.substr(at - length, length)); message.contains("id")) {
            conversation.replies.push_back(std::move(message));
        }
    }
    return conversation;
}

std::string opening(const std::string& language, const std::string& text, const std::string& uri = "untitled:1") {
    return json{{"method", "textDocument/didOpen"},
                {"params", {{"textDocument", {{"uri", uri}, {"languageId", language}, {"text", text}}}}}}
        .dump();
}

std::string asking(const std::string& method, std::size_t line, std::size_t character) {
    const json parameters{{"textDocument", {{"uri", "untitled:1"}}},
                          {"position", {{"line", line}, {"character", character}}},
                          {"newName", "fresh"}};
    return json{{"id", 1}, {"method", "textDocument/" + method}, {"params", parameters}}.dump();
}

} // namespace

TEST_CASE("a bad message gets the protocol's error, and the server goes on") {
    const Conversation conversation =
        converse({asking("hover", 0, 0), initialise, "{not json", "[]", R"({"id": 1, "method": "nothing"})",
                  R"({"method": "$/unknown"})", R"({"id": 1, "method": "textDocument/hover", "params": 7})",
                  asking("hover", 0, 0), std::string(100'000, '['), opening("zrule", "x == 1"), asking("hover", 99, 99),
                  R"({"id": 1, "method": "shutdown"})", asking("hover", 0, 0), R"({"method": "exit"})"});
    std::vector<int> codes;
    codes.reserve(conversation.replies.size());
    for (const json& reply : conversation.replies) {
        codes.push_back(reply.contains("error") ? reply["error"]["code"].get<int>() : 0);
    }
    CHECK(codes == std::vector{-32002, 0, -32700, -32600, -32601, -32602, -32602, -32700, 0, 0, -32600});
    CHECK(conversation.exitCode == 0);
    CHECK(converse({initialise, R"({"method": "exit"})"}).exitCode == 1);
}

TEST_CASE("the project's settings hold as they do for check") {
    const Workspace workspace;
    workspace.write("a.zr", "[A]\n");
    workspace.write("b.zr", "");
    const auto severitiesWith = [&](const std::string& settings, const std::string& source = "b.zr") {
        workspace.write("zrule.json", R"({"sources": [")" + source + R"("], "check": )" + settings + "}");
        const std::string text = "[B]\nB ::= b\n";
        json published;
        zrule::cli::lsp::Server server({}, [&](const std::string& message) { published = json::parse(message); });
        server.receive(initialise);
        server.receive(opening("zrule", text, "file://" + (workspace.path() / "b.zr").string()));
        REQUIRE(server.publishNext());
        server.lintNext();
        std::vector<int> severities;
        for (const json& diagnostic : published.at("params").at("diagnostics")) {
            severities.push_back(diagnostic.at("severity"));
        }
        return severities;
    };
    CHECK(severitiesWith("{}") == std::vector{2});
    CHECK(severitiesWith(R"({"lint": true})") == std::vector{2, 2});
    CHECK(severitiesWith(R"({"lint": true})", "a.zr") == std::vector{2});
    CHECK(severitiesWith(R"({"lnit": true})") == std::vector{1});
    CHECK(severitiesWith(R"({"werror": true})") == std::vector{1});
    CHECK(severitiesWith(R"({"suppress": ["given-then-free"]})").empty());
    CHECK(severitiesWith(R"({"dialect": "none"})") == std::vector{1});
}

TEST_CASE("each request is answered wherever the typing of a document has got to") {
    for (const auto& [language, file] :
         {std::pair{"latex", "specs/rename.tex"}, std::pair{"zrule", "specs/birthday.zr"}}) {
        const std::string whole = Workspace().read(projectFile(file));
        std::vector<std::string> messages{initialise};
        for (std::size_t length = 0; length < whole.size(); length += 37) {
            const std::string text = whole.substr(0, length);
            messages.push_back(opening(language, text));
            for (const char* method :
                 {"hover", "definition", "completion", "documentSymbol", "formatting", "prepareRename"}) {
                messages.push_back(
                    asking(method, std::ranges::count(text, '\n'), text.size() - (text.rfind('\n') + 1)));
            }
            messages.emplace_back(
                R"({"method": "textDocument/didClose", "params": {"textDocument": {"uri": "untitled:1"}}})");
        }
        const Conversation conversation = converse(messages);
        CHECK(conversation.replies.size() == 1 + (messages.size() - 1) / 8 * 6);
        for (const json& reply : conversation.replies) {
            REQUIRE_MESSAGE((!reply.contains("error") || reply["error"]["code"] == -32803), reply.dump());
        }
    }
}

// A mention that is missed makes an error, and a tie that is missed changes the entities.
TEST_CASE("all names of a rule can be renamed at once, each entity to a word of its own") {
    for (const char* file :
         {"specs/rename.tex", "specs/published.tex", "specs/program.zr", "specs/birthday.zr", "specs/slice.zr"}) {
        INFO(std::string(file));
        zrule::lang::SourceSet sources;
        const zrule::lang::Source& source = sources.read(projectFile(file));
        const zrule::checker::NameIndex before(sources, {&source}, {});
        std::string text = source.text;
        std::size_t renamed = 0;
        for (auto mention = before.mentions().rbegin(); mention != before.mentions().rend(); ++mention) {
            if (source.span().contains(mention->declaration) && std::isalpha(mention->word.front()) != 0) {
                text.replace(mention->span.begin - source.start, mention->span.end - mention->span.begin,
                             "w" + std::to_string(mention->entity));
                ++renamed;
            }
        }
        zrule::lang::SourceSet otherSources;
        const zrule::checker::NameIndex after(otherSources, {&otherSources.add(source.name, text)}, {});
        CHECK(renamed > 50);
        REQUIRE_MESSAGE(!zrule::lang::hasErrors(after.diagnostics()), after.diagnostics().front().message);
        CHECK(std::ranges::equal(before.mentions(), after.mentions(), {}, &zrule::checker::Mention::entity,
                                 &zrule::checker::Mention::entity));
    }
}
