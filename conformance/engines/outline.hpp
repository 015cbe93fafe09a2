#pragma once

#include "conformance/engines/trial.hpp"

// A program's code as trees. A rule's outcome has no text, and numbers its nodes and steps in a way of its own, so this
// is what it has in common with the program that is read after an edit.
namespace zrule::conformance::engines {

struct Phrase {
    std::string label; // its kind, and any name, arity and module. Empty for a literal or an operator
    bool isDeclaration = false;
    bool isOrdered = true; // false where the state gives several parts one step
    std::vector<Phrase> parts;
};

// One phrase for each clause of a function, and for other code at the top of a module. Exports, imports and signatures
// are left out: they follow from the code, and the compiler checks them.
using Outline = std::vector<Phrase>;

// The statement that gives a value to a variable of one of these names may stand anywhere in its clause.
using FloatingNames = std::vector<std::string>;

// The variables to which a rule gives a value without saying in which statement.
FloatingNames floatingNamesOf(const Program& outcome);

Outline outlineOf(const Program& program, const FloatingNames& floating);

bool matches(const Phrase& wanted, const Phrase& actual);

// What is left of each side once the phrases that match are paired off.
struct Leftovers {
    std::vector<const Phrase*> wanted;
    std::vector<const Phrase*> actual;

    [[nodiscard]] bool isEmpty() const { return wanted.empty() && actual.empty(); }
};

Leftovers pairOff(const std::vector<Phrase>& wanted, const std::vector<Phrase>& actual);

} // namespace zrule::conformance::engines
