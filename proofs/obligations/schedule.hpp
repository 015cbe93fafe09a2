#pragma once

#include "proofs/obligations/obligation.hpp"

#include <functional>

namespace zrule::proofs {

// A verdict that counts only if the lemmas that it used are proved.
struct ProvisionalVerdict {
    Verdict verdict = Verdict::Unknown;
    std::vector<const checker::Theorem*> lemmasUsed;
};

// Decides some obligations, which do not depend on each other, and gives a result for each, in their order.
using DecideAll = std::function<std::vector<ProvisionalVerdict>(const std::vector<const Obligation*>&)>;

// Has the obligations decided in rounds, until the last verdict on each rests on proved theorems alone.
//
// Most theorems are true, so the first round takes all obligations at once, each with all of its lemmas. One whose
// verdict used a theorem that is not proved loses that lemma, and is decided again. A theorem that is used and is not
// among the obligations is taken from `theorems`, which is what `theoremsOf` gives.
//
// What happens to one obligation does not depend on which others are there, so shards agree with a whole run.
void settle(std::vector<Obligation>& obligations, std::vector<Obligation>& theorems, const DecideAll& decideAll);

} // namespace zrule::proofs
