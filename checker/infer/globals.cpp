#include "checker/infer/globals.hpp"

#include "checker/codes.hpp"
#include "checker/infer/schema_conventions.hpp"

#include <fmt/core.h>

namespace zrule::checker {

using lang::Kind;
using lang::ParagraphKind;

std::vector<const lang::Term*> definedNames(const lang::Paragraph& paragraph) {
    std::vector<const lang::Term*> names;
    switch (paragraph.kind) {
    case ParagraphKind::Given:
        return {paragraph.items.begin(), paragraph.items.end()};
    case ParagraphKind::Abbreviation:
    case ParagraphKind::SchemaDefinition:
    case ParagraphKind::SchemaBox:
        return {paragraph.name};
    case ParagraphKind::FreeTypes:
        for (const lang::Term* type : paragraph.items) {
            for (const lang::Term* part : type->operands()) {
                names.push_back(part->kind == Kind::Branch ? part->operand(0) : part);
            }
        }
        break;
    case ParagraphKind::AxiomBox:
    case ParagraphKind::GenericBox:
        for (const lang::Term* declaration : paragraph.body->declarations()) {
            if (!declaration->isInclusion()) {
                std::ranges::copy(declaration->declaredNames(), std::back_inserter(names));
            }
        }
        break;
    default:
        break;
    }
    return names;
}

Globals::Globals(lang::Document& document, const CheckOptions& options, TypeStore& types, Environment& environment)
    : document_(document), options_(options), types_(types), environment_(environment),
      progress_(document.paragraphs.size()), integers_(document.names.word("\\num")),
      naturals_(document.names.word("\\nat")), partialFunctions_(document.names.word("\\pfun")),
      relations_(document.names.word("\\rel")), sequences_(document.names.word("\\seq")),
      bags_(document.names.word("\\bag")) {
    if (options.listTypes) {
        listing_.emplace(document.names);
    }
}

Global& Globals::define(Global global, const lang::Paragraph& paragraph, lang::Diagnostics& diagnostics) {
    global.section = paragraph.section;
    global.isToolkit = document_.sections[paragraph.section].isToolkit;
    global.signature.components = signatures_.copy(global.signature.components);
    const Global* earlier = environment_.findGlobal(global.name);
    // With both toolkits in scope, a document written for one must still be able to define the other's names.
    const bool mayHide =
        earlier != nullptr && ((earlier->isToolkit && paragraph.dialect == lang::Dialect::Mixed) ||
                               (earlier->impliedBy != nullptr && paragraph.dialect != lang::Dialect::Spivey));
    if (earlier != nullptr && !mayHide) {
        const std::string name = document_.names[global.name].spelling(paragraph.notation);
        lang::Diagnostic& diagnostic =
            report(diagnostics, codes::redeclared, global.span,
                   fmt::format("`{}` is {} already", name, earlier->isToolkit ? "in the toolkit" : "defined"));
        if (!earlier->isToolkit) {
            diagnostic.note(earlier->span, earlier->impliedBy != nullptr ? "a use here defined it implicitly"
                                                                         : "the first definition");
        }
    }
    Global& kept = environment_.define(global);
    if (kept.kind == GlobalKind::Given) {
        kept.type = types_.power(types_.given(&kept));
    }
    const bool fromPrelude = options_.prelude != nullptr && options_.prelude->span().contains(paragraph.span);
    if (listing_ && !kept.isToolkit && !fromPrelude) {
        listing_->add(kept);
    }
    return kept;
}

std::optional<std::size_t> Globals::exactDefinerOf(lang::Name name) {
    if (!definers_) {
        definers_.emplace();
        for (std::size_t index = document_.paragraphs.size(); index-- > 0;) {
            const lang::Paragraph& paragraph = document_.paragraphs[index];
            if (document_.sections[paragraph.section].isToolkit) {
                continue;
            }
            for (const lang::Term* defined : definedNames(paragraph)) {
                (*definers_)[defined->name] = index + 1;
            }
        }
    }
    const std::size_t position = definers_->at(name);
    return position == 0 ? std::nullopt : std::optional(position - 1);
}

std::optional<lang::Name> Globals::schemaUnderGreek(lang::Name name) {
    if (!document_.names[name].isDeltaOrXi()) {
        return std::nullopt;
    }
    const std::string_view word = document_.names[name].word;
    return document_.names.word(word.substr(word.find(' ') + 1));
}

std::optional<std::size_t> Globals::definerOf(lang::Name name) {
    if (const auto exact = exactDefinerOf(name)) {
        return exact;
    }
    const lang::Name base = document_.names.base(name);
    const auto plainer = base != name ? base : schemaUnderGreek(name);
    const auto definer = plainer ? definerOf(*plainer) : std::nullopt;
    const bool isSchema = definer && (document_.paragraphs[*definer].kind == ParagraphKind::SchemaBox ||
                                      document_.paragraphs[*definer].kind == ParagraphKind::SchemaDefinition);
    return isSchema ? definer : std::nullopt;
}

Global* Globals::findExactly(lang::Name name) {
    Global* global = environment_.findGlobal(name);
    if (global == nullptr && options_.useBeforeDefinition) {
        if (const auto definer = exactDefinerOf(name); definer && progress_[*definer] == Progress::Waiting) {
            throw NeedsParagraph{*definer};
        }
    }
    return global;
}

Global* Globals::find(lang::Name name, const lang::Paragraph& user, lang::Diagnostics& diagnostics) {
    if (Global* exact = findExactly(name)) {
        return exact;
    }
    const lang::NameTable& names = document_.names;
    while (name != names.base(name)) {
        name = names.withoutLastStroke(name);
        if (Global* plainer = findExactly(name); plainer != nullptr && plainer->kind == GlobalKind::Schema) {
            return plainer;
        }
    }
    return imply(name, user, diagnostics);
}

Global* Globals::imply(lang::Name name, const lang::Paragraph& user, lang::Diagnostics& diagnostics) {
    const auto schemaName = schemaUnderGreek(name);
    const Global* schema = schemaName ? findExactly(*schemaName) : nullptr;
    if (schema == nullptr || schema->kind != GlobalKind::Schema) {
        return nullptr;
    }
    std::vector<Component> components(schema->signature.components.begin(), schema->signature.components.end());
    const ComponentIndex plain(schema->signature);
    for (Component primed : schema->signature.components) {
        primed.name = document_.names.decorate(primed.name, "'");
        const Component* same = plain.find(primed.name);
        if (same == nullptr) {
            components.push_back(primed);
        } else if (same->type->expanded != primed.type->expanded && !same->type->hasError && !primed.type->hasError) {
            report(diagnostics, codes::conflictingTypes, user.span,
                   fmt::format("`{}` gives `{}` two types", document_.names[name].spelling(user.notation),
                               document_.names[primed.name].spelling(user.notation)))
                .note(same->span, "one comes from here")
                .note(primed.span, "the other comes from here");
        }
    }
    return &define({.kind = GlobalKind::Schema,
                    .name = name,
                    .span = user.span,
                    .parameterCount = schema->parameterCount,
                    .signature = {components, schema->signature.isPartial},
                    .impliedBy = schema,
                    .isAbbreviation = schema->parameterCount == 0},
                   user, diagnostics);
}

const TypeTerm* Globals::abbreviate(const Global* abbreviation, std::initializer_list<const TypeTerm*> actuals) {
    const TypeTerm* alias = types_.alias(abbreviation, actuals);
    return options_.keepAbbreviations ? alias : alias->expanded;
}

} // namespace zrule::checker
