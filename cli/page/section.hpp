#pragma once

#include "cli/exit.hpp"
#include "cli/page/html.hpp"

namespace zrule::cli::page {

// The results of one kind of work.
struct Section {
    std::string summary;                   // a clause, for the head of the page and for the terminal
    Standing standing = Standing::Neutral; // an undecided result never Holds, even if it is allowed
    Exit exit = Exit::Holds;
    Html body; // empty if the work was not done
};

} // namespace zrule::cli::page
