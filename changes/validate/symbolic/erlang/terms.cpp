#include "changes/validate/symbolic/erlang/terms.hpp"

#include "animator/value/integer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::changes::symbolic::erlang {
namespace {

// Between two atoms of the code, there is a place for each part of the arguments.
constexpr int placesPerAtom = 1000;
constexpr std::size_t mostParts = 200;
constexpr std::size_t longestTerm = 10'000;

std::string quoted(const std::string& atom) {
    const auto isPlain = [](unsigned char letter) {
        return letter < 0x80 && (std::isalnum(letter) != 0 || letter == '_');
    };
    if (!atom.empty() && atom.front() >= 'a' && atom.front() <= 'z' && std::ranges::all_of(atom, isPlain)) {
        return atom;
    }
    std::string text;
    for (const char letter : atom) {
        const auto code = static_cast<unsigned char>(letter);
        text += code < ' '                         ? fmt::format("\\x{:02X}", code)
                : letter == '\'' || letter == '\\' ? std::string{'\\', letter}
                                                   : std::string{letter};
    }
    return "'" + text + "'";
}

std::string z(const Formula& formula) {
    return textOf(formula, Spelling::Z);
}

std::string positionOf(std::size_t argument) {
    return fmt::format("arg{}", argument + 1);
}

// An underscore before a digit would make a subscript.
std::string positionOf(const std::string& tuple, std::size_t index) {
    return fmt::format("{}_e{}", tuple, index);
}

Formula isWellFormed(const Term& term) {
    const Formula isBare = equal(term.rank, 0) && equal(term.identity, 0);
    return within(term.kind, Number, Collection) && compare(term.rank, Op::AtLeast, 0) &&
           (!(isInteger(term) || equal(term.kind, Atom)) || isBare) &&
           (!equal(term.kind, Tuple) || compare(term.value, Op::AtLeast, 0)) &&
           (!(equal(term.kind, Handle) || equal(term.kind, Collection)) || equal(term.value, 0));
}

} // namespace

Term integerTerm(const Formula& value) {
    return {.value = value, .shown = textOf(value, Spelling::Erlang)};
}

Term tupleTerm(std::vector<Term> elements) {
    std::string shown;
    for (const Term& element : elements) {
        shown += (shown.empty() ? "" : ", ") + element.shown;
    }
    if (shown.size() > longestTerm) {
        throw Beyond{"a very large tuple"};
    }
    return {.kind = Tuple,
            .value = animator::fromSize(elements.size()),
            .shown = "{" + shown + "}",
            .elements = std::move(elements)};
}

Formula isInteger(const Term& term) {
    return equal(term.kind, Number) && equal(term.identity, 0);
}

Formula isFloat(const Term& term) {
    return equal(term.kind, Number) && !equal(term.identity, 0);
}

Formula isTupleOf(const Term& term, std::size_t size) {
    return equal(term.kind, Tuple) && equal(term.value, animator::fromSize(size));
}

// Atoms are ordered by their characters, as their UTF-8 is by its bytes.
Universe::Universe(const std::set<std::string>& atoms) {
    int place = 0;
    for (const std::string& name : atoms) {
        places_[name] = place += placesPerAtom;
    }
}

Term Universe::atom(const std::string& name) const {
    return {.kind = Atom, .value = places_.at(name), .shown = quoted(name)};
}

Term Universe::partAt(const std::string& position, const std::string& shown) {
    if (!parts_.contains(position)) {
        if (parts_.size() == mostParts) {
            throw Beyond{fmt::format("more than {} parts of the arguments", mostParts)};
        }
        const auto input = [&](const char* role) { return Formula::variable(position + "_" + role + "?", shown); };
        parts_[position].term = {input("kind"), input("value"), input("rank"), input("identity"), shown, position};
    }
    return parts_.at(position).term;
}

Term Universe::argument(std::size_t index, const std::string& shown) {
    return partAt(positionOf(index), shown);
}

Term Universe::element(const Term& tuple, std::size_t index) {
    return tuple.isListed()
               ? tuple.elements.at(index - 1)
               : partAt(positionOf(tuple.position, index), fmt::format("element({}, {})", index, tuple.shown));
}

std::vector<Term> Universe::elements(const Term& tuple, std::size_t size) {
    std::vector<Term> elements;
    for (std::size_t index = 1; index <= size; ++index) {
        elements.push_back(element(tuple, index));
    }
    if (!tuple.isListed()) {
        parts_.at(tuple.position).sizes.insert(size);
    }
    return elements;
}

Term Universe::resolved(const Walk& walk, const Term& term) {
    if (term.position.empty()) {
        return term;
    }
    if (walk.knows(isInteger(term)) || walk.knows(equal(term.kind, Atom))) {
        return {.kind = walk.simplified(term.kind), .value = term.value, .shown = term.shown};
    }
    const Formula size = walk.simplified(term.value);
    if (!size.isNumber() || !walk.knows(equal(term.kind, Tuple))) {
        return term;
    }
    Term listed = tupleTerm(elements(term, animator::clampToSize(size.number())));
    listed.shown = term.shown;
    return listed;
}

std::string Universe::inZ(const Term& term) {
    if (!term.position.empty()) {
        parts_.at(term.position).isInResult = true;
        return term.position + "?";
    }
    if (!term.isListed()) {
        return (isInteger(term).is(true) ? "integer(" : "atom(") + z(term.value) + ")";
    }
    std::vector<std::string> elements;
    std::ranges::transform(term.elements, std::back_inserter(elements), [&](const Term& one) { return inZ(one); });
    tupleSizes_.insert(elements.size());
    return elements.empty() ? "tuple0" : fmt::format("tuple{}({})", elements.size(), fmt::join(elements, ", "));
}

// A part that one version gives back whole must equal what the other builds from its elements.
std::string Universe::wholeInZ(const Part& part) {
    const Term& term = part.term;
    std::string text = fmt::format("\n    if {0} then integer({1})\n    else if {2} then atom({1})", z(isInteger(term)),
                                   z(term.value), z(equal(term.kind, Atom)));
    for (const std::size_t size : part.sizes) {
        text += fmt::format("\n    else if {} then {}", z(isTupleOf(term, size)), inZ(tupleTerm(elements(term, size))));
    }
    return text +
           fmt::format("\n    else other({}, {}, {}, {})", z(term.kind), z(term.value), z(term.rank), z(term.identity));
}

std::string Universe::typesInZ() const {
    std::string text =
        R"(-- Each part of an argument is four integers. Terms are ordered by the first three, and match if all agree.
--   kind: 1 a number; 2 an atom; 3 a reference, fun, port or pid; 4 a tuple; 5 a map, list or bit string
--   value: of a number, rounded down; of an atom, its place; of a tuple, its size; else 0
--   rank, identity: whatever else tells it from others. An integer and an atom have 0 for both
-- The places of the atoms:
)";
    for (const auto& [name, place] : places_) {
        text += fmt::format("--   {} {}\n", place, quoted(name));
    }
    text += "TERM ::= integer <<int>> | atom <<int>> | other <<int cross int cross int cross int>>";
    for (const std::size_t size : tupleSizes_) {
        const std::vector<std::string_view> factors(size, "TERM");
        text += size == 0 ? "\n  | tuple0" : fmt::format("\n  | tuple{} <<{}>>", size, fmt::join(factors, " cross "));
    }
    return text +
           "\nOUTCOME ::= returns <<TERM>> | raises_error <<TERM>> | raises_exit <<TERM>> | raises_throw <<TERM>>\n"
           "  | undefined | unknown\n";
}

void Universe::describe(Lifting& lifting) {
    std::vector<std::string> preferences;
    for (const auto& [position, part] : parts_) {
        const Term& term = part.term;
        lifting.declarations.push_back(
            fmt::format("{}, {}, {}, {} : int", z(term.kind), z(term.value), z(term.rank), z(term.identity)));
        lifting.constraints.push_back(z(isWellFormed(term)));
        if (part.isInResult) {
            lifting.declarations.push_back(position + "? : TERM");
            lifting.constraints.push_back(position + "? =" + wholeInZ(part));
        }
        Formula isPlain = isInteger(term) || equal(term.kind, Atom);
        for (const std::size_t size : part.sizes) {
            isPlain = isPlain || isTupleOf(term, size);
        }
        preferences.push_back("(" + z(isPlain) + ")");
    }
    lifting.preference = fmt::format("{}", fmt::join(preferences, " and "));
    lifting.types = typesInZ();
}

// Between two atoms of the code, one that is only a little after the first.
std::string Universe::atomAt(const Integer& place) const {
    std::string name = "A" + place.digits();
    for (const auto& [known, itsPlace] : places_) {
        if (const Integer distance = animator::subtract(place, Integer::integer(itsPlace));
            animator::sign(distance) >= 0) {
            name = animator::sign(distance) == 0 ? known : known + distance.digits();
        }
    }
    return name;
}

Tree Universe::example(std::size_t index, const Assignment& assignment) const {
    return exampleAt(positionOf(index), assignment);
}

Tree Universe::exampleAt(const std::string& position, const Assignment& assignment) const {
    const Term& term = parts_.at(position).term;
    const auto given = [&](const Formula& input) { return assignment.at(input.nameInZ()); };
    const Integer value = given(term.value);
    const Tree serial{"integer", animator::add(given(term.rank), given(term.identity)).digits()};
    switch (given(term.kind).small()) {
    case Number:
        if (animator::sign(given(term.identity)) == 0) {
            return {"integer", value.digits()};
        }
        return {animator::sign(given(term.rank)) == 0 ? "whole" : "fraction", value.digits()};
    case Atom:
        return {"atom", atomAt(value)};
    case Tuple: {
        Tree tuple{"tuple"};
        for (std::size_t index = 1; index <= std::min(animator::clampToSize(value), longestTerm); ++index) {
            const std::string inner = positionOf(position, index);
            tuple.parts.push_back(parts_.contains(inner) ? exampleAt(inner, assignment) : serial);
        }
        return tuple;
    }
    default:
        return {given(term.kind).small() == Handle ? "fun" : "list", "", {serial}};
    }
}

} // namespace zrule::changes::symbolic::erlang
