#include "proofs/derive/case_pool.hpp"

#include "proofs/obligations/questions.hpp"
#include "proofs/smt/context.hpp"
#include "proofs/solve/portfolio.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace zrule::proofs::derive {
namespace {

// So many are put to Z3 at once however many workers there are, so that the suite does not depend on that number.
constexpr std::size_t waveSize = 4;

// A mutant that needs more than this to show is unlikely to be worth the time.
constexpr std::size_t scopeForMutants = 4;

// A case is small, so a search that has not ended by now is of an infinite set.
constexpr std::uint64_t patience = 2'000;

// What a worker sends back starts with one of these.
constexpr char found = '+';
constexpr char impossible = '-';
constexpr char undecided = '?';

TestCase caseOf(animator::Animator& animator, const checker::Operation& operation, const Example& example) {
    TestCase test{.snapshot = snapshotOf(example, operation.before, operation.inputs),
                  .expected = {bindingsOf(example, operation.after), bindingsOf(example, operation.outputs)}};
    for (std::size_t i = 0; i < operation.before.size(); ++i) {
        test.expected.state[i].variable = operation.before[i];
    }
    animator.load(test.snapshot);
    const animator::Run run = animator.run(operation, {.explain = false});
    test.isUnique = run.status == animator::RunStatus::Outcomes && run.more == false;
    return test;
}

} // namespace

CasePool::CasePool(checker::Specification& specification, const checker::Operation& operation,
                   const SuiteOptions& options)
    : specification_(specification), operation_(operation), options_(options), format_(specification, operation),
      animator_(specification, {.timeout = options.limits.timeout, .patience = patience}) {
    for (const TestCase& test : options.known) {
        add(test);
    }
}

void CasePool::add(TestCase test) {
    const std::size_t size = format_.write(test).size();
    animator::Bindings results = resultsIn(test.expected, operation_);
    cases_.push_back({std::move(test), std::move(results), size});
}

bool CasePool::meets(std::size_t position, const checker::Term* predicate) {
    if (std::exchange(loaded_, position) != position) {
        animator_.load(cases_[position].test.snapshot);
    }
    return animator_.evaluate(predicate, cases_[position].results).truth == animator::Truth::True;
}

void CasePool::tryNewCases(const std::vector<Target*>& targets) {
    for (std::size_t position = 0; position < cases_.size(); ++position) {

        for (Target* target : targets) {
            if (target->casesTried != position || target->status == Target::Status::Impossible) {
                continue;
            }

            ++target->casesTried;
            if (std::ranges::any_of(target->predicates,
                                    [&](const checker::Term* predicate) { return meets(position, predicate); })) {
                target->cases.insert(position);
                target->status = Target::Status::Met;
            }
        }
    }
}

std::string CasePool::search(const Target& target) const {
    Limits limits = options_.limits;
    limits.scope = target.isMutant ? std::min(limits.scope, scopeForMutants) : limits.scope;
    Portfolio portfolio(specification_, limits);
    // Nothing is known about whether a mutant or a case of a partition is well defined.
    Inquiry inquiry{.hazards = {specification_.builder().truth(true)}};
    for (const checker::Term* predicate : target.predicates) {
        inquiry.questions.push_back(askForOutcome(operation_, predicate));
    }
    const Answer answer =
        portfolio.answer(inquiry, target.isMutant ? Thoroughness::BriefExampleFirst : Thoroughness::ExampleFirst);
    switch (answer.kind) {
    case Answer::Kind::Found:
        return found + format_.write(caseOf(portfolio.animator(), operation_, answer.example));
    case Answer::Kind::None:
        return {impossible};
    case Answer::Kind::NoneWithinScope:
        return undecided + ("there is no case within scope " + std::to_string(answer.scope));
    default:
        return undecided + answer.obstacle;
    }
}

void CasePool::askZ3(const std::vector<Target*>& wave) {
    const process::Job job = [&](std::size_t index) {
        try {
            return search(*wave[index]);
        } catch (const smt::Error& error) {
            return undecided + error.obstacle();
        } catch (const lang::Failure& failure) {
            return undecided + failure.diagnostic().message;
        }
    };
    process::WorkerLimits limits = workerLimitsFor(options_.limits);
    limits.memoryBytes = options_.memoryBytes;
    const std::vector<process::JobResult> results = process::runInWorkers(wave.size(), job, limits);
    for (std::size_t i = 0; i < wave.size(); ++i) {
        if (results[i].ending == process::Ending::Threw) {
            throw std::logic_error(results[i].text);
        }
        const std::string reply =
            results[i].ending == process::Ending::Finished ? results[i].text : undecided + describeLoss(results[i]);
        if (reply.front() == found) {
            wave[i]->status = Target::Status::Met;
            wave[i]->cases.insert(cases_.size());
            add(format_.read("a derived case", reply.substr(1)));
        } else {
            wave[i]->status = reply.front() == impossible ? Target::Status::Impossible : Target::Status::Undecided;
            wave[i]->obstacle = reply.substr(1);
        }
    }
}

void CasePool::settle(const std::vector<Target*>& targets, const std::function<void(std::size_t)>& onSettled) {
    std::vector<Target*> open = targets;
    while (true) {
        tryNewCases(open);
        std::erase_if(open, [](const Target* target) { return target->status != Target::Status::Open; });
        onSettled(targets.size() - open.size());
        if (open.empty()) {
            return;
        }
        // Neighbours tend to have the same case, so a wave is spread out.
        std::vector<Target*> wave;
        const std::size_t stride = (open.size() + waveSize - 1) / waveSize;
        for (std::size_t position = 0; position < open.size(); position += stride) {
            wave.push_back(open[position]);
        }
        askZ3(wave);
    }
}

void CasePool::prune(const std::vector<Target*>& targets) {
    tryNewCases(targets);
    std::vector<std::size_t> order(cases_.size());
    std::iota(order.begin(), order.end(), 0);
    // A case that was known before is the last to go.
    const auto cost = [&](std::size_t position) {
        return std::tuple(position >= options_.known.size(), cases_[position].size, position);
    };
    std::ranges::sort(order, std::greater(), cost);
    for (const std::size_t position : order) {
        const auto needsIt = [&](const Target* target) { return target->cases == std::set{position}; };
        if (std::ranges::none_of(targets, needsIt)) {
            std::ranges::for_each(targets, [&](Target* target) { target->cases.erase(position); });
        }
    }
    for (Target* target : targets) {
        if (!target->cases.empty()) {
            target->cases = {*std::ranges::min_element(target->cases, {}, cost)};
        }
    }
}

} // namespace zrule::proofs::derive
