#pragma once

#include "changes/validate/symbolic/erlang/builtins.hpp"

namespace zrule::changes::symbolic::erlang {

// Runs the functions of one version along a walk. Their trees come from languages/erlang/scripts/zrule_subset.erl.
class Execution {
public:
    Execution(Walk& walk, Universe& universe, languages::Versions& versions, Age age, bool excusesFloats)
        : walk_(walk), universe_(universe), builtins_(walk, universe, excusesFloats), versions_(versions), age_(age) {}

    // Throws Raised as Erlang raises.
    Term call(const std::string& label, const std::vector<Term>& arguments);

private:
    using Bindings = std::map<std::string_view, Term>;

    Term evaluate(const Tree& expression, Bindings& bindings);
    std::vector<Term> evaluateEach(const std::vector<Tree>& operands, Bindings& bindings);
    Term shortCircuit(const Tree& expression, Bindings& bindings);
    Term attempt(const Tree& expression, Bindings bindings);
    std::optional<Term> choose(std::span<const Tree> clauses, const std::vector<Term>& subjects, Bindings& bindings);
    bool matchEach(const std::vector<Tree>& patterns, const std::vector<Term>& subjects, Bindings& bindings);
    bool match(const Tree& pattern, const Term& subject, Bindings& bindings);
    bool admits(const Tree& guard, Bindings& bindings);

    Walk& walk_;
    Universe& universe_;
    Builtins builtins_;
    languages::Versions& versions_;
    Age age_;
};

// The atoms that running any code may bring up.
std::set<std::string> implicitAtoms();

} // namespace zrule::changes::symbolic::erlang
