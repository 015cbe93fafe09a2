#include "cli/lsp/occurrences.hpp"

namespace zrule::cli::lsp {
namespace {

using checker::Mention;

Occurrences::Site siteOf(const Analysis& analysis, const Mention& mention) {
    return {analysis.pathOf(mention.span), mention.span.begin - analysis.sources().sourceOf(mention.span).start};
}

} // namespace

Occurrences::Occurrences(const Workspace& workspace, const Path& path, Found first) {
    const Mention& mention = *first.mention;
    sites.emplace(siteOf(*first.analysis, mention), first);
    std::vector<const Analysis*> candidates{first.analysis};
    std::set<std::vector<Path>> subjects{first.analysis->subject().files};
    const std::vector spellings{std::string(mention.word),
                                lang::Identifier{mention.word}.spelling(lang::Notation::Latex)};
    for (const Path& file : workspace.filesMentioning(spellings, path)) {
        try {
            std::unique_ptr<Analysis> other = Analysis::of(workspace, file, Analysis::Aim::Names);
            if (subjects.insert(other->subject().files).second) {
                candidates.push_back(owned_.emplace_back(std::move(other)).get());
            }
        } catch (const lang::Failure& failure) {
            unreadable = failure.what();
        }
    }
    // One specification may join two names that another keeps apart.
    for (std::size_t known = 0; known < sites.size();) {
        known = sites.size();
        for (const Analysis* analysis : candidates) {
            gather(*analysis, mention.word);
        }
    }
}

void Occurrences::gather(const Analysis& analysis, std::string_view word) {
    std::set<std::uint32_t> entities;
    for (const Mention& mention : analysis.index().mentions()) {
        if (mention.word == word && sites.contains(siteOf(analysis, mention))) {
            entities.insert(mention.entity);
            involved.insert(&analysis);
        }
    }
    for (const Mention& mention : analysis.index().mentions()) {
        if (entities.contains(mention.entity)) {
            sites.try_emplace(siteOf(analysis, mention), Found{&analysis, &mention});
        }
    }
}

} // namespace zrule::cli::lsp
