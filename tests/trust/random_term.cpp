#include "tests/trust/random_term.hpp"

#include <array>
#include <map>

namespace zrule::tests {
namespace {

struct Sort {
    std::vector<std::string_view> leaves; // the simplest first
    std::vector<std::string_view> forms;
};

// The variables i, j, c, k, e, q and m are bound around the whole term, so a binder may hide them at any depth.
const std::map<char, Sort>& sorts() {
    static const std::map<char, Sort> table{
        {'P', // predicates
         {{"true", "false", "i < j", "c in k"},
          {"not $P",
           "$P and $P",
           "$P or $P",
           "$P => $P",
           "$P <=> $P",
           "$I = $I",
           "$I < $I",
           "$I <= $I",
           "$I > $I",
           "$I >= $I",
           "$I in $S",
           "$C notin $K",
           "$S = $S",
           "$K /= $K",
           "$R = $R",
           "$Q = $Q",
           "$S subseteq $S",
           "$K subset $K",
           "$K in $W",
           "$R in $U",
           "$Q prefix $Q",
           "$Q suffix $Q",
           "$Q infix $Q",
           "$C inbag $B",
           "$B subbag $B",
           "disjoint <<$K, $K>>",
           "<<$K, $K>> partition $K",
           "forall i : $S | $P @ $P",
           "exists i : $S @ $P",
           "exists1 c : $K @ $P",
           "forall i, j : $S | $I = $I @ $P",
           "exists k : $W @ $P",
           "exists i : $S | i = $I @ $P",
           "exists r : $U @ r(|$K|) = $K",
           "forall c : $K @ exists j : $S @ $P",
           "let j == $I @ $P",
           "$O = $O"}}},
        {'I', // integers
         {{"0", "1", "2", "3", "-1", "i", "j"},
          {"$I + $I",
           "$I - $I",
           "$I * $I",
           "$I div $I",
           "$I mod $I",
           "-$I",
           "succ $I",
           "#$S",
           "#$K",
           "#$Q",
           "#$W",
           "#$U",
           "min $S",
           "max $S",
           "count $B $C",
           "$B bcount $C",
           "if $P then $I else $I",
           "(mu i : $S | $P)",
           "first ($I, $C)",
           "{| a == $I, b == $C |}.a",
           "(lambda i : $S @ $I) $I"}}},
        {'C', // colours
         {{"red", "green", "blue", "c"},
          {"head $Q", "last $Q", "$Q $I", "$R $C", "second ($I, $C)", "($I, $C, $C).3"}}},
        {'O', // a free type with a constructor
         {{"none", "some(1)"}, {"some $I", "if $P then $O else $O"}}},
        {'S', // sets of integers
         {{"{0}", "1 .. 3", "{-1, 2}", "emptyset[int]", "{i, j}"},
          {"$I .. $I", "{$I, $I}", "$S union $S", "$S inter $S", "$S setminus $S", "$S symdiff $S", "dom $Q", "ran $B",
           "{i : $S | $P}", "{i, j : $S | $P @ $I}", "bigunion {$S, $S}", "some~(|{$O, $O}|)"}}},
        {'K', // sets of colours
         {{"{red}", "COLOUR", "{green, blue}", "emptyset[COLOUR]", "k"},
          {"{$C, $C}", "$K union $K", "$K inter $K", "$K setminus $K", "dom $R", "ran $R", "ran $Q", "dom $B",
           "$R(|$K|)", "$Q(|$S|)", "bigunion $W", "biginter $W", "{c : $K | $P}", "{i : $S @ $C}"}}},
        {'W', // sets of sets of colours
         {{"{{red}}", "emptyset[power COLOUR]"},
          {"power $K", "power1 $K", "finset $K", "finset1 $K", "{$K, $K}", "{k : $W | $P}", "$W inter $W"}}},
        {'R', // relations on colours
         {{"{red |-> green}", "{red |-> green, green |-> blue, blue |-> red}", "{red |-> red, red |-> blue}", "e"},
          {"id $K", "$K cross $K", "$R union $R", "$R comp $R", "$R circ $R", "$K <| $R", "$K <<| $R", "$R |> $K",
           "$R |>> $K", "$R~", "$R (+) $R", "$R^+", "$R^*", "iter ($I mod 5 - 2) $R", "(lambda c : $K @ $C)",
           "$Q~ comp $Q", "{$C |-> $C}"}}},
        {'U', // sets of relations on colours
         {{"{{red |-> green}}"},
          {"$K <-> $K", "$K -+> $K", "$K -> $K", "$K >+> $K", "$K >-> $K", "$K -+>> $K", "$K ->> $K", "$K >->> $K",
           "$K -++> $K", "$K >++> $K"}}},
        {'Q', // relations from integers to colours, which are mostly sequences
         {{"<<red>>", "<<green, red, green>>", "emptyset[int cross COLOUR]", "<<c, blue>>", "q"},
          {"<<$C, $C>>", "$Q ^ $Q", "rev $Q", "tail $Q", "front $Q", "$Q filter $K", "$S extract $Q", "squash $Q",
           "dcat <<$Q, $Q>>", "$Q comp $R", "$Q (+) {$I |-> $C}", "$S <| $Q"}}},
        {'B', // relations from colours to integers, which are mostly bags
         {{"{: red :}", "{: red, blue, red :}", "m"},
          {"{: $C, $C :}", "$B bagplus $B", "$B bagminus $B", "$I bagscale $B", "items $Q", "$Q~"}}},
    };
    return table;
}

// Distributions differ between standard libraries, and a seed must mean the same everywhere.
template <typename Items>
auto pick(std::mt19937& random, const Items& items) {
    return items[random() % items.size()];
}

RandomTerm generate(std::mt19937& random, char sort, int depth) {
    const Sort& choices = sorts().at(sort);
    RandomTerm term{sort, pick(random, depth == 0 || random() % 6 == 0 ? choices.leaves : choices.forms)};
    for (std::size_t at = term.pattern.find('$'); at != std::string_view::npos; at = term.pattern.find('$', at + 1)) {
        term.operands.push_back(generate(random, term.pattern[at + 1], depth - 1));
    }
    return term;
}

std::string spell(const RandomTerm& term) {
    std::string text = "(";
    auto next = term.operands.begin();
    for (std::size_t at = 0; at < term.pattern.size(); ++at) {
        if (term.pattern[at] == '$') {
            text += " " + spell(*next++) + " ";
            ++at;
        } else {
            text += term.pattern[at];
        }
    }
    return text + ")";
}

// Tries a leaf or one of its own operands in the place of `part`, and then the same for each operand.
bool shrinkPart(RandomTerm& part, bool isWhole, const std::function<bool()>& stillFails) {
    const RandomTerm original = part;
    std::vector<RandomTerm> smaller = original.operands;
    if (!smaller.empty()) {
        smaller.push_back({part.sort, sorts().at(part.sort).leaves.front()});
    }
    for (const RandomTerm& candidate : smaller) {
        part = candidate;
        if ((isWhole || candidate.sort == original.sort) && stillFails()) {
            return true;
        }
    }
    part = original;
    for (RandomTerm& operand : part.operands) {
        if (shrinkPart(operand, false, stillFails)) {
            return true;
        }
    }
    return false;
}

} // namespace

std::string RandomTerm::text() const {
    return "let i == 1; j == 2; c == green; k == {red, green}; e == {blue |-> blue}; q == <<blue, red>>; "
           "m == {: green :} @ " +
           spell(*this);
}

std::string RandomTerm::openText() const {
    return spell(*this);
}

std::string randomValuesOfVariables(std::mt19937& random) {
    constexpr std::array colours{"red", "green", "blue"};
    const auto number = [&] { return std::to_string(static_cast<int>(random() % 7) - 2); };
    const auto colour = [&] { return std::string(pick(random, colours)); };
    const auto pair = [&] { return colour() + " |-> " + colour(); };
    const auto few = [&](const auto& item) {
        std::string items;
        for (auto left = random() % 4; left > 0; --left) {
            items += item() + (left > 1 ? ", " : "");
        }
        return items;
    };
    std::string values = "let i == " + number();
    values += "; j == " + number();
    values += "; c == " + colour();
    values += "; k == COLOUR inter {" + few(colour) + "}";
    values += "; e == COLOUR <| {" + few(pair) + "} |> COLOUR";
    values += "; q == <<" + few(colour) + ">> |> COLOUR";
    return values + "; m == COLOUR <| {: " + few(colour) + " :} @ ";
}

std::string randomTermContext() {
    return "COLOUR ::= red | green | blue\nOPTION ::= none | some<<0 .. 2>>\n";
}

RandomTerm randomTerm(std::mt19937& random, int depth) {
    return generate(random, pick(random, std::string_view("PPPPIICOSKWRUQB")), depth);
}

RandomTerm randomPredicate(std::mt19937& random, int depth) {
    return generate(random, 'P', depth);
}

RandomTerm shrink(RandomTerm term, const std::function<bool(const RandomTerm&)>& fails) {
    while (shrinkPart(term, true, [&] { return fails(term); })) {
    }
    return term;
}

} // namespace zrule::tests
