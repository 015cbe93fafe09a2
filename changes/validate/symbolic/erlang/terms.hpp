#pragma once

#include "changes/validate/symbolic/lifting.hpp"

namespace zrule::changes::symbolic::erlang {

// The kinds of term, in Erlang's order.
enum Kind : std::uint8_t {
    Number = 1,
    Atom,
    Handle, // a reference, a fun, a port or a pid
    Tuple,
    Collection, // a map, a list or a bit string
};

// Any terms can be given four integers each, so that Erlang's order is the lexicographic order of the first three, and
// two terms match if all four agree. Hence what is proved for all such integers holds for all terms.
struct Term {
    Formula kind = Number;
    Formula value = 0;    // of a number, rounded down; of an atom, its place among the atoms; of a tuple, its size
    Formula rank = 0;     // 0 for a whole number or an atom, and above 0 for any other number
    Formula identity = 0; // 0 for an integer or an atom, and not for a float
    std::string shown;
    std::string position;       // if it is some unknown part of the arguments, such as `arg1_2`
    std::vector<Term> elements; // if it is a tuple, and has no position; then `rank` and `identity` are not used

    [[nodiscard]] bool isListed() const { return position.empty() && equal(kind, Tuple).is(true); }
};

Term integerTerm(const Formula& value);
Term tupleTerm(std::vector<Term> elements); // throws Beyond if it is very large

Formula isInteger(const Term& term);
Formula isFloat(const Term& term);
Formula isTupleOf(const Term& term, std::size_t size);

// The atoms and the parts of the arguments that the two versions of a function speak of. A part becomes an input of the
// operations when either version first looks at it.
class Universe {
public:
    explicit Universe(const std::set<std::string>& atoms);

    // One of those that it was given.
    [[nodiscard]] Term atom(const std::string& name) const;

    Term argument(std::size_t index, const std::string& shown);

    // From 1. It means something only where the term is a tuple that is large enough.
    Term element(const Term& tuple, std::size_t index);

    // Likewise only where it is a tuple of this size, which it has if it is listed.
    std::vector<Term> elements(const Term& tuple, std::size_t size);

    // The same term, with its form spelt out if the walk has come to know it.
    Term resolved(const Walk& walk, const Term& term);

    // As a TERM of Z.
    std::string inZ(const Term& term);

    // Adds the types and the inputs, once all paths are known.
    void describe(Lifting& lifting);

    // A term that has the integers which the assignment gives to this argument, or nearly so.
    [[nodiscard]] Tree example(std::size_t index, const Assignment& assignment) const;

private:
    struct Part {
        Term term;
        std::set<std::size_t> sizes; // for which it has been taken apart
        bool isInResult = false;
    };

    Term partAt(const std::string& position, const std::string& shown);
    std::string wholeInZ(const Part& part);
    [[nodiscard]] std::string typesInZ() const;
    [[nodiscard]] std::string atomAt(const Integer& place) const;
    [[nodiscard]] Tree exampleAt(const std::string& position, const Assignment& assignment) const;

    std::map<std::string, int> places_;
    std::map<std::string, Part> parts_; // by position, so each comes before its elements
    std::set<std::size_t> tupleSizes_;  // in results
};

} // namespace zrule::changes::symbolic::erlang
