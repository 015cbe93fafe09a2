#include "cli/lsp/workspace.hpp"

#include "cli/arguments.hpp"
#include "cli/project/project.hpp"
#include "cli/specification_input.hpp"
#include "languages/edit/lsp_places.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/file.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace zrule::cli::lsp {
namespace {

namespace fs = std::filesystem;

void addSpecifications(const fs::path& folder, bool isRecursive, std::set<Path>& found) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (!isRecursive || entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        }
        if (std::error_code ignored; isSpecificationFile(entry->path()) && entry->is_regular_file(ignored)) {
            found.insert(canonicalPath(entry->path()));
        }
    }
}

std::string savedText(const Path& path) {
    try {
        return lang::decode(lang::readFile(path, lang::SourceSet::maxSourceBytes));
    } catch (const lang::Failure&) {
        return {};
    }
}

} // namespace

Path canonicalPath(const std::string& path) {
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : canonical.string();
}

Path Workspace::pathOf(const std::string& uri) const {
    const auto open = std::ranges::find(documents, uri, [](const auto& document) { return document.second.uri; });
    return open != documents.end() ? open->first : canonicalPath(languages::pathOf(uri));
}

std::string Workspace::uriOf(const Path& path) const {
    const auto open = documents.find(path);
    return open != documents.end() ? open->second.uri : languages::uriOf(path);
}

std::vector<Subject> Workspace::subjectsFor(const Path& path) const {
    const std::optional<std::string> file = findProjectFile(fs::path(path).parent_path());
    SpecificationInput input;
    Subject alone{.files = {path}};
    if (file) {
        Options options = input.options();
        append(options, alone.warnings.options());
        options.push_back({.names = "--lint", .target = &alone.lints});
        fillFromProject(options, *file, "check");
    }
    alone.options = input.checkOptions({});
    alone.options.includePaths.insert(alone.options.includePaths.begin(), includePaths.begin(), includePaths.end());
    if (!file) {
        return {alone};
    }
    Subject whole = alone;
    whole.files.clear();
    alone.lints = false;
    std::ranges::transform(input.files(), std::back_inserter(whole.files), canonicalPath);
    return {whole, alone};
}

std::vector<Path> Workspace::filesMentioning(const std::vector<std::string>& spellings, const Path& beside) const {
    std::set<Path> candidates;
    addSpecifications(fs::path(beside).parent_path(), false, candidates);
    for (const Path& folder : folders) {
        addSpecifications(folder, true, candidates);
    }
    for (const auto& [path, document] : documents) {
        candidates.insert(path);
    }
    std::vector<Path> files;
    std::ranges::copy_if(candidates, std::back_inserter(files), [&](const Path& path) {
        const std::string text = documents.contains(path) ? documents.at(path).text : savedText(path);
        return std::ranges::any_of(
            spellings, [&](const std::string& spelling) { return text.find(spelling) != std::string::npos; });
    });
    return files;
}

bool Workspace::owns(const Path& path) const {
    return std::ranges::any_of(
               folders, [&](const Path& folder) { return path.starts_with((fs::path(folder) / "").string()); }) ||
           std::ranges::any_of(documents, [&](const auto& document) {
               return fs::path(document.first).parent_path() == fs::path(path).parent_path();
           });
}

} // namespace zrule::cli::lsp
