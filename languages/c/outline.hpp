#pragma once

#include "languages/versions.hpp"

#include <set>

namespace zrule::languages::c {

// A function or a variable of file scope, as one unit defines it. It knows other such things by name only.
struct Outline {
    std::string name;
    bool isFunction = false;
    bool isExternal = false;
    std::string code;                   // a digest of it and of its types, without the names of locals and functions
    std::vector<std::string> functions; // those that it mentions, in the order of the text
    std::set<std::string> variables;    // likewise, of file scope
    bool mayCallAnything = false;
    // The rest is for a function.
    lang::Place place;
    std::size_t arity = 0;
    Metrics metrics;
    Tree tree;
};

// Those outside system headers. None if it reports an error. This needs libclang.
std::vector<Outline> readOutlines(const std::filesystem::path& unit, const ReadOptions& options,
                                  lang::Diagnostics& diagnostics);

} // namespace zrule::languages::c
