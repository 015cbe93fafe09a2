#pragma once

#include "languages/c/clang/unit.hpp"

#include <set>

namespace zrule::languages::c {

struct Macro {
    std::optional<Range> range; // from its name to the end of its body
    std::vector<std::string> parameters;
    std::vector<std::string> body;

    [[nodiscard]] bool hasParameter(std::string_view word) const;
};

// The macros of a unit, as far as they bear on the names that they expand to.
class Macros {
public:
    explicit Macros(Unit& unit);

    [[nodiscard]] std::vector<std::string> names() const;

    [[nodiscard]] bool isMacro(std::string_view word) const { return definitions_.contains(word); }

    // The macro in whose definition the text stands, if it is ever expanded.
    [[nodiscard]] const Macro* around(const Range& text) const;

    // The macro of that name, if it is ever expanded, and all those that it mentions in turn.
    [[nodiscard]] std::set<const Macro*> reachedFrom(std::string_view word) const;

    // Whether `#` or `##` may also take the token, so that its spelling matters.
    [[nodiscard]] bool mayQuote(const Range& spelled, const std::optional<Range>& written) const;

private:
    void addExpanded(const std::string& name);
    void findQuoting();
    [[nodiscard]] bool mentionsQuoting(const Macro& macro) const;

    Unit& unit_;
    std::multimap<std::string, CXCursor, std::less<>> definitions_;
    std::multimap<std::string, Macro> expanded_;
    std::map<Range, const Macro*> byRange_;
    std::set<std::string> quoting_;
    std::set<Range> quotedArguments_; // they do not overlap
};

} // namespace zrule::languages::c
