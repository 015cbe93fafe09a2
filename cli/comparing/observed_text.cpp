#include "cli/comparing/observed_text.hpp"

#include "checker/analysis/global_names.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "cli/codes.hpp"
#include "cli/report/counted.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace zrule::cli {
namespace {

using changes::infer::Fact;
using changes::infer::ObservedSchema;
using changes::infer::Sample;
using Json = nlohmann::ordered_json;

bool isLetter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

bool isLetterOrDigit(char character) {
    return isLetter(character) || (character >= '0' && character <= '9');
}

std::string_view kindOf(const Sample& sample, const Fact& fact) {
    if (sample.operation == nullptr) {
        return "invariant";
    }
    return mentionsAny(fact.predicate, sample.operation->after) ||
                   mentionsAny(fact.predicate, sample.operation->outputs)
               ? "postcondition"
               : "precondition";
}

struct ObservedLine {
    std::string text;
    std::string comment;
};

std::string indented(const std::vector<ObservedLine>& lines, std::string_view separator) {
    std::string text;
    for (const ObservedLine& line : lines) {
        text += fmt::format("  {}{}{}\n", line.text, &line == &lines.back() ? "" : separator, line.comment);
    }
    return text;
}

} // namespace

ObservedText::ObservedText(checker::Specification& specification, std::string prefix,
                           std::span<const Sample* const> samples)
    : specification_(specification), prefix_(std::move(prefix)) {
    if (prefix_.empty() || !isLetter(prefix_.front()) || !std::ranges::all_of(prefix_, isLetterOrDigit)) {
        throw lang::Failure(codes::usage, {}, "--prefix must be a letter, followed by letters and digits");
    }
    std::set<std::string> taken = checker::globalNamesOf(specification.definitions());
    for (const Sample* sample : samples) {
        if (!taken.insert(nameOf(*sample)).second) {
            throw lang::Failure({.code = &codes::usage,
                                 .message = fmt::format("the name `{}` is taken", nameOf(*sample)),
                                 .help = "choose another --prefix"});
        }
    }
}

// Without its other characters, a name needs no markup in any notation.
std::string ObservedText::nameOf(const Sample& sample) const {
    std::string name = prefix_;
    std::ranges::copy_if(sample.name, std::back_inserter(name), isLetterOrDigit);
    return name;
}

std::string ObservedText::box(const ObservedSchema& schema) const {
    const Sample& sample = *schema.sample;
    const lang::Notation notation = specification_.notation();
    const bool isLatex = notation == lang::Notation::Latex;
    const std::string comment = isLatex ? "% " : "-- ";

    std::vector<ObservedLine> declarations;
    if (sample.state != nullptr) {
        declarations.push_back({(isLatex ? "\\Delta " : "Delta ") + nameOf(*sample.state)});
    }
    for (const auto& [variable, set] : schema.declarations) {
        declarations.push_back({variable->name.spelling(notation) + " : " + print(set, specification_)});
    }
    std::vector<ObservedLine> facts;
    std::ranges::transform(schema.facts, std::back_inserter(facts), [&](const Fact& fact) {
        return ObservedLine{print(fact.predicate, specification_),
                            fact.mayBeRedundant ? " " + comment + "may follow from the others" : ""};
    });

    const std::string_view separator = isLatex ? " \\\\" : "";
    std::string text =
        fmt::format("{}Observed only, and not proved: true of {}.\n", comment,
                    counted(sample.observations.size(), sample.state != nullptr ? "distinct call" : "distinct state"));
    text += isLatex ? "\\begin{schema}{" + nameOf(sample) + "}\n" : "schema " + nameOf(sample) + "\n";
    text += indented(declarations, separator);
    if (!facts.empty()) {
        text += (isLatex ? "\\where\n" : "where\n") + indented(facts, separator);
    }
    return text + (isLatex ? "\\end{schema}\n" : "end\n");
}

std::string ObservedText::document(std::span<const ObservedSchema> schemas) const {
    std::string text;
    for (const ObservedSchema& schema : schemas) {
        text += (text.empty() ? "" : "\n") + box(schema);
    }
    return text;
}

Json ObservedText::json(std::span<const ObservedSchema> schemas) const {
    Json entries = Json::array();
    for (const ObservedSchema& schema : schemas) {
        const Sample& sample = *schema.sample;
        Json facts = Json::array();
        for (const Fact& fact : schema.facts) {
            facts.push_back({{"predicate", print(fact.predicate, specification_)},
                             {"kind", kindOf(sample, fact)},
                             {"status", "observed"},
                             {"support", fact.support},
                             {"maybe_redundant", fact.mayBeRedundant}});
        }
        entries.push_back({{"name", nameOf(sample)},
                           {"of", sample.name},
                           {"observations", sample.observations.size()},
                           {"facts", facts}});
    }
    return {{"schemas", entries}, {"text", document(schemas)}};
}

} // namespace zrule::cli
