#include "checker/infer/document_checker.hpp"

#include "checker/codes.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

#include <fmt/core.h>

#include <utility>

namespace zrule::checker {

using lang::ParagraphKind;

DocumentChecker::DocumentChecker(lang::Document& document, const lang::SourceSet& sources, const CheckOptions& options)
    : document_(document), options_(options), environment_(document), globals_(document, options, types_, environment_),
      inference_({document, sources, options, types_, environment_, globals_}) {}

void DocumentChecker::checkAll(lang::Diagnostics& diagnostics, const Listener& listener) {
    diagnostics_ = &diagnostics;
    bool isClean = !lang::hasErrors(diagnostics);
    std::size_t seen = diagnostics.size();
    std::vector<std::size_t> pending;
    for (std::size_t next = 0; next < document_.paragraphs.size(); ++next) {
        if (globals_.progress(next) == Progress::Waiting) {
            pending.push_back(next);
        }
        while (!pending.empty()) {
            const lang::Paragraph& paragraph = document_.paragraphs[pending.back()];
            globals_.progress(pending.back()) = Progress::Begun;
            try {
                check(paragraph);
            } catch (const NeedsParagraph& needed) {
                diagnostics.resize(seen);
                pending.push_back(needed.index);
                continue;
            }
            globals_.progress(pending.back()) = Progress::Done;
            pending.pop_back();
            isClean = isClean && std::ranges::none_of(std::span(diagnostics).subspan(seen), &lang::Diagnostic::isError);
            seen = diagnostics.size();
            if (isClean && listener) {
                listener(paragraph, defined_);
            }
        }
    }
}

void DocumentChecker::enterAllSections() {
    entered_.reset();
    environment_.enterSection(std::nullopt, [](const Global&) { return true; });
}

void DocumentChecker::enter(const lang::Paragraph& paragraph) {
    const std::pair place{paragraph.section, paragraph.dialect};
    if (entered_ == place) {
        return;
    }
    // The toolkit's sections use each other freely.
    if (document_.sections[paragraph.section].isToolkit) {
        enterAllSections();
    } else {
        environment_.enterSection(paragraph.section, [&](const Global& global) {
            const lang::Identifier name = document_.names[global.name];
            return options_.prelude != nullptr ? lang::isBuiltIn(name) : lang::dialectHas(paragraph.dialect, name);
        });
    }
    entered_ = place;
}

Global& DocumentChecker::define(const lang::Paragraph& paragraph, Global global) {
    global.op = operators_.at(document_.names.base(global.name));
    Global& kept = globals_.define(global, paragraph, *diagnostics_);
    inference_.noteDefinition(kept, paragraph);
    defined_.push_back(&kept);
    return kept;
}

void DocumentChecker::check(const lang::Paragraph& paragraph) {
    enter(paragraph);
    defined_.clear();
    switch (paragraph.kind) {
    case ParagraphKind::SectionHeader:
        checkSectionHeader(paragraph);
        break;
    case ParagraphKind::Given:
        for (const lang::Term* name : paragraph.items) {
            define(paragraph, {.kind = GlobalKind::Given, .name = name->name, .span = name->span});
        }
        break;
    case ParagraphKind::FreeTypes:
        checkFreeTypes(paragraph);
        break;
    case ParagraphKind::Abbreviation:
        checkAbbreviation(paragraph);
        break;
    case ParagraphKind::SchemaDefinition:
    case ParagraphKind::SchemaBox:
        checkSchema(paragraph);
        break;
    case ParagraphKind::AxiomBox:
    case ParagraphKind::GenericBox:
        checkAxioms(paragraph);
        break;
    case ParagraphKind::Predicate:
    case ParagraphKind::Conjecture:
        // LaTeX has the name before the paragraph, in a directive or an argument of the environment.
        inference_.noteTheorem(paragraph.label,
                               paragraph.notation == lang::Notation::Latex ? paragraph.box : paragraph.span, paragraph);
        checkClaim(paragraph);
        break;
    case ParagraphKind::TypeAbbreviation:
    case ParagraphKind::TameFunction:
        checkAttribute(paragraph);
        break;
    case ParagraphKind::OperatorTemplate:
        noteOperator(paragraph);
        break;
    case ParagraphKind::PrintName:
        if (TypeListing* listing = globals_.listing()) {
            listing->setPrintName(paragraph.name->name, paragraph.label);
        }
        break;
    case ParagraphKind::Requirement:
        checkRequirement(paragraph);
        break;
    case ParagraphKind::Allowance:
    case ParagraphKind::Hint:
        noteSubject(paragraph);
        break;
    case ParagraphKind::Markup:
        break;
    }
}

// Types are shown with their operators' syntax. A word that only ISO Z makes an operator is shown as a plain one.
void DocumentChecker::noteOperator(const lang::Paragraph& paragraph) {
    if (document_.sections[paragraph.section].isToolkit &&
        !lang::operatorIn(lang::Dialect::Spivey, *paragraph.op, document_.names)) {
        return;
    }
    operators_[paragraph.op->name] = paragraph.op;
    if (TypeListing* listing = globals_.listing()) {
        listing->setOperator(paragraph.op);
    }
}

// The id of an obligation starts with the name of what it is about. A hint also names theorems.
void DocumentChecker::noteSubject(const lang::Paragraph& paragraph) {
    const std::string_view subject = paragraph.label.substr(0, paragraph.label.find('/'));
    const lang::Name name = document_.names.word(subject);
    if (paragraph.label.ends_with("/theorem")) {
        inference_.noteTheorem(subject, paragraph.span, paragraph);
    } else if (const Global* global = environment_.findGlobal(name)) {
        inference_.noteGlobal({.name = name, .span = paragraph.span}, *global, paragraph);
    }
    for (const lang::Term* theorem : paragraph.items) {
        inference_.noteTheorem(document_.names[theorem->name].word, theorem->span, paragraph);
    }
}

void DocumentChecker::checkSectionHeader(const lang::Paragraph& paragraph) {
    for (const auto& clash : environment_.findClashes()) {
        // A clash within one parent's ancestors was reported at that parent.
        const auto seesBoth = [&](std::uint32_t ancestor) {
            const auto& seen = document_.sections[ancestor].visible;
            return ancestor != paragraph.section && std::ranges::binary_search(seen, clash.first->section) &&
                   std::ranges::binary_search(seen, clash.second->section);
        };
        if (std::ranges::any_of(document_.sections[paragraph.section].visible, seesBoth)) {
            continue;
        }
        lang::Diagnostic& diagnostic =
            report(*diagnostics_, codes::redeclared, paragraph.name->span,
                   fmt::format("two of this section's ancestors define `{}`",
                               document_.names[clash.first->name].spelling(paragraph.notation)));
        for (const Global* definition : {clash.first, clash.second}) {
            diagnostic.note(definition->span,
                            fmt::format("in section `{}`", document_.sections[definition->section].name));
        }
    }
}

const Global& DocumentChecker::declareFreeType(const lang::Paragraph& paragraph, const lang::Term& name) {
    Global* earlier = environment_.findGlobal(name.name);
    // With -d, this paragraph may have been begun before.
    if (earlier != nullptr && earlier->span == name.span) {
        defined_.push_back(earlier);
        return *earlier;
    }
    // This is how Spivey's Z makes free types that refer to each other.
    if (earlier != nullptr && earlier->kind == GlobalKind::Given && !earlier->isToolkit &&
        paragraph.dialect != lang::Dialect::Standard &&
        (!earlier->isFreeType || paragraph.dialect == lang::Dialect::Spivey)) {
        report(*diagnostics_, codes::givenThenFree, name.span,
               fmt::format("`{}` is a given set already", document_.names[name.name].spelling(paragraph.notation)))
            .note(earlier->span, "it is declared here");
        earlier->isFreeType = true;
        inference_.noteGlobal(name, *earlier, paragraph);
        defined_.push_back(earlier);
        return *earlier;
    }
    return define(paragraph, {.kind = GlobalKind::Given, .name = name.name, .span = name.span, .isFreeType = true});
}

void DocumentChecker::checkFreeTypes(const lang::Paragraph& paragraph) {
    std::vector<const TypeTerm*> freeTypes;
    for (const lang::Term* type : paragraph.items) {
        freeTypes.push_back(declareFreeType(paragraph, *type->operand(0)).type->parts[0]);
    }
    std::vector<Component> branches;
    inference_.solve(paragraph, *diagnostics_, [&] {
        branches.clear();
        for (std::size_t index = 0; index < freeTypes.size(); ++index) {
            for (const lang::Term* branch : paragraph.items[index]->operands().subspan(1)) {
                const TypeTerm* type = freeTypes[index];
                if (branch->operandCount == 2) {
                    const TypeTerm* domain = inference_.checkSet(*branch->operand(1), "a constructor's domain");
                    type = globals_.abbreviate(globals_.partialFunctions(), {domain, type});
                }
                inference_.checkOperatorType(*branch->operand(0), type);
                branches.push_back({branch->operand(0)->name, type, branch->operand(0)->span});
            }
        }
    });
    for (const Component& branch : branches) {
        define(paragraph,
               {.name = branch.name, .span = branch.span, .type = inference_.unifier().resolve(branch.type)});
    }
}

// A set that is defined without parameters names a type, as `\nat` does.
Global DocumentChecker::constantNamed(const lang::Paragraph& paragraph, lang::Name name, lang::Span span,
                                      const TypeTerm* type) {
    const TypeTerm* resolved = inference_.unifier().resolve(type);
    const bool isVariable = paragraph.kind == ParagraphKind::AxiomBox;
    return {.kind = isVariable ? GlobalKind::Variable : GlobalKind::Constant,
            .name = name,
            .span = span,
            .parameterCount = static_cast<std::uint32_t>(paragraph.formals.size()),
            .type = resolved,
            .isAbbreviation = !isVariable && paragraph.formals.empty() && resolved->expanded->form == TypeForm::Power};
}

void DocumentChecker::checkAbbreviation(const lang::Paragraph& paragraph) {
    const TypeTerm* type = nullptr;
    inference_.solve(paragraph, *diagnostics_, [&] {
        type = inference_.checkExpression(*paragraph.body);
        inference_.checkOperatorType(*paragraph.name, type);
    });
    define(paragraph, constantNamed(paragraph, paragraph.name->name, paragraph.name->span, type));
}

void DocumentChecker::checkSchema(const lang::Paragraph& paragraph) {
    Signature signature;
    inference_.solve(paragraph, *diagnostics_, [&] {
        signature = paragraph.kind == ParagraphKind::SchemaBox ? inference_.checkBox(*paragraph.body)
                                                               : inference_.checkSchema(*paragraph.body);
    });
    std::vector<Component> components(signature.components.begin(), signature.components.end());
    for (Component& component : components) {
        component.type = inference_.unifier().resolve(component.type);
    }
    define(paragraph, {.kind = GlobalKind::Schema,
                       .name = paragraph.name->name,
                       .span = paragraph.name->span,
                       .parameterCount = static_cast<std::uint32_t>(paragraph.formals.size()),
                       .signature = {components, signature.isPartial},
                       .isAbbreviation = paragraph.formals.empty()});
}

void DocumentChecker::checkAxioms(const lang::Paragraph& paragraph) {
    Signature signature;
    inference_.solve(paragraph, *diagnostics_, [&] { signature = inference_.checkBox(*paragraph.body); });
    for (const Component& component : signature.components) {
        const lang::Span span =
            paragraph.span.contains(component.span) ? component.span : paragraph.body->operand(0)->span;
        define(paragraph, constantNamed(paragraph, component.name, span, component.type));
        inference_.tie(inference_.originOf(span, component.name), inference_.originOf(component.span, component.name));
    }
}

void DocumentChecker::checkClaim(const lang::Paragraph& paragraph) {
    // fuzz never asks whether the generic parameters in a conjecture are settled.
    const bool isLenient = paragraph.dialect == lang::Dialect::Spivey && !paragraph.items.empty();
    inference_.solve(
        paragraph, *diagnostics_,
        [&] {
            const Environment::Scope scope(
                environment_, paragraph.items.empty() ? Signature{} : inference_.checkSchema(*paragraph.items[0]));
            inference_.checkPredicate(*paragraph.body);
        },
        isLenient ? types_.given(globals_.integers()) : nullptr);
}

void DocumentChecker::checkAttribute(const lang::Paragraph& paragraph) {
    for (const lang::Term* name : paragraph.items) {
        Global* global = globals_.find(name->name, paragraph, *diagnostics_);
        const auto reject = [&](const lang::Code& code, std::string_view problem) {
            report(*diagnostics_, code, name->span,
                   fmt::format("`{}` {}", document_.names[name->name].spelling(paragraph.notation), problem));
        };
        if (global == nullptr) {
            if (document_.mayBeDeclared.at(name->name) == 0) {
                reject(codes::undeclared, "has no global definition before this directive");
            }
            continue;
        }
        inference_.noteGlobal(*name, *global, paragraph);
        const TypeTerm* type = global->kind == GlobalKind::Schema ? nullptr : global->type->expanded;
        if (type != nullptr && type->hasError) {
            continue;
        }
        const bool isSet = type == nullptr || type->form == TypeForm::Power;
        if (paragraph.kind == ParagraphKind::TypeAbbreviation) {
            global->isAbbreviation = isSet;
            if (!isSet) {
                reject(codes::badAttribute, "is not a set, so it cannot name a type");
            }
        } else if (global->kind == GlobalKind::Constant && isSet && type->parts[0]->form == TypeForm::Product &&
                   type->parts[0]->parts.size() == 2) {
            global->isTame = true;
        } else {
            reject(codes::badAttribute, "is not a generic function, so it cannot be tame");
        }
    }
}

void DocumentChecker::checkRequirement(const lang::Paragraph& paragraph) {
    const std::size_t earlier = diagnostics_->size();
    Signature signature;
    inference_.solve(paragraph, *diagnostics_, [&] { signature = inference_.checkSchema(*paragraph.name); });
    if (signature.isPartial || diagnostics_->size() > earlier) {
        return;
    }
    const Global* operation = environment_.findGlobal(paragraph.name->name);
    const auto hasAfterState = [&](const Component& component) {
        return signature.find(document_.names.decorate(component.name, "'")) != nullptr;
    };
    if (operation != nullptr && operation->kind == GlobalKind::Schema && operation->impliedBy == nullptr &&
        std::ranges::any_of(signature.components, hasAfterState)) {
        defined_.push_back(operation);
    } else {
        report(*diagnostics_, codes::notASchema, paragraph.name->span,
               "`require` needs an operation: a schema with components x and x'");
    }
}

} // namespace zrule::checker
