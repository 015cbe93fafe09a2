#include "proofs/lemmas/library.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/specification.hpp"
#include "proofs/lemmas/embedded_specification.hpp"

#include <algorithm>

namespace zrule::proofs::lemmas {
namespace {

using checker::Op;
using checker::Term;

const Term* triggerOf(const Term* lemma) {
    const std::vector<const Term*> conditions = checker::conjuncts(lemma->constraint());
    const auto afterBar = std::ranges::find(conditions, checker::Origin::Written, &Term::origin);
    if (afterBar != conditions.end()) {
        return *afterBar;
    }
    const Term* conclusion = lemma->body()->op == Op::Implies ? lemma->body()->operand(1) : lemma->body();
    return checker::conjuncts(conclusion).front()->operand(0);
}

class Library {
public:
    Library() : text_("lemmas.zr", libraryText()) {
        checker::Specification& specification = text_.specification();
        for (const checker::Theorem* lemma : specification.definitions().theorems) {
            laws_.push_back(lawOf(specification.builder(), lemma->predicate, lemma->formals));
            laws_.back().triggers = {triggerOf(lemma->predicate)};
        }
    }

    [[nodiscard]] std::span<const Law> laws() const { return laws_; }

private:
    EmbeddedSpecification text_;
    std::vector<Law> laws_;
};

} // namespace

std::string_view libraryText() {
    return
#include "lemmas.zr.inc"
        ;
}

std::span<const Law> libraryLaws() {
    static const Library library;
    return library.laws();
}

} // namespace zrule::proofs::lemmas
