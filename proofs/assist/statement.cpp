#include "proofs/assist/statement.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <set>

namespace zrule::proofs {
namespace {

using animator::Binding;
using animator::Value;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Type;

// Z3 is of no use on larger data.
constexpr std::size_t maxValues = 2'000;
constexpr std::size_t maxElements = 32;

struct CannotState {};

void addTypes(const Type* type, std::set<const Type*>& types) {
    if (type != nullptr && types.insert(type).second) {
        std::ranges::for_each(type->parts, [&](const Type* part) { addTypes(part, types); });
    }
}

class StatementWriter {
public:
    StatementWriter(checker::Builder& builder, const animator::Problem& problem)
        : builder_(builder), problem_(problem) {}

    // Throws CannotState.
    Statement write() {
        const Term* predicate = withKnownValues();
        closeGivenSets(predicate);
        std::ranges::for_each(problem_.excluded, [&](const std::vector<Value>& values) { exclude(values); });
        facts_.push_back(predicate);
        Statement statement{.question = {.variables = problem_.unknowns, .conjuncts = facts_}, .elements = elements_};
        std::ranges::transform(elements_, std::back_inserter(statement.question.variables), &Binding::variable);
        return statement;
    }

private:
    const Term* withKnownValues() {
        std::vector<const checker::Variable*> variables;
        TermList values;
        variables.reserve(problem_.known.size());
        values.reserve(problem_.known.size());
        for (const Binding& known : problem_.known) {
            variables.push_back(known.variable);
            values.push_back(termOf(known.value, known.variable->type));
        }
        return checker::substitute(builder_, problem_.predicate, variables, values);
    }

    // An open set is left free to have any size, which can only make a proof harder.
    void closeGivenSets(const Term* predicate) {
        std::set<const Type*> types;
        checker::forEachSubterm(predicate, [&](const Term* term) {
            if (term->op == Op::Constant) {
                throw CannotState();
            }
            addTypes(term->type, types);
            return true;
        });
        for (const animator::ClosedSet& closed : problem_.model->given) {
            if (types.contains(closed.set->type)) {
                const Term* carrier = builder_.carrier(closed.set->type);
                const Term* members = termOf(closed.members, carrier->type);
                facts_.push_back(builder_.predicate(Op::SubsetEqual, {carrier, members}));
            }
        }
    }

    void exclude(const std::vector<Value>& values) {
        TermList equations;
        equations.reserve(values.size());
        for (const Value& value : values) {
            const Term* unknown = builder_.reference(problem_.unknowns[equations.size()]);
            equations.push_back(builder_.predicate(Op::Equal, {unknown, termOf(value, unknown->type)}));
        }
        facts_.push_back(builder_.negation(builder_.conjunction(equations)));
    }

    const Term* termOf(const Value& value, const Type* type) {
        if (++values_ > maxValues) {
            throw CannotState();
        }
        TermList parts;
        switch (value.kind()) {
        case animator::Kind::Integer:
            return numberOf(value.digits());
        case animator::Kind::Element:
            return builder_.reference(variableOf(value, type));
        case animator::Kind::Construction: {
            const checker::Branch* branch = type->given->branches[value.branch()];
            if (branch->domain != nullptr) {
                parts.push_back(termOf(value.argument(), branch->domain->type->member()));
            }
            return builder_.make({.op = Op::Construct, .type = type, .operands = parts, .branch = branch});
        }
        case animator::Kind::Tuple:
            parts.reserve(type->parts.size());
            for (const Type* part : type->parts) {
                parts.push_back(termOf(value.part(parts.size()), part));
            }
            return builder_.make({.op = type->kind == checker::TypeKind::Binding ? Op::Binding : Op::Tuple,
                                  .type = type,
                                  .operands = parts});
        case animator::Kind::Set:
            std::ranges::transform(value.members(), std::back_inserter(parts),
                                   [&](const Value& member) { return termOf(member, type->member()); });
            return builder_.make({.op = Op::SetDisplay, .type = type, .operands = parts});
        default:
            throw CannotState();
        }
    }

    const Term* numberOf(std::string_view digits) {
        const Type* type = builder_.integerType();
        return digits.starts_with('-') ? builder_.expression(Op::Negate, type, {numberOf(digits.substr(1))})
                                       : builder_.make({.op = Op::Number, .type = type, .digits = digits});
    }

    const checker::Variable* variableOf(const Value& element, const Type* type) {
        const auto found = std::ranges::find_if(
            elements_, [&](const Binding& each) { return each.variable->type == type && each.value == element; });
        if (found != elements_.end()) {
            return found->variable;
        }
        if (elements_.size() == maxElements) {
            throw CannotState();
        }
        const checker::Variable* variable = builder_.variable({.word = "element"}, type);
        for (const Binding& other : elements_) {
            if (other.variable->type == type) {
                facts_.push_back(builder_.negation(
                    builder_.predicate(Op::Equal, {builder_.reference(variable), builder_.reference(other.variable)})));
            }
        }
        elements_.push_back({variable, element});
        return variable;
    }

    checker::Builder& builder_;
    const animator::Problem& problem_;
    TermList facts_;
    animator::Bindings elements_;
    std::size_t values_ = 0;
};

} // namespace

std::optional<Statement> statementOf(checker::Builder& builder, const animator::Problem& problem) {
    try {
        return StatementWriter(builder, problem).write();
    } catch (const CannotState&) {
        return std::nullopt;
    }
}

} // namespace zrule::proofs
