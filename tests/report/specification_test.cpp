#include "tests/report/browser.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

using Json = nlohmann::json;

void typeset(const Workspace& workspace, const std::string& file) {
    report(workspace, {file, "--no-prove", "--tests", "none"}, 0);
}

TEST_CASE("LaTeX is set in boxes and in Unicode, with its prose") {
    const Workspace workspace;
    workspace.write("stack.tex", R"(\documentclass{article}
\begin{document}
\section{Stacks}
A stack holds
items.
\begin{zed} [ITEM] \\ % between
  Pair == ITEM \cross ITEM \end{zed}
\begin{axdef} limit : \nat \where limit > 0 \end{axdef}
\begin{gendef}[X] none : \power X \where none = \emptyset \end{gendef}
% The state.
\begin{schema}{Stack}
  the\_items : \seq ITEM % newest first
\where
  \forall i : \dom the\_items @ i \leq limit
\end{schema}
\end{document}
)");
    typeset(workspace, "stack.tex");
    const Json seen = inspect(workspace, R"(
        const edge = (selector, side) => view.getComputedStyle(all(selector)[0])[`border${side}Style`];
        return {prose: texts("h4, .prose"), comments: texts(".comment"), headings: texts(".heading"),
                declarations: texts(".declarations"), predicates: texts(".predicates"), count: all(".paragraph").length,
                rules: [edge(".schema .body", "Left"), edge(".schema .body", "Bottom"), edge(".schema .body", "Right"),
                        edge(".schema .bar", "Top"), edge(".axdef .body", "Left"), edge(".axdef .body", "Bottom")]};)");
    CHECK(seen["prose"] == Json{"Stacks", "A stack holds items.", "The state."});
    CHECK(seen["comments"] == Json{"-- between", "-- newest first"});
    CHECK(seen["headings"] == Json{"[X]", "Stack"});
    CHECK(seen["declarations"] == Json{"limit : ℕ", "none : ℙ X", "the_items : seq ITEM -- newest first"});
    CHECK(seen["predicates"] == Json{"limit > 0", "none = ∅", "∀ i : dom the_items ⦁ i ≤ limit"});
    CHECK(seen["count"] == 5);
    CHECK(seen["rules"] == Json{"solid", "solid", "none", "solid", "solid", "none"});
}

TEST_CASE("a name leads to the declaration that is in scope") {
    const Workspace workspace;
    workspace.write("base.zr", "section base\n[KEY]\n");
    workspace.write("scopes.zr", R"(section scopes parents base
operator function 30 left (_ +++ _)
axdef
  size : nat
  _ +++ _ : nat cross nat -> nat
end
schema State
  count : nat
  keys : power KEY
end
schema Step
  Delta State
where
  (exists size : nat @ count' = size) and count < size +++ 1
  unchanged keys
end
theorem size: forall s : State @ s.count >= size
)");
    typeset(workspace, "scopes.zr");
    const Json links = inspect(workspace, R"(
        return all(".z a").map(link => {
            const target = page.getElementById(link.hash.slice(1));
            return link.textContent + " to " + target.closest(".line, .heading").textContent.slice(0, 9);
        });)");
    CHECK(links == Json{"KEY to [KEY]", "ΔState to State", "count' to count : ℕ", "size to (∃ size :",
                        "count to count : ℕ", "size to size : ℕ", "+++ to _ +++ _ :", "keys to keys : ℙ ",
                        "State to State", "s to theorem s", "count to count : ℕ", "size to size : ℕ"});
}

TEST_CASE("a rule of the catalogue has its parents, and fits a phone") {
    const Workspace workspace;
    typeset(workspace, projectFile("specs/erlang/extract_function.zr"));
    const Json seen = inspect(workspace, R"(return {open: all(".file[open]").length, files: all(".file").length,
                                                    links: all(".z a").length};)",
                              {.width = 360});
    CHECK(seen["open"] == 1);
    CHECK(seen["files"] > 2);
    CHECK(seen["links"] > 500);
}

} // namespace
} // namespace zrule::tests
