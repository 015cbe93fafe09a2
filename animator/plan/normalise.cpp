#include "animator/plan/normalise.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <array>

namespace zrule::animator {
namespace {

class Normaliser {
public:
    Normaliser(Compiler& compiler, const Agenda& agenda)
        : compiler_(compiler), builder_(compiler.builder()), knowledge_(compiler.facts(), agenda.unknowns) {}

    void add(const Term* predicate) {
        compiler_.machine().budget.checkStack();
        if (!seen_.insert(predicate).second || isTrivial(predicate)) {
            return;
        }
        if (predicate->op == Op::And) {
            std::ranges::for_each(predicate->operands, [&](const Term* operand) { add(operand); });
        } else if (const Term* simpler = knowledge_.isReady(predicate) ? nullptr : simplified(predicate)) {
            add(simpler);
        } else {
            conjuncts_.push_back(predicate);
        }
    }

    TermList take() { return std::move(conjuncts_); }

private:
    static bool isTrivial(const Term* predicate) {
        return predicate->op == Op::True || (predicate->op == Op::Member && predicate->operand(0)->op == Op::Variable &&
                                             predicate->operand(1)->op == Op::Carrier);
    }

    const Term* both(const Term* one, const Term* other) { return builder_.conjunction(std::array{one, other}); }

    const Term* either(const Term* one, const Term* other) { return builder_.disjunction(std::array{one, other}); }

    const Term* no(const Term* predicate) { return builder_.negation(predicate, predicate->span); }

    // Null if there is no better form.
    const Term* simplified(const Term* term) {
        switch (term->op) {
        case Op::Not:
            return negated(term->operand(0));
        case Op::Implies:
            return either(no(term->operand(0)), term->operand(1));
        case Op::Iff:
            return either(both(term->operand(0), term->operand(1)), both(no(term->operand(0)), no(term->operand(1))));
        case Op::Equal:
            return equation(term);
        case Op::Member:
            return membership(term);
        case Op::Forall:
        case Op::ExistsOne:
            return onePoint(term);
        default:
            return nullptr;
        }
    }

    const Term* negated(const Term* term) {
        switch (term->op) {
        case Op::Not:
            return term->operand(0);
        case Op::And:
        case Op::Or: {
            TermList operands;
            for (const Term* operand : term->operands) {
                operands.push_back(no(operand));
            }
            return term->op == Op::And ? builder_.disjunction(operands) : builder_.conjunction(operands);
        }
        case Op::Implies:
            return both(term->operand(0), no(term->operand(1)));
        case Op::Iff:
            return either(both(term->operand(0), no(term->operand(1))), both(term->operand(1), no(term->operand(0))));
        case Op::Forall:
            return builder_.binder(Op::Exists, term->bound, term->constraint(), no(term->body()), term->span);
        case Op::Less:
        case Op::LessEqual:
        case Op::Greater:
        case Op::GreaterEqual:
            return builder_.predicate(complementOf(term->op), {term->operand(0), term->operand(1)}, term->span);
        default:
            return nullptr;
        }
    }

    const Term* partwise(Op op, const Term* left, const Term* right, lang::Span span) {
        TermList parts;
        for (std::size_t index = 0; index < left->operands.size(); ++index) {
            parts.push_back(builder_.predicate(op, {left->operand(index), right->operand(index)}, span));
        }
        return builder_.conjunction(parts);
    }

    static bool areVariables(checker::Terms terms) {
        return std::ranges::all_of(terms, [](const Term* term) { return term->op == Op::Variable; });
    }

    const Term* equation(const Term* term) {
        const Term* left = term->operand(0);
        const Term* right = term->operand(1);
        if (left->isTupleOrBinding() && right->isTupleOrBinding()) {
            return partwise(Op::Equal, left, right, term->span);
        }
        // \# \{ a, b, c \} = 3 says that they differ, which can be checked pair by pair as they are chosen.
        if (left->op != Op::Size || left->operand(0)->op != Op::SetDisplay || right->op != Op::Number) {
            return nullptr;
        }
        const checker::Terms members = left->operand(0)->operands;
        if (!areVariables(members) || right->digits != std::to_string(members.size())) {
            return nullptr;
        }
        TermList differences;
        for (std::size_t second = 1; second < members.size(); ++second) {
            for (const Term* first : members.first(second)) {
                differences.push_back(no(builder_.predicate(Op::Equal, {first, members[second]}, term->span)));
            }
        }
        return builder_.conjunction(differences);
    }

    const Term* membership(const Term* term) {
        const Term* member = term->operand(0);
        if (knowledge_.isReady(member) || compiler_.facts().looksFinite(term->operand(1))) {
            return nullptr;
        }
        const Term* set = unfolded(builder_, term->operand(1));
        if (set->op == Op::Product && member->isTupleOrBinding()) {
            return partwise(Op::Member, member, set, term->span);
        }
        if (set->op != Op::Comprehension) {
            return nullptr;
        }
        // The other conjuncts may bound what the comprehension alone does not.
        const Term* isResult = builder_.predicate(Op::Equal, {member, set->body()}, term->span);
        return builder_.binder(Op::Exists, set->bound, set->constraint(), isResult, term->span);
    }

    // A quantifier whose one variable can have only one value.
    const Term* onePoint(const Term* term) {
        if (term->bound.size() != 1) {
            return nullptr;
        }
        for (const Term* conjunct : checker::conjuncts(term->constraint())) {
            const auto definition = checker::definitionIn(conjunct, term->bound);
            if (definition && isAlwaysDefined(definition->value)) {
                const Op op = term->op == Op::Forall ? Op::Implies : Op::And;
                const Term* whole = builder_.predicate(op, {term->constraint(), term->body()}, term->span);
                return checker::substitute(builder_, whole, term->bound, {&definition->value, 1});
            }
        }
        return nullptr;
    }

    static bool isAlwaysDefined(const Term* term) {
        const Op op = term->op;
        return op == Op::Variable || op == Op::Number ||
               ((op == Op::Add || op == Op::Subtract || op == Op::Multiply || op == Op::Negate ||
                 term->isTupleOrBinding()) &&
                std::ranges::all_of(term->operands, isAlwaysDefined));
    }

    Compiler& compiler_;
    checker::Builder& builder_;
    Knowledge knowledge_;
    std::unordered_set<const Term*> seen_;
    TermList conjuncts_;
};

} // namespace

void normalise(Compiler& compiler, Agenda& agenda) {
    Normaliser normaliser(compiler, agenda);
    for (const Term* conjunct : agenda.conjuncts) {
        normaliser.add(conjunct);
    }
    agenda.conjuncts = normaliser.take();
}

void openQuantifier(Compiler& compiler, Agenda& agenda, const Term* conjunct) {
    checker::Builder& builder = compiler.builder();
    TermList parts;
    TermList renamed;
    // New variables, as the same binder may stand in other conjuncts too.
    for (const Variable* bound : conjunct->bound) {
        agenda.unknowns.push_back(builder.variable(bound->name, bound->type, bound->span));
        renamed.push_back(builder.reference(agenda.unknowns.back()));
        if (conjunct->op == Op::Let) {
            parts.push_back(builder.predicate(Op::Equal, {renamed.back(), conjunct->operand(parts.size())}));
        }
    }
    if (conjunct->op == Op::Exists) {
        parts.push_back(conjunct->constraint());
    }
    parts.push_back(conjunct->body());
    agenda =
        agenda.replacing(conjunct, checker::substitute(builder, builder.conjunction(parts), conjunct->bound, renamed));
}

void openTuple(Compiler& compiler, Agenda& agenda, const Variable* variable) {
    checker::Builder& builder = compiler.builder();
    TermList parts;
    for (const checker::Type* type : variable->type->parts) {
        agenda.unknowns.push_back(compiler.temporary(type));
        parts.push_back(builder.reference(agenda.unknowns.back()));
    }
    const Op op = variable->type->kind == checker::TypeKind::Binding ? Op::Binding : Op::Tuple;
    const Term* whole = builder.make({.op = op, .type = variable->type, .operands = parts});
    for (const Term*& conjunct : agenda.conjuncts) {
        conjunct = rewrite(builder, conjunct, [&](const Term* term) -> const Term* {
            if (term->op == Op::Select && isVariable(term->operand(0), variable)) {
                return parts[term->index];
            }
            return isVariable(term, variable) ? whole : nullptr;
        });
    }
    agenda.conjuncts.push_back(builder.predicate(Op::Equal, {builder.reference(variable), whole}));
}

} // namespace zrule::animator
