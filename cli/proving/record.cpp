#include "cli/proving/record.hpp"

#include "animator/value/print.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/proving/scene.hpp"
#include "proofs/codes.hpp"
#include "proofs/obligations/triviality.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace zrule::cli {
namespace {

using proofs::Obligation;
using proofs::Verdict;

void addWitness(Record& fields, const Session& session, const checker::Specification& specification,
                const proofs::Witness& witness) {
    try {
        fields["witness"] = Record::parse(animator::writeSnapshot(witness.snapshot, witness.layout));
        fields["witness"].emplace("inputs", Record::object());
    } catch (const lang::Failure& failure) {
        fields["no_witness"] = failure.diagnostic().message;
    }
    for (const animator::Binding& other : witness.others) {
        const std::string value = animator::print(other.value, other.variable->type, *witness.snapshot.elements,
                                                  {.notation = specification.notation()});
        fields["values"].push_back({{"name", other.variable->name.plain()}, {"value", value}});
    }
    if (!witness.why.empty()) {
        const AnimationText text(session, specification, witness.snapshot, witness.layout.declarations);
        fields["why"] = Record::parse(text.explanationJson(witness.why));
    }
    if (witness.hazard) {
        const lang::Span span = witness.hazard->term->span;
        fields["undefined"] = {{"cause", witness.hazard->cause}};
        if (span.isKnown()) {
            const lang::Place place = specification.sources().place(span);
            fields["undefined"].update(
                {{"file", place.file}, {"line", place.line}, {"text", specification.sources().phrase(span)}});
        }
    }
    addHiddenConditions(fields, specification, witness);
    for (const checker::Variable* component : witness.leftFree) {
        fields["free"].push_back(component->name.plain());
    }
}

void addExample(lang::Diagnostic& diagnostic, const Session& session, const checker::Specification& specification,
                const checker::Operation& operation, const animator::Snapshot& example) {
    const animator::Snapshot globals{example.elements, example.given, example.constants};
    std::istringstream lines(AnimationText(session, specification, globals, nullptr).snapshot(0));
    std::string given;
    for (std::string line; std::getline(lines, line);) {
        given += (given.empty() ? "" : ", ") + line;
    }
    const AnimationText text(session, specification, example, operation.predicate);
    for (const auto& [label, values] : {std::pair{"given", given}, std::pair{"state", text.inOneLine(example.state)},
                                        std::pair{"inputs", text.inOneLine(example.inputs)}}) {
        if (!values.empty()) {
            diagnostic.with(label, values);
        }
    }
}

Record asRecord(lang::Span span) {
    return Record::array({span.begin, span.end});
}

lang::Span spanIn(const Record& owner) {
    return {owner.at("span").at(0), owner.at("span").at(1)};
}

lang::Diagnostic warningIn(const Record& entry) {
    const std::string id = entry.at("code");
    lang::Diagnostic diagnostic{.code = *std::ranges::find(proofs::codes::warnings, id, &lang::Code::id),
                                .span = spanIn(entry),
                                .message = entry.at("message")};
    for (const auto& [label, text] : entry.at("details").items()) {
        diagnostic.with(label, text);
    }
    for (const Record& note : entry.at("notes")) {
        diagnostic.note(spanIn(note), note.at("text"));
    }
    return diagnostic;
}

} // namespace

Record recordOf(const Session& session, const checker::Specification& specification, const Obligation& obligation,
                const proofs::Decision& decision) {
    Record lemmas = Record::array();
    for (std::size_t i = 0; i < obligation.lemmas.size(); ++i) {
        if (std::ranges::count(decision.lemmasUsed, obligation.lemmas[i]) > 0) {
            lemmas.push_back(i);
        }
    }
    Record fields = Record::object();
    if (decision.verdict == Verdict::Bounded) {
        fields["scope"] = decision.scope;
    }
    fields["witness"] = nullptr;
    if (decision.witness) {
        addWitness(fields, session, specification, *decision.witness);
    }
    const Finding finding = describeDecision(session, specification, obligation, decision);
    Record record{{"verdict", nameOf(decision.verdict)}, {"lemmas", lemmas},       {"summary", finding.summary},
                  {"details", finding.details},          {"cause", finding.cause}, {"fields", fields}};
    if (decision.witness) {
        record["scene"] = asJson(sceneOf(obligation, *decision.witness));
    }
    return record;
}

proofs::ProvisionalVerdict verdictIn(const Record& record, const Obligation& obligation) {
    proofs::ProvisionalVerdict result{proofs::verdictNamed(record.value("verdict", "")).value_or(Verdict::Unknown)};
    for (const std::size_t position : record.at("lemmas")) {
        result.lemmasUsed.push_back(obligation.lemmas.at(position));
    }
    return result;
}

Finding findingIn(const Record& record, const Obligation& obligation) {
    return {.obligation = &obligation,
            .verdict = verdictIn(record, obligation).verdict,
            .summary = record.at("summary"),
            .details = record.at("details"),
            .cause = record.at("cause")};
}

Record entryOf(const Record& record, checker::Specification& specification, const Obligation& obligation,
               const std::vector<Obligation>& theorems) {
    const auto [verdict, lemmasUsed] = verdictIn(record, obligation);
    Record entry{{"id", obligation.id()},
                 {"verdict", nameOf(verdict)},
                 {"required", obligation.failsRun},
                 {"accepted", obligation.isSatisfiedBy(verdict)},
                 {"trivial", proofs::isTrivial(specification, obligation)},
                 {"uses", Record::array()}};
    for (const checker::Theorem* lemma : lemmasUsed) {
        entry["uses"].push_back(std::ranges::find(theorems, lemma, &Obligation::theorem)->id());
    }
    if (obligation.span.isKnown()) {
        const lang::Place place = specification.sources().place(obligation.span);
        entry.update({{"file", place.file}, {"line", place.line}});
    }
    if (verdict != Verdict::Proved) {
        entry["message"] = record.at("summary");
    }
    entry.update(record.at("fields"));
    return entry;
}

Record recordOf(const Session& session, const checker::Specification& specification, const Obligation& obligation,
                const std::vector<proofs::Warning>& warnings) {
    Record entries = Record::array();
    for (const proofs::Warning& warning : warnings) {
        lang::Diagnostic diagnostic = warning.diagnostic;
        if (warning.example && obligation.operation) {
            addExample(diagnostic, session, specification, *obligation.operation, *warning.example);
        }
        Record entry{{"code", diagnostic.code->id},   {"span", asRecord(diagnostic.span)},
                     {"message", diagnostic.message}, {"slip", warning.slip},
                     {"details", Record::object()},   {"notes", Record::array()}};
        for (const lang::Diagnostic::Detail& detail : diagnostic.details) {
            entry["details"][detail.label] = detail.text;
        }
        for (const lang::Diagnostic::Note& note : diagnostic.notes) {
            entry["notes"].push_back({{"span", asRecord(note.span)}, {"text", note.text}});
        }
        entries.push_back(std::move(entry));
    }
    return {{"warnings", entries}};
}

lang::Diagnostics warningsIn(const std::vector<Record>& records) {
    lang::Diagnostics diagnostics;
    std::set<std::string> seen;
    for (const Record& record : records) {
        for (const Record& entry : record.at("warnings")) {
            const std::string slip = entry.at("slip");
            if (seen.insert(slip.empty() ? entry.at("code").dump() + entry.at("span").dump() : slip).second) {
                diagnostics.push_back(warningIn(entry));
            }
        }
    }
    return diagnostics;
}

} // namespace zrule::cli
