#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;

namespace {

// A door that must be unlocked before it opens. Opening a locked door breaks it, for good. Both `key` and `code`
// unlock it, and nothing makes `kick` legal.
const char* const door = R"(digraph { __start0 -> locked
  locked -> shut [label="key / ok\ncode / ok"]  locked -> broken [label="open / crack\nkick / crack"]
  locked -> locked [label="close / ok\nlock / ok"]
  shut -> ajar [label="open / ok"]  shut -> locked [label="lock / ok"]
  shut -> shut [label="close / ok\nkey / no\ncode / no\nkick / no"]
  ajar -> shut [label="close / ok"]  ajar -> ajar [label="lock / no\nopen / no\nkey / no\ncode / no\nkick / no"]
  broken -> broken [label="key / no\ncode / no\nopen / no\nkick / no\nclose / no\nlock / no"] })";

struct Scenario {
    std::string name;
    std::string options;
    std::string inputs;
    // `>` marks what the component gets, `!` a logged input, `?` a logged output, and `=` what the client gets.
    std::string expected;
};

const std::vector<Scenario> scenarios{
    {"Watching", "--kind observer", "knock open key", "!knock >knock =ok !open >open ?ok =ok !key >key ?ok =ok "},
    {"Blocking", "--kind armor", "open knock key open", "!open = !knock = >key =ok >open =ok "},
    {"Homing", "--kind enforcer", "key open lock key", ">key =ok >open =ok !lock >close >lock = >key =ok "},
    {"Fixed", "--kind enforcer --reset-word close lock", "key code key", ">key =ok !code >close >lock = >key =ok "},
    {"Calling", "--kind enforcer --own-reset", "key code code", ">key =ok !code RESET = >code =ok "},
    {"Mending", "--kind shield", "open lock kick", "!open >key >open =ok !lock >close >lock =ok !kick = "},
    {"Weighing", "--kind shield --weight key=5", "open", "!open >code >open =ok "}};

// The component answers ok to everything.
const char* const cppDriver = R"(
template <typename Guard, typename... Reset>
void drive(const char* inputs, Reset... reset) {
    Guard guard([](const std::string& input) { std::cout << '>' << input << ' '; return "ok"; }, reset..., [](const auto& violation) {
        std::cout << (violation.kind == Guard::Violation::Kind::IllegalInput ? '!' + violation.input : '?' + violation.output) << ' ';
    });
    std::istringstream words(inputs);
    for (std::string word; words >> word;) {
        const std::string output = guard.step(word).value_or("");
        std::cout << '=' << output << ' ';
    }
    std::cout << '\n';
}
)";

const char* const javaDriver = R"(
    static String component(String input) { System.out.print(">" + input + " "); return "ok"; }
    static void log(String input, String output) { System.out.print((output.isEmpty() ? "!" + input : "?" + output) + " "); }
    static void drive(java.util.function.Function<String, java.util.Optional<String>> step, String inputs) {
        for (String word : inputs.split(" ")) System.out.print("=" + step.apply(word).orElse("") + " ");
        System.out.println();
    }
)";

// Generates each guard, and gives what all of them are expected to print.
std::string generate(const VendingWorkspace& workspace, const std::string& extension) {
    workspace.write("door.dot", door);
    std::string expected;
    for (const Scenario& scenario : scenarios) {
        workspace.shell("$zrule machine guard door.dot --accept ok " + scenario.options + " --name " + scenario.name +
                        " -o " + scenario.name + extension);
        expected += scenario.expected + "\n";
    }
    return expected;
}

} // namespace

TEST_CASE("each guard in C++ does its job") {
    const VendingWorkspace workspace;
    const std::string expected = generate(workspace, ".hpp");
    std::string includes = "#include <sstream>\n";
    std::string calls;
    for (const Scenario& scenario : scenarios) {
        includes += "#include \"" + scenario.name + ".hpp\"\n";
        calls += "drive<" + scenario.name + ">(\"" + scenario.inputs + "\"" +
                 (scenario.name == "Calling" ? R"(, [] { std::cout << "RESET "; })" : "") + ");\n";
    }
    workspace.write("main.cpp", includes + cppDriver + "int main() {\n" + calls + "}\n");
    CHECK(workspace.shell("c++ -std=c++17 -Wall -Wextra -Wpedantic -Werror main.cpp && ./a.out") == expected);
}

TEST_CASE("each guard in Java does its job") {
    const VendingWorkspace workspace;
    const std::string expected = generate(workspace, ".java");
    std::string calls;
    for (const Scenario& scenario : scenarios) {
        calls += "drive(new " + scenario.name + "(Main::component, " +
                 (scenario.name == "Calling" ? R"(() -> System.out.print("RESET "), )" : "") +
                 "violation -> log(violation.input, violation.output))::step, \"" + scenario.inputs + "\");\n";
    }
    workspace.write("Main.java", std::string("class Main {") + javaDriver +
                                     "public static void main(String[] arguments) {\n" + calls + "}}\n");
    CHECK(workspace.shell("javac --release 11 -Xlint:all -Werror *.java && java Main") == expected);
}

TEST_CASE("a missing reset word or legalising word is reported when the guard is generated") {
    const VendingWorkspace workspace;
    workspace.write("door.dot", door);
    const Run shield = workspace.machine({"guard", "door.dot", "--kind", "shield", "--accept", "ok"});
    CHECK(shield.exitCode == 0);
    CHECK(contains(shield.err,
                   "from states locked, shut, ajar, no word of legal inputs leads to a state that accepts `kick`"));
    CHECK(workspace.machine({"guard", "door.dot", "--kind", "enforcer", "--accept", "ok"}).err.empty());
    CHECK(contains(workspace.machine({"guard", "door.dot", "--kind", "enforcer", "--reject", "no"}).err,
                   "from state broken, no word"));
    const Run word = workspace.machine(
        {"guard", "door.dot", "--kind", "enforcer", "--accept", "ok", "--reset-word", "lock", "--format", "json"});
    CHECK(word.json()["dead_ends"].dump() == R"([{"input":null,"state":"ajar"}])");
    CHECK(contains(workspace.machine({"guard", "door.dot", "--kind", "armor", "--accept", "okk"}).err,
                   "did you mean `ok`?"));
}

TEST_CASE("the component inside an Armor is learnt as the legal part of its machine") {
    const VendingWorkspace workspace;
    workspace.write("door.dot", door);
    workspace.write("inputs.txt", "key\ncode\nopen\nclose\nlock\nkick\nknock\n");
    workspace.write("wrapped.cpp", R"(#include "armor.hpp"
std::string state = "locked";
std::string door(const std::string& input) {
    if (state == "locked" && (input == "open" || input == "kick")) state = "broken";
    else if (state == "locked" && (input == "key" || input == "code")) state = "shut";
    else if (state == "shut" && (input == "open" || input == "lock")) state = input == "open" ? "ajar" : "locked";
    else if (state == "ajar" && input == "close") state = "shut";
    return state == "broken" ? "crack" : "ok";
}
int main() {
    DoorArmor armor(door);
    for (std::string line; std::getline(std::cin, line);) {
        if (line != "reset") std::cout << armor.step(line).value_or("blocked") << std::endl;
        else state = "locked", armor.restart();
    }
})");
    workspace.write("legal.dot", R"(digraph { __start0 -> locked
      locked -> shut [label="key / ok\ncode / ok"]  locked -> locked [label="close / ok\nlock / ok\nkick / blocked\nknock / blocked"]
      shut -> ajar [label="open / ok"]  shut -> locked [label="lock / ok"]  shut -> shut [label="close / ok"]
      ajar -> shut [label="close / ok"] })");
    workspace.shell(
        "$zrule machine guard door.dot --kind armor --accept ok -o armor.hpp && c++ -std=c++17 wrapped.cpp\n"
        "$zrule machine learn --impl ./a.out --inputs inputs.txt --out wrapped.dot\n"
        "$zrule machine convert legal.dot --missing blocked -o legal.aut");
    CHECK(workspace.machine({"diff", "wrapped.dot", "legal.aut"}).exitCode == 0);
}

TEST_CASE("symbols stay text in both languages, and a large machine fits in a class of Java") {
    const VendingWorkspace workspace;
    const zrule::machines::Mealy machine = awkwardMachine();
    workspace.write("awkward.dot", writeMachine(machine, zrule::machines::Format::Dot, "awkward"));
    zrule::languages::Random random(1, "large");
    workspace.write("large.dot",
                    writeMachine(randomMachine(random, 1'000, 30, 3), zrule::machines::Format::Dot, "large"));
    std::string inputs;
    for (const std::string& input : machine.inputs.names()) {
        inputs += input + "\n";
    }
    workspace.write("inputs.txt", inputs);
    // In this machine each input leads to the state of its own name.
    workspace.write("main.cpp", R"(#include "odd.hpp"
int main() {
    Odd guard([](const std::string&) { return ""; }, [](const auto&) {});
    for (std::string line; std::getline(std::cin, line);) { guard.step(line); std::cout << guard.state() << '\n'; }
})");
    workspace.write("Main.java", R"(class Main { public static void main(String[] arguments) throws Exception {
    Odd guard = new Odd(input -> "", violation -> {});
    for (String line : java.nio.file.Files.readAllLines(java.nio.file.Path.of("inputs.txt"))) {
        guard.step(line);
        System.out.write((guard.state() + "\n").getBytes("UTF-8"));
    }
    new Large(input -> "", violation -> {}).step("i29");
    System.out.flush();
}})");
    workspace.shell("for file in odd.hpp Odd.java; do $zrule machine guard awkward.dot --kind observer --accept head "
                    "--name Odd -o $file; done\n"
                    "$zrule machine guard large.dot --kind shield --accept o0 -o Large.java");
    CHECK(workspace.shell("c++ -std=c++17 -Wall -Werror main.cpp && ./a.out < inputs.txt") == inputs);
    CHECK(workspace.shell("javac *.java && java Main") == inputs);
}
