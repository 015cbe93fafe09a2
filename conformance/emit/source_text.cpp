#include "conformance/emit/source_text.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <functional>

namespace zrule::conformance {
namespace {

using Json = nlohmann::ordered_json;

// The two outer levels of a request or a reply are its sections and their components.
constexpr int levelsOnOwnLines = 2;

bool isPrintable(unsigned char byte) {
    return byte >= ' ' && byte <= '~';
}

bool isAlphanumeric(char letter) {
    return isPrintable(static_cast<unsigned char>(letter)) && std::isalnum(letter) != 0;
}

// Octal escapes end after three digits in C++ and Erlang alike, whatever follows.
std::string quotedBytes(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool endsTrigraph = letter == '?' && quoted.ends_with('?');
        quoted += letter == '"' || letter == '\\'      ? std::string{'\\', letter}
                  : isPrintable(byte) && !endsTrigraph ? std::string{letter}
                                                       : fmt::format("\\{:03o}", byte);
    }
    return quoted + "\"";
}

std::string asciiJson(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

// How a language writes a JSON value.
struct Spelling {
    std::string_view openObject;
    std::string_view afterKey;
    std::function<std::string(const Json&)> scalar;
};

std::string spell(const Json& json, const Spelling& spelling, std::size_t indent, int level) {
    if (json.is_primitive()) {
        return spelling.scalar(json);
    }
    const bool breaks = json.is_object() && level < levelsOnOwnLines && !json.empty();
    std::vector<std::string> parts;
    for (const auto& [key, value] : json.items()) {
        const std::string lead = json.is_object() ? spelling.scalar(key) + std::string(spelling.afterKey) : "";
        parts.push_back(lead + spell(value, spelling, indent + 2, json.is_object() ? level + 1 : levelsOnOwnLines));
    }
    const std::string inner = breaks ? "\n" + std::string(indent + 2, ' ') : "";
    const std::string outer = breaks ? "\n" + std::string(indent, ' ') : "";
    return fmt::format("{}{}{}{}{}", json.is_object() ? spelling.openObject : "[", inner,
                       fmt::join(parts, breaks ? "," + inner : ", "), outer, json.is_object() ? '}' : ']');
}

std::string laidOut(std::string_view json, std::size_t indent) {
    return spell(Json::parse(json), {"{", ": ", asciiJson}, indent, 0);
}

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words;
    char previous = ' ';
    for (const char letter : text) {
        if (isAlphanumeric(letter)) {
            if (!isAlphanumeric(previous) || (std::isupper(letter) != 0 && std::islower(previous) != 0)) {
                words.emplace_back();
            }
            words.back() += letter;
        }
        previous = letter;
    }
    if (words.empty() || std::isdigit(words.front().front()) != 0) {
        words.insert(words.begin(), "z");
    }
    return words;
}

} // namespace

std::string cppString(std::string_view text) {
    return quotedBytes(text);
}

// Java reads the escapes of JSON, and JSON never writes a line end or a quote as \u, which Java would replace too
// early.
std::string javaString(std::string_view text) {
    return asciiJson(std::string(text));
}

std::string erlangBinary(std::string_view text) {
    return "<<" + quotedBytes(text) + ">>";
}

std::string cppJson(std::string_view json, std::size_t indent) {
    const std::string text = laidOut(json, indent);
    std::string delimiter = "json";
    for (int number = 2; text.find(")" + delimiter + "\"") != std::string::npos; ++number) {
        delimiter = "json" + std::to_string(number);
    }
    return fmt::format("R\"{0}({1}){0}\"", delimiter, text);
}

std::string javaJson(std::string_view json, std::size_t indent) {
    std::string block = "\"\"\"\n" + std::string(indent, ' ');
    for (const char letter : laidOut(json, indent)) {
        // A quote after a quote is escaped, so that three never meet.
        block += letter == '\\' || (letter == '"' && block.ends_with('"')) ? "\\" : "";
        block += letter;
    }
    return block + "\"\"\"";
}

std::string erlangJson(std::string_view json, std::size_t indent) {
    const auto scalar = [](const Json& value) {
        return value.is_string() ? erlangBinary(value.get<std::string>()) : value.dump();
    };
    return spell(Json::parse(json), {"#{", " => ", scalar}, indent, 0);
}

std::string camelCase(std::string_view text) {
    std::string name;
    for (std::string& word : wordsOf(text)) {
        word.front() = static_cast<char>(std::toupper(word.front()));
        name += word;
    }
    return name;
}

std::string snakeCase(std::string_view text) {
    return boost::to_lower_copy(fmt::format("{}", fmt::join(wordsOf(text), "_")));
}

std::string unusedName(const std::string& word, std::set<std::string>& taken) {
    std::string name = word;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = word + std::to_string(number);
    }
    return name;
}

std::string filled(std::string_view pattern, std::initializer_list<std::pair<std::string_view, std::string>> values) {
    std::string text;
    for (std::size_t start = pattern.find("${"); start != std::string_view::npos; start = pattern.find("${")) {
        const std::size_t end = pattern.find('}', start);
        const auto* value = std::ranges::find(values, pattern.substr(start + 2, end - start - 2),
                                              &std::pair<std::string_view, std::string>::first);
        if (value == values.end()) {
            throw std::logic_error("a template has a place that nothing fills");
        }
        text.append(pattern.substr(0, start)).append(value->second);
        pattern.remove_prefix(end + 1);
    }
    return text.append(pattern);
}

} // namespace zrule::conformance
