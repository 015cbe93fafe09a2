#pragma once

#include "spec-lang/source/notation.hpp"
#include "spec-lang/source/source_set.hpp"

#include <vector>

namespace zrule::lang {
struct Document;
}

namespace zrule::checker {

struct MentionLog;

// One place where a word is written, without its strokes, and without the Delta or Xi before it.
struct Mention {
    enum class Kind : std::uint8_t { Schema, Theorem, Other };

    lang::Span span;
    // Mentions with the same entity must be spelt alike: x and x', the components that a conjunction merges, a field
    // and its selections. Entities are numbered in the order of their first mentions.
    std::uint32_t entity = 0;
    lang::Span declaration; // where this one gets its meaning; unknown for a name of the toolkit
    bool isDeclaration = false;
    Kind kind = Kind::Other;
    lang::Notation notation = lang::Notation::Text;
    std::string_view word;
    std::size_t entry = 0; // its position in the log
};

// In the order of their spans, outside the toolkit.
std::vector<Mention> mentionsIn(const MentionLog& log, const lang::Document& document, const lang::SourceSet& sources);

} // namespace zrule::checker
