// What inference tells an editor about names. Each of these does nothing unless there is a log.

#include "checker/infer/inference.hpp"

namespace zrule::checker {

MentionLog::Origin Inference::originOf(lang::Span declaration, lang::Name name) const {
    return {.position = declaration.begin, .word = names_.base(name)};
}

MentionLog::Origin Inference::originOf(const TypeTerm* binding, lang::Name field) {
    if (log_ == nullptr) {
        return {};
    }
    const std::vector fields(binding->fields.begin(), binding->fields.end());
    return {.fields = log_->fieldLists.try_emplace(fields, log_->fieldLists.size() + 1).first->second,
            .word = names_.base(field)};
}

void Inference::noteVariable(const lang::Term& name, MentionLog::Origin origin, const TypeTerm* type,
                             bool isDeclaration) {
    if (log_ != nullptr) {
        log_->mentions.push_back(
            {name.span, name.operands(), name.name, origin, type, nullptr, paragraph_, isDeclaration});
    }
}

// `\Delta S` goes with S, also where it has a definition of its own.
void Inference::noteGlobal(const lang::Term& name, const Global& global, const lang::Paragraph& paragraph) {
    if (log_ == nullptr) {
        return;
    }
    const std::optional<lang::Name> plain = globals_.schemaUnderGreek(global.name);
    const Global* schema = plain ? environment_.findGlobal(*plain) : nullptr;
    const Global& named = schema != nullptr ? *schema : global;
    log_->mentions.push_back({name.span, name.operands(), name.name, originOf(named.span, named.name), nullptr, &global,
                              &paragraph, name.span == named.span});
}

void Inference::noteTheorem(std::string_view name, lang::Span span, const lang::Paragraph& paragraph) {
    if (log_ == nullptr || name.empty()) {
        return;
    }
    const lang::Name word = names_.word(name);
    log_->mentions.push_back({.span = span,
                              .name = word,
                              .origin = {.word = word, .isTheorem = true},
                              .paragraph = &paragraph,
                              .isDeclaration = paragraph.kind == lang::ParagraphKind::Conjecture});
}

void Inference::noteDefinition(const Global& global, const lang::Paragraph& paragraph) {
    if (log_ == nullptr) {
        return;
    }
    log_->definitions.push_back({&global, &paragraph});
    // A box has noted its own declarations, and those that it includes are written elsewhere.
    if (paragraph.kind != lang::ParagraphKind::AxiomBox && paragraph.kind != lang::ParagraphKind::GenericBox) {
        noteGlobal({.name = global.name, .span = global.span}, global, paragraph);
    }
}

void Inference::noteScope(const lang::Term& text, const Signature& signature) {
    for (const Component& component : log_ != nullptr ? signature.components : std::span<const Component>()) {
        log_->locals.push_back({text.span.begin, component, paragraph_});
    }
}

void Inference::tie(MentionLog::Origin one, MentionLog::Origin other) {
    if (log_ != nullptr && one != other) {
        log_->ties.emplace_back(one, other);
    }
}

const TypeTerm* Inference::bindingOf(std::span<const Component> fields) {
    const TypeTerm* binding = types_.binding(fields);
    tieFields(fields);
    return binding;
}

void Inference::tieFields(std::span<const Component> fields) {
    if (log_ == nullptr) {
        return;
    }
    const MentionLog::Origin any = originOf(types_.binding(fields), {});
    for (const Component& field : fields) {
        tie(originOf(field.span, field.name), {.fields = any.fields, .word = names_.base(field.name)});
    }
}

// The unknowns of a paragraph are forgotten when the next begins.
void Inference::settleNotedTypes(std::size_t firstMention, std::size_t firstLocal) {
    for (MentionLog::Mention& mention : std::span(log_->mentions).subspan(firstMention)) {
        mention.type = mention.type == nullptr ? nullptr : unifier_.resolve(mention.type);
    }
    for (MentionLog::Local& local : std::span(log_->locals).subspan(firstLocal)) {
        local.component.type = unifier_.resolve(local.component.type);
    }
}

} // namespace zrule::checker
