#include "tests/proofs/proving_run.hpp"

#include <doctest/doctest.h>

using namespace zrule::tests;
namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

Run prove(const Workspace& workspace, const std::string& text, Words options = {}) {
    workspace.write("shop.zr", text);
    options.insert(options.begin(), {"prove", "shop.zr", "--stats"});
    return workspace.zrule(options);
}

int workedOut(const Run& run) {
    const std::size_t count = run.err.find(", ", run.err.find("verdicts: "));
    return std::stoi(run.err.substr(count + 2));
}

std::vector<fs::path> entriesIn(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        if (file.path().extension() == ".verdict") {
            entries.push_back(file.path());
        }
    }
    return entries;
}

std::string warningsOf(const Run& run) {
    return run.err.substr(0, run.err.find("verdicts: "));
}

} // namespace

TEST_CASE("lines that move keep their verdicts, which cite the new places in every format") {
    const Workspace workspace;
    CHECK(workedOut(prove(workspace, shop)) == 22);
    const std::string moved =
        "-- A shop.\n[TILL]\nschema Till\n  till : TILL\nend\n" + replaced(shop, "schema Peek", "\n\nschema Peek");
    CHECK(workedOut(prove(workspace, moved)) == 1);
    for (const std::string format : {"text", "json", "junit", "sarif"}) {
        const Run cached = prove(workspace, moved, {"--all", "--format", format});
        const Run afresh = prove(workspace, moved, {"--all", "--format", format, "--no-cache"});
        CHECK(workedOut(cached) == 0);
        CHECK(contains(cached.err, "searches for warnings: 1 from the cache"));
        CHECK(cached.out == afresh.out);
        CHECK(warningsOf(cached) == warningsOf(afresh));
        CHECK(cached.exitCode == afresh.exitCode);
    }
    CHECK(contains(prove(workspace, moved).out, "shop.zr:33: stock(i?)"));

    workspace.write("old/store.zr", shop);
    const Run renamed = workspace.zrule({"prove", "old/store.zr", "--stats"});
    CHECK(workedOut(renamed) == 0);
    CHECK(contains(renamed.out, "old/store.zr:26: stock(i?)"));
}

TEST_CASE("the sources of a hidden precondition move with their lines") {
    const Workspace workspace;
    const std::string counter = "schema S\n  n : nat\nwhere\n  n <= 9\nend\n"
                                "schema Up\n  Delta S\nwhere\n  n' = n + 1\nend\n";
    const Words guard{"--only", "Up/guard", "--format", "json"};
    CHECK(workedOut(prove(workspace, counter, guard)) == 1);
    const Run moved = prove(workspace, "-- A counter.\n" + counter, guard);
    CHECK(workedOut(moved) == 0);
    CHECK(obligationIn(moved, "Up/guard")["hidden"][0]["sources"][0]["line"] == 5);
}

TEST_CASE("a file whose name is not UTF-8 gets its counterexamples") {
    const Workspace workspace;
    workspace.write("caf\xE9.zr", shop);
    const Run run = workspace.zrule({"prove", "caf\xE9.zr", "--format", "json"});
    CHECK(run.exitCode == 1);
    CHECK(run.json().contains("obligations"));
}

TEST_CASE("a respelt line keeps its proofs, and is quoted anew in its counterexample") {
    const Workspace workspace;
    const int all = workedOut(prove(workspace, shop));
    const Run respelt = prove(workspace, replaced(shop, "n! = stock(i?)", "n! = stock (i?)"));
    CHECK(workedOut(respelt) < all / 4);
    CHECK(contains(respelt.out, "stock (i?)"));
}

TEST_CASE("an edit to anything that a verdict rests on is seen") {
    const std::string text = R"(
[ID]
KIND ::= plain | boxed <<1 .. 2>>
Small == 0 .. 3
axdef
  limit : nat
where
  limit < 4
end
schema Inner
  n : Small
end
schema Outer
  Inner
end
exists i : ID @ true
)";
    const Words goal{"--goal", "(forall Outer @ n + limit < 7) and ID /= {} and (forall k : KIND @ k in {plain, "
                               "boxed(1), boxed(2)})"};
    const Workspace workspace;
    REQUIRE(prove(workspace, text, goal).exitCode == 0);
    for (const auto& [old, edit] : std::vector<std::pair<std::string, std::string>>{{"0 .. 3", "0 .. 4"},
                                                                                    {"limit < 4", "limit <= 4"},
                                                                                    {"n : Small", "n : nat"},
                                                                                    {"1 .. 2", "1 .. 3"},
                                                                                    {"exists i", "forall i"}}) {
        CHECK_MESSAGE(prove(workspace, replaced(text, old, edit), goal).exitCode == 1, edit);
    }
    CHECK(workedOut(prove(workspace, text, goal)) == 0);
}

TEST_CASE("variables with one name are told apart") {
    const Workspace workspace;
    CHECK(workspace.zrule({"prove", "--goal", "forall x : nat @ exists y : nat @ y > x"}).exitCode == 0);
    CHECK(workspace.zrule({"prove", "--goal", "forall x : nat @ exists y : nat @ x > y"}).exitCode != 0);
    CHECK(workspace.zrule({"prove", "--goal", "forall x : nat @ exists x : nat @ x > x"}).exitCode != 0);
}

TEST_CASE("the scope is part of the key, and what is required is not") {
    const Workspace workspace;
    const std::string goal = "forall a, b, c : ITEM @ a = b or b = c or a = c";
    const Run small = prove(workspace, shop, {"--goal", goal, "--scope", "2", "--format", "json"});
    CHECK(obligationIn(small, "goal")["verdict"] == "bounded");
    CHECK(obligationIn(small, "goal")["scope"] == 2);
    CHECK(prove(workspace, shop, {"--goal", goal}).exitCode == 1);

    CHECK(prove(workspace, shop, {"--op", "Sell"}).exitCode == 0);
    const Run required = prove(workspace, shop, {"--op", "Sell", "--require", "total"});
    CHECK(required.exitCode == 1);
    CHECK(workedOut(required) == 0);
}

TEST_CASE("a verdict in which the clock had a part is not kept, and a short timeout is not helped out") {
    const Workspace workspace;
    const Words hurried{"--op", "Sell", "--timeout", "0.000001"};
    CHECK(prove(workspace, shop, hurried).exitCode == 3);
    CHECK_FALSE(fs::exists(workspace.path() / ".cache"));
    CHECK(prove(workspace, shop, {"--op", "Sell"}).exitCode == 0);
    CHECK(prove(workspace, shop, hurried).exitCode == 3);
    CHECK(workedOut(prove(workspace, shop, {"--op", "Sell", "--timeout", "100"})) == 0);
}

TEST_CASE("another build of zrule does not use the verdicts") {
    const Workspace workspace;
    const int all = workedOut(prove(workspace, shop, {"--op", "Sell"}));
    std::string program = workspace.read(zruleBinary());
    const std::string noteOfBuildId("\x03\0\0\0GNU\0", 8);
    program.at(program.find(noteOfBuildId) + noteOfBuildId.size()) ^= 1;
    workspace.write("rebuilt", program);
    fs::permissions(workspace.path() / "rebuilt", fs::perms::owner_all);
    CHECK(workedOut(workspace.execute({"./rebuilt", "prove", "shop.zr", "--op", "Sell", "--stats"})) == all);
}

TEST_CASE("a damaged cache is mended, and one that cannot be written is done without") {
    const Workspace workspace;
    const Run first = prove(workspace, shop, {"--cache", "kept"});
    const std::vector<fs::path> entries = entriesIn(workspace.path() / "kept");
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::string entry = workspace.read(entries[i]);
        const std::array damages{std::string(), entry.substr(0, entry.size() / 2), replaced(entry, "record", "recorD"),
                                 workspace.read(entries[(i + 1) % entries.size()])};
        workspace.write(entries[i], damages.at(i % damages.size()));
    }
    const Run second = prove(workspace, shop, {"--cache", "kept"});
    CHECK(second.out == first.out);
    CHECK(workedOut(second) == workedOut(first));
    CHECK(workedOut(prove(workspace, shop, {"--cache", "kept"})) == 0);

    const Run homeless = prove(workspace, shop, {"--cache", "shop.zr/cache"});
    CHECK(homeless.out == first.out);
    CHECK(homeless.exitCode == first.exitCode);
    CHECK(contains(homeless.err, "[unwritable-cache]"));
}

TEST_CASE("the cache is where the user, the project or the option says") {
    const Workspace workspace;
    CHECK(prove(workspace, shop, {"--op", "Sell", "--no-cache", "--cache", "unused"}).exitCode == 0);
    CHECK_FALSE(fs::exists(workspace.path() / "unused"));
    CHECK_FALSE(fs::exists(workspace.path() / ".cache"));
    CHECK(prove(workspace, shop, {"--op", "Sell"}).exitCode == 0);
    CHECK(entriesIn(workspace.path() / ".cache/zrule/proofs").size() == 7);

    workspace.write("project/zrule.json", R"({"sources": ["../shop.zr"], "prove": {"cache": "kept", "op": "Sell"}})");
    CHECK(workspace.zrule({"prove", "--project", "project/zrule.json"}).exitCode == 0);
    CHECK(entriesIn(workspace.path() / "project/kept").size() == 7);
}

TEST_CASE("entries that go unused are removed, and other files are left alone") {
    const Workspace workspace;
    const std::string stale = "kept/" + std::string(64, 'a') + ".verdict";
    for (const std::string& name : {stale, std::string("kept/notes.verdict")}) {
        workspace.write(name, "");
        fs::last_write_time(workspace.path() / name, fs::file_time_type::clock::now() - std::chrono::days{40});
    }
    CHECK(prove(workspace, shop, {"--op", "Sell", "--cache", "kept"}).exitCode == 0);
    CHECK_FALSE(fs::exists(workspace.path() / stale));
    CHECK(fs::exists(workspace.path() / "kept/notes.verdict"));
}
