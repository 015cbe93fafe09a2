#pragma once

#include "cli/lsp/analysis.hpp"

#include <set>

namespace zrule::cli::lsp {

// All mentions of one name, in every specification of the workspace that sees it.
class Occurrences {
public:
    // A file, and an offset in its text.
    using Site = std::pair<Path, std::uint32_t>;

    struct Found {
        const Analysis* analysis = nullptr;
        const checker::Mention* mention = nullptr;
    };

    // The analysis that has the mention must outlive it. Other files are sought beside `path`, too.
    Occurrences(const Workspace& workspace, const Path& path, Found first);

    std::map<Site, Found> sites;
    std::set<const Analysis*> involved;
    std::string unreadable; // why some file that has the word could not be searched

private:
    void gather(const Analysis& analysis, std::string_view word);

    std::vector<std::unique_ptr<Analysis>> owned_;
};

} // namespace zrule::cli::lsp
