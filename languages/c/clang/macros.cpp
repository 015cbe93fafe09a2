#include "languages/c/clang/macros.hpp"

#include <algorithm>

namespace zrule::languages::c {
namespace {

bool quotesParameter(const Macro& macro) {
    const std::vector<std::string>& body = macro.body;
    for (std::size_t at = 0; at + 1 < body.size(); ++at) {
        // GNU's `, ## __VA_ARGS__` only drops the comma.
        const bool pastes = body[at] == "##" && at > 0 && body[at - 1] != "," &&
                            (macro.hasParameter(body[at - 1]) || macro.hasParameter(body[at + 1]));
        if (pastes || (body[at] == "#" && macro.hasParameter(body[at + 1]))) {
            return true;
        }
    }
    return false;
}

// The last of a sorted container's entries that starts no later than the text.
auto lastFrom(const auto& entries, const Range& text) {
    const auto next = entries.upper_bound({text.file, text.begin, UINT32_MAX});
    return next == entries.begin() ? entries.end() : std::prev(next);
}

} // namespace

bool Macro::hasParameter(std::string_view word) const {
    return word == "__VA_ARGS__" || std::ranges::count(parameters, word) > 0;
}

Macros::Macros(Unit& unit) : unit_(unit) {
    std::vector<std::pair<std::string, Range>> calls;
    for (const CXCursor cursor : unit.topLevel()) {
        if (cursor.kind == CXCursor_MacroDefinition) {
            definitions_.emplace(unit.nameOf(cursor), cursor);
        } else if (const std::optional call =
                       cursor.kind == CXCursor_MacroExpansion ? unit.extentOf(cursor) : std::nullopt) {
            calls.emplace_back(unit.nameOf(cursor), *call);
        }
    }
    for (const auto& [name, call] : calls) {
        addExpanded(name);
    }
    findQuoting();
    std::ranges::sort(calls, {}, [](const auto& call) { return call.second; });
    for (const auto& [name, call] : calls) {
        if (quoting_.contains(name) && (quotedArguments_.empty() || !holds(*quotedArguments_.rbegin(), call))) {
            quotedArguments_.insert({call.file, call.begin + 1, call.end});
        }
    }
}

// libclang lists no expansion within another, so each macro that a body mentions counts as expanded.
void Macros::addExpanded(const std::string& name) {
    if (expanded_.contains(name)) {
        return;
    }
    for (auto [definition, end] = definitions_.equal_range(name); definition != end; ++definition) {
        const CXCursor cursor = definition->second;
        const std::vector<std::string> words = unit_.wordsIn(unit_.api().getCursorExtent(cursor));
        Macro& macro = expanded_.emplace(name, Macro{unit_.extentOf(cursor)})->second;
        auto word = words.begin() + (words.empty() ? 0 : 1);
        // A macro that is undefined later is no longer known as function-like, so its text decides.
        const std::span<const Token> tokens = macro.range ? unit_.tokensFrom(*macro.range) : std::span<const Token>();
        const bool hasParameters = tokens.size() > 1
                                       ? tokens[1].text == "(" && tokens[1].range.begin == tokens[0].range.end
                                       : unit_.api().Cursor_isMacroFunctionLike(cursor) != 0;
        for (bool isOpen = hasParameters; isOpen && word != words.end(); ++word) {
            isOpen = *word != ")";
            if (word->find_first_of("(),.") == std::string::npos) {
                macro.parameters.push_back(*word);
            }
        }
        macro.body.assign(word, words.end());
        if (macro.range) {
            byRange_[*macro.range] = &macro;
        }
        for (const std::string& mentioned : macro.body) {
            addExpanded(mentioned);
        }
    }
}

void Macros::findQuoting() {
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (const auto& [name, macro] : expanded_) {
            if (!quoting_.contains(name) && (quotesParameter(macro) || mentionsQuoting(macro))) {
                hasGrown = quoting_.insert(name).second;
            }
        }
    }
}

bool Macros::mentionsQuoting(const Macro& macro) const {
    return std::ranges::any_of(macro.body, [&](const std::string& word) { return quoting_.contains(word); });
}

std::vector<std::string> Macros::names() const {
    std::vector<std::string> names;
    names.reserve(definitions_.size());
    for (const auto& [name, cursor] : definitions_) {
        names.push_back(name);
    }
    return names;
}

const Macro* Macros::around(const Range& text) const {
    const auto last = lastFrom(byRange_, text);
    return last != byRange_.end() && holds(last->first, text) ? last->second : nullptr;
}

std::set<const Macro*> Macros::reachedFrom(std::string_view word) const {
    std::set<const Macro*> reached;
    for (std::vector<std::string> names{std::string(word)}; !names.empty();) {
        auto [entry, end] = expanded_.equal_range(names.back());
        for (names.pop_back(); entry != end; ++entry) {
            if (const Macro& macro = entry->second; reached.insert(&macro).second) {
                names.insert(names.end(), macro.body.begin(), macro.body.end());
            }
        }
    }
    return reached;
}

bool Macros::mayQuote(const Range& spelled, const std::optional<Range>& written) const {
    if (const Macro* macro = around(spelled); macro != nullptr && mentionsQuoting(*macro)) {
        return true;
    }
    const auto last = written ? lastFrom(quotedArguments_, *written) : quotedArguments_.end();
    return last != quotedArguments_.end() && holds(*last, *written);
}

} // namespace zrule::languages::c
