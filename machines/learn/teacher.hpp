#pragma once

#include "machines/component/component.hpp"
#include "machines/learn/observations.hpp"

#include <functional>

namespace zrule::machines {

// What was really sent to a component.
struct Effort {
    std::uint64_t queries = 0; // each begins with a reset
    std::uint64_t symbols = 0;
};

// A component behind the one cache of queries. Only a word that leaves the cache is sent. If the component then
// contradicts the cache, a lang::Failure names the word.
class Teacher {
public:
    // One word, whose inputs may depend on the outputs so far. Only one may be open at a time.
    class Query {
    public:
        // It starts with the word of that node.
        Query(Teacher& teacher, Node start) : teacher_(teacher), node_(start) {}

        Output step(Input input);

        // Gives the node of the whole word.
        Node finish();

    private:
        Teacher& teacher_;
        Node node_;
        bool isLive_ = false;
    };

    explicit Teacher(Component& component) : component_(component), observations_(component.inputs().size()) {}

    [[nodiscard]] const Observations& observations() const { return observations_; }

    [[nodiscard]] const Alphabet& inputs() const { return component_.inputs(); }

    [[nodiscard]] const Alphabet& outputs() const { return component_.outputs(); }

    [[nodiscard]] const Effort& effort() const { return effort_; }

    // The node of the word of `start` and then this word.
    Node ask(Node start, WordView word);

    // Sends the node's word again, to see that the answer still holds.
    void confirm(Node node);

    // Takes in a query of an earlier run. Nothing if it contradicts the cache.
    std::optional<Node> recall(WordView word, std::span<const std::string> answer);

    // It is called with the node of each query that was sent.
    void watch(std::function<void(Node)> watcher) { watcher_ = std::move(watcher); }

    // The machine with these steps, which starts in state 0.
    [[nodiscard]] Mealy machineWith(std::vector<Step> steps) const;

private:
    Output send(Input input);

    Component& component_;
    Observations observations_;
    Node recalled_ = 0; // the last node that came from an earlier run
    Effort effort_;
    std::function<void(Node)> watcher_;
};

} // namespace zrule::machines
