#include "checker/infer/unifier.hpp"

#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

namespace zrule::checker {
namespace {

// Types with unknowns are walked as trees, so one that doubles again and again must be refused.
constexpr std::uint32_t maxOpenTypeSize = 100'000;

bool occurs(const TypeTerm* unknown, const TypeTerm* type) {
    return type == unknown || (type->hasUnknown && std::ranges::any_of(type->parts, [&](const TypeTerm* part) {
                                   return occurs(unknown, part);
                               }));
}

bool sameShape(const TypeTerm* one, const TypeTerm* other) {
    return one->form == other->form && one->global == other->global && one->index == other->index &&
           one->parts.size() == other->parts.size() && std::ranges::equal(one->fields, other->fields);
}

} // namespace

void Unifier::beginParagraph() {
    unknowns_.clear();
    earlierUnknowns_.clear();
    solvedCount_ = 0;
    metError_ = false;
}

void Unifier::beginFurtherPass() {
    for (std::uint32_t index = 0; index < unknowns_.size(); ++index) {
        unknowns_[index].inThisPass = false;
        earlierUnknowns_.emplace(std::pair(unknowns_[index].phrase, unknowns_[index].slot), index);
    }
    metError_ = false;
}

const TypeTerm* Unifier::unknownFor(const lang::Term* phrase, std::uint32_t slot) {
    if (const auto earlier = earlierUnknowns_.find({phrase, slot}); earlier != earlierUnknowns_.end()) {
        unknowns_[earlier->second].inThisPass = true;
        return types_.unknown(earlier->second);
    }
    unknowns_.push_back({phrase, slot, nullptr, true});
    return types_.unknown(static_cast<std::uint32_t>(unknowns_.size() - 1));
}

const TypeTerm* Unifier::follow(const TypeTerm* type) const {
    while (type->form == TypeForm::Unknown && unknowns_[type->index].solution != nullptr) {
        type = unknowns_[type->index].solution;
    }
    return type;
}

void Unifier::requireModestSize(const TypeTerm* type) const {
    if (type->hasUnknown && type->size > maxOpenTypeSize) {
        throw lang::Failure(lang::codes::inputLimit, unknowns_.back().phrase->span,
                            fmt::format("a type that is still being inferred here is larger than the limit of {} parts",
                                        maxOpenTypeSize));
    }
}

const TypeTerm* Unifier::resolve(const TypeTerm* type) {
    if (!type->hasUnknown) {
        return type;
    }
    if (type->form == TypeForm::Unknown) {
        const TypeTerm* end = follow(type);
        if (end == type) {
            return type;
        }
        // Keeping the result shortens every later walk.
        const TypeTerm* resolved = resolve(end);
        unknowns_[type->index].solution = resolved;
        return resolved;
    }
    requireModestSize(type);
    TypeList parts;
    for (const TypeTerm* part : type->parts) {
        parts.push_back(resolve(part));
    }
    const TypeTerm* resolved = types_.withParts(type, view(parts));
    requireModestSize(resolved);
    return resolved;
}

const TypeTerm* Unifier::structure(const TypeTerm* type) {
    for (type = follow(type); type->form == TypeForm::Alias;) {
        type = follow(types_.unfold(type));
    }
    return type;
}

bool Unifier::solve(const TypeTerm* unknown, const TypeTerm* type) {
    const TypeTerm* solution = resolve(type->expanded);
    if (solution == unknown) {
        return true;
    }
    if (occurs(unknown, solution)) {
        return false;
    }
    unknowns_[unknown->index].solution = solution;
    ++solvedCount_;
    return true;
}

bool Unifier::unify(const TypeTerm* one, const TypeTerm* other) {
    one = follow(one->expanded);
    other = follow(other->expanded);
    // Whether a type with an error inside agrees is of no interest, as its cause is reported.
    if (one->hasError || other->hasError) {
        metError_ = true;
        return true;
    }
    if (one == other || (!one->hasUnknown && !other->hasUnknown)) {
        return one == other;
    }
    if (other->form == TypeForm::Unknown) {
        return solve(other, one);
    }
    if (one->form == TypeForm::Unknown) {
        return solve(one, other);
    }
    requireModestSize(one);
    requireModestSize(other);
    return sameShape(one, other) &&
           std::ranges::equal(one->parts, other->parts,
                              [&](const TypeTerm* a, const TypeTerm* b) { return unify(a, b); });
}

bool Unifier::match(const TypeTerm* formal, const TypeTerm* actual, Instance& instance) {
    if (!formal->hasParameter || instance.actuals.empty()) {
        return unify(formal, actual);
    }
    actual = follow(actual);
    if (formal->form == TypeForm::Parameter) {
        const TypeTerm*& slot = instance.actuals[formal->index];
        if (slot == nullptr) {
            slot = instance.isTame ? actual : actual->expanded;
            return true;
        }
        if (!unify(slot, actual)) {
            return false;
        }
        slot = instance.isTame ? common(slot, actual) : slot;
        return true;
    }
    if (actual->form == TypeForm::Unknown || actual->form == TypeForm::Error || formal->size > maxOpenTypeSize) {
        return unify(instantiate(formal, instance), actual);
    }
    const bool sameAlias =
        actual->form == TypeForm::Alias && formal->form == TypeForm::Alias && actual->global == formal->global;
    if (!sameAlias && actual->form == TypeForm::Alias) {
        return match(formal, types_.unfold(actual), instance);
    }
    if (!sameAlias && formal->form == TypeForm::Alias) {
        return match(types_.unfold(formal), actual, instance);
    }
    return sameShape(formal, actual) &&
           std::ranges::equal(formal->parts, actual->parts, [&](const TypeTerm* part, const TypeTerm* given) {
               return match(part, given, instance);
           });
}

void Unifier::complete(Instance& instance) {
    for (std::uint32_t slot = 0; slot < instance.actuals.size(); ++slot) {
        if (instance.actuals[slot] == nullptr) {
            instance.actuals[slot] = unknownFor(instance.use, slot);
        }
    }
}

const TypeTerm* Unifier::instantiate(const TypeTerm* formal, Instance& instance) {
    complete(instance);
    return types_.substitute(formal, instance.all());
}

const TypeTerm* Unifier::common(const TypeTerm* one, const TypeTerm* other) {
    one = follow(one);
    other = follow(other);
    if (one == other) {
        return one;
    }
    if (one->hasError || other->hasError) {
        return types_.error();
    }
    if (one == other->expanded || other == one->expanded || one->expanded->size > maxOpenTypeSize) {
        return one->expanded;
    }
    if (one->form != TypeForm::Alias || other->form != TypeForm::Alias || one->global != other->global) {
        one = structure(one);
        other = structure(other);
    }
    if (!sameShape(one, other)) {
        return one;
    }
    TypeList parts;
    for (std::size_t index = 0; index < one->parts.size(); ++index) {
        parts.push_back(common(one->parts[index], other->parts[index]));
    }
    return types_.withParts(one, view(parts));
}

std::vector<const lang::Term*> Unifier::undetermined() {
    std::vector<const lang::Term*> phrases;
    for (std::uint32_t index = 0; index < unknowns_.size(); ++index) {
        if (unknowns_[index].inThisPass && resolve(types_.unknown(index))->hasUnknown) {
            phrases.push_back(unknowns_[index].phrase);
        }
    }
    return phrases;
}

void Unifier::solveRemainingAs(const TypeTerm* type) {
    for (Unknown& unknown : unknowns_) {
        unknown.solution = unknown.solution == nullptr ? type : unknown.solution;
    }
}

} // namespace zrule::checker
