#pragma once

#include "animator/animator.hpp"
#include "proofs/rewrite/theory.hpp"
#include "proofs/solve/example.hpp"
#include "proofs/solve/workspace.hpp"

#include <functional>

namespace zrule::proofs {

// A theorem that a proof may assume, with the hazards of the paragraphs behind it.
struct Lemma {
    const checker::Theorem* theorem = nullptr;
    std::vector<const checker::Term*> hazards;
};

// Does any of these questions have an answer?
struct Inquiry {
    std::vector<rewrite::Question> questions;
    // Closed predicates. If each is false in every model of the axioms, the questions are well defined.
    std::vector<const checker::Term*> hazards;

    // A further test of an example that has been replayed and is still loaded in the animator.
    std::function<bool(const Example&)> accept;
    std::vector<Lemma> lemmas;
    bool needsLemmas = false;   // the author has named them, so a proof without them is not worth much effort
    bool isExampleShown = true; // otherwise it is not worth making small
    bool wasGuessedAt = false;  // with Thoroughness::Guess already
    bool trustsAxioms =
        false; // an example serves only to end the search, so it need not be shown to be part of a model
};

struct Answer {
    enum class Kind {
        None,            // proved, for all sizes
        Found,           // and replayed by the animator
        NoneWithinScope, // nothing is known beyond
        Unknown,
    };

    Kind kind = Kind::Unknown;
    std::size_t question = 0; // Found: which one
    Example example;          // Found
    std::size_t scope = 0;    // NoneWithinScope
    std::string obstacle;     // NoneWithinScope and Unknown: what stood in the way, as a clause, if that is known
    std::vector<const checker::Theorem*> lemmasUsed; // None
};

enum class Thoroughness {
    Full,
    SmallExamples,     // no attempt at a proof by Z3, and no search beyond the small scopes
    InPassing,         // the same, but a large question gets only a guess
    Guess,             // only a guess, and only at a large question
    Brief,             // the short attempts at a proof, and a search in the smallest scope
    QuickProof,        // only the cheapest attempt at a proof, and no search
    ExampleFirst,      // all of it, but in the order that suits a question which is likely to have an answer
    BriefExampleFirst, // the same without the long attempts at a proof
};

// Answers inquiries about one specification, within one time limit for all of them. It alternates between attempts at a
// proof and searches for a small example, the cheapest first.
class Portfolio {
public:
    Portfolio(checker::Specification& specification, const Limits& limits);

    Answer answer(const Inquiry& inquiry, Thoroughness thoroughness = Thoroughness::Full);

    checker::Specification& specification() { return specification_; }

    [[nodiscard]] const Workspace& workspace() const { return workspace_; }

    // It has no solver, so Z3 never vouches for itself.
    animator::Animator& animator() { return animator_; }

private:
    checker::Specification& specification_;
    Workspace workspace_;
    rewrite::Theory theory_;
    animator::Animator animator_;
};

} // namespace zrule::proofs
