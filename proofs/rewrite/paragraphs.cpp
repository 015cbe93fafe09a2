#include "proofs/rewrite/paragraphs.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/definedness.hpp"

#include <algorithm>
#include <set>

namespace zrule::proofs {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

Paragraph paragraphOf(Builder& builder, const checker::Schema* schema) {
    Paragraph paragraph{schema->name.plain(),
                        schema->span,
                        schema->predicate,
                        {schema->components.begin(), schema->components.end()},
                        schema};
    if (schema->formals.empty()) {
        return paragraph;
    }
    std::vector<const Term*> operands = checker::newGivenSets(builder, schema->formals);
    const std::vector<const checker::Type*> types = checker::memberTypes(operands);
    for (const checker::Variable*& component : paragraph.components) {
        component = builder.variable(component->name, builder.instantiate(component->type, types), component->span);
        operands.push_back(builder.reference(component));
    }
    paragraph.term =
        checker::unfoldSchema(builder, builder.make({.op = Op::SchemaRef, .operands = operands, .schema = schema}));
    return paragraph;
}

// Null if no constructor takes an argument.
const Term* domainsOf(Builder& builder, const checker::GivenSet* set) {
    std::vector<const Term*> domains;
    for (const checker::Branch* branch : set->branches) {
        if (branch->domain != nullptr) {
            domains.push_back(branch->domain);
        }
    }
    return domains.size() > 1 ? builder.tuple(domains) : domains.empty() ? nullptr : domains.front();
}

} // namespace

Paragraphs::Paragraphs(checker::Specification& specification) : builder_(specification.builder()) {
    Builder& builder = builder_;
    const checker::Definitions& definitions = specification.definitions();
    std::vector<std::pair<const void*, Paragraph>> found;
    for (const checker::GivenSet* set : definitions.givenSets) {
        if (const Term* domains = domainsOf(builder, set)) {
            found.emplace_back(set, Paragraph{set->name.plain(), set->span, domains});
        }
    }
    for (const checker::Constant* constant : definitions.constants) {
        if (constant->definition != nullptr) {
            const Term* definition = checker::forAnySets(builder, constant->definition, constant->formals);
            found.emplace_back(constant, Paragraph{constant->name.plain(), constant->span, definition});
        }
    }
    std::size_t constraints = 0;
    for (const checker::Axiom* axiom : definitions.axioms) {
        std::string name = axiom->constants.empty() ? "constraint-" + std::to_string(++constraints)
                                                    : axiom->constants.front()->name.plain();
        const Term* predicate = checker::forAnySets(builder, axiom->predicate, axiom->formals);
        found.emplace_back(axiom,
                           Paragraph{.name = std::move(name), .span = axiom->span, .term = predicate, .axiom = axiom});
    }
    for (const checker::Schema* schema : definitions.schemas) {
        found.emplace_back(schema, paragraphOf(builder, schema));
    }
    std::ranges::stable_sort(found, {}, [](const auto& entry) { return entry.second.span.begin; });
    for (auto& [identity, paragraph] : found) {
        positions_.emplace(identity, all_.size());
        all_.push_back(std::move(paragraph));
    }
}

std::vector<const Paragraph*> Paragraphs::usedBy(const Term* term) const {
    std::set<std::size_t> used;
    std::vector<const Term*> waiting{term};
    const auto reach = [&](const void* identity) {
        const auto found = positions_.find(identity);
        if (found != positions_.end() && used.insert(found->second).second) {
            waiting.push_back(all_[found->second].term);
        }
    };
    while (!waiting.empty()) {
        const Term* next = waiting.back();
        waiting.pop_back();
        checker::forEachSubterm(next, [&](const Term* part) {
            if (part->op == Op::SchemaRef) {
                reach(part->schema);
            } else if (part->op == Op::Constant) {
                reach(part->constant);
                reach(part->constant->axiom);
            } else if (part->op == Op::Construct) {
                reach(part->branch->owner);
            } else if (part->op == Op::Carrier) {
                reach(part->type->member()->given);
            }
            return true;
        });
    }
    std::vector<const Paragraph*> paragraphs;
    std::ranges::transform(used, std::back_inserter(paragraphs), [&](std::size_t position) { return &all_[position]; });
    return paragraphs;
}

void Paragraphs::addHazards(const Paragraph& paragraph, std::vector<const Term*>& hazards) const {
    for (const rewrite::Hazard& hazard : rewrite::hazardsOf(builder_, paragraph.term)) {
        hazards.push_back(builder_.exists(paragraph.components, hazard.happens));
    }
}

std::vector<const Term*> Paragraphs::hazardsBehind(const Term* term) const {
    std::vector<const Term*> hazards;
    for (const Paragraph* paragraph : usedBy(term)) {
        // The prover sees to the axioms itself, because only it knows which of them it assumes.
        if (paragraph->axiom == nullptr) {
            addHazards(*paragraph, hazards);
        }
    }
    return hazards;
}

std::vector<const Term*> Paragraphs::hazardsWithin(const Paragraph& paragraph) const {
    std::vector<const Term*> hazards = hazardsBehind(paragraph.term);
    addHazards(paragraph, hazards);
    return hazards;
}

} // namespace zrule::proofs
