#include "languages/c/clang/brackets.hpp"

namespace zrule::languages::c {
namespace {

std::optional<BracketedList> splitList(std::span<const Token> tokens, std::uint32_t limit) {
    if (tokens.empty() || tokens.front().text != "(") {
        return std::nullopt;
    }
    BracketedList list;
    std::size_t depth = 0;
    bool startsItem = true;
    for (const Token& token : tokens.subspan(1)) {
        if (token.range.end > limit || token.text.starts_with('#') || token.text == "__VA_ARGS__") {
            break;
        }
        if (depth == 0 && token.text == ")") {
            list.end = token.range.end;
            return list;
        }
        if (depth == 0 && token.text == ",") {
            startsItem = true;
            continue;
        }
        depth += token.text == "(" || token.text == "[" || token.text == "{" ? 1 : 0;
        depth -= token.text == ")" || token.text == "]" || token.text == "}" ? 1 : 0;
        if (std::exchange(startsItem, false)) {
            list.items.push_back(token.range);
        }
        list.items.back().end = token.range.end;
    }
    return std::nullopt;
}

} // namespace

std::optional<BracketedList> listAfter(const Range& name, const Cursors& parts, Unit& unit, const Macros& macros) {
    const Macro* macro = macros.around(name);
    const std::span<const Token> tokens = unit.tokensFrom({name.file, name.end, name.end});
    std::optional list = splitList(tokens, macro != nullptr ? macro->range->end : UINT32_MAX);
    if (!list || list->items.size() != parts.size()) {
        return std::nullopt;
    }
    // Within a macro's body, libclang does not say where a part is written.
    for (std::size_t index = 0; macro == nullptr && index < parts.size(); ++index) {
        const std::optional start = unit.writtenAt(unit.startOf(parts[index]));
        if (!start || !holds(list->items[index], *start)) {
            return std::nullopt;
        }
    }
    return list;
}

} // namespace zrule::languages::c
