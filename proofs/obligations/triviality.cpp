#include "proofs/obligations/triviality.hpp"

#include "proofs/definitions/consistency.hpp"
#include "proofs/rewrite/definedness.hpp"

namespace zrule::proofs {

bool isTrivial(checker::Specification& specification, const Obligation& obligation) {
    switch (obligation.kind) {
    case Obligation::Kind::Defined:
        return rewrite::hazardsOf(specification.builder(), obligation.paragraph->term).empty();
    case Obligation::Kind::Consistent:
        return specification.definitions().axioms.empty() &&
               doubtAboutFreeTypes(specification.builder(), specification.definitions()).empty();
    default:
        return false;
    }
}

} // namespace zrule::proofs
