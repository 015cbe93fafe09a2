#include "cli/machines/suite_text.hpp"

#include "animator/snapshot/json_document.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using machines::Mealy;
using machines::WordView;

// A suite may have millions of symbols, so each is spelt once.
class TestWriter {
public:
    TestWriter(const Mealy& machine, bool asJson)
        : machine_(machine), inputs_(spellings(machine.inputs, asJson)), outputs_(spellings(machine.outputs, asJson)) {}

    void appendInputs(std::string& text, WordView test) const {
        for (const machines::Input input : test) {
            text += inputs_[input];
        }
        text.pop_back();
    }

    void appendOutputs(std::string& text, WordView test) const {
        machines::State state = machine_.initial;
        for (const machines::Input input : test) {
            const machines::Step& step = machine_.step(state, input);
            text += outputs_[step.output];
            state = step.target;
        }
        text.pop_back();
    }

private:
    // Each with a separator after it.
    static std::vector<std::string> spellings(const machines::Alphabet& symbols, bool asJson) {
        std::vector<std::string> texts;
        for (const std::string& name : symbols.names()) {
            texts.push_back(asJson ? animator::jsonString(name) + ',' : machines::spelled(name) + ' ');
        }
        return texts;
    }

    const Mealy& machine_;
    std::vector<std::string> inputs_;
    std::vector<std::string> outputs_;
};

std::string mismatchText(const Session& session, const Mealy& machine, const machines::Mismatch& mismatch) {
    std::vector<std::vector<std::string>> rows{{"state", "input", "expected", "actual"}};
    machines::State state = machine.initial;
    for (const machines::Input input : mismatch.word) {
        const machines::Step& step = machine.step(state, input);
        const std::string expected = machines::spelled(machine.outputs[step.output]);
        const bool isLast = rows.size() == mismatch.word.size();
        rows.push_back({machine.stateNames[state], machines::spelled(machine.inputs[input]), expected,
                        isLast ? session.paint(Colour::Red, machines::spelled(mismatch.actual)) : expected});
        state = step.target;
    }
    return fmt::format("A wrong answer to {}\n{}\n", machines::spelled(machine.inputs.namesOf(mismatch.word)),
                       table(rows));
}

} // namespace

std::vector<std::string> suiteMethodNames() {
    return {"spy", "ads", "w"};
}

machines::SuiteMethod suiteMethodNamed(const std::string& name) {
    const std::vector<std::string> names = suiteMethodNames();
    return static_cast<machines::SuiteMethod>(std::ranges::find(names, name) - names.begin());
}

void listTests(Session& session, const Mealy& machine, const machines::Suite& suite) {
    constexpr std::size_t printedAtOnce = std::size_t{1} << 16U;
    const bool asJson = session.wantsJson();
    const TestWriter writer(machine, asJson);
    std::string text = asJson ? "[" : "";
    for (std::size_t test = 0; test < suite.size(); ++test) {
        text += asJson ? R"({"inputs":[)" : "";
        writer.appendInputs(text, suite[test]);
        text += asJson ? R"(],"outputs":[)" : " / ";
        writer.appendOutputs(text, suite[test]);
        text += asJson ? "]}," : "\n";
        if (!asJson && (text.size() >= printedAtOnce || test + 1 == suite.size())) {
            session.print(text);
            text.clear();
        }
    }
    if (asJson) {
        text.back() = ']';
        session.setField("tests", std::move(text));
    }
}

conformance::TestFile testFileOf(const Mealy& machine, const machines::Suite& suite) {
    conformance::TestFile file;
    for (std::size_t test = 0; test < suite.size(); ++test) {
        const std::vector<std::string> inputs = machine.inputs.namesOf(suite[test]);
        const std::vector<std::string> outputs = machine.outputs.namesOf(machine.answer(machine.initial, suite[test]));
        file.tests.push_back({.group = "Machine",
                              .name = fmt::format("word {}", test + 1),
                              .purpose = "after a reset: " + machines::spelled(inputs),
                              .request = fmt::format(R"({{"inputs":{}}})", jsonStrings(inputs)),
                              .expected = fmt::format(R"({{"outputs":{}}})", jsonStrings(outputs))});
    }
    return file;
}

void showMismatches(Session& session, const Mealy& machine, const machines::SuiteRun& run) {
    std::vector<std::string> objects;
    for (const machines::Mismatch& mismatch : run.mismatches) {
        const std::vector<std::string> expected =
            machine.outputs.namesOf(machine.answer(machine.initial, mismatch.word));
        std::vector<std::string> actual = expected;
        actual.back() = mismatch.actual;
        objects.push_back(fmt::format(R"({{"inputs":{},"expected":{},"actual":{}}})",
                                      jsonStrings(machine.inputs.namesOf(mismatch.word)), jsonStrings(expected),
                                      jsonStrings(actual)));
        if (!session.wantsJson()) {
            session.print(mismatchText(session, machine, mismatch));
        }
    }
    session.setField("ran", std::to_string(run.ran));
    session.setField("failed", std::to_string(run.failed));
    session.setField("mismatches", fmt::format("[{}]", fmt::join(objects, ",")));
}

} // namespace zrule::cli
