#pragma once

#include <cstddef>
#include <vector>

namespace zrule::cli::page {

struct Point {
    double x = 0;
    double y = 0;
};

struct Size {
    double width = 0;
    double height = 0;
};

// Invariant: `from` and `to` differ.
struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    Size label;
};

struct Route {
    std::vector<Point> points; // from the rim of one node to that of the other; the edge is upright at each
    Point label;               // its centre, which the route passes
};

struct GraphLayout {
    Size size;
    std::vector<Point> centres;
    std::vector<Route> routes;
};

// In layers from top to bottom, after Sugiyama. Labels have layers of their own, so no two nodes or labels overlap.
GraphLayout layOut(const std::vector<Size>& nodes, const std::vector<Edge>& edges);

} // namespace zrule::cli::page
