#pragma once

#include "checker/specification.hpp"
#include "cli/page/html.hpp"
#include "spec-lang/tree/document.hpp"

#include <deque>
#include <map>
#include <set>

namespace zrule::cli::page {

// Where each name of a specification is declared. It needs the specification's mentions.
class DeclarationIndex {
public:
    using Position = std::uint32_t;

    // Each is 0 if the page has no such place.
    struct Occurrence {
        Position target = 0; // its own place, if it declares the name
        Position declaration = 0;
    };

    explicit DeclarationIndex(const checker::Specification& specification);

    [[nodiscard]] const lang::Document& document() const { return specification_.document(); }

    // For a name or an operation.
    [[nodiscard]] Occurrence occurrenceOf(const lang::Term& name) const;

private:
    [[nodiscard]] const checker::Mention* mentionOf(const lang::Term& name) const;

    const checker::Specification& specification_;
    std::set<Position> targets_;
};

// Links the names in one paragraph as it is printed. The printer gives plain text, in which the names come in the order
// of the source, so the n-th occurrence of a spelling is the n-th name that is spelt so.
class NameLinker {
public:
    NameLinker(const DeclarationIndex& index, const lang::Paragraph& paragraph);

    // The lines must come in order.
    Html linked(std::string_view line);

    // Targets for the declarations that no line has shown, so that no link is left without one.
    [[nodiscard]] Html remainingTargets() const;

private:
    [[nodiscard]] std::string_view spellingAt(std::string_view line, std::size_t at) const;
    Html take(std::string_view spelling);

    std::map<std::string, std::deque<DeclarationIndex::Occurrence>, std::less<>> occurrences_;
    std::set<std::size_t, std::greater<>> lengths_;
    std::set<DeclarationIndex::Position> unshown_;
};

} // namespace zrule::cli::page
