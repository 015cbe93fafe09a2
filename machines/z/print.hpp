#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

struct ZOptions {
    std::string name = "Machine"; // of the state schema; letters and digits
    // Another file defines INPUT and OUTPUT, so this one can be read beside it. Its own names then start with `name`.
    bool sharesTypes = false;
};

// A specification in the text notation: the state NAME, its initial state InitNAME, and the operation NAMEStep with
// `input? : INPUT` and `output! : OUTPUT`.
std::string specificationOf(const Mealy& machine, const ZOptions& options);

} // namespace zrule::machines
