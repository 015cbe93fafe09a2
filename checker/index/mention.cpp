#include "checker/index/mention.hpp"

#include "checker/infer/environment.hpp"
#include "checker/infer/mention_log.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace zrule::checker {
namespace {

using lang::Notation;

bool isAlphanumeric(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

bool isWholeWord(std::string_view text, std::size_t at, std::size_t size) {
    const bool runsOn =
        isAlphanumeric(text[at + size - 1]) && at + size < text.size() && isAlphanumeric(text[at + size]);
    const bool runsBack = isAlphanumeric(text[at]) && at > 0 && (isAlphanumeric(text[at - 1]) || text[at - 1] == '\\');
    return !runsOn && !runsBack;
}

// An operator of several words is found by its first. A template lets text have its symbols without quotes.
std::vector<std::string> spellingsOf(std::string_view word, Notation notation) {
    word = word.substr(0, word.find(' '));
    const lang::Identifier name{word};
    if (notation == Notation::Latex) {
        return {name.spelling(Notation::Latex), std::string(word)};
    }
    return {fmt::format("`{}`", word), name.spelling(Notation::Text), name.spelling(Notation::Unicode),
            std::string(word)};
}

// The tree has the span of a whole phrase, with its parentheses and operands.
lang::Span findWord(const MentionLog::Mention& mention, const std::vector<std::string>& spellings,
                    const lang::SourceSet& sources) {
    const std::string_view text = sources.text(mention.span);
    for (const std::string& spelling : spellings) {
        for (std::size_t at = text.find(spelling); !spelling.empty() && at != std::string_view::npos;
             at = text.find(spelling, at + 1)) {
            const auto begin = static_cast<std::uint32_t>(mention.span.begin + at);
            const lang::Span span{begin, begin + static_cast<std::uint32_t>(spelling.size())};
            const auto holdsIt = [&](const lang::Term* operand) { return operand->span.contains(span); };
            if (isWholeWord(text, at, spelling.size()) && std::ranges::none_of(mention.operands, holdsIt)) {
                return span;
            }
        }
    }
    return {};
}

Mention::Kind kindOf(const MentionLog::Mention& mention) {
    if (mention.origin.isTheorem) {
        return Mention::Kind::Theorem;
    }
    const bool isSchema = mention.global != nullptr && mention.global->kind == GlobalKind::Schema;
    return isSchema ? Mention::Kind::Schema : Mention::Kind::Other;
}

// The classes of origins that are tied together.
class Entities {
public:
    explicit Entities(const MentionLog& log) {
        for (const auto& [one, other] : log.ties) {
            numbers_.try_emplace(one, numbers_.size());
            numbers_.try_emplace(other, numbers_.size());
        }
        for (const MentionLog::Mention& mention : log.mentions) {
            numbers_.try_emplace(mention.origin, numbers_.size());
        }
        classes_ = boost::disjoint_sets_with_storage<>(numbers_.size());
        for (const auto& [one, other] : log.ties) {
            classes_.union_set(numbers_.at(one), numbers_.at(other));
        }
    }

    std::uint32_t of(const MentionLog::Origin& origin) {
        return entities_.try_emplace(classes_.find_set(numbers_.at(origin)), entities_.size()).first->second;
    }

private:
    std::map<MentionLog::Origin, std::size_t> numbers_;
    boost::disjoint_sets_with_storage<> classes_;
    std::map<std::size_t, std::uint32_t> entities_;
};

} // namespace

std::vector<Mention> mentionsIn(const MentionLog& log, const lang::Document& document, const lang::SourceSet& sources) {
    std::vector<std::pair<lang::Span, const MentionLog::Mention*>> found;
    std::map<std::pair<lang::Name, Notation>, std::vector<std::string>> spellings;
    for (const MentionLog::Mention& mention : log.mentions) {
        if (document.sections[mention.paragraph->section].isToolkit) {
            continue;
        }
        const auto [known, isNew] = spellings.try_emplace({mention.origin.word, mention.paragraph->notation});
        if (isNew) {
            known->second = spellingsOf(document.names[mention.origin.word].word, mention.paragraph->notation);
        }
        if (const lang::Span span = findWord(mention, known->second, sources); span.isKnown()) {
            found.emplace_back(span, &mention);
        }
    }
    const auto spanOf = [](const auto& each) { return each.first; };
    std::ranges::stable_sort(found, {}, spanOf);
    found.erase(std::ranges::unique(found, {}, spanOf).begin(), found.end());

    std::vector<Mention> mentions;
    Entities entities(log);
    std::map<MentionLog::Origin, lang::Span> byOrigin;
    std::map<std::uint32_t, lang::Span> byEntity;
    for (const auto& [span, mention] : found) {
        mentions.push_back({.span = span,
                            .entity = entities.of(mention->origin),
                            .isDeclaration = mention->isDeclaration,
                            .kind = kindOf(*mention),
                            .notation = mention->paragraph->notation,
                            .word = document.names[mention->origin.word].word,
                            .entry = static_cast<std::size_t>(mention - log.mentions.data())});
        if (mention->isDeclaration) {
            byOrigin.try_emplace(mention->origin, span);
            byEntity.try_emplace(mentions.back().entity, span);
        }
    }
    for (Mention& mention : mentions) {
        const auto exact = byOrigin.find(log.mentions[mention.entry].origin);
        mention.declaration = exact != byOrigin.end() ? exact->second : byEntity[mention.entity];
    }
    return mentions;
}

} // namespace zrule::checker
