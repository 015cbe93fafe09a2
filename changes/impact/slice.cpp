#include "changes/impact/slice.hpp"

#include "animator/animator.hpp"
#include "animator/codes.hpp"
#include "animator/snapshot/format.hpp"
#include "checker/specification.hpp"
#include "languages/codes.hpp"
#include "process/installation.hpp"

#include <deque>

namespace zrule::changes {
namespace {

using animator::Value;
using languages::Dependence;
using languages::DependenceGraph;

const lang::Source& readDefinition(lang::SourceSet& sources) {
    const std::filesystem::path file = process::dataFolder() / "specs" / "slice.zr";
    if (!std::filesystem::exists(file)) {
        throw lang::Failure(languages::codes::missingTool, {},
                            "share/zrule/specs/slice.zr is missing from this installation of zrule");
    }
    return sources.read(file.string());
}

// The operation, with a snapshot of one graph.
class Definition {
public:
    explicit Definition(const DependenceGraph& graph)
        : specification_(sources_, {&readDefinition(sources_)}, {}, diagnostics_) {
        if (lang::hasErrors(diagnostics_)) {
            throw std::logic_error("slice.zr does not check: " + diagnostics_.front().message);
        }
        operation_ = checker::findOperation(specification_, "Slice");
        for (const checker::Variable* component : operation_.before) {
            snapshot_.state.push_back({component, relationOf(graph, component->name.word)});
        }
        std::vector<Value> changed;
        std::ranges::transform(graph.changed, std::back_inserter(changed), Value::integer);
        snapshot_.inputs = {{operation_.inputs.front(), Value::set(std::move(changed))}};
    }

    [[nodiscard]] std::string snapshotText() const {
        return animator::writeSnapshotFile(snapshot_, animator::layoutOf(specification_, operation_));
    }

    Value steps(double timeout) {
        animator::Animator animator(specification_, {.timeout = timeout});
        animator.load(snapshot_);
        const animator::Run run = animator.run(operation_, {.explain = false});
        if (run.outcomes.empty()) {
            throw lang::Failure({.code = &animator::codes::undecided,
                                 .message = "the slice was not finished within the limits",
                                 .help = "raise --timeout"});
        }
        const animator::Bindings& outputs = run.outcomes.front().outputs;
        return std::ranges::find(outputs, "steps", [](const auto& output) { return output.variable->name.word; })
            ->value;
    }

private:
    static Value relationOf(const DependenceGraph& graph, std::string_view component) {
        using Kind = Dependence::Kind;
        const Kind kind = languages::dependenceKindNamed(component);
        const bool hasElement = kind == Kind::Packs || kind == Kind::Unpacks;
        std::vector<Value> pairs;
        for (const Dependence& dependence : graph.dependences) {
            if (dependence.kind == kind) {
                const Value to = Value::integer(dependence.to);
                pairs.push_back(Value::pair(Value::integer(dependence.from),
                                            hasElement ? Value::pair(Value::integer(dependence.element), to) : to));
            }
        }
        return Value::set(std::move(pairs));
    }

    lang::SourceSet sources_;
    lang::Diagnostics diagnostics_;
    checker::Specification specification_;
    checker::Operation operation_;
    animator::Snapshot snapshot_;
};

Reached reachedFrom(const Value& pair) {
    return {static_cast<languages::PointId>(pair.first().small()), static_cast<std::uint32_t>(pair.second().small())};
}

} // namespace

// The animator says which steps the change takes. This only puts them in order, for the chains.
Slice::Slice(const DependenceGraph& graph, double timeout) {
    std::multimap<Reached, Reached> steps;
    Definition definition(graph);
    const Value taken = definition.steps(timeout);
    for (const Value& step : taken.members()) {
        steps.emplace(reachedFrom(step.first()), reachedFrom(step.second()));
    }
    std::deque<Reached> waiting;
    for (const languages::PointId point : graph.changed) {
        arrivals_[waiting.emplace_back(Reached{.point = point})] = {};
    }
    for (; !waiting.empty(); waiting.pop_front()) {
        const Reached from = waiting.front();
        const Arrival onwards{.from = from, .distance = arrivals_.at(from).distance + 1};
        for (auto [step, end] = steps.equal_range(from); step != end; ++step) {
            if (arrivals_.try_emplace(step->second, onwards).second) {
                waiting.push_back(step->second);
            }
        }
    }
}

std::vector<Reached> Slice::chainTo(languages::PointId point) const {
    const auto first = arrivals_.lower_bound({.point = point});
    const auto last = arrivals_.lower_bound({.point = point + 1});
    if (first == last) {
        return {};
    }
    const auto nearest = std::ranges::min_element(first, last, {}, [](const auto& one) { return one.second.distance; });
    std::vector<Reached> chain;
    for (std::optional<Reached> at = nearest->first; at; at = arrivals_.at(*at).from) {
        chain.push_back(*at);
    }
    std::ranges::reverse(chain);
    return chain;
}

std::string snapshotOf(const DependenceGraph& graph) {
    return Definition(graph).snapshotText();
}

} // namespace zrule::changes
