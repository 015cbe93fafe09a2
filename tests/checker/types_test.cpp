#include "checker/print/print.hpp"
#include "tests/support/checked.hpp"
#include "tests/support/verdicts.hpp"

#include <doctest/doctest.h>

using namespace zrule;
using tests::expectVerdicts;
using tests::zed;

namespace {

constexpr const char* library = R"([BOOK, READER]
TREE ::= leaf | fork <<TREE cross TREE>>
Pair[X] == X cross X
axdef
  novel : BOOK; ann : READER; shelf : seq BOOK; loans : BOOK -+> READER
end
gendef[X, Y]
  swap : X cross Y -> Y cross X
end
Stock == [held : power BOOK; size : nat]
Add == [Delta Stock; book? : BOOK]
Pick == [book! : BOOK]
Cell[X] == [content : X]
)";

std::string latexLibrary() {
    return zed(R"([BOOK, READER] \also Stock \defs [held : \power BOOK; size : \nat])") +
           R"(\begin{axdef} novel : BOOK; ann : READER; loans : BOOK \pfun READER \end{axdef} )";
}

} // namespace

TEST_CASE("expressions have the types that Z gives them") {
    tests::Checked checked(library, "test.zr");
    const std::vector<std::pair<std::string, std::string>> types{
        {"loans(novel)", "READER"},
        {"loans~", "power (READER cross BOOK)"},
        {"shelf comp loans", "power (int cross READER)"},
        {"loans(| {} |)", "power READER"},
        {"swap(novel, 1)", "int cross BOOK"},
        {"Pair[BOOK]", "power (BOOK cross BOOK)"},
        {"emptyset[READER]", "power READER"},
        {"{b : BOOK; n : nat | n > 1}", "power (BOOK cross int)"},
        {"(lambda b : BOOK @ {b})", "power (BOOK cross power BOOK)"},
        {"(mu r : READER | r /= ann)", "READER"},
        {"(let n == 2 @ (n, ann)).2", "READER"},
        {"if novel in dom loans then {} else {ann}", "power READER"},
        {"items shelf", "power (BOOK cross int)"},
        {"fork(leaf, leaf)", "TREE"},
        {"{Stock @ (theta Stock).held}", "power power BOOK"},
    };
    for (const auto& entry : types) {
        INFO(entry.first);
        CHECK(checker::print(checked.term(entry.first)->type, lang::Notation::Text) == entry.second);
    }
}

TEST_CASE("each schema operator gives the right components") {
    const std::vector<std::pair<std::string, std::string>> signatures{
        {"Stock and Pick", "held : power BOOK; size : int; book! : BOOK"},
        {"not Pick", "book! : BOOK"},
        {"Stock'", "held' : power BOOK; size' : int"},
        {"Stock hide (size)", "held : power BOOK"},
        {"Stock project [size : nat]", "size : int"},
        {"Stock[total/size]", "held : power BOOK; total : int"},
        {"pre (Add and Pick)", "Stock; book? : BOOK"},
        {"Add semi Add", "Stock; Stock'; book? : BOOK"},
        {"Pick pipe Add", "Stock; Stock'"},
        {"exists Stock' @ Add", "Stock; book? : BOOK"},
        {"Cell[READER] and Pick", "content : READER; book! : BOOK"},
    };
    for (const auto& entry : signatures) {
        INFO(entry.first);
        const std::string defined = std::string(library) + "Made == " + entry.first + "\n";
        CHECK(tests::Checked(defined + "Made = [" + entry.second + "]\n", "test.zr").summary() == "");
        CHECK(tests::Checked(defined + "Made = [" + entry.second + "; more : int]\n", "test.zr").summary() ==
              "type-mismatch@15");
    }
}

TEST_CASE("each kind of type error has its code") {
    expectVerdicts("test.zr", {}, library,
                   {
                       {"novel = ann", "type-mismatch@14"},
                       {"loans(ann) = ann", "type-mismatch@14"},
                       {"{novel, ann} = {}", "type-mismatch@14"},
                       {"poem in BOOK", "undeclared@14"},
                       {"[BOOK]", "redeclared@14"},
                       {"Bad == [x : novel]", "not-a-set@14"},
                       {"novel(1) = 1", "not-a-function@14"},
                       {"Bad == [BOOK]", "not-a-schema@14"},
                       {"true and novel", "not-a-predicate@14"},
                       {"1 + (1 < 2) = 3", "not-an-expression@14"},
                       {"Bad == Stock and [size : BOOK]", "conflicting-types@14"},
                       {"Bad == Stock hide (weight)", "no-such-component@14"},
                       {"(1, 2).3 = 1", "no-such-component@14"},
                       {"Bad == Pair[BOOK, BOOK]", "generic-parameters@14"},
                       {"Bad == #emptyset", "undetermined-type@14"},
                   });
}

TEST_CASE("one run reports every independent error, and none that follows from another") {
    expectVerdicts("test.zr", {}, library,
                   {
                       {"novel = 1\nann = 2\npoem = 3", "type-mismatch@14 type-mismatch@15 undeclared@16"},
                       {"Bad == [x : POEM]\nWorse == [Bad | x = 1 and x = ann]", "undeclared@14"},
                       {"broken == (1 + )\nbroken = 2\nann = 2", "syntax@14 type-mismatch@16"},
                       {"schema S\n  x : )\n  y : nat\nwhere\n  x = y\n  y = ann\nend", "syntax@15 type-mismatch@19"},
                   });
}

TEST_CASE("definitions come before their uses, unless any order is allowed") {
    const std::string backwards = zed(R"(Shelf == \power BOOK)") + "\n" + zed("[BOOK]");
    expectVerdicts("test.tex", {}, "", {{backwards, "used-before-definition@1"}});
    expectVerdicts("test.tex", {.useBeforeDefinition = true}, "",
                   {{backwards, ""}, {zed(R"(A == \power B)") + zed(R"(B == \power A)"), "cyclic-definition@1"}});
}

TEST_CASE("the default dialect accepts what either dialect does") {
    for (const std::string spiveyOnly : {R"(Full \defs [Stock | size > 9])", R"(many == \lbag novel, novel \rbag)"}) {
        INFO(spiveyOnly);
        const std::string text = latexLibrary() + zed(spiveyOnly);
        CHECK(tests::Checked(text, "test.tex", {.dialect = lang::Dialect::Spivey}).summary() == "");
        CHECK(tests::Checked(text).summary() == "");
        CHECK(tests::Checked(zed("[BOOK]") + zed(spiveyOnly), "test.tex", {.dialect = lang::Dialect::Standard})
                  .summary() != "");
    }
    for (const std::string standardOnly :
         {R"(S == [x : \nat])", "one == (1, 2).1", R"(b == \lblot x == 1 \rblot)", R"(\vdash? 1 < 2)",
          R"(A ::= a \ldata B \rdata & B ::= none | b \ldata A \rdata)", R"(\relation (\_ near \_))"}) {
        INFO(standardOnly);
        CHECK(tests::Checked(zed(standardOnly), "test.tex", {.dialect = lang::Dialect::Standard}).summary() == "");
        CHECK(tests::Checked(zed(standardOnly)).summary() == "");
        CHECK(tests::Checked(zed(standardOnly), "test.tex", {.dialect = lang::Dialect::Spivey}).summary() != "");
    }
}
