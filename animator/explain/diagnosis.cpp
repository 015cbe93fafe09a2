#include "animator/explain/diagnosis.hpp"

#include "animator/search/query.hpp"
#include "animator/value/spaces.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

constexpr std::size_t maxObservations = 6;
// Two sets with more members than this are shown by how they differ.
constexpr std::size_t maxMembersShown = 4;

bool isLiteral(const Term* term) {
    const Op op = term->op;
    const bool isMadeOfParts = op == Op::Number || op == Op::Negate || op == Op::Construct || op == Op::Tuple ||
                               op == Op::SetDisplay || op == Op::SeqDisplay || op == Op::Interval;
    return isMadeOfParts && std::ranges::all_of(term->operands, isLiteral);
}

class Observer {
public:
    Observer(Compiler& compiler, VariableList hidden)
        : compiler_(compiler), builder_(compiler.builder()), hidden_(std::move(hidden)) {}

    std::vector<Observation> take() { return std::move(seen_); }

    void largestParts(const Term* whole) {
        checker::forEachSubterm(whole, [&](const Term* term) {
            const bool isDone = !term->isPredicate() && isKnown(term) && add(term);
            hidden_.insert(hidden_.end(), term->bound.begin(), term->bound.end());
            return !isDone;
        });
    }

    // The inputs and other simple variables, which a reader needs in order to follow the larger parts.
    void scalars(const Term* predicate) {
        for (const Variable* variable : compiler_.facts().freeIn(predicate)) {
            if (!variable->type->isSet() && !has(hidden_, variable)) {
                add(builder_.reference(variable));
            }
        }
    }

    // For a false claim about large sets: the members that break it. False if there are none to show.
    bool culprits(const Term* claim) {
        const bool comparesSets = claim->op == Op::Equal || claim->op == Op::SubsetEqual || claim->op == Op::Member;
        if (!comparesSets || !claim->operand(0)->type->isSet()) {
            return false;
        }
        const Term* left = claim->operand(0);
        const Term* right = claim->operand(1);
        const std::size_t before = seen_.size();
        if (claim->op == Op::Member) {
            outsiders(left, unfolded(builder_, right));
        } else if (isLarge(left) || isLarge(right)) {
            addUnlessEmpty(builder_.expression(Op::Difference, left->type, {left, right}));
            if (claim->op == Op::Equal) {
                addUnlessEmpty(builder_.expression(Op::Difference, left->type, {right, left}));
            }
        }
        return seen_.size() > before;
    }

private:
    bool isKnown(const Term* term) { return !compiler_.facts().mentionsAny(term, hidden_); }

    // No value unless it can be shown in full.
    Value valueOf(const Term* term) {
        try {
            const Value value = compiler_.expression(term)->evaluate(compiler_.machine());
            const Value shown = value ? settled(value) : value;
            return shown.isSymbolic() ? Value() : shown;
        } catch (const Gap&) {
            return {};
        }
    }

    bool isLarge(const Term* set) {
        const Value value = valueOf(set);
        return value && value.members().size() > maxMembersShown;
    }

    // True if nothing within the term need be shown.
    bool add(const Term* term) {
        const auto isSame = [&](const Observation& other) { return checker::sameTerm(other.term, term); };
        if (isLiteral(term) || seen_.size() >= maxObservations || std::ranges::any_of(seen_, isSame)) {
            return true;
        }
        const Value value = traitsOf(term->op) || term->op == Op::Product ? Value() : valueOf(term);
        if (value) {
            seen_.push_back({term, value});
        }
        return static_cast<bool>(value);
    }

    void addUnlessEmpty(const Term* set) {
        if (const Value value = valueOf(set); value && !value.members().empty()) {
            seen_.push_back({set, value});
        }
    }

    void outsiders(const Term* set, const Term* space) {
        const auto traits = traitsOf(space->op);
        if (!traits || !isLarge(set)) {
            return;
        }
        if (traits->sequence || space->operands.size() == 2) {
            addUnlessEmpty(builder_.expression(Op::RangeSubtract, set->type, {set, space->operands.back()}));
        }
        if (!traits->sequence) {
            const bool isPlain = !traits->function && space->operands.size() == 1;
            addUnlessEmpty(isPlain ? builder_.expression(Op::Difference, set->type, {set, space->operand(0)})
                                   : builder_.expression(Op::DomainSubtract, set->type, {space->operand(0), set}));
        }
    }

    Compiler& compiler_;
    checker::Builder& builder_;
    VariableList hidden_;
    std::vector<Observation> seen_;
};

// Follows a failure down through conjunctions, implications and quantifiers to the claim that fails.
class Diagnosis {
public:
    Diagnosis(Compiler& compiler, Reason& reason)
        : compiler_(compiler), machine_(compiler.machine()), reason_(reason) {}

    void descend(const Term* predicate) {
        if (predicate->op == Op::And) {
            const auto failing =
                std::ranges::find_if(predicate->operands, [&](const Term* part) { return fails(part); });
            if (failing != predicate->operands.end()) {
                descend(*failing);
                return;
            }
        } else if (predicate->op == Op::Implies && fails(predicate->operand(1))) {
            descend(predicate->operand(1));
            return;
        } else if (predicate->op == Op::Forall && findFalsifier(predicate, predicate->body())) {
            return;
        } else if (predicate->op == Op::Not && predicate->operand(0)->op == Op::Exists) {
            const Term* exists = predicate->operand(0);
            if (findFalsifier(exists, compiler_.builder().negation(exists->body()))) {
                return;
            }
        } else if (predicate->op == Op::Exists && reason_.truth == Truth::Undefined &&
                   findFalsifier(predicate, predicate->body())) {
            return;
        }
        describe(predicate);
    }

private:
    bool fails(const Term* predicate) { return compiler_.predicate(predicate)->test(machine_) == reason_.truth; }

    bool findFalsifier(const Term* quantifier, const Term* claim) {
        const VariableList bound(quantifier->bound.begin(), quantifier->bound.end());
        Agenda agenda{bound, bound, {quantifier->constraint()}};
        if (reason_.truth == Truth::False) {
            agenda.conjuncts.push_back(compiler_.builder().negation(claim));
        }
        const Truth found = Query(compiler_, quantifier, std::move(agenda)).run(machine_, [&] {
            if (!fails(claim)) {
                return true;
            }
            for (const Variable* variable : bound) {
                reason_.falsifiers.push_back({variable, settled(*compiler_.slot(variable))});
            }
            descend(claim);
            return false;
        });
        return found == Truth::True;
    }

    void describe(const Term* claim) {
        reason_.failingPart = claim != reason_.conjunct ? claim : nullptr;
        Observer observer(compiler_, {});
        if (reason_.truth == Truth::Undefined && fails(claim)) {
            reason_.gap = machine_.gap;
        }
        if (reason_.truth == Truth::Undefined || !observer.culprits(claim)) {
            observer.scalars(claim);
            observer.largestParts(claim);
        }
        reason_.seen = observer.take();
        std::erase_if(reason_.seen, [&](const Observation& seen) {
            return seen.term->op == Op::Variable && valueOf(reason_.falsifiers, seen.term->variable);
        });
    }

    Compiler& compiler_;
    Machine& machine_;
    Reason& reason_;
};

} // namespace

Reason diagnose(Compiler& compiler, const Term* conjunct, Truth truth) {
    Reason reason{.conjunct = conjunct, .truth = truth};
    Diagnosis(compiler, reason).descend(conjunct);
    return reason;
}

std::vector<Observation> observe(Compiler& compiler, const Term* predicate, const VariableList& unknowns) {
    Observer observer(compiler, unknowns);
    observer.largestParts(predicate);
    return observer.take();
}

} // namespace zrule::animator
