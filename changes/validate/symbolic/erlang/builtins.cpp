#include "changes/validate/symbolic/erlang/builtins.hpp"

#include "animator/value/integer.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::changes::symbolic::erlang {
namespace {

using lang::isAmong;

// Null if it is no comparison.
const char* oppositeOf(std::string_view comparison) {
    const std::map<std::string_view, const char*> opposites{{"=:=", "=/="}, {"=/=", "=:="}, {"==", "/="}, {"/=", "=="},
                                                            {"<", ">="},    {">=", "<"},    {">", "=<"},  {"=<", ">"}};
    const auto found = opposites.find(comparison);
    return found == opposites.end() ? nullptr : found->second;
}

Formula onIntegers(const std::string& name, const Formula& left, const Formula& right) {
    if (isAmong(name, {"+", "-", "*"})) {
        return name == "+" ? left + right : name == "-" ? left - right : left * right;
    }
    if (isAmong(name, {"div", "rem"})) {
        return name == "div" ? quotient(left, right) : remainder(left, right);
    }
    if (isAmong(name, {"bsl", "bsr"})) {
        return shiftedLeft(left, name == "bsl" ? right : 0 - right);
    }
    return (name == "band" ? bitwiseAnd : name == "bor" ? bitwiseOr : bitwiseXor)(left, right);
}

} // namespace

Builtins::Order Builtins::orderOf(const Term& left, const Term& right) {
    const Term one = universe_.resolved(walk_, left);
    const Term other = universe_.resolved(walk_, right);
    const Formula isSameKind = equal(one.kind, other.kind);
    const Formula startsAlike = isSameKind && equal(one.value, other.value);
    Order rest{compare(one.rank, Op::Less, other.rank), equal(one.rank, other.rank),
               equal(one.rank, other.rank) && equal(one.identity, other.identity)};
    if (!startsAlike.is(false) && (one.isListed() || other.isListed())) {
        const std::size_t size = (one.isListed() ? one : other).elements.size();
        const std::vector<Term> ones = universe_.elements(one, size);
        const std::vector<Term> others = universe_.elements(other, size);
        rest = {Formula::truth(false), Formula::truth(true), Formula::truth(true)};
        for (std::size_t index = size; index-- > 0;) {
            const Order first = orderOf(ones[index], others[index]);
            rest = {first.isLess || (first.isEqual && rest.isLess), first.isEqual && rest.isEqual,
                    first.matches && rest.matches};
        }
    }
    return {compare(one.kind, Op::Less, other.kind) || (isSameKind && compare(one.value, Op::Less, other.value)) ||
                (startsAlike && rest.isLess),
            startsAlike && rest.isEqual, startsAlike && rest.matches};
}

bool Builtins::compares(const Term& left, const std::string& symbol, const Term& right) {
    const Order order = isAmong(symbol, {">", "=<"}) ? orderOf(right, left) : orderOf(left, right);
    const Formula relation = isAmong(symbol, {"=:=", "=/="}) ? order.matches
                             : isAmong(symbol, {"==", "/="}) ? order.isEqual
                                                             : order.isLess;
    return walk_.decide(isAmong(symbol, {"=:=", "==", "<", ">"}) ? relation : !relation,
                        fmt::format("{} {} {}", left.shown, symbol, right.shown),
                        fmt::format("{} {} {}", left.shown, oppositeOf(symbol), right.shown));
}

bool Builtins::passes(const Formula& test, const std::string& shown) {
    return walk_.decide(test, shown, "not " + shown);
}

bool Builtins::hasSize(const Term& term, std::size_t size) {
    const std::string pattern = tupleTerm(std::vector<Term>(size, {.shown = "_"})).shown;
    return walk_.decide(isTupleOf(term, size), term.shown + " is " + pattern, term.shown + " is not " + pattern);
}

std::optional<bool> Builtins::truthOf(const Term& term) {
    for (const bool truth : {true, false}) {
        if (matches(term, boolean(truth))) {
            return truth;
        }
    }
    return std::nullopt;
}

std::optional<bool> Builtins::hasType(const std::string& test, const Term& term) {
    const std::string shown = fmt::format("{}({})", test, term.shown);
    if (isAmong(test, {"is_integer", "is_float"})) {
        return passes(test == "is_integer" ? isInteger(term) : isFloat(term), shown);
    }
    if (isAmong(test, {"is_number", "is_atom", "is_tuple"})) {
        return passes(equal(term.kind, test == "is_number" ? Number : test == "is_atom" ? Atom : Tuple), shown);
    }
    if (test == "is_boolean") {
        return passes(orderOf(term, boolean(true)).matches || orderOf(term, boolean(false)).matches, shown);
    }
    const bool asksForCollection = isAmong(test, {"is_list", "is_map", "is_binary", "is_bitstring"});
    if (!asksForCollection && !isAmong(test, {"is_function", "is_pid", "is_port", "is_reference"})) {
        return std::nullopt;
    }
    const std::string kinds = asksForCollection ? "a list, a map or a binary" : "a fun, a pid, a port or a reference";
    if (walk_.decide(equal(term.kind, asksForCollection ? Collection : Handle), term.shown + " is " + kinds,
                     "not " + shown)) {
        throw Beyond{kinds};
    }
    return false;
}

Formula Builtins::integerOf(const Term& term, const char* reason, bool takesFloats) {
    if (*hasType("is_integer", term)) {
        return term.value;
    }
    if (!takesFloats ||
        !walk_.decide(equal(term.kind, Number), "is_float(" + term.shown + ")", "not is_float(" + term.shown + ")")) {
        throw error(reason);
    }
    throw excusesFloats_ ? Ending{Ending::Kind::Excused, "no argument is or holds a float"}
                         : Ending{Ending::Kind::Beyond, "arithmetic on a float"};
}

std::optional<Term> Builtins::arithmetic(const std::string& name, const std::vector<Term>& arguments) {
    const bool takesFloats = isAmong(name, {"+", "-", "*", "abs"});
    if (arguments.size() == 1 && isAmong(name, {"+", "-", "bnot", "abs"})) {
        const Formula operand = integerOf(arguments[0], name == "abs" ? "badarg" : "badarith", takesFloats);
        const bool negates = name == "abs" ? walk_.decide(compare(operand, Op::Less, 0)) : name == "-";
        return integerTerm(name == "bnot" ? -1 - operand : negates ? 0 - operand : operand);
    }
    if (arguments.size() != 2 || !isAmong(name, {"+", "-", "*", "div", "rem", "bsl", "bsr", "band", "bor", "bxor"})) {
        return std::nullopt;
    }
    const Formula left = integerOf(arguments[0], "badarith", takesFloats);
    const Formula right = integerOf(arguments[1], "badarith", takesFloats);
    if (isAmong(name, {"div", "rem"}) && walk_.decide(equal(right, 0))) {
        throw error("badarith");
    }
    return integerTerm(name.starts_with('b') ? onIntegers(name, walk_.simplified(left), walk_.simplified(right))
                                             : onIntegers(name, left, right));
}

std::optional<Term> Builtins::logic(const std::string& name, const std::vector<Term>& arguments) {
    if (!isAmong(name, {"not", "and", "or", "xor"}) || arguments.size() != (name == "not" ? 1 : 2)) {
        return std::nullopt;
    }
    int trueOnes = 0;
    for (const Term& argument : arguments) {
        const std::optional<bool> truth = truthOf(argument);
        if (!truth) {
            throw error("badarg");
        }
        trueOnes += *truth ? 1 : 0;
    }
    return boolean(name == "or" ? trueOnes > 0 : trueOnes == (name == "not" ? 0 : name == "xor" ? 1 : 2));
}

std::size_t Builtins::indexInto(const Term& tuple, const Term& index) {
    const Formula place = walk_.simplified(integerOf(index, "badarg", false));
    if (!*hasType("is_tuple", tuple) ||
        !walk_.decide(within(place, 1, tuple.value), fmt::format("{} has element {}", tuple.shown, index.shown),
                      fmt::format("{} has no element {}", tuple.shown, index.shown))) {
        throw error("badarg");
    }
    if (place.isNumber()) {
        return animator::clampToSize(place.number());
    }
    if (!tuple.isListed()) {
        throw Beyond{"an unknown element of a tuple of unknown size"};
    }
    std::size_t candidate = 1;
    while (candidate < tuple.elements.size() && !walk_.decide(equal(place, animator::fromSize(candidate)))) {
        ++candidate;
    }
    return candidate;
}

std::optional<Term> Builtins::onTuples(const std::string& name, const std::vector<Term>& arguments) {
    if (name == "tuple_size" && arguments.size() == 1) {
        const Term& tuple = arguments[0];
        if (!*hasType("is_tuple", tuple)) {
            throw error("badarg");
        }
        return integerTerm(tuple.isListed() ? tuple.value
                                            : Formula::variable(tuple.value.nameInZ(), name + "(" + tuple.shown + ")"));
    }
    if (name == "element" && arguments.size() == 2) {
        const Term tuple = universe_.resolved(walk_, arguments[1]);
        return universe_.element(tuple, indexInto(tuple, arguments[0]));
    }
    if (name == "setelement" && arguments.size() == 3) {
        Term tuple = universe_.resolved(walk_, arguments[1]);
        const std::size_t index = indexInto(tuple, arguments[0]);
        if (!tuple.isListed()) {
            throw Beyond{"setelement/3 on a tuple of unknown size"};
        }
        tuple.elements[index - 1] = arguments[2];
        return tupleTerm(std::move(tuple.elements));
    }
    if (name == "is_record" && arguments.size() == 3 && equal(arguments[1].kind, Atom).is(true) &&
        (isInteger(arguments[2]) && within(arguments[2].value, 1, 255)).is(true)) {
        return boolean(hasSize(arguments[0], animator::clampToSize(arguments[2].value.number())) &&
                       matches(universe_.element(arguments[0], 1), arguments[1]));
    }
    return std::nullopt;
}

Term Builtins::apply(const std::string& name, const std::vector<Term>& arguments) {
    if (arguments.size() == 2 && oppositeOf(name) != nullptr) {
        return boolean(compares(arguments[0], name, arguments[1]));
    }
    if (arguments.size() == 2 && isAmong(name, {"min", "max"})) {
        return arguments[compares(arguments[0], name == "min" ? ">" : "<", arguments[1]) ? 1 : 0];
    }
    if (arguments.size() == 1 ? isAmong(name, {"error", "exit", "throw"}) : arguments.size() == 2 && name == "error") {
        throw Raised{name, arguments[0]};
    }
    if (const std::optional<bool> truth = arguments.size() == 1 ? hasType(name, arguments[0]) : std::nullopt) {
        return boolean(*truth);
    }
    for (const auto family : {&Builtins::arithmetic, &Builtins::logic, &Builtins::onTuples}) {
        if (std::optional<Term> result = (this->*family)(name, arguments)) {
            return std::move(*result);
        }
    }
    throw Beyond{std::isalpha(static_cast<unsigned char>(name[0])) != 0
                     ? fmt::format("a call of {}/{}", name, arguments.size())
                     : "the operator " + name};
}

} // namespace zrule::changes::symbolic::erlang
