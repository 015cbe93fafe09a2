#include "tests/proofs/proving_run.hpp"

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <doctest/doctest.h>
#include <z3.h>

#include <set>

using namespace zrule::tests;
namespace fs = std::filesystem;
using boost::property_tree::ptree;

namespace {

struct Shop : Workspace {
    Shop() { write("shop.zr", shop); }

    [[nodiscard]] Run prove(std::vector<std::string> options) const {
        options.insert(options.begin(), {"prove", "shop.zr"});
        return zrule(options);
    }

    // Runs `prove` in the background until the worker of Sell/total is bound to stick at a file that is a pipe. The
    // script then has the processes as $zrule and $worker.
    [[nodiscard]] Run withStuckWorker(const std::string& timeout, const std::string& script) const {
        return execute({"bash", "-c", R"script(
            set -m
            mkdir queries && mkfifo queries/Sell.total.2.smt2
            "$0" prove shop.zr --op Sell --require total --jobs 1 --format json --emit-smt queries --timeout "$1" &
            zrule=$!
            while [ ! -e queries/Sell.total.1.smt2 ] && kill -0 $zrule; do sleep 0.05; done
            worker=$(grep -ls "^PPid:.$zrule$" /proc/[0-9]*/status | cut -d/ -f3)
            )script" + script,
                        zruleBinary(), timeout});
    }
};

ptree suiteIn(const Run& run) {
    std::istringstream text(run.out);
    ptree document;
    read_xml(text, document);
    return document.get_child("testsuites.testsuite");
}

ptree caseIn(const ptree& suite, const std::string& name) {
    for (const auto& [tag, test] : suite) {
        if (tag == "testcase" && test.get<std::string>("<xmlattr>.name") == name) {
            return test;
        }
    }
    throw std::invalid_argument("no test case " + name);
}

std::string answerOfZ3(const std::string& script) {
    Z3_config configuration = Z3_mk_config();
    Z3_context context = Z3_mk_context(configuration);
    Z3_set_error_handler(context, nullptr);
    std::string answer = Z3_eval_smtlib2_string(context, script.c_str());
    Z3_del_context(context);
    Z3_del_config(configuration);
    return answer;
}

void checkOnlyTotalIsLost(const Run& run, const std::string& cause) {
    CHECK(run.exitCode == 3);
    CHECK(obligationIn(run, "Sell/total")["verdict"] == "unknown");
    CHECK(contains(obligationIn(run, "Sell/total").value("message", ""), cause));
    CHECK(obligationIn(run, "Sell/deterministic")["verdict"] == "proved");
}

} // namespace

TEST_CASE("the shards hold each obligation and warning once, and an edit moves none") {
    const Shop workspace;
    const Run whole = workspace.prove({"--format", "json", "--no-cache"});
    std::multiset<nlohmann::json> entries;
    std::vector<std::string> warnings;
    for (const std::string shard : {"1/3", "2/3", "3/3"}) {
        const Run part = workspace.prove({"--format", "json", "--shard", shard});
        const nlohmann::json own = part.json()["obligations"];
        CHECK_FALSE(own.empty());
        entries.insert(own.begin(), own.end());
        std::ranges::copy(diagnosticsIn(part), std::back_inserter(warnings));

        workspace.write("more.zr", "schema Till\n  n : nat\nend\n" + shop);
        const Run edited = workspace.zrule({"prove", "more.zr", "--format", "json", "--shard", shard});
        for (const nlohmann::json& entry : own) {
            CHECK(obligationIn(edited, entry["id"])["verdict"] == entry["verdict"]);
        }
    }
    const nlohmann::json all = whole.json()["obligations"];
    CHECK(entries == std::multiset<nlohmann::json>(all.begin(), all.end()));
    CHECK(warnings == diagnosticsIn(whole));
}

TEST_CASE("an empty shard passes, and a bad shard or scope is refused") {
    const Shop workspace;
    const Run empty = workspace.prove({"--shard", "1/1000000"});
    CHECK(empty.exitCode == 0);
    CHECK(contains(empty.out, "no obligations"));
    for (const char* shard : {"0/2", "3/2", "1/0", "1", "a/b", "-1/2", "1/2/3", "/", "1/99999999999999999999"}) {
        const Run refused = workspace.prove({std::string("--shard=") + shard});
        CHECK_MESSAGE(refused.exitCode == 2, shard);
        CHECK(contains(refused.err, "--shard takes I/N"));
    }
    CHECK(workspace.prove({"--scope", "0"}).exitCode == 2);
    CHECK(workspace.prove({"--scope", "101"}).exitCode == 2);
}

TEST_CASE("verdicts, counterexamples and warnings are the same for any number of jobs") {
    const Shop workspace;
    const Run alone = workspace.prove({"--all", "--no-cache", "--jobs", "1"});
    const Run together = workspace.prove({"--all", "--no-cache", "--jobs", "5"});
    CHECK(contains(alone.err, "[overlapping-branches]"));
    CHECK(alone.out == together.out);
    CHECK(alone.err == together.err);
}

TEST_CASE("JUnit tells failures, open verdicts and what is not required apart") {
    const Shop workspace;
    const std::string file = "a<b>&\"c\x01\xFF.zr";
    workspace.write(file, shop + "theorem three: forall a, b, c : ITEM @ a = b or b = c or a = c\n");
    const Run run = workspace.zrule({"prove", file, "--format", "junit", "--scope", "2"});
    CHECK(run.exitCode == 1);
    CHECK(run.out.find_first_of("\x01\xFF") == std::string::npos);
    const ptree suite = suiteIn(run);
    CHECK(suite.get<int>("<xmlattr>.tests") == 23);
    CHECK(suite.get<int>("<xmlattr>.errors") == 1);
    CHECK(caseIn(suite, "Sell/guard").size() == 1);
    CHECK(caseIn(suite, "Sell/guard").get<std::string>("<xmlattr>.file").starts_with("a<b>&\"c"));
    CHECK(caseIn(suite, "Sell/total").count("skipped") == 1);
    CHECK(contains(caseIn(suite, "Peek/defined").get<std::string>("failure"), ":26: stock(i?)"));
    CHECK(caseIn(suite, "three/theorem").get<std::string>("error.<xmlattr>.type") == "bounded");
}

TEST_CASE("JUnit has a test that does not pass where nothing could be proved") {
    const Shop workspace;
    CHECK(suiteIn(workspace.prove({"--format", "junit", "--goal", "1 = {}"})).get<int>("<xmlattr>.failures") == 1);
    CHECK(suiteIn(workspace.prove({"--format", "junit", "--no-such-option"})).get<int>("<xmlattr>.errors") == 1);
}

TEST_CASE("SARIF has a placed result for each warning and each obligation that fails") {
    const Shop workspace;
    const auto resultsOf = [](const Run& run) {
        std::set<std::string> results;
        const nlohmann::json log = run.json();
        for (const nlohmann::json& result : log["runs"][0]["results"]) {
            const nlohmann::json& place = result["locations"][0]["physicalLocation"];
            CHECK(place["artifactLocation"]["uri"] == "shop.zr");
            results.insert(result["ruleId"].get<std::string>() + ":" + place["region"]["startLine"].dump());
        }
        return results;
    };
    const Run run = workspace.prove({"--format", "sarif"});
    CHECK(run.exitCode == 1);
    CHECK(resultsOf(run) ==
          std::set<std::string>{"obligation-refuted:22", "overlapping-branches:29", "dead-branch:30"});
    CHECK(resultsOf(workspace.prove({"--format", "sarif", "--all"})).contains("obligation-tolerated:6"));

    const Run open = workspace.prove(
        {"--format", "sarif", "--scope", "2", "--goal", "forall a, b, c : ITEM @ a = b or b = c or a = c"});
    CHECK(open.exitCode == 3);
    CHECK(resultsOf(open) == std::set<std::string>{"obligation-open:1"});
}

TEST_CASE("Z3 reads each emitted query, and gives the answer that zrule got") {
    const Shop workspace;
    const Run plain = workspace.prove({});
    CHECK(workspace.prove({"--emit-smt", "out/queries"}).out == plain.out);
    std::set<std::string> answers;
    for (const fs::directory_entry& file : fs::directory_iterator(workspace.path() / "out/queries")) {
        const std::string script = workspace.read(file.path());
        const std::string recorded = script.substr(script.rfind(' ') + 1);
        if (recorded != "unknown\n") {
            CHECK_MESSAGE(answerOfZ3(script) == recorded, file.path());
            answers.insert(recorded);
        }
    }
    CHECK(answers == std::set<std::string>{"sat\n", "unsat\n"});
}

TEST_CASE("emitted queries have safe names, and a folder that cannot be made is an error") {
    const Shop workspace;
    workspace.write("odd.tex", R"(\begin{zed} [X] \end{zed}
\begin{schema}{S} f : X \pfun X \end{schema}
\begin{schema}{\Delta S} S; S' \where \forall x : X @ f(x) = x \end{schema})");
    CHECK(workspace.zrule({"prove", "odd.tex", "--emit-smt", "queries"}).exitCode == 1);
    CHECK(fs::exists(workspace.path() / "queries/Delta%20S.defined.1.smt2"));

    const Run refused = workspace.prove({"--emit-smt", "shop.zr/queries"});
    CHECK(refused.exitCode == 2);
    CHECK(contains(refused.err, "shop.zr/queries: error: cannot write"));
}

TEST_CASE("a worker that hangs costs one unknown") {
    checkOnlyTotalIsLost(Shop().withStuckWorker("2", "wait $zrule"), "time ran out");
}

TEST_CASE("a worker that crashes costs one unknown") {
    checkOnlyTotalIsLost(Shop().withStuckWorker("100", "kill -ABRT $worker; wait $zrule"), "the solver failed");
}

TEST_CASE("a lack of memory costs the obligations that need more, and is not remembered") {
    const Shop workspace;
    const Run starved = workspace.prove({"--op", "Sell", "--memory", "1", "--format", "json"});
    CHECK(starved.exitCode == 3);
    CHECK(obligationIn(starved, "Sell/feasible")["verdict"] == "unknown");
    CHECK(obligationIn(starved, "Shop/defined")["verdict"] == "proved");
    CHECK(workspace.prove({"--op", "Sell"}).exitCode == 0);
}

TEST_CASE("no worker outlives an interrupt that only zrule gets") {
    const Run run = Shop().withStuckWorker("100", R"(
        kill -INT $zrule
        trap '' INT
        wait $zrule
        echo "zrule ended with $?"
        for attempt in $(seq 600); do
            grep -qs '^State:.[RSD]' /proc/$worker/status || { echo "the worker is gone"; exit; }
            sleep 0.1
        done
        kill -KILL $worker)");
    CHECK(run.out == "zrule ended with 130\nthe worker is gone\n");
}

TEST_CASE("progress is shown on a terminal alone, and is wiped") {
    const Shop workspace;
    const std::string command = "TERM=xterm '" + zruleBinary() + "' prove shop.zr --op Sell --no-cache >/dev/null";
    const Run onTerminal = workspace.execute({"script", "--quiet", "--command", command, "/dev/null"});
    CHECK(contains(onTerminal.out, "\rproving: 3 of 7"));
    CHECK(onTerminal.out.ends_with("\r\033[K"));
    CHECK(workspace.prove({"--op", "Sell"}).err.empty());
}

TEST_CASE("an obligation is trivial if its syntax settles it") {
    const Run run = Shop().prove({"--format", "json"});
    CHECK(obligationIn(run, "axioms/consistent")["trivial"] == true);
    CHECK(obligationIn(run, "Shop/defined")["trivial"] == true);
    CHECK(obligationIn(run, "Sell/defined")["trivial"] == false);
    CHECK(obligationIn(run, "Sell/guard")["trivial"] == false);
}

TEST_CASE("require and allow hold in every notation") {
    const Shop workspace;
    const std::string declared = shop + "require Sell total\nrequire Buy deterministic\nallow Peek/defined refuted\n";
    workspace.write("declared.zr", declared);
    workspace.write("declared.md", "# The shop\n\n```z\n" + declared + "```\n");
    workspace.write("declared.tex", workspace.zrule({"fmt", "declared.zr", "--to", "latex"}).out);
    workspace.write("unicode.zr", workspace.zrule({"fmt", "declared.zr", "--to", "unicode"}).out);
    for (const std::string file : {"declared.zr", "declared.md", "declared.tex", "unicode.zr"}) {
        INFO(file);
        const Run run = workspace.zrule({"prove", file, "--format", "json"});
        CHECK(obligationIn(run, "Sell/total")["accepted"] == false);
        CHECK(obligationIn(run, "SoldOut/total")["accepted"] == true);
        CHECK(obligationIn(run, "Buy/deterministic")["accepted"] == false);
        CHECK(obligationIn(run, "Peek/defined")["accepted"] == true);
    }
}
