#pragma once

#include "checker/infer/type_term.hpp"
#include "spec-lang/tree/term.hpp"

#include <string>

namespace zrule::checker {

// A type in the author's notation and abbreviations, cut short if it is very long. Unknowns show as `?`.
std::string describeType(const TypeTerm* type, const lang::NameTable& names, lang::Notation notation,
                         lang::Terms formals);

// Writes global names with their types as `fuzz -t` does.
class TypeListing {
public:
    explicit TypeListing(lang::NameTable& names);

    void setPrintName(lang::Name word, std::string_view text) { printNames_[word] = text; }

    // The shape in which a name is shown, as `_ + _`.
    void setOperator(const lang::Operator* op) { operators_[op->name] = op; }

    void add(const Global& global);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    [[nodiscard]] std::string plainName(lang::Name name) const;
    [[nodiscard]] std::string declaredName(lang::Name name) const;
    [[nodiscard]] std::string typeText(const TypeTerm* type) const;

    const lang::NameTable& names_;
    lang::NameMap<std::string_view> printNames_;
    lang::NameMap<const lang::Operator*> operators_;
    std::string text_;
};

} // namespace zrule::checker
