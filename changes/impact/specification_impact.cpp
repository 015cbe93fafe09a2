#include "changes/impact/specification_impact.hpp"

#include "changes/impact/paragraph_graph.hpp"
#include "changes/impact/slice.hpp"
#include "checker/print/print.hpp"
#include "proofs/derive/class_tree.hpp"

#include <map>

namespace zrule::changes {
namespace {

using Status = Subject::Status;
using languages::PointId;

// A class, with all that decides its cases and their expected results.
struct ClassSummary {
    std::string id;
    lang::Span span;
    std::string text;
    std::set<std::string> uses;
};

void addLeaves(const proofs::derive::ClassNode& node, const ClassSummary& branch, std::vector<ClassSummary>& classes) {
    if (node.children.empty()) {
        ClassSummary& leaf = classes.emplace_back(branch);
        leaf.id = node.own.id;
        leaf.text += checker::print(node.own.predicate, lang::Notation::Text);
        leaf.uses.merge(namesIn(node.own.predicate));
    }
    for (const proofs::derive::ClassNode& child : node.children) {
        addLeaves(child, branch, classes);
    }
}

std::vector<ClassSummary> classesOf(checker::Specification& specification) {
    std::vector<ClassSummary> classes;
    if (checker::findOperations(specification).empty()) {
        return classes;
    }
    for (const checker::Operation& operation : proofs::operationsToTest(specification)) {
        const auto branches = proofs::derive::anatomiesOf(specification.builder(), operation);
        proofs::derive::ClassTree tree = proofs::derive::classTreeOf(specification, operation, branches, {});
        for (std::size_t position = 0; position < branches.size(); ++position) {
            const checker::Term* predicate = branches[position].predicate;
            const ClassSummary branch{.span = branches[position].span,
                                      .text = checker::print(predicate, lang::Notation::Text),
                                      .uses = namesIn(predicate)};
            addLeaves(tree.branch(position, branches.size()), branch, classes);
        }
    }
    return classes;
}

class Comparison {
public:
    Comparison(checker::Specification& before, checker::Specification& after) : before_(before), after_(after) {}

    // Each item becomes a point, after those that are there already.
    template <typename Summary>
    void add(const std::vector<Summary>& oldItems, const std::vector<Summary>& newItems, const auto& describe) {
        std::map<std::string, const Summary*> old;
        for (const Summary& item : oldItems) {
            old[describe(item).name] = &item;
        }
        for (const Summary& item : newItems) {
            Subject subject = describe(item);
            const auto earlier = old.extract(subject.name);
            subject.status = !earlier                              ? Status::Added
                             : earlier.mapped()->text != item.text ? Status::Changed
                                                                   : Status::Unaffected;
            // What an axiom that is gone said of a constant is no longer so.
            std::set<std::string> uses = earlier ? earlier.mapped()->uses : std::set<std::string>{};
            uses.insert(item.uses.begin(), item.uses.end());
            addPoint(std::move(subject), placeOf(after_, item.span), std::move(uses));
        }
        for (const auto& [name, item] : old) {
            Subject subject = describe(*item);
            subject.status = Status::Removed;
            addPoint(std::move(subject), placeOf(before_, item->span), {});
        }
    }

    [[nodiscard]] std::size_t size() const { return subjects_.size(); }

    // Only the first `paragraphs` points can be used by others.
    std::vector<Subject> sliced(std::size_t paragraphs, double timeout) && {
        const Slice slice(graph(paragraphs), timeout);
        std::vector<Subject> results = subjects_;
        for (PointId point = 0; point < results.size(); ++point) {
            if (results[point].status != Status::Unaffected) {
                continue;
            }
            for (const Reached& reached : slice.chainTo(point)) {
                const Subject& on = subjects_[reached.point];
                const std::string_view text = results[point].chain.empty() ? nameOf(on.status) : "rests on it";
                results[point].chain.push_back({.subject = on.name, .text = std::string(text), .place = on.place});
                results[point].status = Status::Affected;
            }
        }
        return results;
    }

private:
    static std::optional<lang::Place> placeOf(const checker::Specification& specification, lang::Span span) {
        return span.isKnown() ? std::optional(specification.sources().place(span)) : std::nullopt;
    }

    void addPoint(Subject subject, std::optional<lang::Place> place, std::set<std::string> uses) {
        subject.place = std::move(place);
        subjects_.push_back(std::move(subject));
        uses_.push_back(std::move(uses));
    }

    [[nodiscard]] languages::DependenceGraph graph(std::size_t paragraphs) const {
        std::multimap<std::string, PointId> points;
        for (PointId point = 0; point < paragraphs; ++point) {
            points.emplace(subjects_[point].name, point);
        }
        languages::DependenceGraph graph;
        for (PointId point = 0; point < subjects_.size(); ++point) {
            if (subjects_[point].status != Status::Unaffected) {
                graph.changed.push_back(point);
            }
            for (const std::string& name : uses_[point]) {
                for (auto [used, end] = points.equal_range(name); used != end; ++used) {
                    graph.dependences.push_back({.from = used->second, .to = point});
                }
            }
        }
        return graph;
    }

    checker::Specification& before_;
    checker::Specification& after_;
    std::vector<Subject> subjects_;
    std::vector<std::set<std::string>> uses_; // by subject
};

} // namespace

SpecificationImpact impactOf(checker::Specification& before, checker::Specification& after, double timeout) {
    Comparison comparison(before, after);
    comparison.add(summariesOf(before), summariesOf(after),
                   [](const ParagraphSummary& paragraph) { return Subject{paragraph.name, paragraph.kind}; });
    const std::size_t paragraphs = comparison.size();
    comparison.add(classesOf(before), classesOf(after), [](const ClassSummary& one) { return Subject{one.id}; });
    const std::vector<Subject> all = std::move(comparison).sliced(paragraphs, timeout);
    const auto firstClass = all.begin() + static_cast<std::ptrdiff_t>(paragraphs);
    return {.paragraphs = {all.begin(), firstClass}, .classes = {firstClass, all.end()}};
}

} // namespace zrule::changes
