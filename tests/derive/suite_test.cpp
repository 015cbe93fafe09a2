#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

using namespace zrule::tests;
using nlohmann::json;

namespace {

const std::string counter = R"(
schema Counter
  n : 0 .. 9
end
schema Inc
  Delta Counter
where
  n < 9
  n' = n + 1
end
schema Never
  Xi Counter
where
  n > 9
end
schema Jump
  Delta Counter
where
  n = 9
end
Step == Inc or Never or Jump
)";

const std::string door = R"(
[KEY]
MODE ::= shut | ajar | timed <<1 .. 3>>
schema Door
  mode : MODE; keys : finset KEY; alarms : nat
end
schema Use
  Delta Door
  held? : finset KEY; level? : {1, 5, 7}
where
  mode /= shut or level? > 1
  forall k : held? @ k in keys
  keys' = keys setminus held?
  alarms' = (if mode = ajar then alarms + 1 else alarms)
  mode' = mode
end
)";

class Deriving {
public:
    explicit Deriving(const std::string& text) { workspace.write("spec.zr", text); }

    Run run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"tests", "spec.zr", "--timeout", "120"});
        return workspace.zrule(arguments);
    }

    json document(std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.end(), {"--format", "json"});
        return run(std::move(arguments)).json();
    }

    // Of the classes with a case that one tactic makes.
    std::multiset<std::string> titles(const std::string& tactic) const {
        std::multiset<std::string> all;
        for (const json& entry : document({"--tactic", tactic}).value("classes", json())) {
            if (entry["status"] == "case") {
                all.insert(entry["title"].get<std::string>());
            }
        }
        return all;
    }

    Workspace workspace;
};

std::set<std::string> idsOf(const json& document) {
    std::set<std::string> ids;
    for (const json& entry : document["classes"]) {
        if (entry["tactic"] != "mutants") {
            ids.insert(entry["id"].get<std::string>());
        }
    }
    return ids;
}

} // namespace

TEST_CASE("every case of the repaired rename is in its class, and its expected outcome is what run gives") {
    const Workspace workspace;
    const std::string file = projectFile("specs/rename.tex");
    const Run derived = workspace.zrule({"tests", file, "--op", "RenameVar", "--timeout", "120", "--format", "json"});
    CHECK(derived.exitCode == 0);
    const json document = derived.json();
    std::set<std::string> reports;
    for (const json& entry : document["classes"]) {
        if (entry["status"] != "case") {
            continue;
        }
        INFO(entry["id"].dump());
        const json& test = entry["case"];
        workspace.write("case.json", test.dump());
        const Run run = workspace.zrule({"run", file, "--op", "RenameVar", "--state", "case.json", "--format", "json"});
        CHECK(run.json()["outcomes"][0]["state"] == test["expected"]["state"]);
        CHECK(run.json()["outcomes"][0]["outputs"] == test["expected"]["outputs"]);
        CHECK(test["unique"] == true);
        if (entry["tactic"] != "mutants") {
            CHECK(workspace.zrule({"eval", file, "--state", "case.json", "-e", entry["predicate"]}).out == "true\n");
        }
        reports.insert(test["expected"]["outputs"]["result"].get<std::string>());
    }
    CHECK(reports.size() == 3);
    CHECK(document["summary"][0]["mutation_score"] == 100);
    CHECK(document["summary"][0]["cases"] < 20);
}

TEST_CASE("a dead branch is empty, and a loose one is not unique") {
    const Deriving deriving(counter);
    const json classes = deriving.document({"--tactic", "branches"})["classes"];
    CHECK(classes.size() == 4);
    CHECK(withId(classes, "Step/Never")["status"] == "empty");
    CHECK(withId(classes, "Step/Inc")["predicate"] == "n < 9");
    CHECK(withId(classes, "Step/Jump")["case"]["unique"] == false);
    CHECK(contains(deriving.run({"--tactic", "branches"}).out, "2 with a case, 1 empty, 0 unknown"));
}

TEST_CASE("numbers are tried at their boundaries") {
    std::set<int> tried;
    for (const json& entry :
         Deriving(counter).document({"--op", "Inc", "--tactic", "boundaries"}).value("classes", json())) {
        if (entry["status"] == "case") {
            tried.insert(entry["case"]["state"]["n"].get<int>());
        }
    }
    CHECK(tried.contains(0));
    CHECK(tried.contains(8));
}

TEST_CASE("each tactic makes its classes") {
    const Deriving deriving(door);
    using Titles = std::multiset<std::string>;
    CHECK(deriving.titles("dnf") == Titles{"only alternative 1", "only alternative 2", "all alternatives",
                                           "the condition holds", "the condition fails"});
    CHECK(deriving.titles("free-types") == Titles{"shut", "ajar", "timed"});
    CHECK(deriving.titles("sets") == Titles{"1", "5", "7"});
    CHECK(deriving.titles("quantifiers") ==
          Titles{"it ranges over nothing", "it ranges over one", "it ranges over many"});
    CHECK(deriving.titles("partitions:difference") ==
          Titles{"both are empty", "only the right is empty", "they are equal", "the right lies within the left"});
    // Of nine combinations, a shut door at level 1 is ruled out.
    CHECK(deriving.titles("free-types+sets").size() == 8);
    CHECK(deriving.titles("boundaries:alarms") == Titles{"zero", "one", "more than one"});
}

TEST_CASE("the table of partitions can be extended and overruled, and each standard entry leaves nothing out") {
    const Deriving deriving(door + R"(
theorem partition_difference[X]:
  forall all, gone, result : power X | result = all setminus gone @
    gone = {} or -- nothing goes
    gone /= {} -- something goes
)");
    CHECK(deriving.titles("partitions:difference") == std::multiset<std::string>{"nothing goes", "something goes"});
    const Run wrong = Deriving(door + "theorem partition_odd: 1 < 2\n").run({});
    CHECK(wrong.exitCode == 1);
    CHECK(contains(wrong.err, "bad-partition"));
    CHECK(deriving.workspace
              .zrule({"prove", projectFile("proofs/derive/partitions.zr"), "--no-warnings", "--timeout", "120"})
              .exitCode == 0);
}

TEST_CASE("mutants are killed, shown to be equivalent, or reported as survivors") {
    const json document = Deriving(R"(
schema Clip
  s, s' : seq nat
where
  s' = (if #s > 30 then tail s else s)
end
)")
                              .document({"--tactic", "mutants"});
    std::set<std::string> statuses;
    for (const json& mutant : document["mutants"]) {
        statuses.insert(mutant["status"].get<std::string>());
        if (mutant["title"] == "`front s` for `tail s`") {
            CHECK(mutant["status"] == "survived");
        }
    }
    CHECK(statuses.contains("killed"));
    CHECK(statuses.contains("survived"));
    CHECK(document["summary"][0]["mutation_score"] < 100);
    const json other = Deriving(door).document({"--tactic", "mutants:operator"});
    const json symmetric = *std::ranges::find_if(
        other["mutants"], [](const json& mutant) { return contains(mutant["title"].get<std::string>(), "symdiff"); });
    CHECK(symmetric["status"] == "equivalent");
}

TEST_CASE("a mutant is judged by all that the operation allows") {
    const auto statusOf = [](const std::string& operation, const std::string& title) {
        for (const json& mutant :
             Deriving("S == [x : nat]\n" + operation).document({"--op", "Op"}).value("mutants", json())) {
            if (mutant["title"] == title) {
                return mutant["status"].get<std::string>();
            }
        }
        return std::string("absent");
    };
    CHECK(statusOf("Op == [Delta S | x' > x]", "`x' >= x` for `x' > x`") == "killed");
    CHECK(statusOf("Op == [Delta S | x < 3 and x' >= x] or [Xi S | x >= 3]", "`x <= 3` for `x < 3`") == "killed");
    CHECK(statusOf("Op == [Delta S | x <= 3 and x' = 0] or [Delta S | x >= 3 and x' = 0]", "`x < 3` for `x <= 3`") ==
          "equivalent");
}

TEST_CASE("a phrase is split where it is reached") {
    const Deriving deriving("Op == [x, x', n?, up? : nat | x' = (if up? = 0 then x + n? else x - n?)]");
    int cases = 0;
    for (const json& entry : deriving.document({"--tactic", "boundaries:subtraction"}).value("classes", json())) {
        if (entry["status"] == "case") {
            CHECK(entry["case"]["inputs"]["up"] != 0);
            ++cases;
        }
    }
    CHECK(cases == 2);
    CHECK(deriving.run({"--tactic", "boundaries:subtractoin"}).exitCode == 2);
    CHECK(contains(Deriving("Op == [x, x' : nat | x < 0]").run({}).err, "empty-suite"));
}

TEST_CASE("the suite does not depend on the number of jobs, nor its ids on other paragraphs") {
    const Deriving deriving(door);
    const json document = deriving.document({"--jobs", "1"});
    CHECK(document == deriving.document({"--jobs", "3"}));
    const std::set<std::string> before = idsOf(document);
    const Deriving edited("[OTHER]\n\n" + replaced(door, "  mode' = mode\n", "  mode' = mode\n  #held? < 9\n"));
    CHECK(std::ranges::includes(idsOf(edited.document()), before));
}

TEST_CASE("what does not fit the limit on classes is counted") {
    const json document = Deriving(door).document({"--max-classes", "4"});
    CHECK(std::ranges::count(document["classes"], "case", [](const json& entry) { return entry["status"]; }) < 12);
    CHECK(document["summary"][0]["splits_left_out"] > 0);
    CHECK(document["summary"][0]["mutants_left_out"] > 0);
}

TEST_CASE("a capacity beyond the scope is reached") {
    const Deriving deriving(R"(
[JOB]
schema Admit
  jobs, jobs' : finset JOB; job? : JOB
where
  job? notin jobs and #jobs < 40 and jobs' = jobs union {job?}
end
)");
    std::set<std::size_t> sizes;
    for (const json& entry : deriving.document().value("classes", json())) {
        CHECK(entry["status"] != "unknown");
        sizes.insert(entry["status"] == "case" ? entry["case"]["state"]["jobs"].size() : 0);
    }
    CHECK(sizes.contains(39));
}

TEST_CASE("a class whose cases are all too large is unknown, not empty") {
    const Deriving deriving("schema Keep\n  s, s' : seq nat\nwhere\n  #s > 4000 and s' = s\nend\n");
    CHECK(deriving.document()["classes"][0]["status"] == "unknown");
    const Run emitted = deriving.run({"--emit", "doctest"});
    CHECK(emitted.exitCode == 3);
    CHECK(contains(emitted.err, "Keep has neither a case nor a proof"));
}

TEST_CASE("--check passes a saved suite until the operation changes") {
    const Deriving deriving(door);
    REQUIRE(deriving.run({"--emit", "json", "--out", "suite.json"}).exitCode == 0);
    const auto checkAgainst = [&](const std::string& text) {
        deriving.workspace.write("spec.zr", text);
        return deriving.run({"--check", "suite.json"});
    };
    CHECK(checkAgainst("-- A remark.\n[OTHER]\n" + door).exitCode == 0);
    for (const auto& [old, replacement, complaint] : {
             std::tuple{"alarms + 1", "alarms + 2", "its expected outcome is not allowed"},
             std::tuple{"timed <<", "stuck | timed <<", "stuck is a new class"},
             std::tuple{"  forall k : held? @ k in keys\n", "", "is no longer a class"},
             std::tuple{"  mode' = mode\n", "", "other outcomes are allowed too"},
             std::tuple{"alarms : nat", "alarms : nat; extra : nat", "\"extra\""},
             std::tuple{"schema Use", "schema Apply", "Use is no longer among the operations"},
         }) {
        const Run run = checkAgainst(replaced(door, old, replacement));
        INFO(run.err);
        CHECK(run.exitCode == 1);
        CHECK(contains(run.err, complaint));
    }
}

TEST_CASE("bad arguments and bad suites are refused") {
    const Deriving deriving(counter);
    deriving.workspace.write("broken.json", "{\"classes\": [");
    deriving.workspace.write("other.json", "{\"classes\": [7]}");
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{"--tactic", "luck"},
                                               {"--tactic", "dnf+mutants"},
                                               {"--check", "broken.json"},
                                               {"--check", "other.json"},
                                               {"--check", "absent.json"},
                                               {"--out", "x"},
                                               {"--emit", "latex", "--adapter"},
                                               {"--emit", "gtest", "--adapter", "--out", "other.json"}}) {
        INFO(arguments.back());
        CHECK(deriving.run(arguments).exitCode == 2);
    }
}
