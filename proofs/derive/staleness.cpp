#include "proofs/derive/staleness.hpp"

#include "animator/snapshot/json_document.hpp"
#include "proofs/codes.hpp"
#include "spec-lang/source/encoding.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace zrule::proofs {
namespace {

using animator::RunStatus;
using Json = nlohmann::ordered_json;

// Empty if the case is right.
std::string faultOf(animator::Animator& animator, const checker::Operation& operation, const TestCase& test) {
    animator.load(test.snapshot);
    const animator::Run run = animator.run(operation, {.explain = false});
    if (run.status != RunStatus::Outcomes && run.status != RunStatus::Unknown) {
        return run.status == RunStatus::NoOutcome ? "the call has no outcome" : "the state or an input is not valid";
    }
    const animator::Truth isAllowed = animator.allows(operation, test.expected).truth;
    if (isAllowed == animator::Truth::Unknown) {
        throw lang::Failure(codes::undecidedCase, {}, "a limit was reached in replaying a saved case");
    }
    if (isAllowed != animator::Truth::True) {
        return "its expected outcome is not allowed";
    }
    return test.isUnique && run.more == true ? "other outcomes are allowed too" : "";
}

} // namespace

SavedSuite::SavedSuite(const std::string& name, std::string bytes) {
    const std::string text = lang::decode(std::move(bytes));
    const animator::JsonDocument wellFormed(name, text); // it tells the line and column of a fault
    const Json document = Json::parse(text, nullptr, false);
    const auto fail = [&](const std::string& what) {
        throw lang::Failure(codes::badSuite, {}, name + " is not a suite from `zrule tests --format json`: " + what);
    };
    if (!document.is_object() || !document.value("classes", Json()).is_array()) {
        fail("it has no array \"classes\"");
    }
    if (document.value("zrule", Json(1)) != 1) {
        fail("this zrule reads version 1");
    }
    for (const Json& entry : document["classes"]) {
        const auto field = [&](const char* key) {
            if (!entry.is_object() || !entry.value(key, Json()).is_string()) {
                fail("$.classes[" + std::to_string(classes_.size()) + "] has no string \"" + key + "\"");
            }
            return entry[key].get<std::string>();
        };
        const std::string id = field("id");
        const Json test = entry.value("case", Json());
        classes_.push_back({id, id.substr(0, id.find('/')), field("tactic") == nameOf(derive::Tactic::Mutants),
                            field("status"), test.is_null() ? "" : test.dump()});
    }
}

std::vector<std::string> SavedSuite::operations() const {
    std::vector<std::string> names;
    for (const Entry& entry : classes_) {
        if (std::ranges::find(names, entry.operation) == names.end()) {
            names.push_back(entry.operation);
        }
    }
    return names;
}

SavedSuite::Audit SavedSuite::audit(checker::Specification& specification, const checker::Operation& operation,
                                    double timeout) const {
    const CaseFormat format(specification, operation);
    animator::Animator animator(specification, {.timeout = timeout, .patience = 20'000});
    Audit audit;
    std::set<std::string> seen{""};
    for (const Entry& entry : classes_) {
        if (entry.operation != operation.schema->name.plain() || !seen.insert(entry.testCase).second) {
            continue;
        }
        std::optional<TestCase> test;
        try {
            test = format.read("the case of " + entry.id, entry.testCase);
        } catch (const lang::Failure& failure) {
            audit.faults.push_back(failure.diagnostic().message);
            continue;
        }
        if (const std::string fault = faultOf(animator, operation, *test); fault.empty()) {
            audit.valid.push_back(std::move(*test));
        } else {
            audit.faults.push_back("the case of " + entry.id + " is wrong: " + fault);
        }
    }
    return audit;
}

std::vector<std::string> SavedSuite::shortfalls(const Suite& current) const {
    std::vector<std::string> sentences;
    // What is said of a class goes for those under it.
    std::set<std::string> reported;
    const auto say = [&](const std::string& id, const std::string& what) {
        if (!reported.contains(id.substr(0, id.rfind('/')))) {
            sentences.push_back(id + what);
        }
        reported.insert(id);
    };
    for (const TestClass& now : current.classes) {
        const auto before = std::ranges::find(classes_, now.id, &Entry::id);
        const bool lacksCase = now.status == TestClass::Status::Case && current.cases[now.testCase].isNew;
        if (before == classes_.end() && now.tactic != nameOf(derive::Tactic::Mutants)) {
            say(now.id, " is a new class");
        } else if (lacksCase) {
            say(now.id, " needs a new case");
        } else if (before != classes_.end() && before->status == "case" && now.status == TestClass::Status::Empty) {
            say(now.id, " has become empty");
        }
    }
    for (const Entry& before : classes_) {
        if (before.operation == current.classes.front().id && !before.isForMutant &&
            std::ranges::find(current.classes, before.id, &TestClass::id) == current.classes.end()) {
            say(before.id, " is no longer a class");
        }
    }
    return sentences;
}

} // namespace zrule::proofs
