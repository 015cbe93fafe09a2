#pragma once

#include "checker/infer/document_checker.hpp"
#include "spec-lang/read/reader.hpp"

namespace zrule::checker {

// One reading of some files, in one dialect.
struct Checking {
    // Reads the files. The sources must outlive it.
    Checking(lang::SourceSet& sourceSet, const std::vector<const lang::Source*>& files, CheckOptions given,
             lang::Dialect dialect);

    // Checks the types, unless the options ask for syntax only, and puts the diagnostics in the order of the text.
    void checkTypes(const DocumentChecker::Listener& listener);

    lang::SourceSet& sources;
    CheckOptions options;
    bool isWellFormed = false;
    lang::Diagnostics diagnostics;
    lang::Document document;
    lang::Reader reader;
    std::optional<DocumentChecker> checker; // it is there once the files are read
};

// Calls `attempt` with each likely dialect until one accepts the files, and gives the number of the best attempt.
std::size_t tryDialects(const std::vector<const lang::Source*>& files, const CheckOptions& options,
                        const std::function<const Checking&(lang::Dialect)>& attempt);

} // namespace zrule::checker
