#pragma once

#include "checker/analysis/operation.hpp"
#include "proofs/rewrite/paragraphs.hpp"

namespace zrule::proofs {

// From the weakest to the strongest.
enum class Verdict : std::uint8_t { Refuted, Unknown, Bounded, Proved };

std::string_view nameOf(Verdict verdict);
std::optional<Verdict> verdictNamed(std::string_view name);

struct Obligation {
    enum class Kind : std::uint8_t { Consistent, Init, Defined, Feasible, Guard, Total, Deterministic, Theorem, Goal };

    Kind kind = Kind::Goal;
    std::string subject; // the part of the id before the stroke
    lang::Span span;
    bool failsRun = true;
    Verdict accepted = Verdict::Proved; // the weakest verdict that does not

    const Paragraph* paragraph = nullptr;                  // Defined; Init and an operation's kinds: the schema's
    std::optional<checker::Operation> operation;           // an operation's kinds; Defined, if the paragraph is one
    std::optional<checker::Initialisation> initialisation; // Init
    const checker::Term* claim = nullptr;                  // Theorem, Goal
    const checker::Theorem* theorem = nullptr;             // Theorem

    // The theorems that a proof may assume. It counts only if each that it uses is proved too.
    std::vector<const checker::Theorem*> lemmas;
    bool needsLemmas = false; // the author has named them, so a proof without them is not worth much effort

    [[nodiscard]] std::string id() const;

    [[nodiscard]] bool isSatisfiedBy(Verdict verdict) const { return !failsRun || verdict >= accepted; }
};

// The part of the id after the stroke.
std::string_view nameOf(Obligation::Kind kind);

// What the command line asks for, beyond the specification's own `require` and `allow`.
struct Selection {
    std::string operation;               // if not empty: this one, and the paragraphs that it uses
    const checker::Term* goal = nullptr; // if set: nothing else
    std::string initialisation;          // the schema of initial states, if it has an unusual name
    bool requireTotal = false;
    bool requireDeterministic = false;
    std::vector<std::pair<std::string, Verdict>> allowances;
};

// One for each theorem, in order, with those before it as its lemmas.
std::vector<Obligation> theoremsOf(checker::Specification& specification);

// In the order of their paragraphs. Throws lang::Failure if the selection or a declaration names what is not there.
std::vector<Obligation> obligationsOf(checker::Specification& specification, const Paragraphs& paragraphs,
                                      const Selection& selection);

} // namespace zrule::proofs
