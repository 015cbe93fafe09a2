#pragma once

#include "checker/check_options.hpp"
#include "cli/warning_policy.hpp"

#include <map>

namespace zrule::cli::lsp {

// Each is absolute and has no symbolic link, so that one file has one path.
using Path = std::string;

Path canonicalPath(const std::string& path);

struct OpenDocument {
    std::string uri;
    std::string text;
    std::int64_t version = 0;
};

// Files that are read as one specification.
struct Subject {
    std::vector<Path> files;
    checker::CheckOptions options;
    WarningPolicy warnings;
    bool lints = false;
};

// What the editor has open, and where.
struct Workspace {
    std::map<Path, OpenDocument> documents;
    std::vector<Path> folders;
    std::vector<std::string> includePaths;

    // Throws std::invalid_argument if it names neither a file nor an open document.
    [[nodiscard]] Path pathOf(const std::string& uri) const;
    [[nodiscard]] std::string uriOf(const Path& path) const;

    // The sources of the nearest zrule.json, if there is one, and then the file alone. Throws lang::Failure if that
    // project file is malformed.
    [[nodiscard]] std::vector<Subject> subjectsFor(const Path& path) const;

    // The open documents, and the specifications beside the file or under the folders, that hold this text.
    [[nodiscard]] std::vector<Path> filesMentioning(const std::vector<std::string>& spellings,
                                                    const Path& beside) const;

    // Whether it is open, beside an open document, or under one of the folders.
    [[nodiscard]] bool owns(const Path& path) const;
};

} // namespace zrule::cli::lsp
