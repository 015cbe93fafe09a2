#pragma once

#include "conformance/engines/rule.hpp"
#include "languages/random.hpp"

#include <map>
#include <set>

namespace zrule::conformance::engines {

// Makes up requests for a rule that it knows only by the types of its inputs and by its answers.
class Planner {
public:
    using ProgramPointer = std::shared_ptr<const Program>;

    Planner(Rule& rule, const languages::Language& language, std::uint64_t seed)
        : rule_(rule), language_(language), random_(seed, "requests") {}

    // Tries each kind of node with a fresh name, to learn which the rule is about. An engine is sent no other kind: it
    // would take the place for that of another request.
    void learnFrom(const ProgramPointer& program);

    [[nodiscard]] bool hasLearnt() const { return !kinds_.empty(); }

    // Whether all that the rule has been seen to accept changes names and slots alone.
    [[nodiscard]] bool keepsNodes() const { return keepsNodes_; }

    // Up to `count` of many random requests: those whose answers have been the rarest so far.
    std::vector<Inputs> choose(const ProgramPointer& program, std::size_t count);

    // A request for each of these reasons of the rule's, as far as one is found. That of an accepted request is empty.
    std::vector<Inputs> seek(const ProgramPointer& program, std::vector<std::string> reasons);

    // None if the rule is not about such a node.
    [[nodiscard]] std::optional<NodeInput> inputFor(const languages::Node& node) const;

    // The name, if it can be written as it is where the rule puts it, or else a fresh one that can.
    [[nodiscard]] std::string fitting(const std::string& name, const Program& program) const;

private:
    Inputs draw(const Program& program, NodeId node, const NodeInput& place, bool isFresh);
    std::string drawName(const Program& program, NodeId node);
    NumbersInput drawOrder(const Program& program, NodeId node);

    Rule& rule_;
    const languages::Language& language_;
    languages::Random random_;
    std::set<Kind> kinds_;
    std::optional<Kind> namedKind_; // of the declaration that a name among the inputs is for
    bool keepsNodes_ = true;
    std::map<std::string, std::size_t> sent_; // by the class of the answer, and by its reason alone
};

} // namespace zrule::conformance::engines
