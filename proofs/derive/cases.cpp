#include "proofs/derive/cases.hpp"

#include "proofs/obligations/questions.hpp"
#include "proofs/smt/context.hpp"
#include "proofs/solve/portfolio.hpp"

#include <array>

namespace zrule::proofs {
namespace {

using Status = Derivation::Status;

TestCase caseOf(animator::Animator& animator, const checker::Operation& operation, const Example& example) {
    TestCase test{.snapshot = example.snapshot,
                  .expected = {bindingsOf(example, operation.after), bindingsOf(example, operation.outputs)}};
    test.snapshot.state = bindingsOf(example, operation.before);
    test.snapshot.inputs = bindingsOf(example, operation.inputs);
    for (std::size_t i = 0; i < operation.before.size(); ++i) {
        test.expected.state[i].variable = operation.before[i];
    }
    animator.load(test.snapshot);
    const animator::Run run = animator.run(operation, {.explain = false});
    test.isUnique = run.status == animator::RunStatus::Outcomes && run.more == false;
    return test;
}

Derivation derive(checker::Specification& specification, const Paragraphs& paragraphs,
                  const checker::Operation& operation, const TestClass& testClass, const Limits& limits) {
    Portfolio portfolio(specification, limits);
    const Answer answer = portfolio.answer({.questions = {askForOutcome(operation, testClass.predicate)},
                                            .hazards = paragraphs.hazardsWithin(paragraphs.of(operation.schema))});
    switch (answer.kind) {
    case Answer::Kind::Found:
        return {.status = Status::Case, .testCase = caseOf(portfolio.animator(), operation, answer.example)};
    case Answer::Kind::None:
        return {.status = Status::Empty};
    case Answer::Kind::NoneWithinScope:
        return {.obstacle = "there is no case within scope " + std::to_string(answer.scope)};
    default:
        return {.obstacle = answer.obstacle};
    }
}

} // namespace

std::string_view nameOf(Derivation::Status status) {
    constexpr std::array<std::string_view, 4> names{"case", "empty", "split", "unknown"};
    return names.at(static_cast<std::size_t>(status));
}

Derivation deriveCase(checker::Specification& specification, const Paragraphs& paragraphs,
                      const checker::Operation& operation, const TestClass& testClass, const Limits& limits) {
    if (testClass.isSplit) {
        return {.status = Status::Split};
    }
    try {
        return derive(specification, paragraphs, operation, testClass, limits);
    } catch (const smt::Error& error) {
        return {.obstacle = std::string("Z3 failed: ") + error.what()};
    } catch (const lang::Failure& failure) {
        return {.obstacle = failure.diagnostic().message};
    }
}

} // namespace zrule::proofs
