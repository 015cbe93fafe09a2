#include "machines/formats/references.hpp"

#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace zrule::machines {
namespace {

// What stands between the `&` at the front of the text and its `;`, if that has the form of a reference.
std::string_view referenceName(std::string_view text) {
    constexpr std::size_t longest = 12;
    const std::size_t end = text.substr(0, longest).find(';');
    const std::string_view name = end == std::string_view::npos ? "" : text.substr(1, end - 1);
    const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '#'; };
    return std::ranges::all_of(name, fits) ? name : "";
}

// 0 if it names nothing that a symbol can hold.
char32_t characterNamed(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, char>, 5> named{
        {{"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}}};
    if (!name.starts_with('#')) {
        const auto* found = std::ranges::find(named, name, [](const auto& entry) { return entry.first; });
        return found == named.end() ? 0 : found->second;
    }
    const bool isHexadecimal = name.starts_with("#x") || name.starts_with("#X");
    name.remove_prefix(isHexadecimal ? 2 : 1);
    std::uint32_t code = 0;
    const auto [stop, error] = std::from_chars(name.data(), name.data() + name.size(), code, isHexadecimal ? 16 : 10);
    const bool isNumber = error == std::errc() && stop == name.data() + name.size();
    const bool isCharacter = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return isNumber && isCharacter && code != '\n' && code != '\r' ? code : 0;
}

std::string referenceTo(char32_t code) {
    return fmt::format("&#{};", static_cast<std::uint32_t>(code));
}

} // namespace

std::string escaped(std::string_view text, const Escaping& escaping) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const auto [code, bytes] = lang::firstCharacter(text.substr(at));
        const bool isSyntax =
            code < ' ' || code == '"' || code == '\\' || escaping.characters.find(text[at]) != std::string_view::npos;
        const bool wouldBeLost = code == ' ' && (at == 0 || at + 1 == text.size());
        const bool wouldBeRead = code == '&' && !referenceName(text.substr(at)).empty();
        if (isSyntax || wouldBeLost || wouldBeRead || (escaping.needsAscii && code > '~')) {
            result += referenceTo(code);
        } else {
            result += text.substr(at, bytes);
        }
        at += bytes;
    }
    return result;
}

std::string disguised(std::string_view text, const Escaping& escaping) {
    const auto [code, bytes] = lang::firstCharacter(text);
    return referenceTo(code) + escaped(text.substr(bytes), escaping);
}

std::string unescaped(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view name = text[at] == '&' ? referenceName(text.substr(at)) : "";
        if (const char32_t code = name.empty() ? 0 : characterNamed(name); code != 0) {
            lang::appendUtf8(result, code);
            at += name.size() + 1;
        } else {
            result += text[at];
        }
    }
    return result;
}

Labels::Labels(const Mealy& machine, const Escaping& escaping) : machine_(machine) {
    const std::string withSlash = std::string(escaping.characters) + '/';
    for (const std::string& input : machine.inputs.names()) {
        inputs_.push_back(escaped(input, {withSlash, escaping.needsAscii}));
    }
    for (const std::string& output : machine.outputs.names()) {
        outputs_.push_back(escaped(output, escaping));
    }
}

} // namespace zrule::machines
