// What a name means where it is used, and the actuals of a generic one.

#include "checker/codes.hpp"
#include "checker/infer/inference.hpp"

#include <fmt/core.h>

namespace zrule::checker {

const TypeTerm* Inference::implicitlyQuantified(lang::Name name, const lang::Term& use) {
    auto known = std::ranges::find(*implicitNames_, name, &ImplicitName::name);
    if (known == implicitNames_->end()) {
        known = implicitNames_->insert(known, {name, unifier_.unknownFor(&use, name.id), &use, 0});
    }
    ++known->uses;
    return known->type;
}

Inference::Meaning Inference::lookUp(lang::Name name, const lang::Term& use) {
    const bool isNoted = log_ != nullptr && use.name == name;
    if (const Component* local = environment_.findLocal(name)) {
        if (isNoted) {
            noteVariable(use, originOf(local->span, name), local->type);
        }
        return {.localType = local->type, .declaration = local->span};
    }
    if (const Global* global = globals_.find(name, *paragraph_, *diagnostics_)) {
        if (isNoted) {
            noteGlobal(use, *global, *paragraph_);
        }
        return {.global = global, .declaration = global->span};
    }
    if (implicitNames_ != nullptr && (use.kind != lang::Kind::Name || use.operandCount == 0)) {
        return {.localType = implicitlyQuantified(name, use)};
    }
    reportUndeclared(name, use);
    return {};
}

Instance Inference::instantiate(const Global& global, const lang::Term& use, lang::Terms actuals) {
    Instance instance(&use, global.parameterCount, false);
    const bool mayBeImplicit = global.kind != GlobalKind::Schema || !isSpivey();
    if (actuals.size() == global.parameterCount) {
        for (std::size_t index = 0; index < actuals.size(); ++index) {
            instance.actuals[index] = checkSet(*actuals[index], "a generic parameter");
        }
    } else if (!actuals.empty() || !mayBeImplicit) {
        noteDeclaration(
            error(codes::genericParameters, use.span,
                  global.parameterCount == 0
                      ? fmt::format("`{}` is not generic", spell(global.name))
                      : fmt::format("`{}` takes {} generic parameter{}, but has {} here", spell(global.name),
                                    global.parameterCount, global.parameterCount == 1 ? "" : "s", actuals.size())),
            use);
        std::ranges::fill(instance.actuals, types_.error());
    }
    recordInstance(global, instance);
    return instance;
}

void Inference::recordInstance(const Global& global, Instance& instance) {
    unifier_.complete(instance);
    if (Annotation* annotation = annotate(*instance.use)) {
        annotation->global = &global;
        annotation->actuals = scratch_.copy(instance.all());
    }
}

const TypeTerm* Inference::typeOfGlobal(const Global& global, const lang::Term& use, lang::Terms actuals) {
    const bool keepsName = global.isAbbreviation && options_.keepAbbreviations && global.name == use.name;
    if (global.kind != GlobalKind::Schema) {
        const Instance instance = instantiate(global, use, actuals);
        return keepsName ? types_.power(types_.alias(&global, instance.all()))
                         : types_.substitute(global.type, instance.all());
    }
    tieFields(global.signature.components);
    if (keepsName && global.parameterCount > 0 && !options_.buildCore) {
        return types_.power(types_.alias(&global, instantiate(global, use, actuals).all()));
    }
    const Signature signature = schemaOfGlobal(global, use);
    if (Annotation* annotation = annotate(use)) {
        annotation->signature = signature;
    }
    if (signature.isPartial) {
        return types_.error();
    }
    return types_.power(keepsName && global.parameterCount == 0 ? types_.alias(&global, {})
                                                                : bindingOf(signature.components));
}

const TypeTerm* Inference::checkReference(const lang::Term& use, lang::Terms actuals) {
    const Meaning meaning = lookUp(use.name, use);
    if (meaning.global != nullptr) {
        return typeOfGlobal(*meaning.global, use, actuals);
    }
    if (meaning.localType != nullptr && actuals.empty()) {
        return meaning.localType;
    }
    if (meaning.localType != nullptr) {
        lang::Diagnostic& diagnostic =
            error(codes::genericParameters, use.span,
                  fmt::format("`{}` is a variable here, and takes no generic parameters", spell(use.name)));
        if (paragraph_->kind == lang::ParagraphKind::GenericBox) {
            diagnostic.suggest("a name becomes generic only after the box that declares it");
        }
    }
    for (const lang::Term* actual : actuals) {
        checkExpression(*actual);
    }
    return types_.error();
}

// For a name that a schema brings in, which is not itself written at `use`. The schema declares it at `component`.
const TypeTerm* Inference::typeOfVariable(lang::Name name, const lang::Term& use, lang::Span component) {
    const Meaning meaning = lookUp(name, use);
    if (component.isKnown() && meaning.declaration.isKnown()) {
        tie(originOf(component, name), originOf(meaning.declaration, name));
    }
    if (meaning.global == nullptr) {
        return meaning.localType != nullptr ? meaning.localType : types_.error();
    }
    if (meaning.global->parameterCount > 0 || meaning.global->kind == GlobalKind::Schema) {
        error(codes::undeclared, use.span,
              fmt::format("this needs a variable `{}`, but here that is a {}", spell(name),
                          meaning.global->kind == GlobalKind::Schema ? "schema" : "generic constant"));
        return types_.error();
    }
    return meaning.global->isAbbreviation ? types_.power(globals_.abbreviate(meaning.global, {}))
                                          : meaning.global->type;
}

Inference::Callee Inference::calleeFor(const lang::Term& use, lang::Terms actuals) {
    if (actuals.empty() && environment_.findLocal(use.name) == nullptr) {
        const Global* global = environment_.findGlobal(use.name);
        if (global != nullptr && global->parameterCount > 0 && global->kind == GlobalKind::Constant &&
            !global->isAbbreviation) {
            const TypeTerm* set = global->type->expanded;
            if (set->form == TypeForm::Power && set->parts[0]->form == TypeForm::Product) {
                noteGlobal(use, *global, *paragraph_);
                return {global->type, Instance(&use, global->parameterCount, global->isTame), global};
            }
        }
    }
    return {checkReference(use, actuals), Instance(&use, 0, false)};
}

} // namespace zrule::checker
