#include "languages/c/clang/leftovers.hpp"

#include <algorithm>

namespace zrule::languages::c {
namespace {

std::optional<Range> rangeAround(const std::vector<Range>& ranges, const Range& token) {
    const auto found = std::ranges::find_if(ranges, [&](const Range& range) { return holds(range, token); });
    return found != ranges.end() ? std::optional(*found) : std::nullopt;
}

std::vector<Range> functionsOf(Unit& unit) {
    std::vector<Range> functions;
    for (const CXCursor cursor : unit.topLevel()) {
        if (const std::optional extent = cursor.kind == CXCursor_FunctionDecl ? unit.extentOf(cursor) : std::nullopt) {
            functions.push_back(*extent);
        }
    }
    return functions;
}

// Whether the token before shows that an identifier is no ordinary one.
bool introducesOtherName(std::string_view word) {
    return word == "." || word == "->" || word == "struct" || word == "union" || word == "enum" || word == "goto" ||
           word == "pragma";
}

} // namespace

void pinLeftovers(Unit& unit, const Macros& macros, Graph& graph) {
    const std::vector<Range> skipped = unit.skippedRanges();
    const std::vector<Range> functions = functionsOf(unit);
    for (const std::uint32_t file : unit.files()) {
        const std::span<const Token> tokens = unit.tokensFrom({file, 0, 0});
        bool isInDirective = false;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const Token& token = tokens[at];
            if (token.startsLine) {
                isInDirective = token.text == "#" && at + 1 < tokens.size() && tokens[at + 1].text != "pragma";
            }
            if (!token.isIdentifier || graph.isExplained(token.range) || macros.isMacro(token.text) ||
                (at > 0 && introducesOtherName(tokens[at - 1].text))) {
                continue;
            }
            const std::string name(token.text);
            const Macro* macro = macros.around(token.range);
            const bool isCode = macro != nullptr ? !macro->hasParameter(name) : !isInDirective;
            if (isCode && graph.isDeclared(name) && !rangeAround(skipped, token.range)) {
                const Range function = rangeAround(functions, token.range).value_or(token.range);
                graph.pin(name, token.range, "is mentioned where libclang does not say what it means",
                          macro != nullptr ? std::nullopt : std::optional(function));
            }
        }
    }
    graph.pinSymbols();
}

} // namespace zrule::languages::c
