#pragma once

#include "conformance/judge/oracle.hpp"

#include <deque>
#include <unordered_set>

namespace zrule::changes::infer {

// All that was seen of one state, or of the calls of one operation.
// Invariant: the observations are distinct, and the `state` of each binds all the variables, in order.
struct Sample {
    std::string name;
    std::vector<const checker::Variable*> variables; // of calls: the before-state, inputs, after-state and outputs
    const checker::Term* declarations = nullptr;     // a predicate that declares them, with its schemas expanded
    std::vector<animator::Snapshot> observations;

    const checker::Operation* operation = nullptr; // of calls
    const Sample* state = nullptr;                 // of calls: it has the states before and after each
};

// Reads logs of calls, and snapshots. The specification gives the names and types; nothing is judged against its
// schemas. Each method throws lang::Failure, with the place, at the first fault.
class Recordings {
public:
    // If an operation is named, lines of others are passed over, and a line need not name its own.
    Recordings(checker::Specification& specification, const std::string& operation, const animator::Options& options);

    // JSON Lines, each a request with the further field "actual".
    void addLog(const std::string& name, std::string bytes);
    void addSnapshot(const std::string& name, std::string bytes);

    // The states, then the operations, each in the order in which they were first met.
    [[nodiscard]] std::vector<const Sample*> samples() const;

private:
    struct Collector {
        Sample sample;
        std::unordered_set<std::string> seen;
    };

    struct Calls : Collector {
        const conformance::Oracle* oracle = nullptr;
        Collector* states = nullptr;
    };

    Calls& callsOf(const std::string& operation);
    Collector& statesOf(const animator::Layout& layout, const checker::Operation* operation);
    bool addLine(const lang::Place& place, const std::string& line);
    void requireModel(const animator::Snapshot& snapshot);
    void addState(Collector& states, const animator::Snapshot& model, const animator::Bindings& values) const;

    checker::Specification& specification_;
    animator::Options options_;
    animator::Animator animator_;
    std::string only_;
    std::deque<conformance::Oracle> oracles_;
    std::deque<Collector> states_;
    std::deque<Calls> calls_;
};

} // namespace zrule::changes::infer
