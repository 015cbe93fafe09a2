#include "conformance/emit/suite_tests.hpp"

#include "animator/snapshot/keys.hpp"
#include "conformance/generate/opening.hpp"

#include <nlohmann/json.hpp>

namespace zrule::conformance {
namespace {

using animator::Declared;
using Json = nlohmann::ordered_json;

// Marks each array whose order means nothing. False if there is an infinite value, which has too many spellings.
bool markSets(Json& value, const Declared& declared) {
    const checker::Type* type = declared.type();
    if (value.is_primitive() || (value.is_object() && value.value("infinite", Json()) == true)) {
        return value.is_primitive();
    }
    bool isFinite = true;
    std::size_t position = 0;
    for (const auto& [key, part] : value.items()) {
        if (type->isSet()) {
            const bool isValueOnly = value.is_object() || declared.isSequence();
            isFinite = markSets(part, isValueOnly ? declared.member().part(1) : declared.member()) && isFinite;
        } else if (type->given == nullptr) {
            isFinite = markSets(part, declared.part(position++)) && isFinite;
        } else {
            const auto branch = std::ranges::find(type->given->branches, key,
                                                  [](const checker::Branch* one) { return one->name.key(); });
            isFinite = markSets(part, declared.argument((*branch)->index)) && isFinite;
        }
    }
    if (type->isSet() && value.is_array() && !declared.isSequence() && value.size() > 1) {
        value = Json{{"set", true}, {"members", value}};
    }
    return isFinite;
}

std::string purposeOf(const std::string& id, const proofs::Suite& suite) {
    const proofs::TestClass& testClass = *std::ranges::find(suite.classes, id, &proofs::TestClass::id);
    const auto parent = std::ranges::find(suite.classes, testClass.parent, &proofs::TestClass::id);
    const bool isCell = parent != suite.classes.end() && parent->tactic == testClass.tactic;
    return isCell ? parent->title + " (" + testClass.title + ")" : testClass.title;
}

} // namespace

std::vector<EmittedTest> testsOf(checker::Specification& specification, const checker::Operation& operation,
                                 proofs::Suite suite) {
    Oracle oracle(specification, operation, {.timeout = proofs::Limits{}.timeout});
    Scout scout(oracle);
    openGivenSets(scout, suite);
    const proofs::CaseFormat& format = oracle.format();
    const std::string group = operation.schema->name.plain();
    std::vector<EmittedTest> tests;
    for (const auto& [name, test, isNew] : suite.cases) {
        Json written = Json::parse(format.write(test));
        Json request{{"op", group}};
        for (const char* field : {"given", "constants", "state", "inputs"}) {
            request[field] = written.value(field, Json::object());
        }
        bool isUnique = test.isUnique;
        for (const auto& [field, bindings] :
             {std::pair{"state", &test.expected.state}, {"outputs", &test.expected.outputs}}) {
            for (const animator::Binding& binding : *bindings) {
                Json& value = written["expected"][field][binding.variable->name.key()];
                isUnique = markSets(value, declaredOf(binding.variable, format.layout())) && isUnique;
            }
        }
        tests.push_back({group, name == group ? "call" : name.substr(group.size() + 1), purposeOf(name, suite),
                         request.dump(), written["expected"].dump(), isUnique});
    }

    return tests;
}

} // namespace zrule::conformance
