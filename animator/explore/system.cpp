#include "animator/explore/system.hpp"

#include "animator/explore/codes.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/codes.hpp"

#include <algorithm>
#include <set>

namespace zrule::animator {
namespace {

using checker::Operation;
using checker::Schema;
using checker::Variable;

// The operands of a composition are steps in their own right, and not parts of it.
void dropParts(std::vector<Operation>& operations) {
    std::set<const Schema*> parts;
    for (const Operation& operation : operations) {
        checker::forEachSubterm(operation.schema->predicate, [&](const checker::Term* term) {
            if (term->op == checker::Op::SchemaRef) {
                parts.insert(term->schema);
            }
            return term->isPredicate() && term->origin != checker::Origin::Composition;
        });
    }
    std::erase_if(operations, [&](const Operation& operation) { return parts.contains(operation.schema); });
}

std::vector<const Variable*> unknownsOf(const Operation& operation) {
    std::vector<const Variable*> unknowns = operation.inputs;
    std::ranges::copy(resultsOf(operation), std::back_inserter(unknowns));
    return unknowns;
}

Bindings zip(checker::Variables variables, std::span<const Value> values) {
    Bindings bindings;
    bindings.reserve(variables.size());
    for (const Variable* variable : variables) {
        bindings.push_back({variable, values[bindings.size()]});
    }
    return bindings;
}

} // namespace

bool isSameState(checker::Variables one, checker::Variables other) {
    return std::ranges::is_permutation(one, other, [](const Variable* left, const Variable* right) {
        return left->name == right->name && left->type == right->type;
    });
}

Bindings rebind(const Bindings& bindings, checker::Variables variables) {
    Bindings result;
    result.reserve(variables.size());
    for (const Variable* variable : variables) {
        const auto hasName = [&](const Binding& binding) { return binding.variable->name == variable->name; };
        result.push_back({variable, std::ranges::find_if(bindings, hasName)->value});
    }
    return result;
}

bool isLasting(const Value& value) {
    if (!value.isCell()) {
        return true;
    }
    switch (value.kind()) {
    case Kind::Construction:
        return isLasting(value.argument());
    case Kind::Tuple:
        for (std::size_t index = 0; index < value.arity(); ++index) {
            if (!isLasting(value.part(index))) {
                return false;
            }
        }
        return true;
    case Kind::Set:
        return std::ranges::all_of(value.members(), [](const Value& member) { return isLasting(member); });
    default:
        return !value.isSymbolic();
    }
}

bool isLasting(const Bindings& bindings) {
    return std::ranges::all_of(bindings, [](const Binding& binding) { return isLasting(binding.value); });
}

System findSystem(checker::Specification& specification, const std::vector<std::string>& names,
                  checker::Variables state) {
    std::vector<Operation> operations;
    if (names.empty()) {
        operations = checker::findOperations(specification);
    }
    for (const std::string& name : names) {
        Operation operation = checker::findOperation(specification, name);
        if (std::ranges::count(operations, operation.schema, &Operation::schema) == 0) {
            operations.push_back(std::move(operation));
        }
    }
    std::vector<const Variable*> wanted(state.begin(), state.end());
    if (wanted.empty() && !operations.empty()) {
        wanted =
            std::ranges::max_element(operations, {}, [](const Operation& each) { return each.before.size(); })->before;
    }
    const auto isOther = [&](const Operation& operation) { return !isSameState(operation.before, wanted); };
    if (names.empty()) {
        std::erase_if(operations, isOther);
        dropParts(operations);
    } else if (const auto other = std::ranges::find_if(operations, isOther); other != operations.end()) {
        throw lang::Failure(codes::otherState, other->schema->span,
                            other->schema->name.plain() + " has other state components than the state in hand");
    }
    if (operations.empty()) {
        throw lang::Failure(checker::codes::unknownOperation, {},
                            state.empty() ? "this specification has no operation"
                                          : "no operation has the snapshot's components as its state");
    }
    Layout layout = layoutOf(specification, operations.front());
    layout.inputs.clear();
    return {std::move(operations), std::move(layout)};
}

checker::Initialisation initialisationOf(checker::Specification& specification, const System& system,
                                         const std::string& name) {
    const Schema* named = name.empty() ? nullptr : specification.findSchema(name);
    if (!name.empty() && named == nullptr) {
        throw lang::Failure(codes::noInitialisation, {}, "there is no schema `" + name + "`");
    }
    std::vector<const Schema*> candidates = system.operations.front().stateSchemas;
    const std::vector<const Schema*>& schemas = specification.definitions().schemas;
    candidates.insert(candidates.end(), schemas.begin(), schemas.end());
    for (const Schema* candidate : candidates) {
        if (!isSameState(candidate->components, system.layout.state)) {
            continue;
        }
        if (auto found = checker::findInitialisation(specification, candidate, named)) {
            return std::move(*found);
        }
    }
    throw lang::Failure({.code = &codes::noInitialisation,
                         .span = named != nullptr ? named->span : lang::Span(),
                         .message = named != nullptr ? name + " does not have all the components of the state"
                                                     : "no schema gives the initial state",
                         .help = "for a state schema S, define InitS, SInit or Init; or name another schema; or start "
                                 "from a snapshot"});
}

Run initialise(Animator& animator, const System& system, const checker::Initialisation& initialisation,
               std::size_t limit) {
    const auto statusFor = [](Truth truth, RunStatus ifFalse) {
        if (truth == Truth::False) {
            return ifFalse;
        }
        return truth == Truth::Undefined ? RunStatus::Undefined : RunStatus::Unknown;
    };
    if (const Judgement axioms = animator.checkAxioms(); axioms.truth != Truth::True) {
        return {.status = statusFor(axioms.truth, RunStatus::BrokenAxioms), .why = axioms.why, .gap = axioms.gap};
    }
    std::vector<const Variable*> unknowns = initialisation.state;
    unknowns.insert(unknowns.end(), initialisation.others.begin(), initialisation.others.end());
    const Solutions solutions = animator.solve(initialisation.predicate, unknowns, limit);
    Run run{.status = solutions.found.empty() ? statusFor(solutions.more, RunStatus::NoOutcome) : RunStatus::Outcomes,
            .gap = solutions.gap};
    if (!solutions.gap) {
        run.more = solutions.more == Truth::True;
    }
    run.outcomes.reserve(solutions.found.size());
    for (const std::vector<Value>& values : solutions.found) {
        run.outcomes.push_back({rebind(zip(initialisation.stateSchema->components, values), system.layout.state),
                                zip(initialisation.others, std::span(values).subspan(initialisation.state.size()))});
    }
    if (run.status == RunStatus::NoOutcome) {
        run.why.push_back(animator.explain(initialisation.predicate, unknowns));
    }
    return run;
}

Snapshot modelOf(const Animator& animator) {
    const Snapshot& loaded = animator.snapshot();
    Snapshot model{.elements = loaded.elements, .given = loaded.given, .constants = loaded.constants};
    std::erase_if(model.constants, [](const ConstantValue& constant) { return !isLasting(constant.value); });
    return model;
}

Enabling findEnabling(Animator& animator, const Operation& operation) {
    const Solutions solutions = animator.solve(operation.predicate, unknownsOf(operation), 1);
    if (solutions.found.empty()) {
        return {.truth = solutions.more, .gap = solutions.gap};
    }
    return {.truth = Truth::True, .inputs = zip(operation.inputs, solutions.found.front())};
}

Explanation explainDisabled(checker::Builder& builder, Animator& animator, const Operation& operation) {
    const std::vector<checker::OperationBranch> branches = checker::splitBranches(builder, operation);
    Explanation why;
    why.reserve(branches.size());
    for (const checker::OperationBranch& branch : branches) {
        why.push_back(animator.explain(builder.conjunction(branch.conjuncts), unknownsOf(operation)));
        why.back().path = branch.path.empty() ? std::vector{operation.schema} : branch.path;
    }
    return why;
}

} // namespace zrule::animator
