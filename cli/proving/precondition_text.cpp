#include "cli/proving/precondition_text.hpp"

#include "checker/analysis/global_names.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/convert.hpp"
#include "checker/print/print.hpp"
#include "conformance/emit/source_text.hpp"
#include "proofs/obligations/questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace zrule::cli {
namespace {

using lang::Notation;

// The formatter breaks long lines.
std::string formatted(const std::string& text, Notation notation) {
    lang::SourceSet sources;
    lang::Diagnostics ignored;
    const lang::Source& source = sources.add(notation == Notation::Latex ? "pre.tex" : "pre.zr", text);
    return checker::convert(sources, {&source}, {}, notation, ignored).value_or(text);
}

} // namespace

std::string nameForPrecondition(const checker::Specification& specification, const checker::Operation& operation) {
    std::string stem = "Pre" + operation.schema->name.key();
    std::erase_if(stem, [](unsigned char character) { return std::isalnum(character) == 0 && character != '_'; });
    std::set<std::string> taken = checker::globalNamesOf(specification.definitions());
    return conformance::unusedName(stem, taken);
}

std::vector<std::string> conditionsOf(checker::Specification& specification, const checker::Term* predicate) {
    std::vector<std::string> conditions;
    for (const checker::Term* conjunct : checker::conjuncts(predicate)) {
        conditions.push_back(checker::print(conjunct, specification));
    }
    return conditions;
}

std::string schemaText(checker::Specification& specification, const std::string& name,
                       const proofs::precondition::Heading& heading, const std::vector<std::string>& conditions) {
    const Notation notation = specification.notation();
    std::vector<std::string> declarations;
    declarations.reserve(heading.inclusions.size() + heading.declarations.size());
    for (const checker::Term* inclusion : heading.inclusions) {
        declarations.push_back(checker::print(inclusion, specification));
    }
    for (const auto& [variable, set] : heading.declarations) {
        declarations.push_back(variable->name.spelling(notation) + " : " + checker::print(set, specification));
    }
    const bool isLatex = notation == Notation::Latex;
    const std::string_view separator = isLatex ? " \\\\\n  " : "\n  ";
    const std::string spelling = lang::Identifier{name}.spelling(notation);
    std::string text = isLatex ? "\\begin{schema}{" + spelling + "}\n" : "schema " + spelling + "\n";
    text += fmt::format("  {}\n", fmt::join(declarations, separator));
    if (!conditions.empty()) {
        text += fmt::format("{}\n  {}\n", isLatex ? "\\where" : "where", fmt::join(conditions, separator));
    }
    return formatted(text + (isLatex ? "\\end{schema}\n" : "end\n"), notation);
}

std::string hidingText(const std::string& name, const checker::Operation& operation, Notation notation) {
    std::vector<std::string> results;
    for (const checker::Variable* result : checker::resultsOf(operation)) {
        results.push_back(result->name.spelling(notation));
    }
    const std::string hiding = fmt::format("{} {} ({})", operation.schema->name.spelling(notation),
                                           lang::spellSymbol("\\hide", notation), fmt::join(results, ", "));
    const std::string spelling = lang::Identifier{name}.spelling(notation);
    return formatted(notation == Notation::Latex
                         ? fmt::format("\\begin{{zed}}\n  {} \\defs {}\n\\end{{zed}}\n", spelling, hiding)
                         : fmt::format("{} == {}\n", spelling, hiding),
                     notation);
}

} // namespace zrule::cli
