#include "tests/proofs/proving_run.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;

namespace {

using Conditions = std::vector<std::string>;

const char* const shopText = R"(
[ITEM, TAG]
axdef
  limit : nat1
end
schema Shop
  items : finset ITEM
  tag : ITEM >+> TAG
  till : nat
  queue : seq ITEM
where
  items = dom tag
  till <= limit
  #queue <= limit
end
schema Pay
  Delta Shop
  amount? : nat
where
  till' = till - amount?
  unchanged tag, queue
end
schema Ring
  Delta Shop
where
  till' = till + 1
  unchanged tag, queue
end
schema Overcharge
  Delta Shop
where
  till' > till
  unchanged tag, queue
end
schema Stock
  Delta Shop
  item? : ITEM; tag? : TAG
where
  item? notin items
  tag' = tag union {item? |-> tag?}
  unchanged till, queue
end
schema Join
  Delta Shop
  item? : ITEM
where
  queue' = queue ^ <<item?>>
  unchanged tag, till
end
schema Scan
  Xi Shop
  item? : ITEM; tag! : TAG
where
  item? |-> tag! in tag
end
schema Pick
  Xi Shop
  item! : ITEM
where
  item! in items
end
schema Full
  Xi Shop
where
  till = limit
end
RingOrFull == Ring or Full
RingTwice == Ring semi Ring
Known == Scan hide (tag!)
StockTwice == Stock semi Stock
PreRing == Shop
)";

// The result, once it is seen to be proved and to pass `check` after its file.
nlohmann::json provedPrecondition(const Workspace& workspace, const std::string& file, const std::string& operation) {
    CAPTURE(operation);
    const Run run = workspace.zrule({"pre", file, "--op", operation, "--format", "json"});
    REQUIRE_MESSAGE(run.exitCode == 0, run.out);
    CHECK(run.json()["verdict"] == "proved");
    const std::string result = file.ends_with(".tex") ? "pre.tex" : "pre.zr";
    workspace.write(result, run.json()["schema"].get<std::string>());
    const Run check = workspace.zrule({"check", file, result});
    CHECK_MESSAGE(check.exitCode == 0, check.err);
    return run.json();
}

Conditions conditionsOf(const std::string& specification, const std::string& operation) {
    const Workspace workspace;
    workspace.write("spec.zr", specification);
    return provedPrecondition(workspace, "spec.zr", operation)["conditions"];
}

nlohmann::json hiddenConditionsOf(const std::string& operation) {
    const Workspace workspace;
    workspace.write("shop.zr", shopText);
    const Run run = workspace.zrule({"prove", "shop.zr", "--op", operation, "--format", "json"});
    return obligationIn(run, operation + "/guard").at("hidden");
}

} // namespace

TEST_CASE("pre prints a schema with the state, the inputs and the author's guard") {
    const Run run = Workspace().zrule({"pre", projectFile("specs/birthday.zr"), "--op", "Remember"});
    CHECK(run.exitCode == 0);
    CHECK(run.out == "-- The precondition of Remember, proved.\n"
                     "schema PreRemember\n  Book\n  name? : NAME\n  date? : DATE\nwhere\n  name? notin known\nend\n");
}

TEST_CASE("a condition that the invariant hides is worded as a person would") {
    CHECK(conditionsOf(shopText, "Ring") == Conditions{"till < limit"});
    CHECK(conditionsOf(shopText, "Pay") == Conditions{"till >= amount?"});
    CHECK(conditionsOf(shopText, "Join") == Conditions{"#queue < limit"});
    CHECK(conditionsOf(shopText, "Stock") == Conditions{"item? notin items", "tag? notin ran tag"});
}

TEST_CASE("results that no equation gives are eliminated too") {
    CHECK(conditionsOf(shopText, "Overcharge") == Conditions{"till < limit"});
    CHECK(conditionsOf(shopText, "Scan") == Conditions{"item? in items"});
    CHECK(conditionsOf(shopText, "Pick") == Conditions{"items /= emptyset"});
}

TEST_CASE("pre sees through the schema calculus") {
    CHECK(conditionsOf(shopText, "RingOrFull").empty());
    CHECK(conditionsOf(shopText, "RingTwice") == Conditions{"till + 2 <= limit"});
    CHECK(conditionsOf(shopText, "Known") == Conditions{"item? in items"});
    CHECK(conditionsOf(shopText, "StockTwice") == Conditions{"false"});
}

TEST_CASE("branches are merged, and a guard that defines a later term stays") {
    const std::string gate = R"(
[KEY]
schema Gate
  level : KEY -+> int
  open : power KEY
where
  open subseteq dom level
end
High == [Xi Gate; key? : KEY | key? in dom level and level(key?) > 0]
Low == [Xi Gate; key? : KEY | key? in dom level and level(key?) <= 0]
Absent == [Xi Gate; key? : KEY | key? notin dom level]
Open == [High | key? in open]
Present == High or Low
Passable == High or Absent
)";
    CHECK(conditionsOf(gate, "Present") == Conditions{"key? in dom level"});
    CHECK(conditionsOf(gate, "Passable") == Conditions{"key? notin dom level or level(key?) > 0"});
    CHECK(conditionsOf(gate, "Open") == Conditions{"key? in dom level", "level(key?) > 0", "key? in open"});
}

TEST_CASE("an invariant over all members comes down to the one that changes") {
    const std::string library = R"(
[BOOK, USER]
schema Library
  stock, shelf, lent : power BOOK
  fine : USER -+> nat
where
  shelf union lent = stock
  forall u : dom fine @ fine(u) <= 100
end
schema Lend
  Delta Library
  book? : BOOK
where
  lent' = lent union {book?} and shelf' = shelf setminus {book?}
  unchanged stock, fine
end
schema Charge
  Delta Library
  user? : USER; sum? : nat
where
  user? in dom fine
  fine' = fine (+) {user? |-> fine(user?) + sum?}
  unchanged stock, shelf, lent
end
)";
    CHECK(conditionsOf(library, "Lend") == Conditions{"book? in stock"});
    CHECK(conditionsOf(library, "Charge") == Conditions{"user? in dom fine", "fine(user?) + sum? <= 100"});

    const Workspace workspace;
    workspace.write("library.zr", library);
    CHECK(contains(workspace.zrule({"prove", "library.zr", "--op", "Lend"}).out,
                   "hidden in the invariant of the state after, library.zr:7: shelf union lent = stock"));
}

TEST_CASE("a law whose side condition fails is not applied") {
    const std::string club = R"(
[PERSON]
schema Club
  members : finset PERSON
where
  #members <= 3
end
Admit == [Delta Club; who? : PERSON | members' = members union {who?}]
AdmitNew == [Admit | who? notin members]
)";
    CHECK(conditionsOf(club, "AdmitNew") == Conditions{"who? notin members", "#members < 3"});
    CHECK(conditionsOf(club, "Admit") == Conditions{"#(members union {who?}) <= 3"});
}

TEST_CASE("the schema gets a name that is free, and needs no state schema") {
    const Workspace workspace;
    workspace.write("shop.zr", std::string(shopText) + "Halve == [n, n' : nat | n' + 5 = n]\n");
    CHECK(provedPrecondition(workspace, "shop.zr", "Ring")["name"] == "PreRing2");
    CHECK(provedPrecondition(workspace, "shop.zr", "Halve")["schema"] ==
          "schema PreHalve\n  n : nat\nwhere\n  n >= 5\nend\n");
}

TEST_CASE("the preconditions of the renames") {
    const Workspace workspace;
    const std::string repaired = projectFile("specs/rename.tex");
    CHECK(provedPrecondition(workspace, repaired, "RenameOk")["conditions"] ==
          Conditions{R"(node? \in \dom name)", R"(new? \notin name \limg \dom (scope \rres \{scope(node?)\}) \rimg)"});
    CHECK(provedPrecondition(workspace, repaired, "RenameVar")["conditions"].empty());
    CHECK(provedPrecondition(workspace, projectFile("specs/published.tex"), "OkRenameVar")["conditions"].back() ==
          R"(\forall x : \ran (occurrences(var\_node?)) @ var\_name(x) = new\_name?)");
}

TEST_CASE("with no time for proofs, nothing but the one-point rule is applied") {
    const Workspace workspace;
    workspace.write("shop.zr", shopText);
    const Run run = workspace.zrule({"pre", "shop.zr", "--op", "Stock", "--timeout", "0.000001"});
    CHECK(contains(run.out, "There may be more to simplify: time ran out."));
    CHECK(contains(run.out, "tag union {item? |-> tag?} in ITEM >+> TAG"));
    workspace.write("pre.zr", run.out);
    CHECK(workspace.zrule({"check", "shop.zr", "pre.zr"}).exitCode == 0);
}

TEST_CASE("a precondition that is too long to write out is given by its definition, as undecided") {
    const Workspace workspace;
    workspace.write("powers.zr", "Square == [n, n' : 0 .. 9 | n' = n * n]\n"
                                 "Four == Square semi Square semi Square semi Square\n"
                                 "Sixteen == Four semi Four semi Four semi Four\n");
    const Run run = workspace.zrule({"pre", "powers.zr", "--op", "Sixteen"});
    CHECK(run.exitCode == 3);
    CHECK(contains(run.out, "PreSixteen == Sixteen hide (n')"));
    workspace.write("pre.zr", run.out);
    CHECK(workspace.zrule({"check", "powers.zr", "pre.zr"}).exitCode == 0);
}

TEST_CASE("schemas that serve as sets and bindings keep their names") {
    const Workspace workspace;
    workspace.write("log.zr", "Point == [x, y : 0 .. 3]\nLog == [Point; seen : power Point]\n"
                              "Visit == [Xi Log; goal? : Point | theta Point notin seen and goal? in seen]\n");
    CHECK(provedPrecondition(workspace, "log.zr", "Visit")["schema"] ==
          "schema PreVisit\n  Log\n  goal? : Point\nwhere\n  theta Point notin seen\n  goal? in seen\nend\n");
}

TEST_CASE("the author's operators are written as operators") {
    const Workspace workspace;
    workspace.write("own.tex", R"(
%%inop \blend 3
%%inrel \beats
%%pregen \few
\begin{zed} \few X == \{ s : \finset X | \# s < 3 \} \end{zed}
\begin{axdef} \_ \blend \_ : \nat \cross \nat \fun \nat \\ \_ \beats \_ : \nat \rel \nat \end{axdef}
\begin{schema}{Level} n : \nat \where n \leq 5 \end{schema}
\begin{schema}{Mix} \Delta Level \\ k? : \nat \\ s? : \few \nat \where \lnot k? \beats n \\ n' = n \blend k? \end{schema}
)");
    const nlohmann::json result = provedPrecondition(workspace, "own.tex", "Mix");
    CHECK(result["conditions"] == Conditions{R"(\lnot (k? \beats n))", R"(n \blend k? \leq 5)"});
    CHECK(contains(result["schema"].get<std::string>(), R"(s? : \few \nat)"));
}

TEST_CASE("pre needs an operation") {
    const Workspace workspace;
    workspace.write("shop.zr", shopText);
    CHECK(workspace.zrule({"pre", "shop.zr"}).exitCode == 2);
    const Run run = workspace.zrule({"pre", "shop.zr", "--op", "Shop"});
    CHECK(run.exitCode == 2);
    CHECK(contains(run.err, "`Shop` is not an operation"));
}

TEST_CASE("a refuted guard names the hidden condition and the line that hides it") {
    const nlohmann::json ring = hiddenConditionsOf("Ring");
    REQUIRE(ring.size() == 1);
    CHECK(ring[0]["condition"] == "till < limit");
    CHECK(ring[0]["sources"] ==
          nlohmann::json::parse(R"([{"in": "invariant", "file": "shop.zr", "line": 13, "text": "till <= limit"}])"));

    const nlohmann::json scan = hiddenConditionsOf("Known");
    REQUIRE(scan.size() == 1);
    CHECK(scan[0]["condition"] == "item? in items");
    CHECK(scan[0]["sources"][0]["in"] == "effect");
    CHECK(scan[0]["sources"][0]["text"] == "item? |-> tag! in tag");

    const Workspace workspace;
    workspace.write("shop.zr", shopText);
    CHECK(contains(workspace.zrule({"prove", "shop.zr", "--op", "Stock"}).out,
                   "  Stock has an outcome only where\n    tag? notin ran tag\n"
                   "        hidden in the invariant of the state after, shop.zr:8: tag : ITEM >+> TAG\n"));
}
