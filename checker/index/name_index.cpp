#include "checker/index/name_index.hpp"

#include "checker/checking.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include <set>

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

std::vector<std::string> spellingsOf(std::string_view word, Notation notation) {
    const lang::Identifier name{word};
    if (notation == Notation::Latex) {
        return {name.spelling(Notation::Latex), std::string(word)};
    }
    return {fmt::format("`{}`", word), name.spelling(Notation::Text), name.spelling(Notation::Unicode)};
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

struct NameIndex::State : Checking {
    using Checking::Checking;

    void listMentions() {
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

        Entities entities(log);
        std::map<MentionLog::Origin, lang::Span> byOrigin;
        std::map<std::uint32_t, lang::Span> byEntity;
        for (const auto& [span, mention] : found) {
            mentions.push_back({.span = span,
                                .entity = entities.of(mention->origin),
                                .isDeclaration = mention->isDeclaration,
                                .notation = mention->paragraph->notation,
                                .word = document.names[mention->origin.word].word});
            logged.push_back(mention);
            if (mention->isDeclaration) {
                byOrigin.try_emplace(mention->origin, span);
                byEntity.try_emplace(mentions.back().entity, span);
            }
        }
        for (std::size_t index = 0; index < mentions.size(); ++index) {
            const auto exact = byOrigin.find(logged[index]->origin);
            mentions[index].declaration = exact != byOrigin.end() ? exact->second : byEntity[mentions[index].entity];
        }
    }

    [[nodiscard]] lang::Terms formalsOf(const Global& global) const {
        const Global* defined = global.impliedBy != nullptr ? global.impliedBy : &global;
        const auto definition = std::ranges::find(log.definitions, defined, &MentionLog::Definition::global);
        return definition == log.definitions.end() ? lang::Terms() : definition->paragraph->formals;
    }

    MentionLog log;
    std::vector<Mention> mentions;
    std::vector<const MentionLog::Mention*> logged; // for each of those
};

NameIndex::NameIndex(lang::SourceSet& sources, const std::vector<const lang::Source*>& files, CheckOptions options) {
    options.buildCore = false;
    std::vector<std::unique_ptr<State>> attempts;
    const std::size_t best = tryDialects(files, options, [&](lang::Dialect dialect) -> const Checking& {
        State& state = *attempts.emplace_back(std::make_unique<State>(sources, files, options, dialect));
        state.checker->inference().keepLog(&state.log);
        state.checkTypes({});
        return state;
    });
    state_ = std::move(attempts[best]);
    state_->listMentions();
}

NameIndex::~NameIndex() = default;

const lang::Diagnostics& NameIndex::diagnostics() const {
    return state_->diagnostics;
}

const lang::Document& NameIndex::document() const {
    return state_->document;
}

const std::vector<Mention>& NameIndex::mentions() const {
    return state_->mentions;
}

const Mention* NameIndex::mentionAt(std::uint32_t position) const {
    const auto after =
        std::ranges::upper_bound(mentions(), position, {}, [](const Mention& mention) { return mention.span.begin; });
    const auto index = static_cast<std::size_t>(after - mentions().begin());
    if (index > 0 && position <= mentions()[index - 1].span.end +
                                     state_->document.names[state_->logged[index - 1]->name].decoration.size()) {
        return &mentions()[index - 1];
    }
    // The Delta of `Delta S`.
    const bool isInPrefix =
        index < mentions().size() && state_->logged[index]->operands.empty() &&
        state_->logged[index]->span.begin <= position &&
        state_->document.names.base(state_->logged[index]->name) != state_->logged[index]->origin.word;
    return isInPrefix ? &mentions()[index] : nullptr;
}

std::string NameIndex::describe(const Mention& mention) const {
    const MentionLog::Mention& logged = *state_->logged[static_cast<std::size_t>(&mention - mentions().data())];
    lang::NameTable& names = state_->document.names;
    const Global* global = logged.global;
    const lang::Terms formals = global != nullptr ? state_->formalsOf(*global) : logged.paragraph->formals;
    const auto typeText = [&](const TypeTerm* type) { return describeType(type, names, mention.notation, formals); };
    std::string name = names[logged.name].spelling(mention.notation);
    if (logged.origin.isTheorem) {
        return "theorem " + name;
    }
    if (global == nullptr) {
        return logged.type == nullptr ? name : name + " : " + typeText(logged.type);
    }
    std::vector<std::string> parameters;
    for (const lang::Term* formal : formals) {
        parameters.push_back(names[formal->name].spelling(mention.notation));
    }
    name += parameters.empty() ? "" : fmt::format("[{}]", fmt::join(parameters, ", "));
    if (global->kind != GlobalKind::Schema) {
        return name + " : " + typeText(global->type);
    }
    const std::string_view strokes = names[logged.name].decoration.substr(names[global->name].decoration.size());
    std::string text = "schema " + name + "\n";
    for (const Component& component : global->signature.components) {
        text += fmt::format("  {} : {}\n", names[names.decorate(component.name, strokes)].spelling(mention.notation),
                            typeText(component.type));
    }
    return text + "end";
}

std::vector<VisibleName> NameIndex::namesAt(std::uint32_t position, Notation notation) const {
    const lang::Document& document = state_->document;
    const lang::Source* source = &state_->sources.sourceOf({position, position});
    const lang::Paragraph* here = &document.paragraphs.back();
    for (const lang::Paragraph& paragraph : document.paragraphs) {
        here = source->span().contains(paragraph.span) && paragraph.box.begin <= position ? &paragraph : here;
    }
    std::vector<VisibleName> visible;
    std::set<lang::Name> seen;
    for (auto local = state_->log.locals.rbegin(); local != state_->log.locals.rend(); ++local) {
        if (local->paragraph == here && local->position <= position && seen.insert(local->component.name).second) {
            visible.push_back({.name = document.names[local->component.name],
                               .type = describeType(local->component.type, document.names, notation, here->formals)});
        }
    }
    const std::vector<std::uint32_t>& sections = document.sections[here->section].visible;
    for (auto definition = state_->log.definitions.rbegin(); definition != state_->log.definitions.rend();
         ++definition) {
        const Global& global = *definition->global;
        const bool isInDialect = !global.isToolkit || lang::dialectHas(here->dialect, document.names[global.name]);
        if (definition->paragraph > here || !isInDialect || !std::ranges::binary_search(sections, global.section) ||
            !seen.insert(global.name).second) {
            continue;
        }
        if (global.kind == GlobalKind::Schema) {
            visible.push_back({document.names[global.name], VisibleName::Kind::Schema, "schema"});
        } else {
            visible.push_back({document.names[global.name],
                               global.kind == GlobalKind::Given ? VisibleName::Kind::Set : VisibleName::Kind::Constant,
                               describeType(global.type, document.names, notation, definition->paragraph->formals)});
        }
    }
    return visible;
}

} // namespace zrule::checker
