#include "cli/commands/pre.hpp"

#include "cli/codes.hpp"
#include "cli/proving/precondition_text.hpp"
#include "cli/proving/proof_text.hpp"
#include "cli/proving/solver_input.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "proofs/precondition/precondition.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

namespace precondition = proofs::precondition;
using Json = SolverInput::Json;
using proofs::Verdict;

struct Wording {
    std::optional<std::vector<std::string>> conditions; // nothing if they are too long
    std::string shortfall;                              // why there may be more to simplify, as a clause
};

struct Confirmation {
    Verdict verdict = Verdict::Unknown;
    std::string message; // a clause; empty if it is proved
};

// The work on one operation. Terms cannot leave a worker, so the conditions come back as text. They are read again for
// the final proof, which is therefore about the very text that is printed.
class Derivation {
public:
    Derivation(Session& session, checker::Specification& specification, const SolverInput& solver,
               const checker::Operation& operation)
        : session_(session), specification_(specification), solver_(solver), operation_(operation),
          heading_(precondition::headingOf(specification.builder(), operation)) {}

    [[nodiscard]] const precondition::Heading& heading() const { return heading_; }

    Wording simplify() {
        const auto work = [&](std::size_t) {
            const auto result = precondition::simplified(specification_, operation_, heading_, solver_.limits());
            return messageOf(result.predicate, result.ranOutOfTime ? "time ran out" : "");
        };
        const auto lost = [&](std::size_t, const std::string& cause) {
            return messageOf(precondition::unsimplified(specification_.builder(), operation_, heading_), cause);
        };
        const Json message = solver_.runAll(session_, 1, work, lost).front();
        Wording wording{.shortfall = message["shortfall"]};
        if (message.contains("conditions")) {
            wording.conditions = message["conditions"].get<std::vector<std::string>>();
        }
        return wording;
    }

    // Null if one of them cannot be read.
    const checker::Term* readBack(const std::vector<std::string>& conditions) {
        std::vector<const checker::Term*> terms;
        for (const std::string& condition : conditions) {
            lang::Diagnostics ignored;
            terms.push_back(specification_.readPredicate("precondition", condition, heading_.variables, ignored));
            if (terms.back() == nullptr) {
                return nullptr;
            }
        }
        return specification_.builder().conjunction(terms);
    }

    Confirmation confirm(const checker::Term* predicate) {
        const auto work = [&](std::size_t) {
            return messageOf(precondition::confirm(specification_, operation_, heading_, predicate, solver_.limits()));
        };
        const auto lost = [&](std::size_t, std::string cause) { return messageOf({.obstacle = std::move(cause)}); };
        const Json message = solver_.runAll(session_, 1, work, lost).front();
        return {*proofs::verdictNamed(message.value("verdict", "")), message["message"]};
    }

private:
    [[nodiscard]] Json messageOf(const checker::Term* predicate, const std::string& shortfall) const {
        Json message{{"shortfall", shortfall}};
        if (predicate != nullptr) {
            message["conditions"] = conditionsOf(specification_, predicate);
        }
        return message;
    }

    static Json messageOf(const proofs::Decision& decision) {
        return {{"verdict", nameOf(decision.verdict)}, {"message", whyUndecided(decision)}};
    }

    Session& session_;
    checker::Specification& specification_;
    const SolverInput& solver_;
    const checker::Operation& operation_;
    precondition::Heading heading_;
};

// It stands before the schema as a comment, so that the output is still Z.
std::string remarksOn(const std::string& operation, const Wording& wording, const Confirmation& confirmation,
                      lang::Notation notation) {
    std::vector<std::string> lines;
    if (!wording.conditions) {
        lines = {"The precondition of " + operation + ", by definition.",
                 "Not simplified: " + confirmation.message + "."};
    } else if (confirmation.verdict == Verdict::Proved) {
        lines = {"The precondition of " + operation + ", proved."};
    } else {
        lines = {"The precondition of " + operation + ", right by construction: each step towards it was proved.",
                 "The check of the whole is " + std::string(nameOf(confirmation.verdict)) + ": " +
                     confirmation.message + "."};
    }
    if (wording.conditions && wording.conditions->empty()) {
        lines.emplace_back("Every valid state and input has an outcome.");
    } else if (wording.conditions && !wording.shortfall.empty()) {
        lines.push_back("There may be more to simplify: " + wording.shortfall + ".");
    }
    std::string text;
    for (const std::string& line : lines) {
        text += (notation == lang::Notation::Latex ? "% " : "-- ") + line + "\n";
    }
    return text;
}

class PreCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"pre", "Work out an operation's precondition, simplified and proved",
                "zrule pre specs/rename.tex --op RenameOk"};
    }

    Options options() override {
        Options all = input_.options();
        all.push_back({"--op", &operation_, "The operation", "OP"});
        append(all, solver_.options("stage, simplifying and then proving"));
        return all;
    }

    Exit run(Session& session) override {
        const auto specification = input_.require(session);
        if (operation_.empty()) {
            throw lang::Failure(
                {.code = &codes::usage, .message = "no operation was given", .help = "name one with --op"});
        }
        const checker::Operation operation = checker::findOperation(*specification, operation_);
        Derivation derivation(session, *specification, solver_, operation);
        Wording wording = derivation.simplify();
        Confirmation confirmation{.message = "written out, it is too long to read"};
        if (wording.conditions) {
            if (const checker::Term* predicate = derivation.readBack(*wording.conditions)) {
                confirmation = derivation.confirm(predicate);
            } else {
                confirmation.message = "written out, it would not pass the type checker";
                wording.conditions.reset();
            }
        }
        if (confirmation.verdict == Verdict::Refuted) {
            throw std::logic_error("the animator has a counterexample to the simplified precondition");
        }

        const lang::Notation notation = specification->notation();
        const std::string name = nameForPrecondition(*specification, operation);
        const std::string schema = wording.conditions
                                       ? schemaText(*specification, name, derivation.heading(), *wording.conditions)
                                       : hidingText(name, operation, notation);
        if (session.wantsJson()) {
            const Json fields{{"op", operation.schema->name.plain()},
                              {"name", name},
                              {"schema", schema},
                              {"conditions", wording.conditions ? Json(*wording.conditions) : Json()},
                              {"verdict", nameOf(confirmation.verdict)},
                              {"message", confirmation.message},
                              {"cut_short", !wording.shortfall.empty()}};
            session.setFields(jsonText(fields));
        } else {
            session.print(remarksOn(operation.schema->name.plain(), wording, confirmation, notation) + schema);
        }
        return confirmation.verdict == Verdict::Proved ? Exit::Holds : Exit::Undecided;
    }

private:
    SpecificationInput input_;
    SolverInput solver_;
    std::string operation_;
};

} // namespace

std::unique_ptr<Command> makePreCommand() {
    return std::make_unique<PreCommand>();
}

} // namespace zrule::cli
