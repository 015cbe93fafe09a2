#include "cli/help/man_page.hpp"

#include "cli/help/all_options.hpp"

#include <fmt/format.h>

namespace zrule::cli {
namespace {

constexpr std::string_view opening = R"(.TH ZRULE 1 "" "zrule )" ZRULE_VERSION R"(" "User Commands"
.ad l
.nh
.SH NAME
zrule \- check, run and prove refactoring rules written in Z
.SH SYNOPSIS
.B zrule
.I COMMAND
.RI [ OPTIONS ]
.RI [ FILE ...]
.SH DESCRIPTION
zrule type-checks a specification in Z, runs it on snapshots of programs, has Z3 prove it or find a counterexample, and
derives the tests that an implementation must pass.
.B zrule init
starts a project.
A command that is given no file takes the sources of the nearest
.IR zrule.json .
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
0
What was asked holds.
.TP
1
The specification, the snapshot or the code under test is at fault.
.TP
2
The call is at fault: bad usage, a file that cannot be read, input past a stated limit.
.TP
3
Undecided: a limit was reached.
.TP
4
zrule itself is at fault.
.SH FILES
Under the prefix where zrule is installed,
.I share/zrule/specs
has the catalogue of rules, and
.I share/doc/zrule
the manual.
)";

// A line that roff prints as it is, so that it can be pasted.
std::string roffLine(std::string_view text) {
    std::string line = "\\&";
    for (const char letter : text) {
        switch (letter) {
        case '\\':
            line += "\\e";
            break;
        case '-':
            line += "\\-";
            break;
        case '\'':
            line += "\\(aq";
            break;
        case '`':
            line += "\\(ga";
            break;
        default:
            line += letter;
        }
    }
    return line + '\n';
}

} // namespace

std::string manPage() {
    std::string page(opening);
    for (const std::unique_ptr<Command>& command : allCommands()) {
        const CommandDescription description = command->describe();
        page += fmt::format(".SS zrule {}\n{}", description.name, roffLine(description.summary + ". For example:"));
        page += ".IP\n" + roffLine(description.example);
        CommonArguments common;
        for (const Option& option : allOptionsOf(*command, common)) {
            page += ".TP\n.B\n" + roffLine(fmt::format("{} {}", fmt::join(namesOf(option), ", "), option.valueName));
            page +=
                roffLine(option.choices.empty() ? option.help
                                                : fmt::format("{}: {}", option.help, fmt::join(option.choices, ", ")));
        }
    }
    return page.append(closing);
}

} // namespace zrule::cli
