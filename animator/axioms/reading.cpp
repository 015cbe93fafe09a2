#include "animator/axioms/reading.hpp"

#include "animator/axioms/rules.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Constant;
using ConstantSet = std::unordered_set<const Constant*>;

// Its members are worked out only when asked for, so it may mention itself.
bool isLazy(const Term* term) {
    return term->op == Op::Lambda || term->op == Op::Comprehension;
}

class AxiomReader {
public:
    AxiomReader(Compiler& compiler, const Snapshot& snapshot)
        : compiler_(compiler), builder_(compiler.builder()), snapshot_(snapshot) {}

    AxiomReading read(const checker::Definitions& definitions, const Term* demand) {
        for (const checker::Axiom* axiom : definitions.axioms) {
            if (axiom->formals.empty()) {
                std::ranges::copy(checker::conjuncts(compiler_.expanded(axiom->predicate)),
                                  std::back_inserter(conjuncts_));
            }
        }
        for (const Constant* constant : definitions.constants) {
            const bool isProvided = std::ranges::count(snapshot_.constants, constant, &ConstantValue::constant) > 0;
            if (constant->axiom != nullptr && constant->formals.empty() && !isProvided && !defineByEquation(constant) &&
                !defineByRules(constant)) {
                loose_.emplace(constant, builder_.variable(constant->name, constant->type, constant->span));
                variables_.push_back(loose_[constant]);
                looseConstants_.push_back(constant);
            }
        }
        sortConjuncts(demand != nullptr ? checker::conjuncts(demand) : TermList());
        return std::move(reading_);
    }

private:
    const Term* definitionOf(const Constant* constant) {
        if (constant->definition != nullptr) {
            return compiler_.expanded(constant->definition);
        }
        const auto found = reading_.definitions.find(constant);
        return found != reading_.definitions.end() ? found->second : nullptr;
    }

    // The constants that a term's value depends on, through all definitions.
    ConstantSet reach(const Term* start) {
        ConstantSet reached;
        for (TermList pending = {start}; !pending.empty();) {
            const Term* next = pending.back();
            pending.pop_back();
            checker::forEachSubterm(next, [&](const Term* term) {
                if (term->op == Op::Constant && reached.insert(term->constant).second) {
                    if (const Term* definition = definitionOf(term->constant)) {
                        pending.push_back(definition);
                    }
                }
                return true;
            });
        }
        return reached;
    }

    bool reachesAny(const Term* term, const auto& constants) {
        return !constants.empty() &&
               std::ranges::any_of(reach(term), [&](const Constant* constant) { return constants.contains(constant); });
    }

    bool defineByEquation(const Constant* constant) {
        for (const Term* conjunct : conjuncts_) {
            const Term* value = equatedTo(conjunct, constant);
            const bool isRecursive = value != nullptr && reach(value).contains(constant);
            if (value == nullptr || (isRecursive && !isLazy(value))) {
                continue;
            }
            reading_.definitions.emplace(constant, value);
            if (isRecursive) {
                recursive_.insert(constant);
                reading_.assumed.push_back(conjunct);
            } else if (value->type->isSet() && !isFinite(value)) {
                endless_.insert(constant);
            }
            std::erase(conjuncts_, conjunct);
            return true;
        }
        return false;
    }

    // A function on a finite domain is found by search instead, which also covers what the rules leave loose.
    bool defineByRules(const Constant* constant) {
        const RuleDefinition rules = definitionByRules(builder_, constant, conjuncts_);
        if (rules.term == nullptr || (rules.domain != nullptr && isFinite(rules.domain))) {
            return false;
        }
        reading_.definitions.emplace(constant, rules.term);
        recursive_.insert(constant);
        reading_.byRules.push_back(constant);
        return true;
    }

    bool isFinite(const Term* set) {
        const Term* closed = rewrite(builder_, set, [&](const Term* term) -> const Term* {
            const bool isClosed = term->op == Op::Carrier &&
                                  std::ranges::count(snapshot_.given, term->type->member()->given, &ClosedSet::set) > 0;
            return isClosed ? builder_.expression(Op::SetDisplay, term->type, {}) : nullptr;
        });
        return compiler_.facts().looksFinite(closed);
    }

    // Whether a conjunct speaks of the whole of one of the constants, and not only of its value at some arguments.
    static bool isAboutWhole(const Term* conjunct, const ConstantSet& constants) {
        bool isQuantified = false;
        bool isMentioned = false;
        bool isUsedWhole = false;
        checker::forEachSubterm(conjunct, [&](const Term* term) {
            isQuantified = isQuantified || term->op == Op::Forall;
            for (std::size_t position = 0; position < term->operands.size(); ++position) {
                const Term* operand = term->operand(position);
                if (operand->op == Op::Constant && constants.contains(operand->constant)) {
                    isMentioned = true;
                    const bool isAtOnePoint =
                        (term->op == Op::Apply && position == 0) || (term->op == Op::Member && position == 1);
                    isUsedWhole = isUsedWhole || !isAtOnePoint;
                }
            }
            return true;
        });
        return isUsedWhole || (isMentioned && isQuantified);
    }

    // With a variable for each loose constant, also within the definitions that depend on one.
    const Term* withVariables(const Term* whole) {
        return rewrite(builder_, whole, [&](const Term* term) -> const Term* {
            if (term->op != Op::Constant) {
                return nullptr;
            }
            if (const auto loose = loose_.find(term->constant); loose != loose_.end()) {
                return builder_.reference(loose->second, term->span);
            }
            const Term* definition = definitionOf(term->constant);
            if (definition == nullptr || recursive_.contains(term->constant) || !reachesAny(definition, loose_)) {
                return nullptr;
            }
            return withVariables(term->constant->definition != nullptr ? unfolded(builder_, term) : definition);
        });
    }

    void sortConjuncts(const TermList& demands) {
        Agenda open{.unknowns = variables_, .wanted = variables_};
        TermList closed;
        const auto add = [&](const Term* conjunct) {
            const Term* rewritten = withVariables(conjunct);
            (compiler_.facts().mentionsAny(rewritten, variables_) ? open.conjuncts : closed).push_back(rewritten);
        };
        for (const Term* conjunct : conjuncts_) {
            if (isAboutWhole(conjunct, recursive_)) {
                reading_.assumed.push_back(conjunct);
            } else if (isAboutWhole(conjunct, endless_)) {
                (reachesAny(conjunct, loose_) ? reading_.assumed : reading_.tentative).push_back(conjunct);
            } else {
                add(conjunct);
            }
        }
        std::ranges::for_each(demands, add);
        for (const Term* conjunct : closed) {
            addGroup({.conjuncts = {conjunct}});
        }
        for (Agenda& part : independentParts(compiler_.facts(), open)) {
            addGroup(std::move(part));
        }
    }

    void addGroup(Agenda agenda) {
        ConstantGroup group{.variables = agenda.unknowns, .conjuncts = agenda.conjuncts};
        for (const Variable* variable : agenda.unknowns) {
            group.constants.push_back(looseConstants_[std::ranges::find(variables_, variable) - variables_.begin()]);
        }
        const Term* whole = builder_.conjunction(agenda.conjuncts);
        group.readsPicks = reachesAny(whole, loose_);
        group.query =
            std::make_unique<Query>(compiler_, agenda.conjuncts.empty() ? nullptr : agenda.conjuncts.front(), agenda);
        reading_.groups.push_back(std::move(group));
    }

    Compiler& compiler_;
    checker::Builder& builder_;
    const Snapshot& snapshot_;
    TermList conjuncts_;
    AxiomReading reading_;
    ConstantSet recursive_;
    ConstantSet endless_;
    std::unordered_map<const Constant*, const Variable*> loose_;
    std::vector<const Constant*> looseConstants_;
    VariableList variables_; // one for each of looseConstants_
};

} // namespace

AxiomReading readAxioms(Compiler& compiler, const checker::Definitions& definitions, const Snapshot& snapshot,
                        const Term* demand) {
    return AxiomReader(compiler, snapshot).read(definitions, demand);
}

const Term* genericDefinition(Compiler& compiler, const Constant* constant) {
    const Term* axiom = compiler.expanded(constant->axiom->predicate);
    const TermList conjuncts = checker::conjuncts(axiom);
    for (const Term* conjunct : conjuncts) {
        if (const Term* value = equatedTo(conjunct, constant); value != nullptr && value->type == constant->type) {
            return value;
        }
    }
    const Term* byRules = definitionByRules(compiler.builder(), constant, conjuncts).term;
    return byRules != nullptr ? byRules : definitionByDescription(compiler.builder(), constant, axiom);
}

} // namespace zrule::animator
