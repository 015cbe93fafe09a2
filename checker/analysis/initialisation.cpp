#include "checker/analysis/operation.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/specification.hpp"

#include <algorithm>
#include <array>

namespace zrule::checker {

namespace {

const Term* referenceTo(Builder& builder, const Schema* schema, Variables components) {
    const std::vector<const Term*> values = builder.references(components);
    return builder.make(
        {.op = Op::SchemaRef, .origin = Origin::Inclusion, .span = schema->span, .operands = values, .schema = schema});
}

std::optional<Initialisation> asInitialisation(Builder& builder, const Schema* stateSchema, const Schema* candidate) {
    if (candidate == nullptr || candidate == stateSchema || !candidate->formals.empty() ||
        !stateSchema->formals.empty()) {
        return std::nullopt;
    }
    for (const std::string_view strokes : {"'", ""}) {
        Initialisation found{.stateSchema = stateSchema, .schema = candidate};
        for (const Variable* component : stateSchema->components) {
            if (const Variable* own = findComponent(candidate, component->name, strokes);
                own != nullptr && own->type == component->type) {
                found.state.push_back(own);
            }
        }
        if (found.state.size() == stateSchema->components.size()) {
            std::ranges::copy_if(candidate->components, std::back_inserter(found.others),
                                 [&](const Variable* each) { return std::ranges::count(found.state, each) == 0; });
            const std::array both{referenceTo(builder, stateSchema, found.state), candidate->predicate};
            found.predicate = expandSchemas(builder, builder.conjunction(both));
            return found;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<std::string> initialisationNamesOf(std::string_view state) {
    const std::string plain(plainInitialisationName);
    return {plain + std::string(state), std::string(state) + plain};
}

std::optional<Initialisation> findInitialisation(Specification& specification, const Schema* stateSchema,
                                                 const Schema* named) {
    if (named != nullptr) {
        return asInitialisation(specification.builder(), stateSchema, named);
    }
    std::vector<std::string> names = initialisationNamesOf(stateSchema->name.plain());
    names.emplace_back(plainInitialisationName);
    for (const std::string& name : names) {
        if (auto found = asInitialisation(specification.builder(), stateSchema, specification.findSchema(name))) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace zrule::checker
