// Finding a line's command, and the commands that deal with files and terms. Those that take steps are in steps.cpp.

#include "cli/repl/repl.hpp"

#include "animator/value/print.hpp"
#include "checker/print/print.hpp"
#include "cli/animating/animation.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/source/source_subject.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using animator::Truth;

std::vector<std::string> filesLike(std::string_view word) {
    const std::string folder(word.substr(0, word.rfind('/') + 1));
    std::vector<std::string> files;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder.empty() ? "." : folder, error), end; file != end;
         file.increment(error)) {
        files.push_back(folder + file->path().filename().string() + (file->is_directory(error) ? "/" : ""));
    }
    return files;
}

} // namespace

std::span<const Repl::Entry> Repl::entries() {
    static constexpr std::array all{
        Entry{":type", "TERM", "Show the type of a term", &Repl::type},
        Entry{":init", "[SCHEMA]", "Go to an initial state", &Repl::init},
        Entry{":apply", "OP [INPUT]...", "Apply an operation. An input is NAME=VALUE or NAME:=TERM", &Repl::apply},
        Entry{":next", "", "Take the next outcome of the last step", &Repl::next},
        Entry{":previous", "", "Take the previous outcome", &Repl::previous},
        Entry{":undo", "", "Take back the last step", &Repl::undo},
        Entry{":enabled", "", "Show which operations are enabled", &Repl::enabled},
        Entry{":why", "OP [INPUT]...", "Say why an operation has no outcome", &Repl::why},
        Entry{":state", "", "Show the state", &Repl::state},
        Entry{":diff", "", "Show what the last step changed", &Repl::diff},
        Entry{":trace", "", "Show every step so far", &Repl::trace},
        Entry{":save", "FILE", "Write the state as a snapshot", &Repl::save},
        Entry{":restore", "FILE", "Go to the state in a snapshot", &Repl::restore},
        Entry{":load", "FILE...", "Start afresh with another specification", &Repl::load},
        Entry{":reload", "", "Read the specification again, and keep the state", &Repl::reload},
        Entry{":expect", "PREDICATE", "Fail unless the predicate is true", &Repl::expect},
        Entry{":expect-refused", "OP [INPUT]...", "Fail unless the operation has no outcome", &Repl::expectRefused},
        Entry{":help", "", "Show this list", &Repl::help},
        Entry{":quit", "", "Leave", &Repl::quit}};
    return all;
}

Repl::Repl(Session& session, Settings settings) : session_(session), settings_(std::move(settings)) {
    adopt(settings_.input.load(session_));
}

bool Repl::isExpectation(const Line& line) {
    return line.command.starts_with(":expect");
}

Exit Repl::execute(const Line& line) {
    if (line.command.empty()) {
        return line.rest.empty() ? Exit::Holds : evaluate(line);
    }
    const auto entry = std::ranges::find(entries(), line.command, &Entry::name);
    if (entry == entries().end()) {
        const auto closest = lang::closestSpelling(line.command, completions("", ":"));
        throw lang::Failure({.code = &codes::usage,
                             .message = fmt::format("there is no command `{}`", line.command),
                             .help = closest ? fmt::format("did you mean `{}`?", *closest) : "`:help` lists them"});
    }
    const bool isOptional = entry->arguments.starts_with('[');
    if (!isOptional && entry->arguments.empty() != line.rest.empty()) {
        throw lang::Failure(codes::usage, {},
                            fmt::format("{} takes {}", entry->name, line.rest.empty() ? entry->arguments : "nothing"));
    }
    return (this->*entry->run)(line);
}

std::vector<std::string> Repl::completions(std::string_view before, std::string_view word) const {
    const Line line(before, {});
    std::vector<std::string> words;
    const auto add = [&](const auto& things, auto wordOf) {
        std::ranges::transform(things, std::back_inserter(words), wordOf);
    };
    if (line.command.empty() && word.starts_with(':')) {
        add(entries(), [](const Entry& entry) { return std::string(entry.name); });
        return words;
    }
    const auto entry = std::ranges::find(entries(), line.command, &Entry::name);
    const std::string_view arguments = entry != entries().end() ? entry->arguments : "";
    if (arguments.starts_with("FILE")) {
        return filesLike(word);
    }
    if (arguments.starts_with("OP") && !before.ends_with('=')) {
        for (const checker::Operation& operation : operations_) {
            if (line.rest.empty()) {
                words.push_back(operation.schema->name.plain());
            } else if (line.words().front() == operation.schema->name.plain()) {
                add(operation.inputs, [](const checker::Variable* input) { return input->name.key() + "="; });
            }
        }
        return words;
    }
    const lang::Notation notation = arguments.starts_with("OP") ? lang::Notation::Text : specification_->notation();
    const auto spelt = [&](const auto* thing) { return thing->name.spelling(notation); };
    const checker::Definitions& definitions = specification_->definitions();
    const animator::Snapshot snapshot = current();
    add(definitions.schemas, spelt);
    add(definitions.constants, spelt);
    add(definitions.givenSets, spelt);
    add(snapshot.state, [&](const animator::Binding& binding) { return spelt(binding.variable); });
    for (const checker::GivenSet* set : definitions.givenSets) {
        add(set->branches, spelt);
        for (std::uint32_t number = 0; number < snapshot.elements->count(set); ++number) {
            const lang::Identifier name{snapshot.elements->name(set, animator::Value::element(number))};
            words.push_back(name.spelling(notation));
        }
    }
    return words;
}

void Repl::adopt(std::unique_ptr<checker::Specification> specification) {
    source_.reset();
    operations_ = checker::findOperations(*specification);
    steps_.clear();
    animator_ = std::make_unique<animator::Animator>(*specification, settings_.animatorOptions(*specification));
    specification_ = std::move(specification);
}

std::string Repl::pathTo(const std::string& name) const {
    return (settings_.folder / name).string();
}

AnimationText Repl::text(const checker::Term* declarations) const {
    return {session_, *specification_, animator_->snapshot(), declarations};
}

Exit Repl::load(const Line& line) {
    SpecificationInput input = settings_.input;
    input.files().clear();
    std::ranges::transform(line.words(), std::back_inserter(input.files()),
                           [&](const std::string& word) { return pathTo(unquoted(word)); });
    adopt(input.load(session_));
    settings_.input = std::move(input);
    settings_.print(fmt::format("loaded {}\n", line.rest));
    return Exit::Holds;
}

// Values belong to one reading of the specification, so the state crosses to the next as a snapshot's text.
Exit Repl::reload(const Line& /*line*/) {
    auto specification = settings_.input.load(session_);
    std::vector<Step> steps;
    if (!steps_.empty()) {
        try {
            steps.push_back(readStep(*specification, animator::SnapshotText("the state", snapshotFile()), "reloaded"));
        } catch (const lang::Failure& failure) {
            lang::Diagnostic diagnostic = failure.diagnostic();
            throw lang::Failure(diagnostic.suggest("nothing was reloaded; `:load FILE` starts without the state"));
        }
    }
    adopt(std::move(specification));
    steps_ = std::move(steps);
    settings_.print(steps_.empty() ? "reloaded\n" : "reloaded; the state is kept, and the steps to it are not\n");
    return Exit::Holds;
}

Repl::Step Repl::readStep(checker::Specification& specification, const animator::SnapshotText& file,
                          std::string title) {
    const animator::Layout layout = file.findLayout(specification);
    Step step{.title = std::move(title), .before = file.read(layout), .declarations = layout.declarations};
    step.before.inputs.clear();
    step.run = {.status = animator::RunStatus::Outcomes,
                .outcomes = {{.state = std::exchange(step.before.state, {})}},
                .more = false};
    return step;
}

void Repl::restoreFrom(const std::string& path) {
    const auto file = readSnapshotFile(path);
    std::unique_ptr<SourceSubject> source = SourceSubject::behind(*file, path);
    steps_.push_back(readStep(*specification_, *file, "restored " + path));
    if (source) {
        source->attach(current());
    }
    source_ = std::move(source);
}

Exit Repl::restore(const Line& line) {
    restoreFrom(pathTo(unquoted(line.rest)));
    settings_.print(steps_.back().title + "\n");
    return Exit::Holds;
}

std::string Repl::snapshotFile() const {
    return animator::writeSnapshotFile(current(), {.declarations = steps_.back().declarations});
}

Exit Repl::save(const Line& line) {
    lastStep();
    lang::replaceFile(pathTo(unquoted(line.rest)), snapshotFile());
    settings_.print(fmt::format("saved {}\n", unquoted(line.rest)));
    return Exit::Holds;
}

// The term may mention the state, and the inputs and outputs of the last step.
BoundTerm Repl::readTerm(const Line& line, bool isPredicate) {
    const animator::Snapshot snapshot = current();
    animator::Bindings scope = snapshot.state;
    if (!steps_.empty()) {
        const Step& step = steps_.back();
        std::ranges::copy(step.before.inputs, std::back_inserter(scope));
        std::ranges::copy(step.run.outcomes[step.chosen].outputs, std::back_inserter(scope));
    }
    animator_->load(snapshot);
    return readBoundTerm(session_, *specification_, line, std::move(scope), *snapshot.elements, isPredicate);
}

Exit Repl::tellGap(const animator::Gap& gap) {
    session_.report(diagnosticOf(gap, text(nullptr)));
    return gap.truth == Truth::Unknown ? Exit::Undecided : Exit::SubjectAtFault;
}

Exit Repl::evaluate(const Line& line) {
    const auto [term, bindings] = readTerm(line, false);
    const animator::Evaluation result = animator_->evaluate(term, bindings);
    reportPickedConstants(session_, *animator_);
    if (result.gap) {
        return tellGap(*result.gap);
    }
    settings_.print(term->isPredicate() ? std::string(nameOf(result.truth))
                                        : animator::print(result.value, term->type, *animator_->snapshot().elements,
                                                          {.notation = specification_->notation()}));
    settings_.print("\n");
    return Exit::Holds;
}

Exit Repl::type(const Line& line) {
    const checker::Term* term = readTerm(line, false).term;
    settings_.print(term->isPredicate() ? "a predicate" : checker::print(term->type, specification_->notation()));
    settings_.print("\n");
    return Exit::Holds;
}

std::string Repl::failed(const Line& line) const {
    const std::string place = line.place.file.empty() ? "" : fmt::format("{}:{}: ", line.place.file, line.place.line);
    return place + session_.paint(Colour::Red, "the expectation fails") + "\n";
}

Exit Repl::expect(const Line& line) {
    const auto [term, bindings] = readTerm(line, true);
    const animator::Judgement judgement = animator_->check(term, bindings);
    reportPickedConstants(session_, *animator_);
    if (judgement.gap) {
        return tellGap(*judgement.gap);
    }
    if (judgement.truth == Truth::False) {
        settings_.print(failed(line) + text(nullptr).explanation(judgement.why, 2));
        return Exit::SubjectAtFault;
    }
    settings_.print(session_.paint(Colour::Green, "as expected") + "\n");
    return Exit::Holds;
}

Exit Repl::help(const Line& /*line*/) {
    settings_.print(fmt::format("{:30} Evaluate a term\n", "TERM"));
    for (const Entry& entry : entries()) {
        settings_.print(fmt::format("{:30} {}\n", fmt::format("{} {}", entry.name, entry.arguments), entry.help));
    }
    return Exit::Holds;
}

Exit Repl::quit(const Line& /*line*/) {
    hasQuit_ = true;
    return Exit::Holds;
}

} // namespace zrule::cli
