#include "cli/commands/compare.hpp"

#include "changes/compare/theory.hpp"
#include "cli/comparing/comparison_report.hpp"
#include "cli/proving/solver_input.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

namespace compare = changes::compare;
using Json = SolverInput::Json;

class CompareCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"compare", "Decide which of two designs is better verifiable, by the assertions that each implies",
                "zrule compare designs.zr Old New --assertions Correct --map 'type == code(role)'"};
    }

    Options options() override {
        Options all = input_.options();
        append(all, designs_.options());
        append(all, solver_.options("implication"));
        return all;
    }

    Exit run(Session& session) override {
        const proofs::Limits limits = solver_.limits();
        designs_.requireComplete();
        const auto specification = input_.require(session);
        const Designs designs = designs_.read(session, *specification);
        const std::vector<Json> entries = decideAll(session, *specification, designs, limits);

        const ComparisonReport report(designs, entries);
        const lang::Diagnostics diagnostics = report.diagnostics();
        session.report(diagnostics);
        if (session.wantsJson()) {
            session.setFields(jsonText(report.json()));
        } else {
            session.print(report.text(session));
        }
        switch (report.conclusion()) {
        case compare::Conclusion::Better:
        case compare::Conclusion::Equal:
            return Exit::Holds;
        case compare::Conclusion::Undecided:
            return lang::hasErrors(diagnostics) ? Exit::SubjectAtFault : Exit::Undecided;
        default:
            return Exit::SubjectAtFault;
        }
    }

private:
    // In the order that ComparisonReport takes.
    std::vector<Json> decideAll(Session& session, checker::Specification& specification, const Designs& designs,
                                const proofs::Limits& limits) const {
        const auto decide = [&](std::size_t job) {
            const std::size_t side = job % 2;
            const compare::Theory theory = compare::theoryOf(designs.schemas.at(side));
            if (job < 2) {
                return describeImplication(session, specification, decideConsistency(specification, theory, limits));
            }
            const checker::Term* claim = designs.assertions.at(side)[job / 2 - 1].predicate;
            const proofs::Deadline deadline(limits.timeout);
            const proofs::Decision decision = decideImplication(specification, theory, claim, limits);
            Json entry = describeImplication(session, specification, decision);
            proofs::Limits rest = limits;
            rest.timeout = deadline.share().count();
            if (decision.verdict == proofs::Verdict::Proved && rest.timeout > 0 &&
                isShownVacuous(specification, theory, claim, rest)) {
                entry["vacuous"] = true;
            }
            return entry;
        };
        return solver_.runAll(session, 2 * (designs.assertions.front().size() + 1), decide,
                              [&](std::size_t /*job*/, std::string cause) {
                                  return describeImplication(session, specification, {.obstacle = std::move(cause)});
                              });
    }

    SpecificationInput input_;
    DesignInput designs_;
    SolverInput solver_;
};

} // namespace

std::unique_ptr<Command> makeCompareCommand() {
    return std::make_unique<CompareCommand>();
}

} // namespace zrule::cli
