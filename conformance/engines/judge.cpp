#include "conformance/engines/judge.hpp"

#include "conformance/engines/comparison.hpp"
#include "conformance/engines/fulfilment.hpp"
#include "conformance/engines/way_back.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace zrule::conformance::engines {
namespace {

using languages::Behaviour;

constexpr std::string_view tooLong = "the program runs for too long, or prints too much, to be compared";
constexpr std::string_view unreadable = "the result compiles, but cannot be read";

Judgement judgeTrouble(const Reply& reply) {
    constexpr std::array<std::pair<Reply::Status, Outcome>, 4> outcomes{
        {{Reply::Status::Crash, Outcome::Crash},
         {Reply::Status::Hang, Outcome::Hang},
         {Reply::Status::Flood, Outcome::Flood},
         {Reply::Status::Malformed, Outcome::Malformed}}};
    const Outcome outcome =
        std::ranges::find(outcomes, reply.status, [](const auto& pair) { return pair.first; })->second;
    Judgement judgement{outcome, reply.text, reply.text};
    for (const auto& [label, text] : {std::pair("reply", reply.excerpt), std::pair("stderr", reply.remarks)}) {
        if (!text.empty()) {
            judgement.details.emplace_back(label, text);
        }
    }
    return judgement;
}

// An engine's reason without what is particular to one program: numbers, paths and names.
std::string gistOf(const std::string& reason, const Program& program, const Inputs& inputs) {
    constexpr std::size_t mostWords = 12;
    std::set<std::string, std::less<>> names;
    for (const languages::Node& node : program.nodes) {
        names.insert(node.name.value_or(""));
    }
    if (const auto* input = firstOf<NameInput>(inputs)) {
        names.insert(input->name);
    }
    std::string gist;
    std::size_t count = 0;
    for (std::size_t start = 0, end = 0; start < reason.size() && count < mostWords; start = end + 1) {
        end = std::min(reason.find_first_of(" \t\n", start), reason.size());
        std::string_view word = std::string_view(reason).substr(start, end - start);
        word = word.substr(0, word.find_last_not_of(".,:;!") + 1);
        const bool isProse = std::ranges::all_of(word, [](unsigned char byte) { return std::isalpha(byte) != 0; });
        if (isProse && word.size() > 1 && !names.contains(word)) {
            gist.append(count++ > 0 ? " " : "").append(word);
        }
    }
    return gist;
}

// A rename's refusal is told apart by what is renamed, since engines treat each kind in its own way.
std::string causeOfRefused(const Ruling& ruling, const Program& program, const Inputs& inputs, bool hasSameNodes) {
    const auto* place = firstOf<NodeInput>(inputs);
    if (!hasSameNodes || place == nullptr || firstOf<NameInput>(inputs) == nullptr) {
        return ruling.reason;
    }
    const NodeId node = *findNode(program, *place);
    return fmt::format("{} ({})", ruling.reason,
                       nameOf(program.nodes[program.nodes[node].declaration.value_or(node)].kind));
}

Project withFiles(const Project& project, SourceFiles files, const languages::Language& language) {
    Project edited{.options = project.options, .isGenerated = project.isGenerated};
    for (const languages::SourceFile& file : files) {
        const bool isNew = std::ranges::count(project.files, file.path, &languages::SourceFile::path) == 0;
        if (isNew ? language.isUnit(file.path) : std::ranges::count(project.units, file.path) > 0) {
            edited.units.push_back(file.path);
        }
    }
    edited.files = std::move(files);
    return edited;
}

// The worst harm is the outcome, and the others remain as details.
void addHarm(Judgement& judgement, Outcome outcome, std::string message) {
    if (outcome > judgement.outcome) {
        std::swap(message, judgement.message);
        judgement.outcome = outcome;
    }
    if (!message.empty()) {
        judgement.details.emplace_back("also", std::move(message));
    }
}

// Why no edit of the program can be judged, if none can. A generated program is written to run to its end.
std::optional<Judgement> judgeUnfit(const Project& project, const Behaviour& behaviour) {
    if (behaviour.status == Behaviour::Status::Rejected) {
        return Judgement{.message = "the program does not compile before the edit",
                         .details = {{"compiler", behaviour.text}}};
    }
    if (project.isGenerated && behaviour.status == Behaviour::Status::TimedOut) {
        return Judgement{Outcome::Undecided, std::string(tooLong), std::string(tooLong)};
    }
    if (project.isGenerated && (behaviour.status != Behaviour::Status::Ended || behaviour.hasRaised)) {
        return Judgement{.message = "the program does not run to its end before the edit"};
    }
    return std::nullopt;
}

} // namespace

std::string_view nameOf(Outcome outcome) {
    constexpr std::array<std::string_view, 14> names{
        "skipped",   "agreed", "unharmed",  "undecided", "refused", "not-restored", "wrong-edit",
        "rebinding", "broken", "behaviour", "malformed", "flood",   "hang",         "crash"};
    return names.at(static_cast<std::size_t>(outcome));
}

int Judgement::rank() const {
    const bool isUnreliable = outcome == Outcome::Behaviour && isDoubtful;
    return isUnreliable ? 2 * static_cast<int>(Outcome::Broken) - 1 : 2 * static_cast<int>(outcome);
}

Specimen Judge::prepare(Project project) {
    std::optional<Program> program = workbench_.read(project);
    return {std::move(project), program ? std::make_shared<const Program>(std::move(*program)) : nullptr};
}

const Behaviour& Judge::behaviourOf(Specimen& specimen) {
    if (!specimen.behaviour) {
        specimen.behaviour = workbench_.observeSteadily(specimen.project);
    }
    return *specimen.behaviour;
}

Judgement Judge::examine(Specimen& specimen, const Inputs& inputs, const Judgement* sought) {
    if (!specimen.program) {
        return {.message = "the program cannot be read"};
    }
    const Ruling ruling = rule_.ask(specimen.program, inputs);
    if (ruling.status == Ruling::Status::Undecided) {
        return {Outcome::Undecided, ruling.reason, ruling.reason};
    }
    const bool isAstray = sought != nullptr && !sought->isTrouble() && sought->refusal != ruling.reason;
    if (ruling.status == Ruling::Status::Invalid || isAstray) {
        return {};
    }
    Reply reply = engine_.apply({specimen.project, inputs});
    if (reply.status == Reply::Status::Edited &&
        isSameApartFromLayout(reply.files, specimen.project.files, workbench_.language())) {
        reply = {Reply::Status::Refused, specimen.project.files, "it reports success and changes nothing"};
    }
    const bool isEdited = reply.status == Reply::Status::Edited;
    if (!isEdited && reply.status != Reply::Status::Refused) {
        return judgeTrouble(reply);
    }
    Judgement judgement = isEdited ? judgeEdit(specimen, inputs, ruling, std::move(reply.files), sought)
                                   : judgeRefusal(specimen, inputs, ruling, std::move(reply));
    judgement.isRuled = judgement.outcome != Outcome::Skipped;
    judgement.isEdited = isEdited;
    judgement.refusal = ruling.reason;
    return judgement;
}

Judgement Judge::judgeRefusal(Specimen& specimen, const Inputs& inputs, const Ruling& ruling, Reply reply) {
    if (!isSameApartFromLayout(reply.files, specimen.project.files, workbench_.language())) {
        return {.outcome = Outcome::WrongEdit,
                .cause = "edits left by a refusal",
                .message = "the engine refuses, but has changed the files",
                .details = {{"reason", reply.text}},
                .refusal = ruling.reason,
                .after = std::move(reply.files)};
    }
    if (ruling.status == Ruling::Status::Refuses || ruling.change.isEmpty()) {
        return {.outcome = Outcome::Agreed, .refusal = ruling.reason};
    }
    if (const Behaviour& before = behaviourOf(specimen); before.status == Behaviour::Status::Rejected) {
        return *judgeUnfit(specimen.project, before);
    }
    return {Outcome::Refused,
            gistOf(reply.text, *specimen.program, inputs),
            "the engine refuses a safe request",
            {{"reason", reply.text}}};
}

bool Judge::mayBreakAlike(Specimen& specimen, const Inputs& inputs, const Judgement& sought) {
    const Ruling ruling = specimen.program ? rule_.ask(specimen.program, inputs) : Ruling();
    if (ruling.reason != sought.refusal || (ruling.status != Ruling::Status::Refuses && !ruling.givesText())) {
        return false;
    }
    Reply reply = engine_.apply({specimen.project, inputs});
    return reply.status == Reply::Status::Edited &&
           judgeText(*specimen.program, inputs, ruling, reply.files).cause == sought.cause &&
           !prepare(withFiles(specimen.project, std::move(reply.files), workbench_.language())).program;
}

Judgement Judge::judgeText(const Program& program, const Inputs& inputs, const Ruling& ruling,
                           const SourceFiles& files) const {
    const bool isRefused = ruling.status == Ruling::Status::Refuses;
    Judgement judgement{
        .outcome = isRefused ? Outcome::Unharmed : Outcome::Agreed, .refusal = ruling.reason, .after = files};
    if (isRefused) {
        judgement.cause = causeOfRefused(ruling, program, inputs, expectsSameNodes_);
    } else if (ruling.givesText()) {
        if (const std::optional deviation = deviationFrom(
                program, editsFor(program, ruling.change, workbench_.language()), files, workbench_.language())) {
            judgement.cause = deviation->cause;
            addHarm(judgement, Outcome::WrongEdit, "the edit departs from the rule's at " + deviation->where);
        }
    }
    return judgement;
}

Judgement Judge::judgeEdit(Specimen& specimen, const Inputs& inputs, const Ruling& ruling, SourceFiles files,
                           const Judgement* sought) {
    const Program& program = *specimen.program;
    Judgement judgement = judgeText(program, inputs, ruling, files);
    const bool movesCode = ruling.status == Ruling::Status::Accepts ? !ruling.givesText() : !expectsSameNodes_;
    // Whether moved code is as requested, and so the cause, shows only further on.
    const bool isCauseOpen =
        judgement.cause.empty() || (movesCode && sought != nullptr && sought->outcome == Outcome::WrongEdit);
    if (sought != nullptr && !isCauseOpen && judgement.cause != sought->cause) {
        return {};
    }
    if (std::optional unfit = judgeUnfit(specimen.project, behaviourOf(specimen))) {
        return std::move(*unfit);
    }
    Project edited = withFiles(specimen.project, std::move(files), workbench_.language());
    bool isCompared = judgeBehaviour(judgement, specimen, edited) || ruling.givesText();
    if (movesCode && judgement.isPass()) {
        judgeFulfilment(judgement, specimen, ruling, prepare(std::move(edited)));
    } else if (expectsSameNodes_ && judgement.outcome != Outcome::Broken) {
        const Specimen after = prepare(std::move(edited));
        isCompared = judgeBindings(judgement, specimen, inputs, after) || isCompared;
        if (judgement.outcome == Outcome::Agreed) {
            judgeWayBack(judgement, specimen, inputs, after);
        }
    }
    // That a result compiles does not show that it is right.
    if (judgement.isPass() && !isCompared) {
        addHarm(judgement, Outcome::Undecided, "the result compiles, but there is no run to compare it with");
        judgement.details.emplace_back(
            "help",
            "it takes --run-sources, and a program that starts at main, does not crash and does the same twice");
    }
    if (judgement.outcome == Outcome::Undecided) {
        judgement.cause = judgement.message;
    } else if (judgement.cause.empty()) {
        judgement.cause =
            fmt::format("{}, {}", ruling.givesText() ? "the rule's own edit" : "an accepted request",
                        judgement.outcome == Outcome::Broken ? "does not compile" : "changes the meaning");
    }
    return judgement;
}

bool Judge::judgeBehaviour(Judgement& judgement, Specimen& specimen, const Project& edited) {
    const Behaviour& before = behaviourOf(specimen);
    // Nothing follows from what a generated program does once shrinking has made it undefined.
    const bool hasRun = before.status == Behaviour::Status::Ended && !(edited.isGenerated && before.isDoubtful);
    const Behaviour after = workbench_.observe(edited, hasRun);
    const bool wasWhole = before.status != Behaviour::Status::Compiled || before.text.empty();
    const bool isWhole = after.status != Behaviour::Status::Compiled || (!hasRun && after.text.empty());
    if (after.status == Behaviour::Status::Rejected || (wasWhole && !isWhole)) {
        addHarm(judgement, Outcome::Broken, "the result does not compile or link");
        judgement.details.emplace_back("compiler", after.text.empty() ? "there is no entry point" : after.text);
    } else if (before.status == Behaviour::Status::TimedOut || after.status == Behaviour::Status::TimedOut) {
        addHarm(judgement, Outcome::Undecided, std::string(tooLong));
    } else if (hasRun && after.text != before.text) {
        judgement.isDoubtful = after.isDoubtful && !before.isDoubtful;
        addHarm(judgement, Outcome::Behaviour,
                judgement.isDoubtful ? "the result compiles, but its behaviour is undefined"
                                     : "the result compiles, and behaves differently");
        // What an undefined program prints differs from run to run.
        judgement.outputBefore = before.text;
        judgement.outputAfter = judgement.isDoubtful ? "" : after.text;
    }
    // A program that crashes may never reach the edit.
    return hasRun && !before.hasRaised;
}

bool Judge::judgeBindings(Judgement& judgement, const Specimen& specimen, const Inputs& inputs,
                          const Specimen& after) const {
    const auto* input = firstOf<NameInput>(inputs);
    if (firstOf<NumbersInput>(inputs) != nullptr || !after.program ||
        !haveSameNodes(*specimen.program, *after.program)) {
        return false;
    }
    if (const std::optional rebinding = firstRebinding(*specimen.program, *after.program)) {
        addHarm(judgement, Outcome::Rebinding, *rebinding);
    }
    return input != nullptr &&
           differsOnlyByName(specimen.project.files, after.project.files, input->name, workbench_.language());
}

// An edit that keeps the behaviour need not be the one that was asked for.
void Judge::judgeFulfilment(Judgement& judgement, const Specimen& specimen, const Ruling& ruling,
                            const Specimen& after) const {
    if (!after.program) {
        addHarm(judgement, Outcome::Undecided, std::string(unreadable));
        return;
    }
    const std::optional wanted =
        ruling.status == Ruling::Status::Accepts ? std::optional(rule_.outcomeOf(ruling)) : std::nullopt;
    const Fulfilment fulfilment = fulfilmentOf(*specimen.program, wanted, *after.program);
    if (fulfilment.status == Fulfilment::Status::NotDone) {
        judgement.cause = fulfilment.cause;
        addHarm(judgement, Outcome::WrongEdit, "the engine reports success, but " + fulfilment.detail);
    } else if (fulfilment.status == Fulfilment::Status::Unknown) {
        addHarm(judgement, Outcome::Undecided, fulfilment.cause);
        if (!fulfilment.detail.empty()) {
            judgement.details.emplace_back("where", fulfilment.detail);
        }
    }
}

// Only a way back that the rule itself takes to the same text is held against the engine.
void Judge::judgeWayBack(Judgement& judgement, const Specimen& specimen, const Inputs& inputs, const Specimen& after) {
    if (!after.program) {
        addHarm(judgement, Outcome::Undecided, std::string(unreadable));
        return;
    }
    const std::optional back = inverseOf(inputs, *specimen.program, *after.program);
    const Ruling ruling = back ? rule_.ask(after.program, *back) : Ruling();
    if (ruling.status == Ruling::Status::Undecided) {
        addHarm(judgement, Outcome::Undecided, "on the way back, " + ruling.reason);
    }
    if (!ruling.givesText() ||
        !isSameApartFromLayout(
            *applyEdits(after.project.files, editsFor(*after.program, ruling.change, workbench_.language())),
            specimen.project.files, workbench_.language())) {
        return;
    }
    Reply reply = engine_.apply({after.project, *back});
    if (reply.status == Reply::Status::Refused) {
        judgement = {Outcome::Refused,
                     "the way back: " + gistOf(reply.text, *after.program, *back),
                     "the engine refuses to undo its own edit",
                     {{"reason", reply.text}}};
    } else if (reply.status != Reply::Status::Edited) {
        judgement = judgeTrouble(reply);
        judgement.details.emplace_back("when", "on the way back");
    } else if (!isSameApartFromLayout(reply.files, specimen.project.files, workbench_.language())) {
        judgement.cause = "there and back";
        judgement.restored = std::move(reply.files);
        addHarm(judgement, Outcome::NotRestored, "the opposite request does not restore the text");
    }
}

} // namespace zrule::conformance::engines
