#include "changes/validate/symbolic/lifting.hpp"

#include "changes/validate/symbolic/c/execution.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::changes::symbolic {
namespace {

const std::vector<Tree>& parametersOf(const Tree& function) {
    return function.kind == "beyond" ? throw Beyond{function.text} : function.parts.front().parts;
}

// A name of C may be a keyword of Z, or have letters that Z lacks.
Formula inputFor(const Tree& parameter, std::size_t index) {
    const std::string name = parameter.text.substr(0, parameter.text.find('#'));
    std::string letters = name;
    std::erase_if(letters, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; });
    return Formula::variable(fmt::format("arg{}{}{}?", index + 1, letters.empty() ? "" : "_", letters), name);
}

Ending returning(const Walk& walk, const c::Typed& result) {
    if (result.type.bits == 0) {
        return {.shown = "nothing", .outcome = "nothing"};
    }
    const Formula value = walk.simplified(result.value);
    return {.shown = textOf(value, Spelling::C), .outcome = "returns(" + textOf(value, Spelling::Z) + ")"};
}

} // namespace

Lifting liftC(languages::Versions& versions, const languages::Counterparts& pair, const Exploration& exploration) {
    const std::string& oldLabel = pair.functions.before->label;
    const std::string& newLabel = pair.functions.after->label;
    const std::vector<Tree>& oldParameters = parametersOf(*versions.definition(Age::Old, oldLabel));
    const std::vector<Tree>& newParameters = parametersOf(*versions.definition(Age::New, newLabel));
    if (newParameters.size() != oldParameters.size() || pair.order.size() != oldParameters.size()) {
        throw Beyond{"a different number of parameters"};
    }

    Lifting lifting{.types = "OUTCOME ::= returns <<int>> | nothing | undefined | unknown\n", .conjunction = " && "};
    Formula domain = Formula::truth(true);
    std::vector<c::Typed> inputs;
    for (const Tree& parameter : oldParameters) {
        const Formula input = inputFor(parameter, inputs.size());
        const Formula range = within(input, c::leastOf(parameter.type), c::greatestOf(parameter.type));
        inputs.push_back({input, parameter.type});
        domain = domain && range;
        lifting.declarations.push_back(input.nameInZ() + " : int");
        lifting.constraints.push_back(textOf(range, Spelling::Z));
    }
    const auto oldTypeAt = [&](std::size_t index) { return oldParameters[index].type; };
    if (!std::ranges::equal(newParameters, pair.order, {}, &Tree::type, oldTypeAt)) {
        lifting.assumptions.emplace_back("each argument is a value of its parameter's old type");
    }

    lifting.paths.before = explore(domain, Spelling::C, exploration, [&](Walk& walk) {
        return returning(walk, c::execute(walk, versions, Age::Old, oldLabel, inputs));
    });
    lifting.paths.after = explore(domain, Spelling::C, exploration, [&](Walk& walk) {
        std::vector<c::Typed> arguments;
        arguments.reserve(pair.order.size());
        for (const std::size_t index : pair.order) {
            arguments.push_back(c::converted(walk, inputs[index], newParameters[arguments.size()].type));
        }
        return returning(walk, c::execute(walk, versions, Age::New, newLabel, arguments));
    });
    lifting.argumentsFor = [inputs](const Assignment& assignment) {
        std::vector<Tree> arguments;
        arguments.reserve(inputs.size());
        for (const auto& [input, type] : inputs) {
            arguments.push_back({.kind = "number", .text = assignment.at(input.nameInZ()).digits(), .type = type});
        }
        return arguments;
    };
    return lifting;
}

} // namespace zrule::changes::symbolic
