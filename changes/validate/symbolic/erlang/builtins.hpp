#pragma once

#include "changes/validate/symbolic/erlang/terms.hpp"

namespace zrule::changes::symbolic::erlang {

// An exception of Erlang.
struct Raised {
    std::string exceptionClass;
    Term reason;
};

// The operators and the built-in functions, along one walk. They throw Raised as Erlang raises.
class Builtins {
public:
    // If it excuses floats, arithmetic on one ends the path with an assumption, and otherwise as beyond reach.
    Builtins(Walk& walk, Universe& universe, bool excusesFloats)
        : walk_(walk), universe_(universe), excusesFloats_(excusesFloats) {}

    Term apply(const std::string& name, const std::vector<Term>& arguments);

    bool matches(const Term& one, const Term& other) { return compares(one, "=:=", other); }

    bool hasSize(const Term& term, std::size_t size);

    // Nothing if it is no boolean.
    std::optional<bool> truthOf(const Term& term);

    [[nodiscard]] Raised error(const std::string& reason) const { return {"error", universe_.atom(reason)}; }

    [[nodiscard]] Raised error(const std::string& tag, const Term& culprit) const {
        return {"error", tupleTerm({universe_.atom(tag), culprit})};
    }

private:
    struct Order {
        Formula isLess;
        Formula isEqual;
        Formula matches;
    };

    Order orderOf(const Term& left, const Term& right);
    bool compares(const Term& left, const std::string& symbol, const Term& right);
    bool passes(const Formula& test, const std::string& shown);
    std::optional<bool> hasType(const std::string& test, const Term& term);
    Formula integerOf(const Term& term, const char* reason, bool takesFloats);
    std::size_t indexInto(const Term& tuple, const Term& index);
    std::optional<Term> arithmetic(const std::string& name, const std::vector<Term>& arguments);
    std::optional<Term> logic(const std::string& name, const std::vector<Term>& arguments);
    std::optional<Term> onTuples(const std::string& name, const std::vector<Term>& arguments);

    [[nodiscard]] Term boolean(bool holds) const { return universe_.atom(holds ? "true" : "false"); }

    Walk& walk_;
    Universe& universe_;
    bool excusesFloats_;
};

} // namespace zrule::changes::symbolic::erlang
