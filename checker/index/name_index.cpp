#include "checker/index/name_index.hpp"

#include "checker/checking.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

#include <fmt/format.h>

#include <set>

namespace zrule::checker {

using lang::Notation;

struct NameIndex::State : Checking {
    using Checking::Checking;

    [[nodiscard]] lang::Terms formalsOf(const Global& global) const {
        const Global* defined = global.impliedBy != nullptr ? global.impliedBy : &global;
        const auto definition = std::ranges::find(log.definitions, defined, &MentionLog::Definition::global);
        return definition == log.definitions.end() ? lang::Terms() : definition->paragraph->formals;
    }

    MentionLog log;
    std::vector<Mention> mentions;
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
    state_->mentions = mentionsIn(state_->log, state_->document, sources);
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
    lang::NameTable& names = state_->document.names;
    if (after != mentions().begin()) {
        const Mention& before = *std::prev(after);
        if (position <= before.span.end + names[state_->log.mentions[before.entry].name].decoration.size()) {
            return &before;
        }
    }
    if (after == mentions().end()) {
        return nullptr;
    }
    // The Delta of `Delta S`.
    const MentionLog::Mention& next = state_->log.mentions[after->entry];
    const bool isInPrefix =
        next.operands.empty() && next.span.begin <= position && names.base(next.name) != next.origin.word;
    return isInPrefix ? &*after : nullptr;
}

std::string NameIndex::describe(const Mention& mention) const {
    const MentionLog::Mention& logged = state_->log.mentions[mention.entry];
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
