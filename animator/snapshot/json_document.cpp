#include "animator/snapshot/json_document.hpp"

#include "animator/codes.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>

namespace zrule::animator {
namespace {

constexpr std::size_t maxShownBytes = 60;

std::string_view shortened(std::string_view text) {
    std::size_t length = std::min(text.size(), maxShownBytes);
    while (length < text.size() && lang::continuesCharacter(text[length])) {
        ++length;
    }
    return text.substr(0, length);
}

lang::Place placeOf(const std::string& name, std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t lineStart = before.rfind('\n') + 1;
    return {name, static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
            lang::countCharacters(before.substr(lineStart)) + 1};
}

// The library's message without its own numbering and position, and without the text that it last read, which may be
// long.
std::string causeIn(std::string_view message) {
    const std::size_t dash = message.find(" - ");
    const std::size_t start = dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2;
    const std::string_view cause = message.substr(start);
    return std::string(cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '"))));
}

// What people often write and JSON does not allow, if that is what stands at the offset.
std::optional<std::string> commonSlipAt(std::string_view text, std::size_t offset) {
    constexpr std::string_view blanks = " \t\r\n";
    if (text.find_first_not_of(blanks) == std::string_view::npos) {
        return "it is empty";
    }
    const std::string_view rest = text.substr(std::min(offset, text.size()));
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
        return "comments are not allowed";
    }
    if (rest.starts_with("```")) {
        return "a Markdown fence is not allowed";
    }
    const std::size_t previous = text.substr(0, offset).find_last_not_of(blanks);
    if ((rest.starts_with(']') || rest.starts_with('}')) && previous != std::string_view::npos &&
        text[previous] == ',') {
        return fmt::format("a comma is not allowed before '{}'", rest.front());
    }
    return std::nullopt;
}

} // namespace

// The callbacks have the names that nlohmann::json::sax_parse calls.
class JsonDocument::Parser {
public:
    Parser(JsonDocument& document, std::string_view text) : document_(document), text_(text) {}

    bool null() { return scalar(Kind::Other, "null"); }

    bool boolean(bool value) { return scalar(Kind::Other, value ? "true" : "false"); }

    bool number_integer(std::int64_t value) { return scalar(Kind::Integer, std::to_string(value)); }

    bool number_unsigned(std::uint64_t value) { return scalar(Kind::Integer, std::to_string(value)); }

    // An integer beyond 64 bits comes this way too.
    bool number_float(double /*value*/, const std::string& text) {
        return scalar(text.find_first_of(".eE") == std::string::npos ? Kind::Integer : Kind::Other, text);
    }

    bool string(const std::string& text) { return scalar(Kind::String, text); }

    bool key(const std::string& text) { return scalar(Kind::String, text); }

    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool start_object(std::size_t /*size*/) { return open(Kind::Object); }

    bool start_array(std::size_t /*size*/) { return open(Kind::Array); }

    bool end_object() { return close(); }

    bool end_array() { return close(); }

    bool parse_error(std::size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) {
        const std::size_t offset = std::max<std::size_t>(position, 1) - 1;
        const std::string cause = commonSlipAt(text_, offset).value_or(causeIn(error.what()));
        throw lang::Failure({.code = &codes::notJson,
                             .message = "this is not JSON: " + cause,
                             .place = placeOf(document_.name_, text_, offset)});
    }

private:
    void add(Token token) {
        if (!open_.empty()) {
            ++document_.tokens_[open_.back()].size;
        }
        document_.tokens_.push_back(token);
    }

    bool scalar(Kind kind, std::string_view text) {
        add({kind, static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(document_.texts_.size())});
        document_.texts_ += text;
        return true;
    }

    bool open(Kind kind) {
        if (open_.size() == maxDepth) {
            throw lang::Failure({.code = &lang::codes::inputLimit,
                                 .message = fmt::format("the JSON is nested more than {} deep", maxDepth),
                                 .place = lang::Place{document_.name_}});
        }
        add({.kind = kind});
        open_.push_back(static_cast<Node>(document_.tokens_.size() - 1));
        return true;
    }

    bool close() {
        document_.tokens_[open_.back()].at = static_cast<Node>(document_.tokens_.size());
        open_.pop_back();
        return true;
    }

    JsonDocument& document_;
    std::string_view text_;
    std::vector<Node> open_;
};

JsonDocument::JsonDocument(std::string name, std::string_view text) : name_(std::move(name)) {
    constexpr std::size_t usualTokenBytes = 8;
    texts_.reserve(text.size());
    tokens_.reserve(text.size() / usualTokenBytes);
    Parser parser(*this, text);
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &parser);
}

JsonDocument JsonDocument::ofString(std::string name, std::string_view text) {
    JsonDocument document(std::move(name));
    Parser(document, text).string(std::string(text));
    return document;
}

JsonDocument::Node JsonDocument::field(Node object, std::string_view key) const {
    Node found = 0;
    if (kind(object) == Kind::Object) {
        forEach(object, [&](Node each) { found = text(each) == key ? each + 1 : found; });
    }
    return found;
}

std::string JsonDocument::pathTo(Node node) const {
    std::string path = "$";
    for (Node container = 0; container < node;) {
        const bool isObject = kind(container) == Kind::Object;
        Node holder = 0;
        std::size_t count = 0;
        forEach(container, [&](Node child) {
            if (child <= node) {
                holder = child;
                ++count;
            }
        });
        const std::string_view key = isObject ? text(holder) : "";
        const auto isPlain = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
        if (!key.empty() && key.size() <= maxShownBytes && std::ranges::all_of(key, isPlain)) {
            path.append(".").append(key);
        } else {
            path += fmt::format("[{}]", isObject ? jsonString(shortened(key)) : std::to_string(count - 1));
        }
        container = isObject ? holder + 1 : holder;
    }
    return path;
}

std::string JsonDocument::describe(Node node) const {
    switch (kind(node)) {
    case Kind::Object:
        return fmt::format("an object with {} {}", size(node), size(node) == 1 ? "field" : "fields");
    case Kind::Array:
        return fmt::format("an array of {} {}", size(node), size(node) == 1 ? "item" : "items");
    case Kind::String:
        return "the string " + jsonString(shortened(text(node)));
    case Kind::Integer:
        return fmt::format("the number {}", shortened(text(node)));
    case Kind::Other:
        break;
    }
    return std::string(shortened(text(node)));
}

void appendJsonString(std::string& json, std::string_view text) {
    const auto isPlain = [](unsigned char byte) { return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\'; };
    if (!std::ranges::all_of(text, isPlain)) {
        json += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        return;
    }
    json.push_back('"');
    json.append(text).push_back('"');
}

std::string jsonString(std::string_view text) {
    std::string json;
    appendJsonString(json, text);
    return json;
}

} // namespace zrule::animator
