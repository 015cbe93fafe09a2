#pragma once

#include "conformance/engines/engine.hpp"
#include "conformance/engines/rule.hpp"
#include "conformance/engines/workbench.hpp"

namespace zrule::conformance::engines {

// What came of a request. From Refused on, each is worse than those before it.
enum class Outcome : std::uint8_t {
    Skipped,  // it is no request, or the program is no use, which the message then says
    Agreed,   // the engine and the rule both refuse, or both make a harmless edit
    Unharmed, // the engine does what the rule refuses, and no harm shows
    Undecided,
    Refused,
    NotRestored,
    WrongEdit,
    Rebinding,
    Broken,
    Behaviour,
    Malformed,
    Flood,
    Hang,
    Crash,
};

std::string_view nameOf(Outcome outcome);

struct Judgement {
    Outcome outcome = Outcome::Skipped;
    std::string cause;   // a few words, the same for failures that look like one defect
    std::string message; // a clause
    std::vector<std::pair<std::string, std::string>> details; // labelled facts
    std::string refusal;                                      // the rule's, in words; empty if it accepts
    std::optional<SourceFiles> after;                         // if the engine made an edit
    std::optional<SourceFiles> restored;                      // if NotRestored
    std::string outputBefore;                                 // if Behaviour
    std::string outputAfter;
    bool isRuled = false; // the rule gave an answer, and the engine an edit or a refusal
    bool isEdited = false;
    bool isDoubtful = false; // the behaviour after may be undefined

    [[nodiscard]] bool isPass() const { return outcome == Outcome::Agreed || outcome == Outcome::Unharmed; }

    [[nodiscard]] bool isFailure() const { return outcome > Outcome::Refused; }

    [[nodiscard]] bool isTrouble() const { return outcome >= Outcome::Malformed; }

    // The higher, the better as an example. Undefined behaviour is no reliable one, so it ranks below a compile error.
    [[nodiscard]] int rank() const;
};

// A project with what is known about it, so that many requests can share the work.
struct Specimen {
    Project project;
    std::shared_ptr<const Program> program;        // null if it does not parse
    std::optional<languages::Behaviour> behaviour; // once it is needed
};

class Judge {
public:
    Judge(Engine& engine, Rule& rule, Workbench& workbench) : engine_(engine), rule_(rule), workbench_(workbench) {}

    Specimen prepare(Project project);

    // Says that the rule only renames and reorders, so that a result has the nodes of the program before.
    void expectSameNodes(bool isExpected) { expectsSameNodes_ = isExpected; }

    // With `sought`, it skips as soon as it is clear that the request does not fail in that way.
    Judgement examine(Specimen& specimen, const Inputs& inputs, const Judgement* sought = nullptr);

    // A guess that needs no compiler: whether the edit has the same cause, and a result that does not even parse.
    bool mayBreakAlike(Specimen& specimen, const Inputs& inputs, const Judgement& sought);

private:
    [[nodiscard]] Judgement judgeText(const Program& program, const Inputs& inputs, const Ruling& ruling,
                                      const SourceFiles& files) const;
    const languages::Behaviour& behaviourOf(Specimen& specimen);
    Judgement judgeRefusal(Specimen& specimen, const Inputs& inputs, const Ruling& ruling, Reply reply);

    // These two say whether they could compare the programs in full.
    bool judgeBehaviour(Judgement& judgement, Specimen& specimen, const Project& edited);
    bool judgeBindings(Judgement& judgement, const Specimen& specimen, const Inputs& inputs,
                       const Specimen& after) const;

    void judgeFulfilment(Judgement& judgement, const Specimen& specimen, const Ruling& ruling,
                         const Specimen& after) const;
    void judgeWayBack(Judgement& judgement, const Specimen& specimen, const Inputs& inputs, const Specimen& after);
    Judgement judgeEdit(Specimen& specimen, const Inputs& inputs, const Ruling& ruling, SourceFiles files,
                        const Judgement* sought);

    Engine& engine_;
    Rule& rule_;
    Workbench& workbench_;
    bool expectsSameNodes_ = false;
};

} // namespace zrule::conformance::engines
