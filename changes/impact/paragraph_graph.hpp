#pragma once

#include "checker/specification.hpp"

#include <set>

namespace zrule::changes {

// A definition or a claim, in a form that can be compared with one of another version.
struct ParagraphSummary {
    std::string name;
    std::string kind;
    lang::Span span;
    std::string text;           // free of layout and comments, with other paragraphs by name
    std::set<std::string> uses; // their names
};

// A constant uses each axiom that mentions it, since any of them may narrow it.
std::vector<ParagraphSummary> summariesOf(checker::Specification& specification);

// The paragraphs that a term names itself, or by the type of a part.
std::set<std::string> namesIn(const checker::Term* term);

} // namespace zrule::changes
