#include "checker/analysis/global_names.hpp"

namespace zrule::checker {

std::set<std::string> globalNamesOf(const Definitions& definitions) {
    std::set<std::string> names;
    const auto add = [&](const auto& entities) {
        for (const auto* entity : entities) {
            names.insert(entity->name.plain());
        }
    };
    add(definitions.schemas);
    add(definitions.constants);
    add(definitions.givenSets);
    for (const GivenSet* set : definitions.givenSets) {
        add(set->branches);
    }
    return names;
}

} // namespace zrule::checker
