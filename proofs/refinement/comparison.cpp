#include "proofs/refinement/comparison.hpp"

#include "checker/analysis/substitution.hpp"
#include "checker/print/print.hpp"
#include "proofs/refinement/codes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace zrule::proofs::refinement {
namespace {

using checker::Operation;
using checker::Variable;
using Components = std::vector<const Variable*> Operation::*;

std::optional<InitialStates> asInitialStates(checker::Builder& builder, const Operation& operation,
                                             const checker::Schema* schema, checker::Variables spellings) {
    InitialStates initial{.schema = schema};
    for (const Variable* spelling : spellings) {
        const Variable* own = named(schema->components, spelling->name);
        if (own == nullptr || own->type != spelling->type) {
            return std::nullopt;
        }
        initial.state.push_back(own);
    }
    std::ranges::copy_if(schema->components, std::back_inserter(initial.others),
                         [&](const Variable* component) { return named(spellings, component->name) == nullptr; });
    initial.predicate = builder.conjunction(
        std::array{checker::substituteVariables(builder, operation.invariant, operation.before, initial.state),
                   checker::expandSchemas(builder, schema->predicate)});
    return initial;
}

void requireSameType(const lang::Code& code, const Variable* one, const std::string& oneOwner, const Variable* other,
                     const std::string& otherOwner) {
    if (one->type == other->type) {
        return;
    }
    lang::Diagnostic error{
        .code = &code,
        .span = other->span,
        .message = fmt::format("`{}` has different types in `{}` and `{}`", one->name.plain(), oneOwner, otherOwner)};
    error.with("in " + oneOwner, checker::print(one->type, lang::Notation::Text))
        .with("in " + otherOwner, checker::print(other->type, lang::Notation::Text));
    throw lang::Failure(std::move(error));
}

// Without a `remedy`, a component may be missing from the other side.
void requireCounterparts(const Comparison& comparison, Components components, std::string_view role,
                         const std::string& remedy) {
    for (const auto& [one, other] :
         {std::pair(&comparison.first, &comparison.second), std::pair(&comparison.second, &comparison.first)}) {
        for (const Variable* component : one->operation.*components) {
            if (const Variable* counterpart = named(other->operation.*components, component->name)) {
                requireSameType(codes::notComparable, component, one->name(), counterpart, other->name());
            } else if (!remedy.empty()) {
                throw lang::Failure({.code = &codes::notComparable,
                                     .span = component->span,
                                     .message = fmt::format("`{}` has the {} `{}`, and `{}` does not", one->name(),
                                                            role, component->name.plain(), other->name()),
                                     .help = remedy});
            }
        }
    }
}

void requireRetrieveFits(const Comparison& comparison) {
    const checker::Schema& retrieve = *comparison.retrieve;
    const std::string name = retrieve.name.plain();
    if (!retrieve.formals.empty()) {
        throw lang::Failure(codes::badRetrieve, retrieve.span,
                            fmt::format("`{}` is generic, so define an instance of it", name));
    }
    for (const Variable* component : retrieve.components) {
        const bool isFirsts = named(comparison.first.operation.before, component->name) != nullptr;
        const Side& owner = isFirsts ? comparison.first : comparison.second;
        const Variable* counterpart = named(owner.operation.before, component->name);
        if (counterpart == nullptr) {
            throw lang::Failure({.code = &codes::badRetrieve,
                                 .span = component->span,
                                 .message = fmt::format("`{}` has the component `{}`, which is in neither state", name,
                                                        component->name.plain()),
                                 .help = "a retrieve schema is on the two states before the operations, and no more"});
        }
        requireSameType(codes::badRetrieve, counterpart, owner.name(), component, name);
    }
    for (const Side* side : {&comparison.first, &comparison.second}) {
        const auto isRelated = [&](const Variable* own) { return named(retrieve.components, own->name) != nullptr; };
        if (std::ranges::none_of(side->operation.before, isRelated)) {
            throw lang::Failure(codes::badRetrieve, retrieve.span,
                                fmt::format("`{}` says nothing of the state of `{}`", name, side->name()));
        }
    }
}

} // namespace

const Variable* named(checker::Variables variables, checker::Identifier name) {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    return found == variables.end() ? nullptr : *found;
}

std::optional<InitialStates> findInitialStates(checker::Specification& specification, const Operation& operation,
                                               const checker::Schema* named) {
    std::vector<const checker::Schema*> candidates{named};
    if (named == nullptr) {
        candidates.clear();
        for (const checker::Schema* state : operation.stateSchemas) {
            if (const auto usual = checker::findInitialisation(specification, state)) {
                candidates.push_back(usual->schema);
            }
        }
    }
    std::erase_if(candidates, [](const checker::Schema* candidate) { return !candidate->formals.empty(); });
    for (const checker::Schema* candidate : candidates) {
        for (const auto* spellings : {&operation.after, &operation.before}) {
            if (auto initial = asInitialStates(specification.builder(), operation, candidate, *spellings)) {
                return initial;
            }
        }
    }
    return std::nullopt;
}

void requireComparable(const Comparison& comparison) {
    requireCounterparts(comparison, &Operation::before, "state component",
                        comparison.retrieve != nullptr ? "" : "operations on different states need a retrieve schema");
    requireCounterparts(comparison, &Operation::inputs, "input", "rename or hide it, or declare it in both");
    requireCounterparts(comparison, &Operation::outputs, "output", "rename or hide it, or declare it in both");
    if (comparison.retrieve != nullptr) {
        requireRetrieveFits(comparison);
    }
}

std::string Claim::id() const {
    constexpr std::array names{"inclusion", "initialisation", "applicability", "correctness"};
    return std::string(isConverse ? "converse/" : "") + names.at(static_cast<std::size_t>(kind));
}

std::vector<Claim> claimsOfRefinement(const Comparison& comparison, bool isConverse) {
    std::vector<Claim> claims;
    if (comparison.first.initial && comparison.second.initial) {
        claims.push_back({Claim::Kind::Initialisation, isConverse});
    }
    claims.push_back({Claim::Kind::Applicability, isConverse});
    claims.push_back({Claim::Kind::Correctness, isConverse});
    return claims;
}

std::vector<Claim> claimsOfEquivalence(const Comparison& comparison) {
    if (comparison.retrieve == nullptr && !(comparison.first.initial && comparison.second.initial)) {
        return {{Claim::Kind::Inclusion, false}, {Claim::Kind::Inclusion, true}};
    }
    std::vector<Claim> claims = claimsOfRefinement(comparison);
    std::ranges::copy(claimsOfRefinement(comparison, true), std::back_inserter(claims));
    return claims;
}

} // namespace zrule::proofs::refinement
