#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

using namespace zrule::tests;

namespace {

using Names = std::set<std::string>;

constexpr std::string_view shop = R"(
axdef
  limit : nat
where
  limit <= 10
end

schema Stock
  items : nat
where
  items <= limit
end

schema Till
  cash : nat
end

schema Add
  Delta Stock
where
  items < limit
  items' = items + 1
end

schema Full
  Xi Stock
where
  items = limit
end

Deliver == Add or Full

schema Pay
  Delta Till
  sum? : nat
where
  cash' = cash + sum?
end

theorem grows: forall Add @ items' > items
theorem keeps_cash: forall Pay @ cash' >= cash
)";

nlohmann::json impactOfReplacing(std::string_view part, std::string_view replacement) {
    const Workspace workspace;
    workspace.write("old.zr", shop);
    workspace.write("new.zr", replaced(std::string(shop), part, replacement));
    const Run run = workspace.zrule({"impact", "old.zr", "new.zr", "--format", "json"});
    REQUIRE_MESSAGE(run.exitCode == 0, run.out);
    return run.json();
}

Names affected(const nlohmann::json& subjects) {
    Names names;
    for (const auto& subject : subjects) {
        if (subject.at("affected")) {
            names.insert(subject.at("name").get<std::string>());
        }
    }
    return names;
}

} // namespace

TEST_CASE("a changed branch reaches its operation, its theorems and only its own classes") {
    const nlohmann::json report = impactOfReplacing("items + 1", "items + 2");
    CHECK(affected(report["operations"]) == Names{"Add", "Deliver"});
    CHECK(affected(report["theorems"]) == Names{"grows/theorem"});
    const Names classes = affected(report["classes"]);
    CHECK_FALSE(classes.empty());
    for (const std::string& id : classes) {
        CHECK(contains(id, "Add"));
    }
}

TEST_CASE("a changed axiom reaches all that uses its constants") {
    const nlohmann::json report = impactOfReplacing("limit <= 10", "limit <= 20");
    CHECK(affected(report["operations"]) == Names{"Add", "Full", "Deliver"});
    CHECK(affected(report["theorems"]) == Names{"grows/theorem"});
}

TEST_CASE("an axiom that is dropped reaches them too") {
    const nlohmann::json report = impactOfReplacing("where\n  limit <= 10\n", "");
    CHECK(affected(report["operations"]) == Names{"Add", "Full", "Deliver"});
}

TEST_CASE("comments and notation are no change") {
    const Workspace workspace;
    workspace.write("old.zr", "-- A shop.\n" + std::string(shop));
    workspace.write("new.tex", workspace.zrule({"fmt", "old.zr", "--to", "latex"}).out);
    const nlohmann::json report = workspace.zrule({"impact", "old.zr", "new.tex", "--format", "json"}).json();
    for (const char* section : {"definitions", "operations", "theorems", "classes"}) {
        CHECK_FALSE(report.at(section).empty());
        CHECK(affected(report.at(section)).empty());
    }
}

TEST_CASE("a version that is ill typed is named with its place") {
    const Workspace workspace;
    workspace.write("old.zr", "n == 1\n");
    workspace.write("new.zr", "n == 1 + {}\n");
    const Run run = workspace.zrule({"impact", "old.zr", "new.zr"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.err, "new.zr:1:"));
}
