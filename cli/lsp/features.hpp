#pragma once

#include "cli/lsp/analysis.hpp"

// What the server answers, each as the protocol has it. Any may throw Refusal or lang::Failure.

namespace zrule::cli::lsp {

// A request about one open document, or one place in it.
struct Request {
    const Workspace& workspace;
    const Analysis& analysis; // it has the names
    Path path;
    const Json& parameters;

    [[nodiscard]] std::uint32_t position() const;

    // Null if there is no name at the position.
    [[nodiscard]] const checker::Mention* mention() const { return analysis.index().mentionAt(position()); }
};

// diagnostics.cpp. An error in a file that is not open is shown at the top of this one.
Json diagnosticsOf(const Workspace& workspace, const Analysis& analysis, const Path& path);
Json diagnosticsOf(const lang::Failure& failure);

// navigation.cpp
Json hover(const Request& request);
Json definition(const Request& request);
Json references(const Request& request);
Json outline(const Request& request);

// writing.cpp
Json completion(const Request& request);
Json formatting(const Request& request);

// renaming.cpp
Json prepareRename(const Request& request);
Json rename(const Request& request);

} // namespace zrule::cli::lsp
