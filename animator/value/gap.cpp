#include "animator/value/gap.hpp"

namespace zrule::animator {

std::string_view nameOf(Truth truth) {
    switch (truth) {
    case Truth::False:
        return "false";
    case Truth::True:
        return "true";
    case Truth::Undefined:
        return "undefined";
    case Truth::Unknown:
        break;
    }
    return "unknown";
}

void giveUp(std::string cause) {
    throw Gap{.truth = Truth::Unknown, .cause = std::move(cause)};
}

void undefinedBecause(std::string cause) {
    throw Gap{.truth = Truth::Undefined, .cause = std::move(cause)};
}

} // namespace zrule::animator
