// clang drops the attributes that only GCC knows, so they are all sought among the tokens.
#include "languages/c/clang/positions.hpp"

#include <algorithm>
#include <array>

namespace zrule::languages::c {
namespace {

constexpr auto positionalAttributes = std::to_array<std::string_view>(
    {"access", "alloc_align", "alloc_size", "argument_with_type_tag", "callback", "fd_arg", "fd_arg_read",
     "fd_arg_write", "format", "format_arg", "nonnull", "nonnull_if_nonzero", "null_terminated_string_arg",
     "ownership_holds", "ownership_returns", "ownership_takes", "pointer_with_type_tag"});

// Without arguments, `nonnull` is about all parameters alike.
bool opensPositions(std::string_view word, std::string_view next) {
    if (word.size() > 4 && word.starts_with("__") && word.ends_with("__")) {
        word = word.substr(2, word.size() - 4);
    }
    return next == "(" && std::ranges::count(positionalAttributes, word) > 0;
}

bool hasPositions(const std::vector<std::string>& words) {
    return std::ranges::adjacent_find(words, opensPositions) != words.end();
}

bool isInDirective(std::span<const Token> tokens, std::size_t at) {
    while (at > 0 && !tokens[at].startsLine) {
        --at;
    }
    return tokens[at].text == "#";
}

// The declaration's extent leaves out dropped attributes, so this reaches to the punctuation on either side.
std::vector<std::string> wordsAround(const Range& start, const Range& name, Unit& unit, const Macros& macros) {
    const std::span<const Token> tokens = unit.tokensFrom({name.file, 0, 0});
    const auto isBoundary = [&](std::size_t at) {
        const std::string_view text = tokens[at].text;
        return (text == ";" || text == "{" || text == "}") && !isInDirective(tokens, at);
    };
    const std::size_t nameAt = unit.tokensBefore(name).size();
    std::size_t at = start.file == name.file ? unit.tokensBefore(start).size() : nameAt;
    while (at > 0 && !isBoundary(at - 1)) {
        --at;
    }
    std::vector<std::string> words;
    for (; at < tokens.size() && (at <= nameAt || !isBoundary(at)); ++at) {
        // The function may itself be called `format`.
        const bool isOwnName = at == nameAt && !macros.isMacro(tokens[at].text);
        if (!isOwnName && !isInDirective(tokens, at)) {
            words.emplace_back(tokens[at].text);
        }
    }
    return words;
}

} // namespace

bool countsParameters(CXCursor function, Unit& unit, const Macros& macros) {
    const std::optional name = unit.writtenAt(unit.api().getCursorLocation(function));
    if (!name) {
        return false;
    }
    const std::vector<std::string> words =
        wordsAround(unit.writtenAt(unit.startOf(function)).value_or(*name), *name, unit, macros);
    const auto expandsToPositions = [&](const std::string& word) {
        return std::ranges::any_of(macros.reachedFrom(word),
                                   [](const Macro* macro) { return hasPositions(macro->body); });
    };
    return hasPositions(words) || std::ranges::any_of(words, expandsToPositions);
}

} // namespace zrule::languages::c
