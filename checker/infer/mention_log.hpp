#pragma once

#include "checker/infer/type_term.hpp"
#include "spec-lang/tree/document.hpp"

#include <map>
#include <vector>

namespace zrule::checker {

// Where inference met each name, and which names must be spelt alike. It is kept only on request.
struct MentionLog {
    // What a name stands for: a word as it was first declared at some place. A field of a binding has no such place,
    // so it has a number for the names of all the fields.
    struct Origin {
        std::uint32_t position = 0;
        std::uint32_t fields = 0;
        lang::Name word;        // without strokes
        bool isTheorem = false; // theorems have a name space of their own, without scopes

        friend auto operator<=>(const Origin&, const Origin&) = default;
    };

    struct Mention {
        lang::Span span; // it has the word somewhere outside the operands
        lang::Terms operands;
        lang::Name name;
        Origin origin;
        const TypeTerm* type = nullptr; // unless it is a global
        const Global* global = nullptr;
        const lang::Paragraph* paragraph = nullptr;
        bool isDeclaration = false;
    };

    // A variable that a schema text brings into scope.
    struct Local {
        std::uint32_t position = 0; // where the text begins
        Component component;
        const lang::Paragraph* paragraph = nullptr;
    };

    struct Definition {
        const Global* global = nullptr;
        const lang::Paragraph* paragraph = nullptr;
    };

    std::vector<Mention> mentions;
    std::vector<std::pair<Origin, Origin>> ties;
    std::vector<Local> locals;
    std::vector<Definition> definitions;
    std::map<std::vector<lang::Name>, std::uint32_t> fieldLists;
};

} // namespace zrule::checker
