#include "proofs/derive/test_case.hpp"

#include "animator/codes.hpp"

#include <nlohmann/json.hpp>

namespace zrule::proofs {

using Json = nlohmann::ordered_json;

std::string CaseFormat::write(const animator::Outcome& outcome, const animator::Snapshot& before) const {
    return R"({"state":)" + animator::writeBindings(outcome.state, layout_, before) + R"(,"outputs":)" +
           animator::writeBindings(outcome.outputs, layout_, before) + "}";
}

std::string CaseFormat::write(const TestCase& test) const {
    Json json = Json::parse(animator::writeSnapshot(test.snapshot, layout_));
    json.emplace("inputs", Json::object());
    json["op"] = operation_.schema->name.plain();
    json["expected"] = Json::parse(write(test.expected, test.snapshot));
    json["unique"] = test.isUnique;
    return json.dump();
}

TestCase CaseFormat::read(const std::string& name, const std::string& json) const {
    const animator::SnapshotText text(name, json);
    TestCase test{.snapshot = text.read(layout_)};
    for (const checker::Variable* input : operation_.inputs) {
        if (!valueOf(test.snapshot.inputs, input)) {
            throw lang::Failure(animator::codes::snapshotShape, {},
                                name + ": the input \"" + input->name.key() + "\" is missing");
        }
    }
    test.expected = text.readOutcome(layout_, operation_.outputs, test.snapshot, "expected");
    const Json fields = Json::parse(json, nullptr, false);
    test.isUnique = fields.is_object() && fields.value("unique", Json()) == true;
    return test;
}

} // namespace zrule::proofs
