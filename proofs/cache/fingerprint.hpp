#pragma once

#include "proofs/obligations/obligation.hpp"

#include <set>
#include <unordered_map>

namespace zrule::proofs {

// Digests of what obligations say. They are taken from the typed core, so layout, comments, places and unrelated
// paragraphs play no part in them.
class Fingerprints {
public:
    explicit Fingerprints(const checker::Specification& specification);

    // Covers all that a verdict can depend on: the obligation's own paragraph or claim, the lemmas, every axiom and
    // free type, and the definitions that any of those refer to.
    std::string of(const Obligation& obligation);

    // The phrases of the same material, which a report may quote. Two obligations with one fingerprint have their
    // phrases in the same order.
    std::vector<lang::Span> phrasesOf(const Obligation& obligation);

private:
    // One definition or claim.
    struct Part {
        std::string digest;
        std::vector<lang::Span> phrases;
        std::vector<const Part*> uses;
    };

    class Writer;

    Part partOf(const Obligation& obligation);
    const std::string& digestOf(const checker::Type* type);
    static void collectPhrases(const Part& part, std::set<const Part*>& seen, std::vector<lang::Span>& phrases);

    const checker::Definitions& definitions_;
    std::unordered_map<const void*, std::size_t> namesakes_; // of a global: how many before it have its name
    std::unordered_map<const checker::Type*, std::string> types_;
    std::unordered_map<const void*, Part> parts_; // by schema, constant or theorem
    Part background_;                             // the axioms and free types
};

} // namespace zrule::proofs
