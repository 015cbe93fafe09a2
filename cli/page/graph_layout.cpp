#include "cli/page/graph_layout.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace zrule::cli::page {
namespace {

constexpr double gapAcross = 14;
constexpr double gapDown = 20;
constexpr double margin = 6;
constexpr int sweeps = 12;

// A node, a label, or the place where an edge passes through a layer.
struct Slot {
    Size size;
    std::size_t layer = 0;
    std::vector<std::size_t> above;
    std::vector<std::size_t> below;
    Point centre;
};

class Layering {
public:
    Layering(const std::vector<Size>& nodes, const std::vector<Edge>& edges) : edges_(edges), nodeCount_(nodes.size()) {
        std::ranges::transform(nodes, std::back_inserter(slots_), [](Size size) { return Slot{size}; });
        rankNodes();
        std::ranges::transform(edges, std::back_inserter(chains_), [&](const Edge& edge) { return chainFor(edge); });
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            layers_.resize(std::max(layers_.size(), slots_[slot].layer + 1));
            layers_[slots_[slot].layer].push_back(slot);
        }
    }

    GraphLayout finish() {
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            // The last sweeps keep the order, and only straighten the edges.
            const bool reorders = sweep < sweeps / 2;
            for (std::size_t step = 0; step < layers_.size(); ++step) {
                const bool isDownward = sweep % 2 == 0;
                place(layers_[isDownward ? step : layers_.size() - 1 - step], isDownward, reorders);
            }
        }
        GraphLayout layout{.size = frame()};
        for (std::size_t node = 0; node < nodeCount_; ++node) {
            layout.centres.push_back(slots_[node].centre);
        }
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            layout.routes.push_back(routeOf(edge));
        }
        return layout;
    }

private:
    void visit(std::size_t node, std::vector<bool>& isSeen, std::vector<std::size_t>& finished) const {
        if (isSeen[node]) {
            return;
        }
        isSeen[node] = true;
        for (const Edge& edge : edges_) {
            if (edge.from == node) {
                visit(edge.to, isSeen, finished);
            }
        }
        finished.push_back(node);
    }

    // In the reverse of the order in which a search finishes, only the edges that close a cycle point upward.
    void rankNodes() {
        std::vector<bool> isSeen(nodeCount_);
        std::vector<std::size_t> finished;
        for (std::size_t node = 0; node < nodeCount_; ++node) {
            visit(node, isSeen, finished);
        }
        std::vector<bool> isRanked(nodeCount_);
        for (auto node = finished.rbegin(); node != finished.rend(); ++node) {
            for (const Edge& edge : edges_) {
                const std::size_t other = edge.from == *node ? edge.to : edge.from;
                if ((edge.from == *node || edge.to == *node) && isRanked[other]) {
                    slots_[*node].layer = std::max(slots_[*node].layer, slots_[other].layer + 2);
                }
            }
            isRanked[*node] = true;
        }
    }

    // From the upper node to the lower. The slot after the first holds the label.
    std::vector<std::size_t> chainFor(const Edge& edge) {
        const bool isUpward = slots_[edge.from].layer > slots_[edge.to].layer;
        const std::size_t lower = isUpward ? edge.from : edge.to;
        std::vector<std::size_t> chain{isUpward ? edge.to : edge.from};
        for (std::size_t layer = slots_[chain.front()].layer + 1; layer < slots_[lower].layer; ++layer) {
            slots_.push_back({chain.size() == 1 ? edge.label : Size(), layer});
            chain.push_back(slots_.size() - 1);
        }
        chain.push_back(lower);
        for (std::size_t i = 1; i < chain.size(); ++i) {
            slots_[chain[i - 1]].below.push_back(chain[i]);
            slots_[chain[i]].above.push_back(chain[i - 1]);
        }
        return chain;
    }

    // Each slot goes to the middle of its neighbours, as far as the others leave room.
    void place(std::vector<std::size_t>& layer, bool isDownward, bool reorders) {
        for (const std::size_t index : layer) {
            Slot& slot = slots_[index];
            std::vector<std::size_t> neighbours = isDownward ? slot.above : slot.below;
            if (!reorders) {
                std::ranges::copy(isDownward ? slot.below : slot.above, std::back_inserter(neighbours));
            }
            if (!neighbours.empty()) {
                const auto add = [&](double sum, std::size_t other) { return sum + slots_[other].centre.x; };
                slot.centre.x = std::accumulate(neighbours.begin(), neighbours.end(), 0.0, add) /
                                static_cast<double>(neighbours.size());
            }
        }
        if (reorders) {
            std::ranges::stable_sort(layer, {}, [&](std::size_t index) { return slots_[index].centre.x; });
        }
        // Pushing to the right and pushing to the left both leave room, and so does their mean, which favours no side.
        std::vector<double> right;
        std::ranges::transform(layer, std::back_inserter(right), [&](std::size_t i) { return slots_[i].centre.x; });
        std::vector<double> left = right;
        const auto room = [&](std::size_t i) {
            return (slots_[layer[i - 1]].size.width + slots_[layer[i]].size.width) / 2 + gapAcross;
        };
        for (std::size_t i = 1; i < layer.size(); ++i) {
            right[i] = std::max(right[i], right[i - 1] + room(i));
            const std::size_t mirror = layer.size() - i;
            left[mirror - 1] = std::min(left[mirror - 1], left[mirror] - room(mirror));
        }
        for (std::size_t i = 0; i < layer.size(); ++i) {
            slots_[layer[i]].centre.x = (left[i] + right[i]) / 2;
        }
    }

    // Stacks the layers, and moves the whole into the corner.
    Size frame() {
        double leftmost = std::numeric_limits<double>::max();
        for (const Slot& slot : slots_) {
            leftmost = std::min(leftmost, slot.centre.x - slot.size.width / 2);
        }
        Size size{0, margin};
        for (const std::vector<std::size_t>& layer : layers_) {
            double height = 0;
            for (const std::size_t index : layer) {
                height = std::max(height, slots_[index].size.height);
            }
            for (const std::size_t index : layer) {
                Slot& slot = slots_[index];
                slot.centre = {slot.centre.x - leftmost + margin, size.height + height / 2};
                size.width = std::max(size.width, slot.centre.x + slot.size.width / 2 + margin);
            }
            heights_.push_back(height);
            size.height += height + (&layer == &layers_.back() ? margin : gapDown);
        }
        return size;
    }

    // Edges meet a node side by side, in the order in which they come, so that their heads can be told apart.
    [[nodiscard]] double portOf(const Slot& node, const std::vector<std::size_t>& side, std::size_t next) const {
        constexpr double spacing = 9;
        const auto count = static_cast<double>(side.size());
        const auto toTheLeft = static_cast<double>(std::ranges::count_if(
            side, [&](std::size_t other) { return slots_[other].centre.x < slots_[next].centre.x; }));
        return node.centre.x + (toTheLeft - (count - 1) / 2) * std::min(spacing, 2 * spacing / count);
    }

    // An edge crosses each layer upright and bends only between layers, so it runs through no other slot.
    [[nodiscard]] Route routeOf(std::size_t edge) const {
        const std::vector<std::size_t>& chain = chains_[edge];
        Route route{.label = slots_[chain[1]].centre};
        for (std::size_t i = 0; i < chain.size(); ++i) {
            const Slot& slot = slots_[chain[i]];
            const bool isFirst = i == 0;
            const bool isLast = i + 1 == chain.size();
            const double x = isFirst  ? portOf(slot, slot.below, chain[1])
                             : isLast ? portOf(slot, slot.above, chain[i - 1])
                                      : slot.centre.x;
            const double reach = heights_[slot.layer] / 2;
            route.points.push_back({x, slot.centre.y + (isFirst ? slot.size.height / 2 : -reach)});
            route.points.push_back({x, slot.centre.y + (isLast ? -slot.size.height / 2 : reach)});
        }
        if (chain.front() != edges_[edge].from) {
            std::ranges::reverse(route.points);
        }
        return route;
    }

    const std::vector<Edge>& edges_;
    std::size_t nodeCount_;
    std::vector<Slot> slots_; // the nodes come first
    std::vector<std::vector<std::size_t>> chains_;
    std::vector<std::vector<std::size_t>> layers_;
    std::vector<double> heights_;
};

} // namespace

GraphLayout layOut(const std::vector<Size>& nodes, const std::vector<Edge>& edges) {
    return Layering(nodes, edges).finish();
}

} // namespace zrule::cli::page
