#include "changes/validate/symbolic/lifting.hpp"

#include "changes/validate/symbolic/erlang/execution.hpp"

#include <algorithm>

namespace zrule::changes::symbolic {
namespace {

using erlang::Term;
using erlang::Universe;

// What must be known of the code before any of it is run.
struct Survey {
    std::set<std::string> atoms = erlang::implicitAtoms();
    bool expectsFloats = false;
    OldAndNew<std::set<std::string>> seen;

    void addFunction(languages::Versions& versions, Age age, const std::string& label) {
        if (const Tree* function = seen[age].insert(label).second ? versions.definition(age, label) : nullptr) {
            add(versions, age, *function);
        }
    }

    void add(languages::Versions& versions, Age age, const Tree& tree) {
        if (tree.kind == "atom" || tree.kind == "literal") {
            atoms.insert(tree.text);
        } else if (tree.kind == "call") {
            addFunction(versions, age, tree.text);
        }
        expectsFloats = expectsFloats || tree.kind == "floats" ||
                        (tree.kind == "builtin" && (tree.text == "is_float" || tree.text == "is_number"));
        for (const Tree& part : tree.parts) {
            add(versions, age, part);
        }
    }
};

// Each argument is called as the first clause calls it that has a variable for it.
std::vector<Term> argumentsOf(const Tree& function, std::size_t arity, Universe& universe) {
    std::vector<Term> arguments;
    for (std::size_t index = 0; index < arity; ++index) {
        std::string name = "Arg" + std::to_string(index + 1);
        for (const Tree& clause : function.parts.back().parts) {
            const Tree& pattern = clause.parts.front().parts[index];
            if (pattern.kind == "var" && pattern.text.front() != '_' &&
                std::ranges::count(arguments, pattern.text, &Term::shown) == 0) {
                name = pattern.text;
                break;
            }
        }
        arguments.push_back(universe.argument(index, name));
    }
    return arguments;
}

Formula fitsEach(const std::vector<Term>& terms, const std::vector<Tree>& types, Universe& universe);

// It holds of each term of the type, and may hold of others.
Formula fits(const Term& term, const Tree& type, Universe& universe) {
    const auto& [kind, text, parts, unused] = type;
    if (kind == "literal") {
        return equal(term.kind, erlang::Atom) && equal(term.value, universe.atom(text).value);
    }
    if (kind == "integers") {
        Formula isInRange = isInteger(term);
        for (const Tree& bound : parts) {
            isInRange = isInRange && compare(term.value, bound.kind == "low" ? Op::AtLeast : Op::AtMost,
                                             Integer::decimal(bound.text));
        }
        return isInRange;
    }
    if (kind == "tuple") {
        return isTupleOf(term, parts.size()) && fitsEach(universe.elements(term, parts.size()), parts, universe);
    }
    if (kind == "union") {
        Formula fitsOne = Formula::truth(false);
        for (const Tree& part : parts) {
            fitsOne = fitsOne || fits(term, part, universe);
        }
        return fitsOne;
    }
    const std::map<std::string_view, int> kinds{{"atoms", erlang::Atom},
                                                {"handles", erlang::Handle},
                                                {"tuples", erlang::Tuple},
                                                {"collections", erlang::Collection}};
    return kinds.contains(kind) ? equal(term.kind, kinds.at(kind))
           : kind == "floats"   ? isFloat(term)
                                : Formula::truth(true);
}

Formula fitsEach(const std::vector<Term>& terms, const std::vector<Tree>& types, Universe& universe) {
    Formula all = Formula::truth(true);
    for (std::size_t index = 0; index < terms.size(); ++index) {
        all = all && fits(terms[index], types.at(index), universe);
    }
    return all;
}

} // namespace

Lifting liftErlang(languages::Versions& versions, const languages::Counterparts& pair, const Exploration& exploration) {
    Survey survey;
    for (const Age age : languages::bothAges) {
        survey.addFunction(versions, age, pair.functions[age]->label);
    }
    const auto universe = std::make_shared<Universe>(survey.atoms);
    const Tree& function = *versions.definition(Age::Old, pair.functions.before->label);
    OldAndNew<std::vector<Term>> arguments{argumentsOf(function, pair.functions.before->arity, *universe)};
    for (const std::size_t index : pair.order) {
        arguments.after.push_back(arguments.before[index]);
    }

    Lifting lifting{.conjunction = ", "};
    const std::vector<Tree>& signatures = function.parts.front().parts;
    Formula domain = Formula::truth(signatures.empty());
    for (const Tree& signature : signatures) {
        domain = domain || fitsEach(arguments.before, signature.parts, *universe);
    }
    if (!domain.is(true)) {
        lifting.constraints.push_back(textOf(domain, Spelling::Z));
        lifting.assumptions.emplace_back("the arguments fit the old version's -spec");
    }
    for (const Age age : languages::bothAges) {
        lifting.paths[age] = explore(domain, Spelling::Erlang, exploration, [&](Walk& walk) -> Ending {
            try {
                Term result = erlang::Execution(walk, *universe, versions, age, !survey.expectsFloats)
                                  .call(pair.functions[age]->label, arguments[age]);
                if (isInteger(result).is(true)) {
                    result = erlang::integerTerm(walk.simplified(result.value));
                }
                return {.shown = result.shown,
                        .outcome = "returns(" + universe->inZ(universe->resolved(walk, result)) + ")"};
            } catch (const erlang::Raised& raised) {
                return {.shown = "raises " + raised.exceptionClass + ":" + raised.reason.shown,
                        .outcome = "raises_" + raised.exceptionClass + "(" + universe->inZ(raised.reason) + ")"};
            }
        });
    }
    universe->describe(lifting);
    lifting.argumentsFor = [universe, arity = arguments.before.size()](const Assignment& assignment) {
        std::vector<Tree> examples;
        examples.reserve(arity);
        for (std::size_t index = 0; index < arity; ++index) {
            examples.push_back(universe->example(index, assignment));
        }
        return examples;
    };
    return lifting;
}

} // namespace zrule::changes::symbolic
