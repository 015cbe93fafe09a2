#pragma once

#include "checker/core/builder.hpp"
#include "proofs/encode/universe.hpp"
#include "proofs/smt/context.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace zrule::proofs::encode {

// A term cannot be encoded. The message names what is in the way.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Mode {
    // 0 is the quantified mode, in which every model of the Z is a model of the formula. Any other bound is the
    // grounded mode: given sets, sequences, trees and sets of numbers have at most that size.
    std::size_t bound = 0;
    // Makes an undefined term an unknown value of its type. Without this it is whatever is cheapest, which is sound
    // only if the formula is well defined.
    bool strict = false;
    // Makes `i \in a \upto b` a predicate, which gives matching something to match.
    bool namedIntervals = false;
    // Lets a quantifier over sets take those that the problem mentions, and simple combinations of them.
    bool codesSetsAtHand = false;
    // Makes a predicate of each quantified formula that stands inside another formula.
    bool namesFormulas = false;
    // Has Z3 follow chains of instances three times as far as it would.
    bool matchesDeeply = false;
    // Leaves out the laws that take a path through a closure apart, which matching applies without end.
    bool keepsPathsWhole = false;
    // Argues by induction on one of the paths through a closure that the problem assumes: 0 is the last of them.
    std::optional<std::size_t> pathInduction;

    // Grounded, and only for finding examples: that there is none shows nothing, not even within the bound. A total
    // function on an infinite set is a table with a default, and a constructor's argument may hold such functions.
    bool isGuess = false;
    // In a guess: a given set may be open, and a set may be all but finitely many members of an infinite one.
    bool hasEndlessSets = false;
    // In a guess: the variables that stay uninterpreted, since the animator will work them out from their rules.
    std::vector<const checker::Variable*> ruled;

    // Grounded: sets with members of these types have at most `capacity` of them, and not `bound`.
    std::vector<const Type*> roomy;
    std::size_t capacity = 0;

    [[nodiscard]] bool isGrounded() const { return bound > 0; }

    [[nodiscard]] std::size_t boundFor(const Type* member) const {
        return std::ranges::count(roomy, member) > 0 ? capacity : bound;
    }
};

// The formula `holds` says that the pair is in the closure of `steps`.
struct Path {
    Expr holds;
    Value pair;
    Set steps = nullptr;
    Set closure = nullptr;
};

// What the encoding needs from the translator to lay out values as they are declared.
struct Declarations {
    std::function<const checker::Term*(const checker::Branch*)> domainOf;
    std::function<Set(const checker::Term*)> setOf; // of a term without bound variables
};

// What all views of one formula share: the sorts, the axioms that the views have asked for, and a budget.
class Encoding {
public:
    Encoding(smt::Context& z3, checker::Builder& builder, Mode mode, Declarations declarations);

    smt::Context& z3() { return z3_; }

    checker::Builder& builder() { return builder_; }

    Universe& universe() { return universe_; }

    [[nodiscard]] const Mode& mode() const { return mode_; }

    [[nodiscard]] const Declarations& declarations() const { return declarations_; }

    Set keep(View view);

    // Adds an axiom, for all values of its open variables. It must hold in every model of the Z, unless the mode is
    // grounded: there it may also narrow the scope.
    void assume(Expr axiom);

    // Whether this is the first time that the term is offered, so that its axioms are stated once.
    bool isNew(Expr term);

    // Runs before `finish` returns. For axioms that would ask for the very thing that is being built.
    void later(std::function<void()> task);

    // The same symbol for each formula pattern over one element type.
    std::string symbolFor(const Type* element, Expr pattern);

    // Notes a set whose count is to be related to those of the others.
    void noteCounted(Set set, bool isAbstract);

    void notePath(Path path) { paths_.push_back(std::move(path)); }

    [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }

    // Notes that a model is easier to read if the formula holds. Earlier ranks matter more.
    void prefer(int rank, Expr formula);
    [[nodiscard]] Exprs preferences() const;

    // Throws Unsupported once the formula has grown too large.
    void spend(std::size_t steps);

    // All axioms.
    Exprs finish();

private:
    void runTasks();

    smt::Context& z3_;
    checker::Builder& builder_;
    Mode mode_;
    Declarations declarations_;
    Universe universe_;
    std::deque<View> views_;
    Exprs axioms_;
    std::unordered_set<unsigned> offered_;
    std::deque<std::function<void()>> tasks_;
    std::map<std::pair<const Type*, unsigned>, std::string> symbols_;
    std::vector<Set> abstractCounts_;
    std::vector<Set> knownCounts_;
    std::vector<Path> paths_;
    std::multimap<int, Expr> preferences_;
    std::size_t steps_ = 0;
};

} // namespace zrule::proofs::encode
