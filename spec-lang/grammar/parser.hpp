#pragma once

#include "spec-lang/grammar/operator_table.hpp"
#include "spec-lang/markup/token.hpp"
#include "spec-lang/tree/document.hpp"

namespace zrule::lang {

// Past these, input is refused. They keep every pass over a tree within the stack.
inline constexpr std::uint32_t maxNesting = 5'000;      // brackets, binders and prefix operators inside each other
inline constexpr std::uint32_t maxTermHeight = 100'000; // the same, and operators in one chain

struct ParseContext {
    Document& document;
    const SourceSet& sources;
    OperatorTable& operators;
    NameMap<std::uint8_t>& schemaWords; // Spivey's grammar knows which words name schemas
    Dialect dialect;
    Notation notation;
    Diagnostics& diagnostics;
    std::vector<Span>& breaks;
};

// Adds a block's paragraphs to the document, and its operators to the table. Reports syntax errors and goes on after
// them.
void parseBlock(const ParseContext& context, const Block& block);

// The same for a directive that is a paragraph.
void parseDirective(const ParseContext& context, const Block& block);

// Null if it reports an error.
const Term* parseWholeTerm(const ParseContext& context, const Block& block);

// Whether the term is a schema's name, with any decoration, actuals and renaming.
bool isSchemaReference(const ParseContext& context, const Term& term);

// Reports each form in the paragraph that Spivey's grammar lacks.
void checkSpiveyForms(const ParseContext& context, const Paragraph& paragraph);

} // namespace zrule::lang
