#pragma once

#include "checker/specification.hpp"

#include <map>

namespace zrule::proofs {

// A paragraph that defines something. A generic one has a new given set for each parameter, which stands for any set.
struct Paragraph {
    std::string name;
    lang::Span span;
    const checker::Term* term = nullptr;              // what it says, with schemas not expanded
    std::vector<const checker::Variable*> components; // of a schema: the free variables of `term`
    const checker::Schema* schema = nullptr;
    const checker::Axiom* axiom = nullptr;
};

class Paragraphs {
public:
    explicit Paragraphs(checker::Specification& specification);

    // In the order written.
    [[nodiscard]] const std::vector<Paragraph>& all() const { return all_; }

    [[nodiscard]] const Paragraph& of(const checker::Schema* schema) const { return all_[positions_.at(schema)]; }

    // Those that the term refers to, directly or not, in the order written.
    [[nodiscard]] std::vector<const Paragraph*> usedBy(const checker::Term* term) const;

    // Closed predicates that are all false if the schemas, abbreviations and free types that the term refers to are
    // well defined.
    [[nodiscard]] std::vector<const checker::Term*> hazardsBehind(const checker::Term* term) const;

    // The same for a paragraph, with its own among them.
    [[nodiscard]] std::vector<const checker::Term*> hazardsWithin(const Paragraph& paragraph) const;

private:
    void addHazards(const Paragraph& paragraph, std::vector<const checker::Term*>& hazards) const;

    checker::Builder& builder_;
    std::vector<Paragraph> all_;
    std::map<const void*, std::size_t> positions_; // by schema, axiom, abbreviation or free type
};

} // namespace zrule::proofs
