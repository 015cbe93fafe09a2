#include "checker/analysis/operation.hpp"

#include "checker/analysis/reference_key.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

namespace zrule::checker {
namespace {

bool has(Variables variables, const Variable* variable) {
    return std::ranges::find(variables, variable) != variables.end();
}

// Fills the four lists of components.
Operation classifyComponents(const Schema* schema) {
    Operation operation{.schema = schema};
    // Of x, x' and x'', the first two are the pair.
    std::vector<const Variable*> plainFirst(schema->components.begin(), schema->components.end());
    std::ranges::stable_sort(plainFirst, {},
                             [](const Variable* each) { return std::ranges::count(each->name.decoration, '\''); });
    for (const Variable* component : plainFirst) {
        const Variable* primed = findComponent(schema, component->name, "'");
        if (primed != nullptr && primed->type == component->type && !has(operation.after, component)) {
            operation.before.push_back(component);
            operation.after.push_back(primed);
        }
    }
    for (const Variable* component : schema->components) {
        if (!has(operation.before, component) && !has(operation.after, component)) {
            (component->name.endsIn('?') ? operation.inputs : operation.outputs).push_back(component);
        }
    }
    return operation;
}

bool isOperation(const Schema* schema) {
    return schema->formals.empty() && !classifyComponents(schema).before.empty();
}

void visitInclusions(Builder& builder, const Term* predicate, std::set<ReferenceKey>& seen,
                     const std::function<bool(const Term*)>& visit) {
    forEachSubterm(predicate, [&](const Term* part) {
        if (part->op == Op::SchemaRef && seen.insert(keyOf(part)).second && visit(part)) {
            visitInclusions(builder, unfoldSchema(builder, part), seen, visit);
        }
        return part->op == Op::And || part->op == Op::Or || part->op == Op::Exists;
    });
}

// The outermost references to schemas on the before-state that the operation also includes on the after-state.
std::vector<const Term*> findStateReferences(Builder& builder, const Operation& operation) {
    const auto primedAlike = [&](const Term* plain, const Term* primed) {
        const std::size_t formals = plain->schema->formals.size();
        for (std::size_t index = formals; index < plain->operands.size(); ++index) {
            const auto position =
                std::ranges::find(operation.before, plain->operand(index)->variable) - operation.before.begin();
            if (std::cmp_equal(position, operation.before.size()) ||
                operation.after[position] != primed->operand(index)->variable) {
                return false;
            }
        }
        return plain->operands.size() > formals &&
               std::ranges::equal(plain->operands.first(formals), primed->operands.first(formals), sameTerm);
    };
    std::multimap<const Schema*, const Term*> included;
    forEachInclusion(builder, operation.schema->predicate, [&](const Term* reference) {
        included.emplace(reference->schema, reference);
        return true;
    });
    std::vector<const Term*> found;
    forEachInclusion(builder, operation.schema->predicate, [&](const Term* reference) {
        const auto [first, last] = included.equal_range(reference->schema);
        const bool isState =
            std::any_of(first, last, [&](const auto& other) { return primedAlike(reference, other.second); });
        if (isState) {
            found.push_back(reference);
        }
        return !isState;
    });
    return found;
}

// What the declarations alone say of one variable. Where branches declare it differently, any of theirs will do.
class DeclarationFinder {
public:
    DeclarationFinder(Builder& builder, const Variable* variable, Variables allowed)
        : builder_(builder), variable_(variable), allowed_(allowed) {}

    const Term* in(const Term* predicate) {
        if (const auto known = known_.find(predicate); known != known_.end()) {
            return known->second;
        }
        return known_.emplace(predicate, find(predicate)).first->second;
    }

private:
    const Term* find(const Term* predicate) {
        if (predicate->origin == Origin::Declaration && predicate->operand(0)->variable == variable_) {
            const bool isUsable = std::ranges::all_of(freeVariables(predicate),
                                                      [&](const Variable* each) { return has(allowed_, each); });
            return isUsable ? predicate : builder_.truth(true);
        }
        if (predicate->op != Op::And && predicate->op != Op::Or && predicate->op != Op::Exists) {
            return builder_.truth(true);
        }
        std::vector<const Term*> parts;
        std::ranges::transform(predicate->operands, std::back_inserter(parts),
                               [&](const Term* operand) { return in(operand); });
        if (predicate->op != Op::Or) {
            return builder_.conjunction(conjuncts(builder_.conjunction(parts)));
        }
        const bool isFree = std::ranges::count(parts, Op::True, &Term::op) > 0;
        return isFree ? builder_.truth(true)
                      : builder_.disjunction(disjuncts(builder_.disjunction(parts)), parts.front()->span);
    }

    Builder& builder_;
    const Variable* variable_;
    Variables allowed_;
    std::map<const Term*, const Term*> known_;
};

} // namespace

std::vector<const Variable*> givensOf(const Operation& operation) {
    std::vector<const Variable*> givens = operation.before;
    givens.insert(givens.end(), operation.inputs.begin(), operation.inputs.end());
    return givens;
}

std::vector<const Variable*> resultsOf(const Operation& operation) {
    std::vector<const Variable*> results = operation.after;
    results.insert(results.end(), operation.outputs.begin(), operation.outputs.end());
    return results;
}

const Variable* findComponent(const Schema* schema, Identifier name, std::string_view strokes) {
    const std::string decoration = std::string(name.decoration).append(strokes);
    const auto found = std::ranges::find(schema->components, Identifier{name.word, decoration}, &Variable::name);
    return found == schema->components.end() ? nullptr : *found;
}

void forEachInclusion(Builder& builder, const Term* predicate, const std::function<bool(const Term*)>& visit) {
    std::set<ReferenceKey> seen;
    visitInclusions(builder, predicate, seen, visit);
}

std::optional<Operation> asOperation(Builder& builder, const Schema* schema) {
    if (!isOperation(schema)) {
        return std::nullopt;
    }
    Operation operation = classifyComponents(schema);
    operation.predicate = expandSchemas(builder, schema->predicate);
    forEachSubterm(operation.predicate, [&](const Term* part) {
        operation.isComposition = operation.isComposition || part->origin == Origin::Composition;
        return part->isPredicate();
    });

    std::vector<const Term*> invariant = findStateReferences(builder, operation);
    for (const Term* reference : invariant) {
        if (std::ranges::count(operation.stateSchemas, reference->schema) == 0) {
            operation.stateSchemas.push_back(reference->schema);
        }
    }
    const std::vector<const Variable*> covered = freeVariables(builder.conjunction(invariant));
    for (const Variable* component : operation.before) {
        if (!has(covered, component)) {
            invariant.push_back(DeclarationFinder(builder, component, operation.before).in(operation.predicate));
        }
    }
    operation.invariant = expandSchemas(builder, builder.conjunction(invariant));

    const std::vector<const Variable*> given = givensOf(operation);
    std::vector<const Term*> declarations;
    declarations.reserve(operation.inputs.size());
    for (const Variable* input : operation.inputs) {
        declarations.push_back(DeclarationFinder(builder, input, given).in(operation.predicate));
    }
    operation.inputDeclarations = builder.conjunction(declarations);
    return operation;
}

std::vector<Operation> findOperations(Specification& specification) {
    std::vector<Operation> operations;
    for (const Schema* schema : specification.definitions().schemas) {
        if (!schema->name.isDeltaOrXi() && isOperation(schema)) {
            operations.push_back(*asOperation(specification.builder(), schema));
        }
    }
    return operations;
}

Operation findOperation(Specification& specification, std::string_view name) {
    const Schema* schema = specification.findSchema(name);
    if (schema != nullptr && isOperation(schema)) {
        return *asOperation(specification.builder(), schema);
    }
    lang::Diagnostic diagnostic{.code = &codes::unknownOperation,
                                .message = fmt::format("there is no operation `{}`", name)};
    if (schema != nullptr) {
        diagnostic.span = schema->span;
        diagnostic.message = fmt::format("`{}` is not an operation: {}", name,
                                         schema->formals.empty() ? "it has no pair of components x and x'"
                                                                 : "it is generic, so define an instance of it");
    }
    std::vector<std::string> known;
    for (const Schema* each : specification.definitions().schemas) {
        if (!each->name.isDeltaOrXi() && isOperation(each)) {
            known.push_back(each->name.plain());
        }
    }
    constexpr std::size_t maxListed = 20;
    const auto listed = std::span(known).first(std::min(known.size(), maxListed));
    if (const auto closest = lang::closestSpelling(name, known)) {
        diagnostic.suggest(fmt::format("did you mean `{}`?", *closest));
    } else {
        diagnostic.suggest(known.empty() ? "this specification has no operation"
                                         : fmt::format("the operations are {}{}", fmt::join(listed, ", "),
                                                       known.size() > maxListed ? ", ..." : ""));
    }
    throw lang::Failure(std::move(diagnostic));
}

} // namespace zrule::checker
