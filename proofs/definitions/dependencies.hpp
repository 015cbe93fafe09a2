#pragma once

#include "checker/core/builder.hpp"

#include <map>
#include <set>

namespace zrule::proofs {

// The constants on which a term's value may depend, through abbreviations, schemas, generic boxes, free types and the
// equations among some conjuncts.
class Dependencies {
public:
    explicit Dependencies(checker::Terms conjuncts);

    [[nodiscard]] std::set<const checker::Constant*> of(const checker::Term* term) const;

    [[nodiscard]] bool reachesAny(const checker::Term* term, std::span<const checker::Constant* const> constants) const;

    // Whether one of them is declared in a generic box.
    [[nodiscard]] bool reachesGeneric(const checker::Term* term) const;

private:
    std::multimap<const checker::Constant*, const checker::Term*> equations_;
};

} // namespace zrule::proofs
