#pragma once

namespace zrule::cli {

enum class Exit {
    Holds = 0,
    SubjectAtFault = 1,
    CallAtFault = 2,
    Undecided = 3,
    InternalError = 4,
};

} // namespace zrule::cli
