#pragma once

#include "spec-lang/source/source_set.hpp"
#include "spec-lang/tree/term.hpp"

#include <string>
#include <vector>

namespace zrule::lang {

// Each comment names the fields of Paragraph that the kind uses.
enum class ParagraphKind : std::uint8_t {
    SectionHeader,    // label; items: the parents' Names
    Given,            // items: Names
    FreeTypes,        // items: FreeTypes, more than one if they are mutually recursive
    Abbreviation,     // name, formals, body
    SchemaDefinition, // name, formals, body
    SchemaBox,        // name, formals, body: a SchemaText
    AxiomBox,         // body: a SchemaText
    GenericBox,       // formals, body: a SchemaText
    Predicate,        // body
    Conjecture,       // label, formals, body; items: the schema before the turnstile, if there is one
    OperatorTemplate, // op
    TypeAbbreviation, // items: Names
    TameFunction,     // items: Names
    PrintName,        // name, label
    Markup,           // a directive that only affects how LaTeX is read
    Requirement,      // name; items: the Names of the properties
    Allowance,        // label: the obligation; name: the verdict
    Hint,             // label: the obligation; items: the Names of theorems
};

struct Paragraph {
    ParagraphKind kind = ParagraphKind::Predicate;
    Dialect dialect = Dialect::Mixed;
    Notation notation = Notation::Text;
    bool headIsOperation = false; // an Abbreviation written as `X \rel Y == ...`
    std::uint32_t section = 0;
    Span span;
    Span box;       // the environment, directive line or run of lines that it stands in, perhaps with others
    Span interlude; // the part of the box between a `theorem` directive and its environment, which may hold prose
    const Term* name = nullptr;
    Terms formals;
    Terms items;
    const Term* body = nullptr;
    const Operator* op = nullptr;
    std::string_view label;
};

// Paragraphs before any header belong to a section without a name.
struct Section {
    std::string name;
    Span span;
    bool isToolkit = false;
    bool isIncomplete = false;          // an ancestor is missing, so missing names are no new errors
    std::vector<std::uint32_t> visible; // itself and its ancestors, in rising order
    std::vector<const Operator*> operators;
};

// In a comment, before the codes of the warnings that it drops.
inline constexpr std::string_view suppressionMarker = "zrule: ignore";

enum class Markup : std::uint8_t { Latex, Text, Markdown };

// One source that was read, with what the tree leaves out and a formatter must keep.
struct DocumentFile {
    const Source* source = nullptr;
    Markup markup = Markup::Latex;
    Dialect dialect = Dialect::Mixed;
    bool isParent = false; // found by its section's name
    bool includesOthers = false;
    std::vector<Span> ignored;  // commands that only the typesetter reads
    std::vector<Span> comments; // those inside boxes, with their markers
    std::vector<Span> breaks;   // line breaks that the author put within a phrase
};

// The syntax of a whole specification: the toolkit, then each file after the parents that it names.
struct Document {
    Arena arena;
    NameTable names;
    std::vector<Section> sections;
    std::vector<DocumentFile> files;
    std::vector<Paragraph> paragraphs;
    NameMap<std::uint8_t> mayBeDeclared; // words of declarations that did not parse: missing them is no new error
};

} // namespace zrule::lang
