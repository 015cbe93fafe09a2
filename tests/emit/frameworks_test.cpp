#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <functional>

using namespace zrule::tests;

namespace {

// The adapters in this folder implement it. The constant would break out of a careless literal in each language.
const std::string tags = R"z(
[TAG]
NOTE ::= added | `it's "there" \u000a ??/ )json" """ é ${x} */ ~p`
schema Tags
  tags : finset TAG; log : seq TAG
end
schema Add
  Delta Tags
  tag? : TAG; note! : NOTE
where
  tags' = tags union {tag?}
  log' = log ^ <<tag?>>
  note! = (if tag? in tags then `it's "there" \u000a ??/ )json" """ é ${x} */ ~p` else added)
end
schema Pick
  Xi Tags
  tag! : TAG
where
  tag! in tags
end
)z";

using Words = std::vector<std::string>;

class Project {
public:
    Project(const std::string& framework, const std::string& tests, const std::string& adapter) {
        // A shell would make two words and a command of this name.
        const std::string file = "the $(tags) spec.zr";
        workspace_.write(file, tags);
        const Run emitted = workspace_.zrule({"tests", file, "--timeout", "120", "--emit", framework, "--out", tests});
        REQUIRE_MESSAGE(emitted.exitCode == 0, emitted.err);
        REQUIRE(workspace_.zrule({"tests", "--emit", framework, "--adapter", "--out", adapter}).exitCode == 0);
    }

    void fillIn(const std::string& adapter, const std::string& source) const {
        workspace_.write(adapter, workspace_.read(projectFile("tests/emit/adapters/" + source)));
    }

    void build(const Words& command) const {
        const Run run = workspace_.execute(command);
        REQUIRE_MESSAGE(run.exitCode == 0, run.out, run.err);
    }

    [[nodiscard]] Run test(const std::string& fault, Words command) const {
        command.insert(command.begin(), {"env", "ZRULE=" + zruleBinary(), "FAULT=" + fault});
        return workspace_.execute(command);
    }

    // The right implementations list members in an order of their own, and one of them picks another than expected.
    void expectVerdicts(const Words& command) const {
        for (const char* variant : {"none", "none-last"}) {
            const Run right = test(variant, command);
            CHECK_MESSAGE(right.exitCode == 0, right.out, right.err);
        }
        for (const auto& [fault, sign] : {std::pair{"prepends", "got"}, std::pair{"invents", "zrule"}}) {
            const Run wrong = test(fault, command);
            INFO(std::string(fault), ": ", wrong.out, wrong.err);
            CHECK(wrong.exitCode == 1);
            CHECK(contains(wrong.out, sign));
        }
    }

private:
    Workspace workspace_;
};

void tryCpp(const std::string& framework, const Words& runner) {
    const Project project(framework, "tags_test.cpp", "adapter.cpp");
    const Words compile{"c++", "-std=c++17", "-Wall", "-Wextra", "-Werror"};
    const auto with = [](Words words, const Words& more) {
        words.insert(words.end(), more.begin(), more.end());
        return words;
    };
    project.build(with(compile, {"-fsyntax-only", "adapter.cpp"}));
    project.fillIn("adapter.cpp", "tags.cpp");
    project.build(with(with(compile, {"-o", "tests", "-include", "adapter.cpp", "tags_test.cpp"}), runner));
    project.expectVerdicts({"./tests"});
}

} // namespace

TEST_CASE("doctest passes a right implementation and fails wrong ones") {
    tryCpp("doctest", {"-DDOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"});
}

TEST_CASE("GoogleTest passes a right implementation and fails wrong ones") {
    tryCpp("gtest", {"-lgtest_main", "-lgtest", "-pthread"});
}

TEST_CASE("JUnit passes a right implementation and fails wrong ones") {
    std::string path = ".";
    for (const auto& entry : std::filesystem::directory_iterator("/usr/share/java")) {
        const std::string name = entry.path().filename();
        for (const char* wanted : {"junit-jupiter-", "junit-platform-", "opentest4j", "apiguardian", "picocli", "gson",
                                   "open-test-reporting"}) {
            path += name.starts_with(wanted) ? ":" + entry.path().string() : "";
        }
    }
    const Project project("junit", "TagsTest.java", "ZruleAdapter.java");
    const Words build{"javac", "-cp", path, "TagsTest.java", "ZruleAdapter.java"};
    const Words run{"java", "-cp",     path, "org.junit.platform.console.ConsoleLauncher", "--fail-if-no-tests",
                    "-c",   "TagsTest"};
    project.build(build);
    CHECK(project.test("none", run).exitCode == 1);
    project.fillIn("ZruleAdapter.java", "ZruleAdapter.java");
    project.build(build);
    project.expectVerdicts(run);
}

TEST_CASE("EUnit passes a right implementation and fails wrong ones") {
    const Project project("eunit", "tags_tests.erl", "zrule_adapter.erl");
    const Words build{"erlc", "-Werror", "tags_tests.erl", "zrule_adapter.erl"};
    const Words run{"erl", "-noshell", "-eval", "halt(case eunit:test(tags_tests) of ok -> 0; _ -> 1 end)."};
    project.build(build);
    CHECK(project.test("none", run).exitCode == 1);
    project.fillIn("zrule_adapter.erl", "zrule_adapter.erl");
    project.build(build);
    project.expectVerdicts(run);
}

TEST_CASE("the schemas check after the specification, and those of the cases can be met") {
    const Workspace workspace;
    const std::string file = projectFile("specs/rename.tex");
    REQUIRE(
        workspace.zrule({"tests", file, "--op", "RenameVar", "--timeout", "120", "--emit", "latex", "-o", "tests.tex"})
            .exitCode == 0);
    const Run checked = workspace.zrule({"check", "--dialect", "spivey", file, "tests.tex"});
    CHECK_MESSAGE(checked.exitCode == 0, checked.err);
    const std::string schemas = workspace.read("tests.tex");
    Words prove{"prove", file, "tests.tex", "--no-warnings", "--timeout", "120"};
    for (int number = 1; contains(schemas, "{RenameVarCase" + std::to_string(number) + "}"); ++number) {
        prove.insert(prove.end(), {"--only", "RenameVarCase" + std::to_string(number) + "/feasible"});
    }
    CHECK(prove.size() > 16);
    const Run proof = workspace.zrule(prove);
    CHECK_MESSAGE(proof.exitCode == 0, proof.out);
}
