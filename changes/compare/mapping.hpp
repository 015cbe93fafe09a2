#pragma once

#include "checker/specification.hpp"

namespace zrule::changes::compare {

// Takes components of one design to terms on the components of another. Unless it is told otherwise, it takes x' to
// the primed term of x, and any other name to the same name.
class Mapping {
public:
    Mapping(checker::Specification& specification, const checker::Schema* from, const checker::Schema* to)
        : specification_(specification), from_(from), to_(to) {}

    // Reads lines of the form `name == term`. Each fault is reported with its place in the source.
    void read(const lang::Source& source, lang::Diagnostics& diagnostics);

    // Throws lang::Failure if the predicate uses a component that has no image.
    [[nodiscard]] const checker::Term* translate(const checker::Term* predicate) const;

private:
    struct Entry {
        const checker::Variable* component = nullptr;
        const checker::Term* image = nullptr;
        lang::Span span;
    };

    void readLine(lang::Span line, lang::Diagnostics& diagnostics);
    [[nodiscard]] const checker::Variable* componentAt(lang::Span name) const;
    [[nodiscard]] const Entry* entryFor(checker::Identifier name) const;
    [[nodiscard]] const checker::Term* primed(const Entry& entry, const checker::Variable* component) const;
    [[nodiscard]] const checker::Term* imageOf(const checker::Variable* component, lang::Span use) const;

    checker::Specification& specification_;
    const checker::Schema* from_;
    const checker::Schema* to_;
    std::vector<Entry> entries_;
};

} // namespace zrule::changes::compare
