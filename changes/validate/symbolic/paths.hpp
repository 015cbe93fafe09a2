#pragma once

#include "changes/validate/symbolic/formula_text.hpp"
#include "changes/validate/symbolic/knowledge.hpp"
#include "proofs/solve/limits.hpp"

namespace zrule::changes::symbolic {

struct Ending {
    enum class Kind : std::uint8_t {
        Finished,  // it returns, or raises an exception
        Undefined, // whatever the arguments on this path are
        PastBound, // of a loop or a recursion
        Beyond,    // it reaches what is not followed
        Excused,   // an assumption about the arguments rules it out
    };

    Kind kind = Kind::Finished;
    std::string shown;   // Finished: the result. Beyond: what it reaches. Excused: the assumption
    std::string outcome; // Finished: the result in Z
};

struct Fork {
    Formula condition;
    bool holds = true;
    std::string shown; // the way that is taken
};

// One way through a function, with its calls inlined.
struct Path {
    std::vector<Fork> forks;
    Formula isDefined = Formula::truth(true); // where this fails, the behaviour is undefined before the path ends
    std::set<std::string> hazards;            // in which ways, such as "overflow"
    Ending ending;
};

struct Exploration {
    std::size_t bound = 0;
    proofs::Deadline deadline;
};

// The making of one path. An interpreter asks it which way each condition goes, and runs again for the next path. Any
// call may end the path by throwing an Ending or a Beyond.
class Walk {
public:
    // The rounds of one loop, or the depth of one recursion. A round without a fork is free.
    struct Rounds {
        std::size_t forksBefore = 0;
        std::size_t count = 0;
    };

    // One step of the interpreter, which lasts as long as those within it. With a label, it is a call of that function.
    class Step {
    public:
        explicit Step(Walk& walk, std::string_view label = {});

        ~Step() { walk_.steps_.pop_back(); }

        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;

    private:
        Walk& walk_;
    };

    // The first forks go as `ways` say, and the later ones to where the condition holds.
    Walk(const Formula& domain, Spelling spelling, std::vector<bool> ways, std::size_t bound);

    bool decide(const Formula& condition);
    bool decide(const Formula& condition, std::string shown, std::string shownOtherwise);

    // The behaviour is undefined unless the condition holds. This is no fork.
    void require(const Formula& condition, std::string hazard);

    [[nodiscard]] bool knows(const Formula& condition) const { return knowledge_.truthOf(condition) == true; }

    [[nodiscard]] Formula simplified(const Formula& integer) const { return knowledge_.simplified(integer); }

    [[nodiscard]] Rounds startRounds() const { return {path_.forks.size()}; }

    void nextRound(Rounds& rounds) const;

    Path finish(Ending ending) &&;

private:
    struct OpenStep {
        std::string_view label;
        Rounds rounds;
    };

    Spelling spelling_;
    std::vector<bool> ways_;
    std::size_t bound_;
    Knowledge knowledge_;
    Path path_;
    std::vector<OpenStep> steps_;
    std::size_t stepsTaken_ = 0;
};

// The leaves of the tree of forks, with the way on which a condition holds first, so that all arguments in the domain
// take exactly one. Throws Beyond if they are too many.
std::vector<Path> explore(const Formula& domain, Spelling spelling, const Exploration& exploration,
                          const std::function<Ending(Walk&)>& run);

} // namespace zrule::changes::symbolic
