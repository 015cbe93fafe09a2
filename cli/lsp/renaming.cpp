// A rename is tried before it is offered: the edited files are checked again, and must group their names as before.
// That finds each capture and each clash, also of a name that a schema brings in unwritten.

#include "cli/lsp/features.hpp"
#include "languages/edit/tokens.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace zrule::cli::lsp {
namespace {

using checker::Mention;

// A file, and an offset in its text.
using Site = std::pair<Path, std::uint32_t>;

Site siteOf(const Analysis& analysis, const Mention& mention) {
    return {analysis.pathOf(mention.span), mention.span.begin - analysis.sources().sourceOf(mention.span).start};
}

std::string placeOf(const Analysis& analysis, lang::Span span) {
    const lang::Place place = analysis.sources().place(span);
    return fmt::format("{}:{}", place.file.substr(place.file.rfind('/') + 1), place.line);
}

// All mentions of one name, in every specification of the workspace that sees it.
class Occurrences {
public:
    struct Found {
        const Analysis* analysis = nullptr;
        const Mention* mention = nullptr;
    };

    Occurrences(const Request& request, const Mention& mention) {
        sites.emplace(siteOf(request.analysis, mention), Found{&request.analysis, &mention});
        std::vector<const Analysis*> candidates{&request.analysis};
        std::set<std::vector<Path>> subjects{request.analysis.subject().files};
        const std::vector spellings{std::string(mention.word),
                                    lang::Identifier{mention.word}.spelling(lang::Notation::Latex)};
        for (const Path& path : request.workspace.filesMentioning(spellings, request.path)) {
            try {
                std::unique_ptr<Analysis> other = Analysis::of(request.workspace, path, Analysis::Aim::Names);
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

    std::map<Site, Found> sites;
    std::set<const Analysis*> involved;
    std::string unreadable; // why some file that has the word could not be searched

private:
    void gather(const Analysis& analysis, std::string_view word) {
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

    std::vector<std::unique_ptr<Analysis>> owned_;
};

const Mention& renamable(const Request& request) {
    const Mention* mention = request.mention();
    if (mention == nullptr) {
        throw Refusal("there is no name here to rename");
    }
    if (!mention->declaration.isKnown()) {
        throw Refusal("this name is the toolkit's, or is not declared, so it cannot be renamed");
    }
    return *mention;
}

// Each mention keeps its own strokes.
std::string wordOf(std::string name) {
    name.erase(name.find_last_not_of("'?! ") + 1);
    for (std::size_t at = name.find("\\_"); at != std::string::npos; at = name.find("\\_", at)) {
        name.erase(at, 1);
    }

    if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0 || name.front() == '_' ||
        !std::ranges::all_of(name, languages::isWordByte)) {
        throw Refusal("a name is a letter, and then letters, digits and underscores");
    }
    return name;
}

void requireNoError(const Analysis& analysis, std::string_view lead) {
    const auto error = std::ranges::find_if(analysis.index().diagnostics(), &lang::Diagnostic::isError);
    if (error != analysis.index().diagnostics().end()) {
        throw Refusal(fmt::format("{} at {}: {}", lead, placeOf(analysis, error->span), error->message));
    }
}

void requireSameMeaning(const Analysis& before, const Analysis& after, const std::string& word) {
    requireNoError(after, fmt::format("`{}` would make an error", word));
    const std::vector<Mention>& old = before.index().mentions();
    const std::vector<Mention>& fresh = after.index().mentions();
    const auto [one, other] = std::ranges::mismatch(old, fresh, {}, &Mention::entity, &Mention::entity);
    if (one != old.end() || other != fresh.end()) {
        throw Refusal(fmt::format("`{}` would be captured by, or merged with, the name at {}", word,
                                  one != old.end() ? placeOf(before, one->span) : placeOf(after, other->span)));
    }
}

} // namespace

Json references(const Request& request) {
    Json locations = Json::array();
    const Mention* mention = request.mention();
    if (mention == nullptr) {
        return locations;
    }
    const bool wantsDeclarations =
        request.parameters.value("context", Json::object()).value("includeDeclaration", true);
    const Occurrences occurrences(request, *mention);
    for (const auto& [site, found] : occurrences.sites) {
        if (wantsDeclarations || !found.mention->isDeclaration) {
            locations.push_back(found.analysis->locationOf(found.mention->span));
        }
    }
    return locations;
}

Json prepareRename(const Request& request) {
    const Mention& mention = renamable(request);
    return {{"range", request.analysis.rangeOf(mention.span)}, {"placeholder", mention.word}};
}

Json rename(const Request& request) {
    const std::string word = wordOf(request.parameters.at("newName"));
    const Occurrences occurrences(request, renamable(request));
    if (!occurrences.unreadable.empty()) {
        throw Refusal("a file that may have this name cannot be searched: " + occurrences.unreadable);
    }
    for (const Analysis* analysis : occurrences.involved) {
        requireNoError(*analysis, "a mention could be missed until you mend the error");
    }

    Workspace edited = request.workspace;
    std::set<Path> copied;
    Json changes = Json::object();
    for (auto each = occurrences.sites.rbegin(); each != occurrences.sites.rend(); ++each) {
        const auto& [path, offset] = each->first;
        const auto [analysis, mention] = each->second;
        if (!request.workspace.owns(path)) {
            throw Refusal(fmt::format("the name is also in {}, which is outside the workspace", path));
        }
        std::string& text = edited.documents[path].text;
        if (copied.insert(path).second) {
            text = analysis->find(path)->text;
        }
        const std::string spelling = lang::Identifier{word}.spelling(mention->notation);
        text.replace(offset, mention->span.end - mention->span.begin, spelling);
        changes[request.workspace.uriOf(path)].push_back(
            {{"range", analysis->rangeOf(mention->span)}, {"newText", spelling}});
    }
    for (const Analysis* analysis : occurrences.involved) {
        requireSameMeaning(*analysis, Analysis(edited, analysis->subject(), Analysis::Aim::Names), word);
    }
    return {{"changes", changes}};
}

} // namespace zrule::cli::lsp
