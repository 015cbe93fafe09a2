#pragma once

#include "languages/language.hpp"
#include "languages/program/dependences.hpp"

namespace zrule::languages::erlang {

struct Version {
    std::vector<std::filesystem::path> units;
    std::vector<std::string> includePaths;
};

struct ComparedFunction {
    enum class Status : std::uint8_t { Same, Changed, Added, Removed };

    std::string module;
    std::string name;
    std::uint32_t arity = 0;
    Status status = Status::Same;
    lang::Place place;     // in the new version, unless it was removed
    std::string framework; // empty unless it is a test
};

struct Point {
    enum class Role : std::uint8_t {
        Changed,
        Result, // what a function returns
        Course, // whether it raises or ends, and what it does
        Sends,  // the content of its messages
        Drives, // that it, or a caller, runs otherwise
        Export, // whether it is exported
        Call,
        Receive,
        Dynamic, // all that a dynamic call may reach
        Named,   // all that a library may call in a module whose name it is given
        Mailbox,
        Shared, // tables, processes, files: all that a call outside the sources may read or change
        Inner,
    };

    Role role = Role::Inner;
    std::optional<std::size_t> function;
    std::uint32_t line = 0; // 0 if it has no place of its own
    std::uint32_t column = 0;
    std::string subject; // of Dynamic, Named and Mailbox
};

// The dependences of the new version, with the points at which it differs from the old.
struct Change {
    std::vector<ComparedFunction> functions;
    std::vector<Point> points; // by PointId
    DependenceGraph graph;
};

// None if a version does not compile. Throws lang::Failure if Erlang is not installed.
std::optional<Change> readChange(const Version& before, const Version& after,
                                 const std::vector<std::string>& definitions, lang::Diagnostics& diagnostics);

} // namespace zrule::languages::erlang
