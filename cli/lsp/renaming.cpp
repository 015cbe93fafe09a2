// A rename is tried before it is offered: the edited files are checked again, and must group their names as before.
// That finds each capture and each clash, also of a name that a schema brings in unwritten.

#include "checker/analysis/operation.hpp"
#include "cli/lsp/features.hpp"
#include "cli/lsp/occurrences.hpp"
#include "languages/edit/tokens.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <list>
#include <set>

namespace zrule::cli::lsp {
namespace {

using checker::Mention;

std::string placeOf(const Analysis& analysis, lang::Span span) {
    const lang::Place place = analysis.sources().place(span);
    return fmt::format("{}:{}", place.file.substr(place.file.rfind('/') + 1), place.line);
}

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

using Schemas = std::map<std::string, const Mention*, std::less<>>;

Schemas schemasOf(const Analysis& analysis) {
    Schemas schemas;
    for (const Mention& mention : analysis.index().mentions()) {
        if (mention.isDeclaration && mention.kind == Mention::Kind::Schema) {
            schemas.emplace(mention.word, &mention);
        }
    }
    return schemas;
}

// For the entity of each schema, the schema whose name says that it is the initial state.
std::map<std::uint32_t, const Mention*> initialisationsOf(const Analysis& analysis) {
    const Schemas schemas = schemasOf(analysis);
    std::map<std::uint32_t, const Mention*> initialisations;
    for (const auto& [word, state] : schemas) {
        std::vector<std::string> names = checker::initialisationNamesOf(word);
        names.emplace_back(checker::plainInitialisationName);
        const auto name = std::ranges::find_if(names, [&](const std::string& each) { return schemas.contains(each); });
        if (name != names.end()) {
            initialisations.emplace(state->entity, schemas.at(*name));
        }
    }
    return initialisations;
}

// Only its name makes a schema an initial state, so a rename could silently add or drop an obligation.
void requireSameInitialStates(const Analysis& before, const Analysis& after) {
    const auto old = initialisationsOf(before);
    const auto fresh = initialisationsOf(after);
    const auto requireKept = [](const auto& some, const auto& others, std::string_view fate) {
        for (const auto& [state, initialisation] : some) {
            if (!others.contains(state) || others.at(state)->entity != initialisation->entity) {
                throw Refusal(fmt::format("`{}` would {} an initial state by its name. To rename `InitS`, rename `S`",
                                          initialisation->word, fate));
            }
        }
    };
    requireKept(old, fresh, "no longer be");
    requireKept(fresh, old, "become");
}

// One name, and what it becomes.
struct Renaming {
    Occurrences occurrences;
    std::string word;
};

// A state schema takes `InitS` and `SInit` along.
std::list<Renaming> renamingsFor(const Request& request, const std::string& word) {
    const Mention& mention = renamable(request);
    std::list<Renaming> all;
    all.push_back({Occurrences(request.workspace, request.path, {&request.analysis, &mention}), word});
    if (mention.kind != Mention::Kind::Schema) {
        return all;
    }
    const std::vector<std::string> oldNames = checker::initialisationNamesOf(mention.word);
    const std::vector<std::string> newNames = checker::initialisationNamesOf(word);
    for (const Analysis* analysis : all.front().occurrences.involved) {
        const Schemas schemas = schemasOf(*analysis);
        for (std::size_t index = 0; index < oldNames.size(); ++index) {
            if (const auto found = schemas.find(oldNames[index]); found != schemas.end()) {
                all.push_back(
                    {Occurrences(request.workspace, request.path, {analysis, found->second}), newNames[index]});
            }
        }
    }
    return all;
}

void requireAllMentions(const Occurrences& occurrences) {
    if (!occurrences.unreadable.empty()) {
        throw Refusal("a file that may have this name cannot be searched: " + occurrences.unreadable);
    }
    for (const Analysis* analysis : occurrences.involved) {
        requireNoError(*analysis, "a mention could be missed until you mend the error");
    }
    // The second has an id of its own, such as `name-2/theorem`.
    const auto declaresTheorem = [](const auto& site) {
        return site.second.mention->kind == Mention::Kind::Theorem && site.second.mention->isDeclaration;
    };
    if (std::ranges::count_if(occurrences.sites, declaresTheorem) > 1) {
        throw Refusal("several theorems have this name, so first give one of them another by hand");
    }
}

// The protocol's `changes`, which are also made in the copy of the workspace.
Json applyTo(Workspace& edited, const Workspace& workspace, const std::list<Renaming>& renamings) {
    // From the end of each file, so that no edit moves the next.
    std::map<Occurrences::Site, const Renaming*, std::greater<>> sites;
    for (const Renaming& renaming : renamings) {
        for (const auto& [site, found] : renaming.occurrences.sites) {
            sites.emplace(site, &renaming);
        }
    }
    std::set<Path> copied;
    Json changes = Json::object();
    for (const auto& [site, renaming] : sites) {
        const auto& [path, offset] = site;
        const auto [analysis, mention] = renaming->occurrences.sites.at(site);
        if (!workspace.owns(path)) {
            throw Refusal(fmt::format("the name is also in {}, which is outside the workspace", path));
        }
        std::string& text = edited.documents[path].text;
        if (copied.insert(path).second) {
            text = analysis->find(path)->text;
        }
        const std::string spelling = lang::Identifier{renaming->word}.spelling(mention->notation);
        text.replace(offset, mention->span.end - mention->span.begin, spelling);
        changes[workspace.uriOf(path)].push_back({{"range", analysis->rangeOf(mention->span)}, {"newText", spelling}});
    }
    return changes;
}

} // namespace

Json prepareRename(const Request& request) {
    const Mention& mention = renamable(request);
    return {{"range", request.analysis.rangeOf(mention.span)}, {"placeholder", mention.word}};
}

Json rename(const Request& request) {
    const std::string word = wordOf(request.parameters.at("newName"));
    const std::list<Renaming> renamings = renamingsFor(request, word);
    for (const Renaming& renaming : renamings) {
        requireAllMentions(renaming.occurrences);
    }
    Workspace edited = request.workspace;
    const Json changes = applyTo(edited, request.workspace, renamings);
    for (const Renaming& renaming : renamings) {
        for (const Analysis* before : renaming.occurrences.involved) {
            const Analysis after(edited, before->subject(), Analysis::Aim::Names);
            requireSameMeaning(*before, after, word);
            requireSameInitialStates(*before, after);
        }
    }
    return {{"changes", changes}};
}

} // namespace zrule::cli::lsp
