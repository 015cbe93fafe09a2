#include "cli/commands/equiv.hpp"

#include "cli/comparing/comparison_input.hpp"
#include "cli/comparing/refinement_text.hpp"
#include "cli/proving/proof_text.hpp"
#include "cli/proving/solver_input.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

namespace refinement = proofs::refinement;
using Json = SolverInput::Json;
using proofs::Verdict;
using refinement::Claim;
using refinement::Comparison;

struct Result {
    Claim claim;
    Json entry;
    bool isRequired = true; // false if it only tells whether a refinement holds where the equivalence fails

    [[nodiscard]] Verdict verdict() const { return *proofs::verdictNamed(entry.value("verdict", "")); }
};

// The verdicts on the claims, and what they come to.
class Findings {
public:
    explicit Findings(const Comparison& comparison) : comparison_(comparison) {}

    void add(Result result) { results_.push_back(std::move(result)); }

    [[nodiscard]] Verdict overall() const {
        return *weakest([](const Result& result) { return result.isRequired; });
    }

    // Nothing if it was not asked.
    [[nodiscard]] std::optional<Verdict> onRefinement(bool isConverse) const {
        const auto verdict = weakest([&](const Result& result) {
            return result.claim.kind != Claim::Kind::Inclusion && result.claim.isConverse == isConverse;
        });
        const bool areEquivalent =
            results_.front().claim.kind == Claim::Kind::Inclusion && overall() == Verdict::Proved;
        return areEquivalent ? Verdict::Proved : verdict;
    }

    [[nodiscard]] Json json(bool asksRefinement) const {
        const auto word = [](std::optional<Verdict> verdict) { return verdict ? Json(nameOf(*verdict)) : Json(); };
        Json fields{{"a", comparison_.first.name()},
                    {"b", comparison_.second.name()},
                    {"relation", asksRefinement ? "refinement" : "equivalence"},
                    {"verdict", nameOf(overall())},
                    {"b_refines_a", word(onRefinement(false))},
                    {"a_refines_b", word(onRefinement(true))}};
        for (const Result& result : results_) {
            fields["obligations"].emplace_back(result.entry)["required"] = result.isRequired;
        }
        return fields;
    }

    [[nodiscard]] std::string text(const Session& session, bool asksRefinement) const {
        std::size_t width = 0;
        for (const Result& result : results_) {
            width = std::max(width, result.isRequired ? result.claim.id().size() : 0);
        }
        std::string table;
        std::string details;
        for (const Result& result : results_) {
            if (!result.isRequired) {
                continue;
            }
            const Verdict verdict = result.verdict();
            const Colour colour = colourOf(verdict);
            table += fmt::format("{:{}}  {}  {}\n", result.claim.id(), width,
                                 session.paint(colour, fmt::format("{:7}", nameOf(verdict))),
                                 statementOf(comparison_, result.claim));
            if (verdict != Verdict::Proved) {
                const std::string message = result.entry.value("message", "");
                details += fmt::format("\n{} {}:{}\n{}", session.paint(Colour::Bold, result.claim.id()),
                                       session.paint(colour, nameOf(verdict)), message.empty() ? "" : " " + message,
                                       result.entry.value("details", ""));
            }
        }
        return table + details + "\n" + (asksRefinement ? sentenceOnRefinement(false) : sentencesOnEquivalence());
    }

private:
    [[nodiscard]] std::optional<Verdict> weakest(const std::function<bool(const Result&)>& counts) const {
        std::optional<Verdict> verdict;
        for (const Result& result : results_) {
            if (counts(result)) {
                verdict = std::min(verdict.value_or(Verdict::Proved), result.verdict());
            }
        }
        return verdict;
    }

    [[nodiscard]] std::string sentenceOnRefinement(bool isConverse) const {
        const Claim direction{.isConverse = isConverse};
        const std::string abstract = direction.abstract(comparison_).name();
        const std::string concrete = direction.concrete(comparison_).name();
        const std::string under = comparison_.retrieve == nullptr ? "" : " under " + comparison_.retrieve->name.plain();
        switch (onRefinement(isConverse).value_or(Verdict::Unknown)) {
        case Verdict::Proved:
            return fmt::format("{} refines {}{}.\n", concrete, abstract, under);
        case Verdict::Refuted:
            return fmt::format("{} does not refine {}{}.\n", concrete, abstract, under);
        default:
            return fmt::format("It is undecided whether {} refines {}{}.\n", concrete, abstract, under);
        }
    }

    [[nodiscard]] std::string sentencesOnEquivalence() const {
        const std::string both = comparison_.first.name() + " and " + comparison_.second.name();
        if (overall() == Verdict::Proved) {
            return both + " are equivalent.\n";
        }
        std::string text = overall() == Verdict::Refuted ? both + " are not equivalent.\n"
                                                         : "It is undecided whether " + both + " are equivalent.\n";
        return onRefinement(false) ? text + sentenceOnRefinement(false) + sentenceOnRefinement(true) : text;
    }

    const Comparison& comparison_;
    std::vector<Result> results_;
};

class EquivCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"equiv", "Decide whether two operations are equivalent, or B refines A",
                "zrule equiv specs/birthday.zr Remember RememberArrays --refines --retrieve Contents"};
    }

    Options options() override {
        Options all = input_.options();
        append(all, operations_.options());
        all.push_back({"--refines", &asksRefinement_, "Ask only whether B refines A"});
        append(all, solver_.options("obligation"));
        return all;
    }

    Exit run(Session& session) override {
        const proofs::Limits limits = solver_.limits();
        operations_.requireBoth();
        const auto specification = input_.require(session);
        const Comparison comparison = operations_.read(session, *specification);

        Findings findings(comparison);
        const auto decideAll = [&](const std::vector<Claim>& claims, bool areRequired) {
            const auto entryOf = [&](std::size_t i, const refinement::Judgement& judgement) {
                return describeJudgement(session, *specification, comparison, claims[i], judgement);
            };
            const std::vector<Json> entries = solver_.runAll(
                session, claims.size(),
                [&](std::size_t i) {
                    return entryOf(i, refinement::decide(*specification, comparison, claims[i], limits));
                },
                [&](std::size_t i, std::string cause) { return entryOf(i, {{.obstacle = std::move(cause)}}); });
            for (std::size_t i = 0; i < claims.size(); ++i) {
                findings.add({claims[i], entries[i], areRequired});
            }
        };
        decideAll(asksRefinement_ ? claimsOfRefinement(comparison) : claimsOfEquivalence(comparison), true);
        if (findings.overall() == Verdict::Refuted && !findings.onRefinement(false)) {
            decideAll(claimsOfRefinement(comparison), false);
            decideAll(claimsOfRefinement(comparison, true), false);
        }

        if (session.wantsJson()) {
            session.setFields(jsonText(findings.json(asksRefinement_)));
        } else {
            session.print(findings.text(session, asksRefinement_));
        }
        return findings.overall() == Verdict::Proved    ? Exit::Holds
               : findings.overall() == Verdict::Refuted ? Exit::SubjectAtFault
                                                        : Exit::Undecided;
    }

private:
    SpecificationInput input_;
    ComparisonInput operations_;
    SolverInput solver_;
    bool asksRefinement_ = false;
};

} // namespace

std::unique_ptr<Command> makeEquivCommand() {
    return std::make_unique<EquivCommand>();
}

} // namespace zrule::cli
