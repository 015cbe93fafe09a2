#include "cli/page/graph.hpp"

#include "cli/page/graph_layout.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace zrule::cli::page {
namespace {

constexpr std::size_t mostNodes = 30;
constexpr std::size_t mostEdges = 60;
constexpr std::size_t mostCharacters = 26;

// On a narrow screen a graph shrinks this far, and then scrolls.
constexpr double leastScale = 0.65;

// Those of the style sheet's monospaced font.
constexpr double characterWidth = 7.3;
constexpr double lineHeight = 15;
constexpr double padding = 6;
constexpr double loopReach = 24;
constexpr double headLength = 7;

enum class Change { Kept, Gone, New };

struct LabelLine {
    std::string text;
    Change change = Change::Kept;
};

using Lines = std::vector<LabelLine>;

std::string classOf(Change change) {
    return change == Change::Kept ? "kept" : change == Change::Gone ? "gone" : "new";
}

LabelLine lineFor(const std::string& label, Change change) {
    return {(change == Change::Kept ? "" : change == Change::Gone ? "− " : "+ ") + label, change};
}

std::string shortened(std::string text) {
    if (lang::countCharacters(text) <= mostCharacters) {
        return text;
    }
    std::size_t end = 0;
    for (std::size_t count = 0; count < mostCharacters; ++end) {
        count += lang::continuesCharacter(text[end]) ? 0 : 1;
    }
    return text.substr(0, end - 1) + "…";
}

Size sizeOf(const Lines& lines) {
    std::size_t widest = 0;
    for (const LabelLine& line : lines) {
        widest = std::max(widest, lang::countCharacters(shortened(line.text)));
    }
    return {static_cast<double>(widest) * characterWidth, static_cast<double>(lines.size()) * lineHeight};
}

std::string number(double value) {
    return fmt::format("{:.1f}", value);
}

Html rectangle(Point centre, Size size, std::string classes, double radius) {
    return element("rect",
                   {{"class", std::move(classes)},
                    {"x", number(centre.x - size.width / 2)},
                    {"y", number(centre.y - size.height / 2)},
                    {"width", number(size.width)},
                    {"height", number(size.height)},
                    {"rx", number(radius)}},
                   {});
}

Html textAt(Point centre, const Lines& lines) {
    Html text;
    double y = centre.y - (sizeOf(lines).height - lineHeight) / 2;
    for (const LabelLine& line : lines) {
        const std::string shown = shortened(line.text);
        text += element("text", {{"class", classOf(line.change)}, {"x", number(centre.x)}, {"y", number(y)}},
                        shown + (shown == line.text ? Html() : element("title", line.text)));
        y += lineHeight;
    }
    return text;
}

// `direction` is a unit step along the arrow. A marker would need an id in every picture.
Html arrowOf(std::string path, Point tip, Point direction, Change change) {
    const Point base{tip.x - direction.x * headLength, tip.y - direction.y * headLength};
    const Point side{direction.y * headLength / 2, direction.x * headLength / 2};
    const std::string head = fmt::format("{:.1f},{:.1f} {:.1f},{:.1f} {:.1f},{:.1f}", tip.x, tip.y, base.x + side.x,
                                         base.y + side.y, base.x - side.x, base.y - side.y);
    return styled("g", "arrow " + classOf(change),
                  element("path", {{"d", std::move(path)}}, {}) + element("polygon", {{"points", head}}, {}));
}

Html arrowAlong(std::vector<Point> points, Change change) {
    const Point tip = points.back();
    const double down = tip.y > points.front().y ? 1 : -1;
    // The last bend ends before the head begins.
    Point& lastBend = points[points.size() - 2];
    lastBend.y = tip.y - down * std::max(headLength, down * (tip.y - lastBend.y));
    std::string path = fmt::format("M{:.1f} {:.1f}", points.front().x, points.front().y);
    for (std::size_t i = 1; i < points.size(); ++i) {
        path += fmt::format("C{0:.1f} {2:.1f} {1:.1f} {2:.1f} {1:.1f} {3:.1f}", points[i - 1].x, points[i].x,
                            (points[i - 1].y + points[i].y) / 2, points[i].y);
    }
    return arrowOf(std::move(path), tip, {0, down}, change);
}

class Picture {
public:
    // What `now` holds, marked against `was` unless that is null.
    void add(const Entry* was, const Entry& now) {
        const auto compare = [&]<typename Item>(const std::vector<Item> Entry::* items, auto addOne) {
            const std::vector<Item>& earlier = (was != nullptr ? *was : now).*items;
            const std::set<Item> old(earlier.begin(), earlier.end());
            const std::set<Item> current((now.*items).begin(), (now.*items).end());
            for (const Item& item : earlier) {
                addOne(item, current.contains(item) ? Change::Kept : Change::Gone);
            }
            for (const Item& item : now.*items) {
                if (!old.contains(item)) {
                    addOne(item, Change::New);
                }
            }
        };
        compare(&Entry::arrows, [&](const Arrow& arrow, Change change) { addArrow(arrow, change); });
        compare(&Entry::tags, [&](const Tag& tag, Change change) {
            hasChanges_ = hasChanges_ || change != Change::Kept;
            vertices_[vertexOf(tag.node)].lines.push_back(lineFor(tag.label, change));
        });
    }

    [[nodiscard]] bool hasChanges() const { return hasChanges_; }

    [[nodiscard]] Html figure(const std::string& caption) const {
        if (vertices_.empty()) {
            return {};
        }
        const bool isTooLarge = vertices_.size() > mostNodes || bundles_.size() > mostEdges;
        const Html body =
            isTooLarge ? styled("p", "note",
                                fmt::format("Too large to draw: {} nodes. The table has the values.", vertices_.size()))
                       : drawing(caption);
        return element("figure", element("figcaption", caption) + body);
    }

private:
    struct Vertex {
        bool isElement = false;
        Lines lines; // its text, and then its tags
        Lines loops;

        [[nodiscard]] Size box() const {
            const Size text = sizeOf(lines);
            return {std::max(text.width + 2 * padding, 2 * lineHeight), text.height + padding};
        }

        // Its loops are on the right, and as much room is kept on the left so that the box stays in the middle.
        [[nodiscard]] Size extent() const {
            const Size labels = sizeOf(loops);
            return {box().width + (loops.empty() ? 0 : 2 * (loopReach + labels.width)),
                    std::max(box().height, labels.height)};
        }
    };

    std::size_t vertexOf(const Node& node) {
        const auto [found, isNew] = numbers_.emplace(node, vertices_.size());
        if (isNew) {
            vertices_.push_back({node.isElement, {{node.text}}});
        }
        return found->second;
    }

    void addArrow(const Arrow& arrow, Change change) {
        hasChanges_ = hasChanges_ || change != Change::Kept;
        const std::size_t from = vertexOf(arrow.from);
        const std::size_t to = vertexOf(arrow.to);
        (from == to ? vertices_[from].loops : bundles_[{from, to, change}]).push_back(lineFor(arrow.label, change));
    }

    static Html drawn(const Vertex& vertex, Point centre) {
        const Size box = {vertex.box().width, vertex.extent().height};
        Html node = styled("g", vertex.lines.size() > 1 ? "node tagged" : "node",
                           rectangle(centre, box, "box", vertex.isElement ? 9 : 0) + textAt(centre, vertex.lines));
        if (vertex.loops.empty()) {
            return node;
        }
        const double rim = centre.x + box.width / 2;
        const Point tip{rim, centre.y + padding};
        const std::string path = fmt::format("M{0:.1f} {2:.1f}C{1:.1f} {2:.1f} {1:.1f} {3:.1f} {0:.1f} {3:.1f}", rim,
                                             rim + loopReach + padding / 2, centre.y - padding, tip.y);
        const Change first = vertex.loops.front().change;
        const bool agree =
            std::ranges::all_of(vertex.loops, [&](const LabelLine& loop) { return loop.change == first; });
        return node + arrowOf(path, tip, {-1, 0}, agree ? first : Change::Kept) +
               styled("g", "label", textAt({rim + loopReach + sizeOf(vertex.loops).width / 2, centre.y}, vertex.loops));
    }

    [[nodiscard]] Html drawing(const std::string& caption) const {
        std::vector<Size> sizes;
        std::ranges::transform(vertices_, std::back_inserter(sizes), &Vertex::extent);
        std::vector<Edge> edges;
        edges.reserve(bundles_.size());
        for (const auto& [ends, labels] : bundles_) {
            edges.push_back({std::get<0>(ends), std::get<1>(ends), sizeOf(labels)});
        }
        const GraphLayout layout = layOut(sizes, edges);
        Html shapes;
        auto route = layout.routes.begin();
        for (const auto& [ends, labels] : bundles_) {
            shapes += arrowAlong(route->points, std::get<Change>(ends));
            shapes += styled("g", "label",
                             rectangle(route->label, sizeOf(labels), "backing", 0) + textAt(route->label, labels));
            ++route;
        }
        for (std::size_t i = 0; i < vertices_.size(); ++i) {
            shapes += drawn(vertices_[i], layout.centres[i]);
        }
        return element("svg",
                       {{"role", "img"},
                        {"aria-label", caption + ", as a graph. The table has the same values."},
                        {"width", number(layout.size.width)},
                        {"height", number(layout.size.height)},
                        {"viewBox", fmt::format("0 0 {:.1f} {:.1f}", layout.size.width, layout.size.height)},
                        {"style", fmt::format("min-width:{:.0f}px", layout.size.width * leastScale)}},
                       shapes);
    }

    std::map<Node, std::size_t> numbers_;
    std::vector<Vertex> vertices_;
    std::map<std::tuple<std::size_t, std::size_t, Change>, Lines>
        bundles_; // arrows with the same ends are drawn as one
    bool hasChanges_ = false;
};

} // namespace

Html graphsOf(const Scene& scene) {
    Picture start;
    for (const std::vector<Entry>* entries : {&scene.before.entries, &scene.inputs, &scene.context}) {
        for (const Entry& entry : *entries) {
            start.add(nullptr, entry);
        }
    }
    Html figures = start.figure(scene.outcomes.empty() ? "The values" : scene.before.title);
    for (const Column& outcome : scene.outcomes) {
        Picture picture;
        bool isWhole = true;
        for (const Entry& entry : outcome.entries) {
            picture.add(scene.before.find(entry.name), entry);
        }
        for (const Entry& entry : scene.before.entries) {
            isWhole = isWhole && outcome.find(entry.name) != nullptr;
        }
        if (picture.hasChanges() || !isWhole || scene.before.entries.empty()) {
            figures += picture.figure(outcome.title + (isWhole ? "" : ", in part"));
        }
    }
    return figures.empty() ? figures : styled("div", "figures", figures);
}

} // namespace zrule::cli::page
