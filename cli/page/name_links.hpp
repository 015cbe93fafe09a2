#pragma once

#include "checker/specification.hpp"
#include "cli/page/html.hpp"
#include "spec-lang/tree/document.hpp"

#include <deque>
#include <map>
#include <set>

namespace zrule::cli::page {

// Where each name of a specification is declared. The typed core says so, and so scopes are respected.
class DeclarationIndex {
public:
    using Position = std::uint32_t;

    explicit DeclarationIndex(const checker::Specification& specification);

    [[nodiscard]] const lang::Document& document() const { return document_; }

    [[nodiscard]] bool isDeclaration(Position position) const { return declarations_.contains(position); }

    // 0 for a name of the toolkit. `owner` is the term around a name that can only be a component, as after a dot.
    [[nodiscard]] Position declarationOf(const lang::Term& use, const lang::Term* owner) const;

private:
    void addGlobal(lang::Identifier name, lang::Span span);
    void addUses(const checker::Term* term);

    const lang::Document& document_;
    std::set<Position> declarations_; // each is where a name of a user's paragraph begins
    std::map<std::pair<Position, std::string_view>, Position> uses_; // by place and word
    std::map<lang::Identifier, std::set<Position>> globals_;         // sections may each have their own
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
    struct Occurrence {
        DeclarationIndex::Position position = 0;
        DeclarationIndex::Position declaration = 0;
    };

    [[nodiscard]] std::string_view spellingAt(std::string_view line, std::size_t at) const;
    Html take(std::string_view spelling);

    std::map<std::string, std::deque<Occurrence>, std::less<>> occurrences_;
    std::set<std::size_t, std::greater<>> lengths_;
    std::set<DeclarationIndex::Position> unshown_;
};

} // namespace zrule::cli::page
