#pragma once

#include "languages/language.hpp"

#include <set>

namespace zrule::languages::c {

// A function that a header declares and does not define. Its types are as clang spells them.
struct Prototype {
    struct Parameter {
        std::string type;
        std::string name; // may be empty
    };

    enum class Result : std::uint8_t { Nothing, Scalar, Record, NeverReturns };

    std::string name;
    std::string resultType;
    Result result = Result::Scalar;
    std::vector<Parameter> parameters;
    bool isVariadic = false;
    bool isAlsoMacro = false;
};

// Those of the headers themselves, which the unit includes, each once. None if it reports an error. This needs
// libclang.
std::vector<Prototype> readPrototypes(const std::filesystem::path& unit,
                                      const std::vector<std::filesystem::path>& headers, const ReadOptions& options,
                                      lang::Diagnostics& diagnostics);

struct Stubs {
    std::vector<std::string> functions;
    std::string source;
};

// Definitions that do nothing and return zero, for a file in `folder`. The headers are included in the order given.
// Throws lang::Failure if a header cannot be read or included.
Stubs stubsFor(const std::vector<std::filesystem::path>& headers, const std::set<std::string>& excepted,
               const std::filesystem::path& folder, const ReadOptions& options, lang::Diagnostics& diagnostics);

} // namespace zrule::languages::c
