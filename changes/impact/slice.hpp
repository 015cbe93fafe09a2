#pragma once

#include "languages/program/dependences.hpp"

#include <map>
#include <optional>
#include <string>

namespace zrule::changes {

struct Reached {
    languages::PointId point = 0;
    std::uint32_t element = 0; // the only one of a tuple that has changed; 0 for the whole

    auto operator<=>(const Reached&) const = default;
};

// What `Slice` of specs/slice.zr gives for a graph.
class Slice {
public:
    // Throws lang::Failure (undecided) if the animator needs more than `timeout` seconds.
    Slice(const languages::DependenceGraph& graph, double timeout);

    // A shortest way from a change to the point, with both ends. Empty if the point is outside the slice.
    [[nodiscard]] std::vector<Reached> chainTo(languages::PointId point) const;

private:
    struct Arrival {
        std::optional<Reached> from;
        std::size_t distance = 0;
    };

    std::map<Reached, Arrival> arrivals_;
};

// The graph as a snapshot file for that operation.
std::string snapshotOf(const languages::DependenceGraph& graph);

} // namespace zrule::changes
