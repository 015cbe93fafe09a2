#include "proofs/review/choices.hpp"

#include "checker/analysis/structure.hpp"

#include <map>

namespace zrule::proofs {
namespace {

using checker::Op;
using checker::Term;

bool isConnective(const Term* term) {
    return term->op == Op::And || term->op == Op::Or;
}

// Expansion loses the names of schemas and keeps the span of a disjunction, by which its written form is found again.
void findWritten(const checker::Schema* schema, std::set<const checker::Schema*>& seen,
                 std::map<lang::Span, const Term*>& disjunctions) {
    checker::forEachSubterm(schema->predicate, [&](const Term* term) {
        if (term->op == Op::Or && term->span.isKnown()) {
            disjunctions.emplace(term->span, term);
        } else if (term->op == Op::SchemaRef && seen.insert(term->schema).second) {
            findWritten(term->schema, seen, disjunctions);
        }
        return isConnective(term);
    });
}

// Narrows a predicate to the ways through it that reach one disjunction and take one of its disjuncts.
class Narrower {
public:
    Narrower(checker::Builder& builder, const Term* disjunction, const Term* disjunct)
        : builder_(builder), narrowed_{{disjunction, disjunct}} {}

    // Null if no way through the predicate reaches the disjunction.
    const Term* narrow(const Term* predicate) {
        if (const auto known = narrowed_.find(predicate); known != narrowed_.end()) {
            return known->second;
        }
        std::vector<const Term*> ways;
        for (std::size_t i = 0; isConnective(predicate) && i < predicate->operands.size(); ++i) {
            if (const Term* part = narrow(predicate->operand(i))) {
                std::vector<const Term*> operands(predicate->operands.begin(), predicate->operands.end());
                operands[i] = part;
                ways.push_back(predicate->op == Op::Or ? part : builder_.withOperands(predicate, operands));
            }
        }
        return narrowed_[predicate] = ways.empty() ? nullptr : builder_.disjunction(ways);
    }

private:
    checker::Builder& builder_;
    std::map<const Term*, const Term*> narrowed_;
};

} // namespace

std::vector<Choice> choicesOf(checker::Builder& builder, const checker::Operation& operation,
                              std::set<const checker::Schema*> passedOver) {
    passedOver.insert(operation.stateSchemas.begin(), operation.stateSchemas.end());
    std::map<lang::Span, const Term*> disjunctions;
    findWritten(operation.schema, passedOver, disjunctions);

    const std::vector<const checker::Variable*> results = resultsOf(operation);
    std::vector<Choice> choices;
    checker::forEachSubterm(operation.predicate, [&](const Term* term) {
        const auto written = term->op == Op::Or ? disjunctions.find(term->span) : disjunctions.end();
        if (written != disjunctions.end() && written->second->operands.size() == term->operands.size() &&
            (term->origin == checker::Origin::SchemaOperator || checker::mentionsAny(term, results))) {
            Choice& choice = choices.emplace_back(Choice{term->span});
            for (std::size_t i = 0; i < term->operands.size(); ++i) {
                choice.alternatives.push_back({written->second->operand(i),
                                               Narrower(builder, term, term->operand(i)).narrow(operation.predicate)});
            }
        }
        return isConnective(term);
    });
    return choices;
}

} // namespace zrule::proofs
