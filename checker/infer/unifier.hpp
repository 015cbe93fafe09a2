#pragma once

#include "checker/infer/type_term.hpp"
#include "spec-lang/tree/term.hpp"

#include <boost/container/small_vector.hpp>

#include <map>
#include <vector>

namespace zrule::checker {

// The actuals of one use of a generic name, as far as they are known. Most are found by matching the name's type
// against its arguments, which needs no unknowns and no copy of that type.
struct Instance {
    Instance(const lang::Term* where, std::size_t parameterCount, bool keepsAliases)
        : use(where), actuals(parameterCount, nullptr), isTame(keepsAliases) {}

    const lang::Term* use;
    boost::container::small_vector<const TypeTerm*, 3> actuals;
    bool isTame;

    [[nodiscard]] TypeTerms all() const { return {actuals.data(), actuals.size()}; }
};

// The unknowns of one paragraph. An unknown stands for an expanded type, since no context promises an abbreviation.
class Unifier {
public:
    explicit Unifier(TypeStore& types) : types_(types) {}

    void beginParagraph();

    // Checks the paragraph again with what is known by now: each phrase gets the unknowns that it had.
    void beginFurtherPass();

    // The `slot`-th unknown of a phrase.
    const TypeTerm* unknownFor(const lang::Term* phrase, std::uint32_t slot);

    // The type with no solved unknown left in it.
    const TypeTerm* resolve(const TypeTerm* type);

    // The type with no alias or solved unknown at its top.
    const TypeTerm* structure(const TypeTerm* type);

    bool unify(const TypeTerm* one, const TypeTerm* other);

    // Unifies part of a generic's type with an actual type.
    bool match(const TypeTerm* formal, const TypeTerm* actual, Instance& instance);

    // Makes an unknown of each actual that is still open.
    void complete(Instance& instance);

    // Part of a generic's type in this instance, which is completed first.
    const TypeTerm* instantiate(const TypeTerm* formal, Instance& instance);

    // Of two unified types, one with the abbreviations that they share.
    const TypeTerm* common(const TypeTerm* one, const TypeTerm* other);

    // The phrases of this pass whose unknowns are not all solved.
    std::vector<const lang::Term*> undetermined();

    void solveRemainingAs(const TypeTerm* type);

    [[nodiscard]] std::size_t solvedCount() const { return solvedCount_; }

    // Whether an erroneous type took part, which may have left unknowns unsolved.
    [[nodiscard]] bool metError() const { return metError_; }

    void noteError() { metError_ = true; }

private:
    struct Unknown {
        const lang::Term* phrase;
        std::uint32_t slot;
        const TypeTerm* solution;
        bool inThisPass;
    };

    [[nodiscard]] const TypeTerm* follow(const TypeTerm* type) const;
    bool solve(const TypeTerm* unknown, const TypeTerm* type);
    void requireModestSize(const TypeTerm* type) const;

    TypeStore& types_;
    std::vector<Unknown> unknowns_;
    std::map<std::pair<const lang::Term*, std::uint32_t>, std::uint32_t> earlierUnknowns_;
    std::size_t solvedCount_ = 0;
    bool metError_ = false;
};

} // namespace zrule::checker
