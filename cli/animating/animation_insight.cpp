#include "cli/animating/animation_insight.hpp"

#include "animator/snapshot/json_document.hpp"
#include "checker/print/print.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace zrule::cli {
namespace {

using animator::PlannedStep;
using checker::Term;
using Action = PlannedStep::Action;

constexpr std::size_t maxPhraseBytes = 100;
constexpr std::size_t maxProfileLines = 20;

std::string shortened(std::string phrase) {
    if (phrase.size() <= maxPhraseBytes) {
        return phrase;
    }
    // Cutting at a blank keeps each character whole.
    const std::size_t blank = phrase.rfind(' ', maxPhraseBytes);
    return blank == std::string::npos ? phrase : phrase.substr(0, blank) + " ...";
}

class PlanWriter {
public:
    PlanWriter(const checker::Specification& specification, const animator::PlanLog& log)
        : specification_(specification), steps_(log.steps), searches_(steps_.size()), sequels_(steps_.size()) {
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            if (const std::optional<std::size_t> parent = steps_[index].parent) {
                (steps_[index].action == Action::Search ? searches_ : sequels_)[*parent].push_back(index);
            }
        }
    }

    std::string write() {
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            if (!steps_[index].parent) {
                writeSearch(index, 1);
            }
        }
        return text_.empty() ? "  nothing was searched for\n" : text_;
    }

private:
    void writeLine(std::size_t depth, std::string_view line) { text_.append(2 * depth, ' ').append(line).append("\n"); }

    // One that never ran, or had nothing to choose, is left out; the searches within it are not.
    void writeSearch(std::size_t index, std::size_t depth) {
        for (const std::size_t first : sequels_[index]) {
            if (steps_[index].variables.empty()) {
                std::ranges::for_each(searches_[first], [&](std::size_t search) { writeSearch(search, depth); });
            } else {
                writeLine(depth, describe(steps_[index]));
                writeSteps(first, depth + 1);
            }
        }
    }

    void writeSteps(std::size_t index, std::size_t depth) {
        const PlannedStep& step = steps_[index];
        if (step.action != Action::Emit) {
            writeLine(depth, describe(step));
        }
        if (step.action == Action::Build) {
            std::ranges::for_each(step.terms, [&](const Term* goal) { writeLine(depth + 1, "test " + phrase(goal)); });
        }
        std::ranges::for_each(searches_[index], [&](std::size_t search) { writeSearch(search, depth + 1); });
        const bool forks = sequels_[index].size() > 1;
        for (const std::size_t sequel : sequels_[index]) {
            if (forks) {
                writeLine(depth + 1, step.action == Action::Separate ? "part:" : "case:");
            }
            writeSteps(sequel, forks ? depth + 2 : depth);
        }
    }

    // The planner rewrites conjuncts, so their source text could say the opposite.
    [[nodiscard]] std::string phrase(const Term* term) const {
        return shortened(checker::print(term, lang::Notation::Text));
    }

    [[nodiscard]] std::string describe(const PlannedStep& step) const {
        std::string names;
        for (const checker::Variable* variable : step.variables) {
            names += (names.empty() ? "" : ", ") + variable->name.plain();
        }
        std::string phrases;
        for (const Term* term : step.terms) {
            phrases += (phrases.empty() ? "" : "; ") + phrase(term);
        }
        const std::string tail = phrases.empty() ? "" : ": " + phrases;
        switch (step.action) {
        case Action::Search:
            if (!step.terms.empty() && step.terms.front()->span.isKnown()) {
                const lang::Place place = specification_.sources().place(step.terms.front()->span);
                return fmt::format("search for {} ({}:{})", names, place.file, place.line);
            }
            return "search for " + names;
        case Action::Test:
            return "test " + phrases;
        case Action::Assign:
            return "assign " + names + tail;
        case Action::Enumerate:
            return "enumerate " + names + tail;
        case Action::Solve:
            return "solve for " + names + tail;
        case Action::Join:
            return "look up " + names + " in an index" + tail;
        case Action::Build:
            return "build " + names + " point by point";
        case Action::Split:
            return "split " + phrases;
        case Action::Separate:
            return "find " + names + " apart from the rest";
        case Action::Emit:
            break;
        }
        return {};
    }

    const checker::Specification& specification_;
    const std::vector<PlannedStep>& steps_;
    std::vector<std::vector<std::size_t>> searches_; // that each step needs
    std::vector<std::vector<std::size_t>> sequels_;  // that follow each step
    std::string text_;
};

struct LineCost {
    std::string file; // empty for the time that belongs to no line
    std::size_t line = 0;
    double seconds = 0;
    std::uint64_t evaluations = 0;
    lang::Span widest; // of the terms that start on the line
};

// The dearest first.
std::vector<LineCost> costsByLine(const lang::SourceSet& sources, const animator::Profile& profile) {
    std::map<std::pair<std::string, std::size_t>, LineCost> lines;
    for (const auto& [term, cost] : profile.costs()) {
        LineCost where;
        if (term != nullptr && term->span.isKnown()) {
            const lang::Place place = sources.place(term->span);
            where = {.file = place.file, .line = place.line, .widest = term->span};
        }
        LineCost& line = lines.try_emplace({where.file, where.line}, where).first->second;
        line.seconds += std::chrono::duration<double>(cost.time).count();
        line.evaluations += cost.evaluations;
        if (where.widest.end - where.widest.begin > line.widest.end - line.widest.begin) {
            line.widest = where.widest;
        }
    }
    std::vector<LineCost> sorted;
    sorted.reserve(lines.size());
    for (auto& entry : lines) {
        sorted.push_back(std::move(entry.second));
    }
    std::ranges::sort(sorted, std::greater(), &LineCost::seconds);
    return sorted;
}

} // namespace

void showPlan(Session& session, const checker::Specification& specification, const animator::PlanLog& log) {
    const std::string plan = PlanWriter(specification, log).write();
    session.printListing("plan", session.wantsJson() ? plan : "plan:\n" + plan);
}

void showProfile(Session& session, const checker::Specification& specification, const animator::Profile& profile) {
    const std::vector<LineCost> lines = costsByLine(specification.sources(), profile);
    std::string output;
    if (session.wantsJson()) {
        for (const LineCost& cost : lines) {
            output += fmt::format(R"({}{{"file": {}, "line": {}, "seconds": {:.6f}, "evaluations": {}}})",
                                  output.empty() ? "" : ", ", animator::jsonString(cost.file), cost.line, cost.seconds,
                                  cost.evaluations);
        }
        session.setField("profile", "[" + output + "]");
        return;
    }
    output = "profile:\n          ms  evaluations  line\n";
    for (const LineCost& cost : std::span(lines).first(std::min(lines.size(), maxProfileLines))) {
        const std::string place = cost.file.empty()
                                      ? "(planning, and work outside any line)"
                                      : fmt::format("{}:{}: {}", cost.file, cost.line,
                                                    shortened(specification.sources().phrase(cost.widest)));
        output += fmt::format("{:12.3f} {:12}  {}\n", cost.seconds * 1000, cost.evaluations, place);
    }
    if (lines.size() > maxProfileLines) {
        output += fmt::format("  and {} cheaper lines, which --format json lists\n", lines.size() - maxProfileLines);
    }
    session.print(output);
}

} // namespace zrule::cli
