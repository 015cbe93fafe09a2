#pragma once

#include "changes/validate/symbolic/paths.hpp"
#include "languages/versions.hpp"

namespace zrule::changes::symbolic {

using languages::Age;
using languages::OldAndNew;
using languages::Tree;

// The values of some integer inputs, by their names in Z.
using Assignment = std::map<std::string, Integer>;

// The two versions of a function as paths over the same inputs, with what Z needs to speak of them.
struct Lifting {
    OldAndNew<std::vector<Path>> paths;
    std::string types;                     // paragraphs, which define OUTCOME with `undefined` and `unknown`
    std::vector<std::string> declarations; // of the inputs
    std::vector<std::string> constraints;  // on the inputs
    std::string preference;                // if not empty: it holds of the inputs that make the plainest examples
    std::vector<std::string> assumptions;
    std::string_view conjunction;                                     // as the language writes it between conditions
    std::function<std::vector<Tree>(const Assignment&)> argumentsFor; // in the old order
};

// Each throws Beyond if it cannot begin, or cannot list the paths.
Lifting liftC(languages::Versions& versions, const languages::Counterparts& pair, const Exploration& exploration);
Lifting liftErlang(languages::Versions& versions, const languages::Counterparts& pair, const Exploration& exploration);

} // namespace zrule::changes::symbolic
