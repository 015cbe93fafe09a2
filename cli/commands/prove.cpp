#include "cli/commands/prove.hpp"

#include "animator/value/print.hpp"
#include "cli/animation_text.hpp"
#include "cli/codes.hpp"
#include "cli/proof_report.hpp"
#include "cli/session.hpp"
#include "cli/solver_input.hpp"
#include "cli/specification_input.hpp"
#include "proofs/obligations/triviality.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace zrule::cli {
namespace {

using Json = SolverInput::Json;
using proofs::Obligation;
using proofs::Verdict;

void addWitness(Json& entry, const Session& session, const checker::Specification& specification,
                const proofs::Witness& witness) {
    entry["witness"] = Json::parse(animator::writeSnapshot(witness.snapshot, witness.layout));
    entry["witness"].emplace("inputs", Json::object());
    for (const animator::Binding& other : witness.others) {
        const std::string value = animator::print(other.value, other.variable->type, *witness.snapshot.elements,
                                                  {.notation = specification.notation()});
        entry["values"].push_back({{"name", other.variable->name.plain()}, {"value", value}});
    }
    if (!witness.why.empty()) {
        const AnimationText text(session, specification, witness.snapshot, witness.layout.declarations);
        entry["why"] = Json::parse(text.explanationJson(witness.why));
    }
    if (witness.hazard) {
        const lang::Span span = witness.hazard->term->span;
        entry["undefined"] = {{"cause", witness.hazard->cause}};
        if (span.isKnown()) {
            const lang::Place place = specification.sources().place(span);
            entry["undefined"].update(
                {{"file", place.file}, {"line", place.line}, {"text", specification.sources().phrase(span)}});
        }
    }
    for (const checker::Variable* component : witness.leftFree) {
        entry["free"].push_back(component->name.plain());
    }
}

// What a worker sends back: the obligation's entry in the JSON document, or else its finding.
Json entryOf(const Session& session, checker::Specification& specification, const Obligation& obligation,
             const proofs::Decision& decision) {
    const Finding finding = describeDecision(session, specification, obligation, decision);
    Json entry{{"id", obligation.id()},
               {"verdict", nameOf(decision.verdict)},
               {"required", obligation.failsRun},
               {"accepted", obligation.isSatisfiedBy(decision.verdict)}};
    if (!session.wantsJson()) {
        entry.update({{"message", finding.summary}, {"details", finding.details}, {"cause", finding.cause}});
        return entry;
    }
    if (obligation.span.isKnown()) {
        const lang::Place place = specification.sources().place(obligation.span);
        entry.update({{"file", place.file}, {"line", place.line}});
    }
    if (decision.verdict != Verdict::Proved) {
        entry["message"] = finding.summary;
    }
    if (decision.verdict == Verdict::Bounded) {
        entry["scope"] = decision.scope;
    }
    entry["trivial"] = proofs::isTrivial(specification, obligation);
    entry["witness"] = nullptr;
    if (decision.witness) {
        addWitness(entry, session, specification, *decision.witness);
    }
    return entry;
}

Exit exitOf(const std::vector<Finding>& findings) {
    Exit exit = Exit::Holds;
    for (const Finding& finding : findings) {
        if (!finding.obligation->isSatisfiedBy(finding.verdict)) {
            if (finding.verdict == Verdict::Refuted) {
                return Exit::SubjectAtFault;
            }
            exit = Exit::Undecided;
        }
    }
    return exit;
}

class Prove : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"prove", "Prove a specification's obligations, or refute them with small counterexamples",
                "zrule prove specs/rename.tex --op RenameVar --require total,deterministic"};
    }

    Options options() override {
        Options all = input_.options();
        all.insert(all.end(),
                   {{"--op", &selection_.operation, "Only this operation and the paragraphs that it uses", "OP"},
                    {"--goal", &goal_, "Only this predicate", "PREDICATE"},
                    {"--require", &required_, "Fail unless operations are total, deterministic or both", "PROPERTIES"},
                    {"--allow", &allowed_, "Accept a weaker verdict for one obligation", "ID=VERDICT"},
                    {"--init", &selection_.initialisation, "The schema of initial states, if not Init...", "SCHEMA"},
                    {"--all", &everything_, "List every obligation, with every counterexample"}});
        std::ranges::copy(solver_.options("obligation"), std::back_inserter(all));
        return all;
    }

    Exit run(Session& session) override {
        readRequirements();
        readAllowances();
        const proofs::Limits limits = solver_.limits();
        const auto specification = goal_.empty() ? input_.require(session) : input_.load(session);
        readGoal(session, *specification);
        const proofs::Paragraphs paragraphs(*specification);
        const std::vector<Obligation> obligations = proofs::obligationsOf(*specification, paragraphs, selection_);

        const std::vector<Json> entries = solver_.runAll(
            session, obligations.size(),
            [&](std::size_t i) {
                return entryOf(session, *specification, obligations[i],
                               proofs::decide(*specification, paragraphs, obligations[i], limits));
            },
            [&](std::size_t i, std::string cause) {
                return entryOf(session, *specification, obligations[i], {.obstacle = std::move(cause)});
            });

        std::vector<Finding> findings;
        findings.reserve(entries.size());
        for (const Json& entry : entries) {
            findings.push_back({&obligations[findings.size()], *proofs::verdictNamed(entry.value("verdict", "")),
                                entry.value("message", ""), entry.value("details", ""), entry.value("cause", "")});
        }
        if (session.wantsJson()) {
            session.setField("obligations", Json(entries).dump());
        } else {
            session.print(proofReport(session, findings, everything_));
        }
        return exitOf(findings);
    }

private:
    void readRequirements() {
        for (const std::string& list : required_) {
            std::istringstream words(list);
            for (std::string word; std::getline(words, word, ',');) {
                if (word != "total" && word != "deterministic") {
                    throw lang::Failure(codes::usage, {},
                                        "--require takes total and deterministic, not `" + word + "`");
                }
                (word == "total" ? selection_.requireTotal : selection_.requireDeterministic) = true;
            }
        }
    }

    void readAllowances() {
        for (const std::string& allowance : allowed_) {
            const std::size_t sign = allowance.rfind('=');
            const auto verdict =
                sign == std::string::npos ? std::nullopt : proofs::verdictNamed(allowance.substr(sign + 1));
            if (!verdict) {
                throw lang::Failure(codes::usage, {},
                                    "--allow takes ID=bounded, ID=unknown or ID=refuted, not `" + allowance + "`");
            }
            selection_.allowances.emplace_back(allowance.substr(0, sign), *verdict);
        }
    }

    void readGoal(Session& session, checker::Specification& specification) {
        if (goal_.empty()) {
            return;
        }
        if (!selection_.operation.empty()) {
            throw lang::Failure(codes::usage, {}, "--goal is the only obligation, so it cannot go with --op");
        }
        lang::Diagnostics diagnostics;
        selection_.goal = specification.readPredicate("--goal", goal_, {}, diagnostics);
        session.report(diagnostics);
        if (selection_.goal == nullptr) {
            throw AlreadyReported{};
        }
    }

    SpecificationInput input_;
    SolverInput solver_;
    proofs::Selection selection_;
    std::string goal_;
    std::vector<std::string> required_;
    std::vector<std::string> allowed_;
    bool everything_ = false;
};

} // namespace

std::unique_ptr<Command> makeProveCommand() {
    return std::make_unique<Prove>();
}

} // namespace zrule::cli
