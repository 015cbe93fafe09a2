#include "checker/convert.hpp"
#include "checker/print/print.hpp"
#include "tests/support/checked.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <random>

using namespace zrule;
using lang::Notation;
using tests::contains;

namespace {

// Well-typed terms with every operand in brackets, so that their meaning does not hang on precedence.
class RandomTerms {
public:
    explicit RandomTerms(unsigned seed) : random_(seed) {}

    // In a pattern, P stands for a predicate, N for a number, S for a set, R for a relation and Q for a sequence.
    std::string expand(std::string_view pattern, int depth) {
        std::string text;
        for (const char character : pattern) {
            const std::vector<std::string_view> choices = patternsFor(character);
            if (choices.empty()) {
                text += character;
            } else if (depth == 0) {
                text += choices.front();
            } else {
                text += "(" + expand(choices[random_() % choices.size()], depth - 1) + ")";
            }
        }
        return text;
    }

private:
    static std::vector<std::string_view> patternsFor(char sort) {
        switch (sort) {
        case 'P':
            return {"true",
                    "P and P",
                    "P or P",
                    "P => P",
                    "P <=> P",
                    "not P",
                    "N < N",
                    "N in S",
                    "S subseteq S",
                    "forall n : S @ P",
                    "exists n : S | P @ P"};
        case 'N':
            return {"n",
                    "N + N",
                    "N - N",
                    "N * N",
                    "N div N",
                    "-N",
                    "#S",
                    "R(N)",
                    "head Q",
                    "mu n : S | P",
                    "if P then N else N",
                    "let n == N @ N"};
        case 'S':
            return {"nat",   "S union S", "S inter S", "S setminus S",   "N .. N",
                    "dom R", "R(| S |)",  "{N, N}",    "{n : S | P @ N}"};
        case 'R':
            return {"r",        "R~",   "R (+) R",   "S <| R",    "R |>> S",
                    "R comp R", "id S", "S cross S", "{N |-> N}", "lambda n : S @ N"};
        case 'Q':
            return {"q", "Q ^ Q", "<<N, N>>", "Q filter S", "rev Q"};
        default:
            return {};
        }
    }

    std::mt19937 random_;
};

std::string fileIn(Notation notation) {
    return notation == Notation::Latex ? "test.tex" : "test.zr";
}

std::string convert(const std::string& text, Notation from, Notation to) {
    lang::SourceSet sources;
    lang::Diagnostics diagnostics;
    return checker::convert(sources, {&sources.add(fileIn(from), text)}, {}, to, diagnostics).value_or("(");
}

std::string meaning(const std::string& text, Notation notation) {
    tests::Checked checked(text, fileIn(notation));
    return checker::print(checked.specification().definitions().axioms.back()->predicate, Notation::Text);
}

} // namespace

TEST_CASE("random terms keep their meaning in every notation, and formatting twice changes nothing") {
    const auto claim = [](const std::string& predicate) {
        return "axdef\n  n : int; r : int <-> int; q : seq int\nend\n\n" + predicate + "\n";
    };
    for (unsigned seed = 0; seed < 150; ++seed) {
        const std::string bracketed = claim(RandomTerms(seed).expand("P", 4));
        const std::string wanted = meaning(bracketed, Notation::Text);
        // The formatter keeps an author's brackets, and the core's printer writes only those that are needed.
        for (const std::string& original : {bracketed, claim(wanted)}) {
            INFO(original);
            for (const Notation notation : {Notation::Text, Notation::Unicode, Notation::Latex}) {
                const std::string printed = convert(original, Notation::Text, notation);
                CHECK(meaning(printed, notation) == wanted);
                CHECK(convert(printed, notation, notation) == printed);
            }
        }
    }
}

TEST_CASE("a symbol in prose or a comment does not turn ASCII into Unicode") {
    const std::string markdown = "At most is ≤.\n\n```z\n1 <= 2 -- or ≤\n```\n";
    const tests::Workspace workspace;
    workspace.write("a.md", markdown);
    CHECK(workspace.zrule({"fmt", "a.md"}).out == markdown);
    workspace.write("b.md", "```z\n1 <= 2 ∧ true\n```\n");
    CHECK(contains(workspace.zrule({"fmt", "b.md"}).out, "1 ≤ 2 ∧ true"));
}

TEST_CASE("comments and prose survive a conversion there and back") {
    const std::string latex = "Lamps are \\emph{counted}.\n\n% above\n\\begin{schema}{Room}\nlamps:\\nat % beside\n"
                              "\\where lamps<9\n\\end{schema}\n\nThe end.\n";
    const std::string text = convert(latex, Notation::Latex, Notation::Text);
    CHECK(contains(text, "lamps : nat -- beside"));
    const std::string back = convert(text, Notation::Text, Notation::Latex);
    for (const char* part : {"Lamps are \\emph{counted}.", "% above", "% beside", "lamps < 9", "The end."}) {
        CHECK_MESSAGE(contains(back, part), back);
    }
    CHECK(tests::Checked(back, "test.tex", {.dialect = lang::Dialect::Spivey}).summary() == "");
}

TEST_CASE("--check finds what --write mends") {
    const tests::Workspace workspace;
    workspace.write("a.md", "Some  *prose*.\n\n```z\nx==1+2\n```\n");
    const tests::Run before = workspace.zrule({"fmt", "--check", "a.md"});
    CHECK(before.exitCode == 1);
    CHECK(contains(before.err, "not-formatted"));
    CHECK(workspace.zrule({"fmt", "--write", "a.md"}).exitCode == 0);
    CHECK(workspace.read("a.md") == "Some  *prose*.\n\n```z\nx == 1 + 2\n```\n");
    CHECK(workspace.zrule({"fmt", "--check", "a.md"}).exitCode == 0);
}

TEST_CASE("--write keeps a file's line ends and encoding") {
    const tests::Workspace workspace;
    workspace.write("windows.zr", "\xEF\xBB\xBFx==1\r\ny==2\r\n");
    CHECK(workspace.zrule({"fmt", "--write", "windows.zr"}).exitCode == 0);
    CHECK(workspace.read("windows.zr") == "\xEF\xBB\xBFx == 1\r\ny == 2\r\n");

    workspace.write("latin1.zr", "-- \xE9t\xE9\nx==1\n");
    CHECK(workspace.zrule({"fmt", "--write", "latin1.zr"}).exitCode == 2);
    CHECK(workspace.read("latin1.zr") == "-- \xE9t\xE9\nx==1\n");
}

TEST_CASE("--write loses nothing") {
    const tests::Workspace workspace;
    workspace.write("broken.zr", "x==(1+\n");
    CHECK(workspace.zrule({"fmt", "--write", "broken.zr"}).exitCode == 1);
    CHECK(workspace.read("broken.zr") == "x==(1+\n");

    workspace.write("a.zr", "x==1\n");
    CHECK(workspace.zrule({"fmt", "--write", "--to", "latex", "a.zr"}).exitCode == 0);
    CHECK(workspace.read("a.zr") == "x==1\n");
    CHECK(contains(workspace.read("a.tex"), "x == 1"));
    CHECK(workspace.zrule({"fmt", "--write", "--to", "latex", "a.zr"}).exitCode == 2);
}

TEST_CASE("a long list of lemmas is broken after a comma, and read again") {
    const std::string first(50, 'a');
    const std::string second(50, 'b');
    const std::string broken = "pragma prove c/theorem by " + first + ",\n  " + second + ", d\n";
    const tests::Workspace workspace;
    workspace.write("a.zr", "pragma prove c/theorem by " + first + ", " + second + ", d\n");
    CHECK(workspace.zrule({"fmt", "a.zr"}).out == broken);
    workspace.write("a.zr", broken);
    CHECK(workspace.zrule({"fmt", "--check", "a.zr"}).exitCode == 0);
}
