#include "cli/proving/proof_report.hpp"

#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace zrule::cli {
namespace {

using proofs::Verdict;
using Kind = proofs::Obligation::Kind;

constexpr std::size_t columnWidth = 11;

bool isInTable(const Finding& finding) {
    return finding.obligation->operation.has_value();
}

std::string padding(std::size_t used, std::size_t width) {
    return std::string(std::max(used + 1, width) - used, ' ');
}

class Report {
public:
    Report(const Session& session, const std::vector<Finding>& findings, bool everything)
        : session_(session), findings_(findings), everything_(everything) {}

    std::string text() {
        addTable();
        addOthers();
        addFreedom();
        for (const Finding& finding : findings_) {
            if (finding.verdict != Verdict::Proved && (everything_ || finding.failsRun())) {
                addDetails(finding);
            }
        }
        addTotals();
        return std::move(text_);
    }

private:
    void startSection() {
        if (!text_.empty() && !text_.ends_with("\n\n")) {
            text_ += "\n";
        }
    }

    // A verdict that does not fail the run, and is no proof, stands in brackets.
    [[nodiscard]] std::string cell(const Finding& finding, std::size_t width = 0) const {
        const bool isTolerated = finding.verdict != Verdict::Proved && !finding.failsRun();
        const std::string word = fmt::format(fmt::runtime(isTolerated ? "({})" : "{}"), nameOf(finding.verdict));
        const Colour colour = isTolerated ? Colour::Dim : colourOf(finding.verdict);
        return session_.paint(colour, word) + (width == 0 ? "" : padding(word.size(), width));
    }

    void endLine() {
        text_.erase(text_.find_last_not_of(' ') + 1);
        text_ += "\n";
    }

    void addTable() {
        std::vector<std::string> operations;
        std::size_t width = 0;
        for (const Finding& finding : findings_) {
            if (isInTable(finding) && (operations.empty() || operations.back() != finding.obligation->subject)) {
                width = std::max(width, operations.emplace_back(finding.obligation->subject).size() + 2);
            }
        }
        if (operations.empty()) {
            return;
        }
        text_ += std::string(width, ' ');
        for (const Kind kind : operationKinds) {
            text_ += session_.paint(Colour::Bold, nameOf(kind)) + padding(nameOf(kind).size(), columnWidth);
        }
        endLine();
        for (const std::string& operation : operations) {
            text_ += operation + padding(operation.size(), width);
            for (const Kind kind : operationKinds) {
                const auto found = std::ranges::find_if(findings_, [&](const Finding& finding) {
                    return finding.obligation->kind == kind && finding.obligation->subject == operation;
                });
                text_ += found == findings_.end() ? padding(0, columnWidth) : cell(*found, columnWidth);
            }
            endLine();
        }
    }

    // Most paragraphs are defined as a matter of course, so those are only counted.
    void addOthers() {
        std::vector<const Finding*> others;
        std::size_t width = 0;
        for (const Finding& finding : findings_) {
            const bool isRoutine = finding.obligation->kind == Kind::Defined && finding.verdict == Verdict::Proved;
            if (!isInTable(finding) && (everything_ || (!isRoutine && !finding.failsRun()))) {
                others.push_back(&finding);
                width = std::max(width, finding.obligation->id().size() + 2);
            }
        }
        startSection();
        for (const Finding* finding : others) {
            const std::string id = finding->obligation->id();
            text_ += id + padding(id.size(), width) + cell(*finding) + "\n";
        }
    }

    void addFreedom() {
        startSection();
        for (const Finding& finding : findings_) {
            if (finding.obligation->kind == Kind::Deterministic && finding.verdict == Verdict::Refuted &&
                !finding.failsRun() && !everything_) {
                text_ += finding.obligation->subject + " " + finding.summary + ".\n";
            }
        }
    }

    void addDetails(const Finding& finding) {
        startSection();
        text_ += fmt::format("{} {}: {}\n", session_.paint(Colour::Bold, finding.obligation->id()), cell(finding),
                             finding.summary);
        const auto earlier = std::ranges::find_if(detailed_, [&](const Finding* other) {
            return !finding.cause.empty() && other->cause == finding.cause &&
                   other->obligation->kind == finding.obligation->kind;
        });
        if (earlier != detailed_.end() && !everything_) {
            text_ += "  The cause is that of " + (*earlier)->obligation->id() + ".\n";
            return;
        }
        text_ += finding.details;
        detailed_.push_back(&finding);
    }

    void addTotals() {
        std::vector<std::string> counts;
        for (const Verdict verdict : {Verdict::Proved, Verdict::Refuted, Verdict::Bounded, Verdict::Unknown}) {
            const auto count = std::ranges::count_if(findings_, [&](const Finding& finding) {
                return finding.verdict == verdict && (verdict == Verdict::Proved || finding.failsRun());
            });
            if (count > 0) {
                counts.push_back(fmt::format("{} {}", count, nameOf(verdict)));
            }
        }
        const auto tolerated = std::ranges::count_if(findings_, [](const Finding& finding) {
            return finding.verdict != Verdict::Proved && !finding.failsRun();
        });
        if (tolerated > 0) {
            counts.push_back(fmt::format("{} (in brackets) not required", tolerated));
        }
        if (findings_.empty()) {
            text_ = "There are no obligations in this shard.\n";
        } else if (findings_.size() > 1) {
            startSection();
            text_ += fmt::format("{} obligations:", findings_.size());
            for (const std::string& count : counts) {
                text_ += " " + count + (&count == &counts.back() ? ".\n" : ",");
            }
        } else if (text_.empty()) {
            text_ = findings_.front().obligation->id() + " " + cell(findings_.front()) + "\n";
        } else if (text_.ends_with("\n\n")) {
            text_.pop_back();
        }
    }

    const Session& session_;
    const std::vector<Finding>& findings_;
    bool everything_;
    std::vector<const Finding*> detailed_;
    std::string text_;
};

} // namespace

std::string proofReport(const Session& session, const std::vector<Finding>& findings, bool everything) {
    return Report(session, findings, everything).text();
}

} // namespace zrule::cli
