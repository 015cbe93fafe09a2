#include "conformance/engines/comparison.hpp"

#include "languages/edit/tokens.hpp"
#include "languages/program/places.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace zrule::conformance::engines {
namespace {

using languages::Edit;
using Words = std::vector<std::string_view>;

// Each run of letters and digits, and each other character that is not blank.
Words wordsOf(std::string_view text) {
    Words words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        for (end = start + 1;
             languages::isWordByte(text[start]) && end < text.size() && languages::isWordByte(text[end]);) {
            ++end;
        }
        if (std::isspace(static_cast<unsigned char>(text[start])) == 0) {
            words.push_back(text.substr(start, end - start));
        }
    }
    return words;
}

std::string placeOf(const Program& program, const Range& range) {
    const lang::Place place = languages::Places(program).startOf(range);
    return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

// What an edit that was left out belongs to.
std::string describeMissed(const Program& program, const Range& range) {
    for (const languages::Node& node : program.nodes) {
        if (node.nameRange == range && !node.slot) {
            return node.isInMacro ? "in a macro" : std::string(nameOf(node.kind));
        }
    }
    const std::optional node = nodeAround(program, range.file, range.begin);
    const languages::Node* part = node ? &program.nodes[*node] : nullptr;
    if (part == nullptr || part->isInMacro) {
        return "in a macro";
    }
    return part->slot ? "argument or parameter" : std::string(nameOf(part->kind));
}

// The edits are the file's, in order.
std::optional<Deviation> deviationIn(const Program& program, std::uint32_t file, std::span<const Edit> edits,
                                     std::string_view actualText) {
    const Words actual = wordsOf(actualText);
    const std::string_view old = program.files[file].text;
    auto next = actual.begin();
    std::uint32_t done = 0;
    const auto follows = [&](const Words& words) {
        return std::mismatch(words.begin(), words.end(), next, actual.end()).first == words.end();
    };
    const auto keepUpTo = [&](std::size_t end) -> std::optional<Deviation> {
        for (const std::string_view word : wordsOf(old.substr(done, end - done))) {
            if (next == actual.end() || *next != word) {
                const bool isNewName = next != actual.end() && std::ranges::count(edits, *next, &Edit::text) > 0;
                const auto offset = static_cast<std::uint32_t>(word.data() - old.data());
                return Deviation{isNewName ? "extra occurrence" : "other text changed",
                                 placeOf(program, {file, offset})};
            }
            ++next;
        }
        return std::nullopt;
    };
    for (const Edit& edit : edits) {
        if (std::optional deviation = keepUpTo(edit.range.begin)) {
            return deviation;
        }
        const Words wanted = wordsOf(edit.text);
        if (!follows(wanted)) {
            const bool isMissed = follows(wordsOf(textOf(program, edit.range)));
            return Deviation{isMissed ? fmt::format("missed occurrence ({})", describeMissed(program, edit.range))
                                      : "wrong edit",
                             placeOf(program, edit.range)};
        }
        next += std::ssize(wanted);
        done = edit.range.end;
    }
    std::optional deviation = keepUpTo(old.size());
    return deviation || next == actual.end() ? deviation : Deviation{"other text changed", program.files[file].path};
}

// An engine may keep the old name's quotes around a new name that needs none.
SourceFiles withoutNeedlessQuotes(SourceFiles files, const std::vector<Edit>& edits,
                                  const languages::Language& language) {
    const languages::Lexicon lexicon = language.lexicon();
    if (!lexicon.quotesNames || edits.empty() ||
        language.spell(edits.front().text, Kind::Function) != edits.front().text) {
        return files;
    }
    const std::string& name = edits.front().text;
    const std::string quoted = '\'' + name + '\'';
    for (languages::SourceFile& file : files) {
        const std::string text = file.text;
        for (const std::string_view token : tokensOf(text, lexicon)) {
            if (token == quoted) {
                file.text.replace(token.data() - text.data(), token.size(), ' ' + name + ' ');
            }
        }
    }
    return files;
}

template <typename Likeness>
bool haveLikeTokens(const SourceFiles& one, const SourceFiles& other, const languages::Language& language,
                    Likeness areAlike) {
    const languages::Lexicon lexicon = language.lexicon();
    return std::ranges::equal(one, other, [&](const auto& left, const auto& right) {
        return left.path == right.path &&
               (left.text == right.text ||
                std::ranges::equal(tokensOf(left.text, lexicon), tokensOf(right.text, lexicon), areAlike));
    });
}

} // namespace

bool isSameApartFromLayout(const SourceFiles& one, const SourceFiles& other, const languages::Language& language) {
    return haveLikeTokens(one, other, language, std::equal_to());
}

bool differsOnlyByName(const SourceFiles& before, const SourceFiles& after, std::string_view name,
                       const languages::Language& language) {
    const std::optional spelt = language.spell(name, Kind::Function);
    const std::optional quoted = language.lexicon().quotesNames && spelt == name ? fmt::format("'{}'", name) : spelt;
    return haveLikeTokens(before, after, language, [&](std::string_view old, std::string_view now) {
        return now == old || now == name || now == quoted;
    });
}

std::optional<Deviation> deviationFrom(const Program& before, std::vector<Edit> edits, const SourceFiles& edited,
                                       const languages::Language& language) {
    const SourceFiles wanted = withoutNeedlessQuotes(*applyEdits(before.files, edits), edits, language);
    const SourceFiles actual = withoutNeedlessQuotes(edited, edits, language);
    if (isSameApartFromLayout(wanted, actual, language)) {
        return std::nullopt;
    }
    std::ranges::sort(edits, {}, &Edit::range);
    for (std::uint32_t file = 0; file < before.files.size(); ++file) {
        if (file >= actual.size() || actual[file].path != before.files[file].path) {
            return Deviation{"a file is deleted", before.files[file].path};
        }
        const auto own = std::ranges::equal_range(edits, file, {}, [](const Edit& edit) { return edit.range.file; });
        if (std::optional deviation = deviationIn(before, file, own, actual[file].text)) {
            return deviation;
        }
        if (!isSameApartFromLayout({wanted[file]}, {actual[file]}, language)) {
            return Deviation{"white space that matters changed", actual[file].path};
        }
    }
    return Deviation{"a file is added", actual.back().path};
}

bool haveSameNodes(const Program& before, const Program& after) {
    return std::ranges::equal(before.nodes, after.nodes, [](const languages::Node& one, const languages::Node& other) {
        return one.scope == other.scope && one.whole == other.whole && one.name.has_value() == other.name.has_value();
    });
}

std::optional<std::string> firstRebinding(const Program& before, const Program& after) {
    const languages::Places places(after);
    const auto describe = [&](NodeId node, const std::optional<NodeId>& declaration) {
        const std::string place = declaration ? places.placeOf(*declaration) : "";
        if (declaration) {
            return place.empty() ? std::string("a declaration outside the sources") : "the declaration at " + place;
        }
        return std::string(isDeclaring(before.nodes[node].kind) ? "a declaration of its own" : "nothing");
    };
    for (NodeId node = 0; node < after.nodes.size(); ++node) {
        if (before.nodes[node].declaration != after.nodes[node].declaration) {
            return fmt::format("`{}` at {} now means {}, and not {}", after.nodes[node].name.value_or(""),
                               places.placeOf(node), describe(node, after.nodes[node].declaration),
                               describe(node, before.nodes[node].declaration));
        }
    }
    return std::nullopt;
}

} // namespace zrule::conformance::engines
