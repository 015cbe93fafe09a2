#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

namespace zrule::animator {
struct Outcome;
struct Snapshot;
} // namespace zrule::animator

namespace zrule::checker {
struct Term;
}

namespace zrule::proofs {
struct Obligation;
struct Witness;
} // namespace zrule::proofs

namespace zrule::cli {

// Values of different types are different nodes, even if they read the same.
struct Node {
    std::string type;
    std::string text;
    bool isElement = false; // of a given set

    friend auto operator<=>(const Node&, const Node&) = default;
};

struct Arrow {
    Node from;
    Node to;
    std::string label;

    friend auto operator<=>(const Arrow&, const Arrow&) = default;
};

// Says that a variable is this element, or has it as a member.
struct Tag {
    Node node;
    std::string label;

    friend auto operator<=>(const Tag&, const Tag&) = default;
};

// The value of one variable.
struct Entry {
    std::string name; // without the prime, in an outcome
    std::string text;
    std::vector<std::string> members; // of a listed set that is no sequence
    std::vector<Arrow> arrows;
    std::vector<Tag> tags;
};

struct Column {
    std::string title;
    std::vector<Entry> entries;
    std::string otherwise; // what stands for a component of the state that has no entry

    [[nodiscard]] const Entry* find(const std::string& name) const;
};

// A counterexample, a test case or a finding, put into words so that the prover's cache can keep it.
struct Scene {
    std::vector<Entry> context; // closed given sets and constants
    std::vector<Entry> inputs;
    Column before;
    std::vector<Column> outcomes;
};

Scene sceneOf(const proofs::Obligation& obligation, const proofs::Witness& witness);

// As yet without outcomes. `declarations` is the predicate that declares the variables, or null.
Scene sceneOf(const animator::Snapshot& snapshot, const checker::Term* declarations);

Column columnOf(std::string title, const animator::Outcome& outcome, const animator::Snapshot& before,
                const checker::Term* declarations);

nlohmann::ordered_json asJson(const Scene& scene);
Scene sceneIn(const nlohmann::ordered_json& json);

} // namespace zrule::cli
