#include "changes/impact/paragraph_graph.hpp"

#include "checker/analysis/operation.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "proofs/derive/anatomy.hpp"

#include <map>

namespace zrule::changes {
namespace {

using checker::Term;

void addGivenSets(const checker::Type* type, std::set<const checker::Type*>& seen, std::set<std::string>& names) {
    if (type == nullptr || !seen.insert(type).second) {
        return;
    }
    if (type->given != nullptr) {
        names.insert(type->given->name.plain());
    }
    for (const checker::Type* part : type->parts) {
        addGivenSets(part, seen, names);
    }
}

ParagraphSummary summaryOf(std::string name, std::string kind, lang::Span span, const Term* term) {
    return {std::move(name), std::move(kind), span, checker::print(term, lang::Notation::Text), namesIn(term)};
}

ParagraphSummary summaryOf(const checker::GivenSet& given) {
    ParagraphSummary summary{given.name.plain(), given.isFreeType() ? "free type" : "given set", given.span};
    for (const checker::Branch* branch : given.branches) {
        summary.text += "|" + branch->name.plain();
        if (branch->domain != nullptr) {
            summary.text += " " + checker::print(branch->domain, lang::Notation::Text);
            summary.uses.merge(namesIn(branch->domain));
        }
    }
    return summary;
}

// What has no name is known by what it says, so that it keeps its name when others come before it.
std::string markedName(std::string_view kind, const Term* term) {
    return std::string(kind) + "-" + proofs::derive::markOf(term);
}

// An axiom that mentions no loose constant can only be about the given sets.
void addAxioms(const checker::Definitions& definitions, std::vector<ParagraphSummary>& summaries) {
    std::map<std::string, std::size_t> positions;
    for (std::size_t position = 0; position < summaries.size(); ++position) {
        positions[summaries[position].name] = position;
    }
    for (const checker::Axiom* axiom : definitions.axioms) {
        const std::string name = axiom->constants.empty() ? markedName("constraint", axiom->predicate)
                                                          : axiom->constants.front()->name.plain() + "/axioms";
        ParagraphSummary summary = summaryOf(name, "axiom", axiom->span, axiom->predicate);
        std::set<std::string> narrowed = summary.uses;
        for (std::vector<std::string> waiting(narrowed.begin(), narrowed.end()); !waiting.empty();) {
            const auto found = positions.find(waiting.back());
            waiting.pop_back();
            if (found == positions.end()) {
                continue;
            }
            ParagraphSummary& used = summaries[found->second];
            std::ranges::copy_if(used.uses, std::back_inserter(waiting),
                                 [&](const std::string& further) { return narrowed.insert(further).second; });
            if (used.kind == "constant" || used.kind == "given set") {
                used.uses.insert(name);
            }
        }
        summaries.push_back(std::move(summary));
    }
}

} // namespace

std::set<std::string> namesIn(const Term* term) {
    std::set<std::string> names;
    std::set<const checker::Type*> seen;
    checker::forEachSubterm(term, [&](const Term* part) {
        if (part->op == checker::Op::SchemaRef) {
            names.insert(part->schema->name.plain());
        } else if (part->op == checker::Op::Constant) {
            names.insert(part->constant->name.plain());
        }
        addGivenSets(part->type, seen, names);
        return true;
    });
    return names;
}

std::vector<ParagraphSummary> summariesOf(checker::Specification& specification) {
    const checker::Definitions& definitions = specification.definitions();
    std::vector<ParagraphSummary> summaries;
    summaries.reserve(definitions.givenSets.size());
    for (const checker::GivenSet* given : definitions.givenSets) {
        summaries.push_back(summaryOf(*given));
    }
    for (const checker::Constant* constant : definitions.constants) {
        const std::string name = constant->name.plain();
        summaries.push_back(constant->definition != nullptr
                                ? summaryOf(name, "abbreviation", constant->span, constant->definition)
                                : ParagraphSummary{name, "constant", constant->span});
    }
    for (const checker::Schema* schema : definitions.schemas) {
        const bool isOperation = checker::asOperation(specification.builder(), schema).has_value();
        summaries.push_back(
            summaryOf(schema->name.plain(), isOperation ? "operation" : "schema", schema->span, schema->predicate));
    }
    for (const checker::Theorem* theorem : definitions.theorems) {
        const std::string name =
            theorem->name.empty() ? markedName("conjecture", theorem->predicate) : std::string(theorem->name);
        summaries.push_back(summaryOf(name + "/theorem", "theorem", theorem->span, theorem->predicate));
    }
    addAxioms(definitions, summaries);
    return summaries;
}

} // namespace zrule::changes
