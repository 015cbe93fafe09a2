#include "cli/commands/eval.hpp"

#include "animator/codes.hpp"
#include "animator/snapshot/json_document.hpp"
#include "animator/value/print.hpp"
#include "cli/animating/animation.hpp"
#include "cli/animating/animation_controls.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using animator::Truth;

Exit exitFor(Truth truth) {
    if (truth == Truth::Unknown) {
        return Exit::Undecided;
    }
    return truth == Truth::True ? Exit::Holds : Exit::SubjectAtFault;
}

// One run of the command.
class Evaluator {
public:
    Evaluator(Session& session, checker::Specification& specification, const animator::Options& options)
        : session_(session), specification_(specification), animator_(specification, options),
          text_(session, specification, animator_.snapshot(), nullptr) {}

    void load(const std::string& path) {
        const auto file = readSnapshotFile(path);
        animator_.load(file->read(file->findLayout(specification_)));
    }

    Exit term(const std::string& source) {
        std::vector<const checker::Variable*> scope;
        for (const animator::Bindings* bindings : {&animator_.snapshot().state, &animator_.snapshot().inputs}) {
            std::ranges::transform(*bindings, std::back_inserter(scope), &animator::Binding::variable);
        }
        lang::Diagnostics diagnostics;
        const checker::Term* term = specification_.readTerm("<term>", source, scope, diagnostics);
        session_.report(diagnostics);
        if (term == nullptr) {
            return Exit::SubjectAtFault;
        }
        const animator::Evaluation evaluation = animator_.evaluate(term);
        if (!axiomsMayHold()) {
            return Exit::SubjectAtFault;
        }
        if (evaluation.gap) {
            session_.setField("result", animator::jsonString(nameOf(evaluation.truth)));
            session_.report(diagnosticOf(*evaluation.gap, text_, term->span));
            return exitFor(evaluation.truth);
        }
        const std::string shown = term->isPredicate()
                                      ? std::string(nameOf(evaluation.truth))
                                      : animator::print(evaluation.value, term->type, *animator_.snapshot().elements,
                                                        {.notation = specification_.notation()});
        if (session_.wantsJson()) {
            session_.setField("result", animator::jsonString(term->isPredicate() ? shown : "value"));
            session_.setField("value", animator::jsonString(shown));
        } else {
            session_.print(shown + "\n");
        }
        return Exit::Holds;
    }

    Exit conjectures() {
        const std::vector<const checker::Theorem*>& theorems = specification_.definitions().theorems;
        std::vector<animator::Evaluation> results;
        results.reserve(theorems.size());
        for (const checker::Theorem* theorem : theorems) {
            results.push_back(animator_.evaluate(*theorem));
        }
        if (!axiomsMayHold()) {
            return Exit::SubjectAtFault;
        }
        const auto count = [&](Truth truth) {
            return std::ranges::count(results, truth, &animator::Evaluation::truth);
        };
        std::string output;
        for (std::size_t index = 0; index < theorems.size(); ++index) {
            output += session_.wantsJson() ? (index > 0 ? ", " : "") + jsonFor(*theorems[index], results[index])
                                           : textFor(*theorems[index], results[index]);
        }
        if (session_.wantsJson()) {
            session_.setField("conjectures", "[" + output + "]");
        } else {
            session_.print(fmt::format("{}{} true, {} false, {} undefined, {} unknown\n", output, count(Truth::True),
                                       count(Truth::False), count(Truth::Undefined), count(Truth::Unknown)));
        }
        if (count(Truth::False) + count(Truth::Undefined) > 0) {
            return Exit::SubjectAtFault;
        }
        return count(Truth::Unknown) > 0 ? Exit::Undecided : Exit::Holds;
    }

private:
    // This comes after the evaluation, so that only the constants that were needed are reported as picked.
    bool axiomsMayHold() {
        reportPickedConstants(session_, animator_);
        if (AnimationControls::wasInterrupted()) {
            return true;
        }
        const animator::Judgement axioms = animator_.checkAxioms();
        if (axioms.truth == Truth::Unknown) {
            lang::Diagnostic warning = diagnosticOf(*axioms.gap, text_);
            warning.code = &animator::codes::uncheckedAxiom;
            warning.message = "the axioms could not all be checked: " + axioms.gap->cause;
            session_.report(warning);
        }
        if (axioms.truth == Truth::True || axioms.truth == Truth::Unknown) {
            return true;
        }
        if (session_.wantsJson()) {
            session_.setField("why", text_.explanationJson(axioms.why));
        } else {
            session_.print("The axioms do not hold:\n" + text_.explanation(axioms.why, 2));
        }
        reportOpenSets(session_, axioms.why, animator_.snapshot());
        return false;
    }

    [[nodiscard]] std::string jsonFor(const checker::Theorem& theorem, const animator::Evaluation& result) const {
        const lang::Place place = specification_.sources().place(theorem.span);
        const std::string cause = result.gap ? ", \"cause\": " + animator::jsonString(text_.cause(*result.gap)) : "";
        return fmt::format(R"({{"file": {}, "line": {}, "name": {}, "result": "{}"{}}})",
                           animator::jsonString(place.file), place.line, animator::jsonString(theorem.name),
                           nameOf(result.truth), cause);
    }

    std::string textFor(const checker::Theorem& theorem, const animator::Evaluation& result) {
        const lang::Place place = specification_.sources().place(theorem.span);
        Colour colour = result.truth == Truth::True ? Colour::Green : Colour::Red;
        colour = result.truth == Truth::Unknown ? Colour::Yellow : colour;
        std::string text = fmt::format("{}:{}: {}{}{}\n", place.file, place.line, theorem.name,
                                       theorem.name.empty() ? "" : ": ", session_.paint(colour, nameOf(result.truth)));
        if (result.gap) {
            text += text_.gap(*result.gap, 2);
        } else if (result.truth == Truth::False && theorem.formals.empty()) {
            text += text_.explanation(animator_.check(theorem.predicate).why, 2);
        }
        return text;
    }

    Session& session_;
    checker::Specification& specification_;
    animator::Animator animator_;
    AnimationText text_;
};

class EvalCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "eval",
                .summary = "Evaluate a term, or the conjectures of a specification",
                .example = "zrule eval specs/rename.tex --state specs/snapshots/rename.json -e '\\ran name'"};
    }

    Options options() override {
        Options options = input_.options();
        options.push_back(
            {.names = "-e,--expression", .target = &term_, .help = "The expression or predicate", .valueName = "TERM"});
        options.push_back(
            {.names = "--conjectures", .target = &conjectures_, .help = "Evaluate each conjecture of the files"});
        options.push_back({.names = "--state",
                           .target = &snapshot_,
                           .help = "Take given sets, constants and state components from this file",
                           .valueName = "SNAPSHOT"});
        append(options, controls_.options());
        return options;
    }

    Exit run(Session& session) override {
        if (term_.empty() != conjectures_) {
            throw lang::Failure(codes::usage, {}, "eval takes either -e TERM or --conjectures");
        }
        controls_.start();
        const auto specification = conjectures_ ? input_.require(session) : input_.load(session);
        Evaluator evaluator(session, *specification, controls_.animatorOptions(*specification));
        if (!snapshot_.empty()) {
            evaluator.load(snapshot_);
        }
        return controls_.finish(session, *specification,
                                conjectures_ ? evaluator.conjectures() : evaluator.term(term_));
    }

private:
    SpecificationInput input_;
    std::string term_;
    bool conjectures_ = false;
    std::string snapshot_;
    AnimationControls controls_;
};

} // namespace

std::unique_ptr<Command> makeEvalCommand() {
    return std::make_unique<EvalCommand>();
}

} // namespace zrule::cli
