#include "cli/lsp/analysis.hpp"

#include "checker/lint/lint.hpp"
#include "languages/edit/lsp_places.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli::lsp {

Analysis::Analysis(const Workspace& workspace, Subject subject, Aim aim)
    : workspace_(workspace), subject_(std::move(subject)) {
    checker::CheckOptions options = subject_.options;
    options.unsaved = [&workspace](const std::string& path) {
        const auto open = workspace.documents.find(canonicalPath(path));
        return open == workspace.documents.end() ? nullptr : &open->second.text;
    };
    std::vector<const lang::Source*> files;
    for (const Path& path : subject_.files) {
        const std::string* text = options.unsaved(path);
        files.push_back(text != nullptr ? &sources_.add(path, *text) : &sources_.read(path));
    }
    if (aim == Aim::Names) {
        notePaths(index_.emplace(sources_, files, std::move(options)).document());
    } else {
        check(files, std::move(options), aim);
    }
}

void Analysis::check(const std::vector<const lang::Source*>& files, checker::CheckOptions options, Aim aim) {
    options.buildCore = subject_.lints && aim == Aim::Lints;
    checker::Specification specification(sources_, files, options, diagnostics_);
    const bool isLintable = subject_.lints && !lang::hasErrors(diagnostics_);
    lacksLints_ = isLintable && aim != Aim::Lints;
    if (isLintable && aim == Aim::Lints) {
        std::ranges::move(checker::lint(specification, files), std::back_inserter(diagnostics_));
    }
    subject_.warnings.apply(diagnostics_, sources_);
    notePaths(specification.document());
}

void Analysis::notePaths(const lang::Document& document) {
    for (const lang::DocumentFile& file : document.files) {
        if (!file.source->isBuiltIn) {
            paths_[file.source] = canonicalPath(file.source->name);
        }
    }
}

std::unique_ptr<Analysis> Analysis::of(const Workspace& workspace, const Path& path, Aim aim) {
    std::unique_ptr<Analysis> analysis;
    for (Subject& subject : workspace.subjectsFor(path)) {
        analysis = std::make_unique<Analysis>(workspace, std::move(subject), aim);
        if (analysis->find(path) != nullptr) {
            break;
        }
    }
    return analysis;
}

std::vector<Path> Analysis::files() const {
    std::vector<Path> files;
    files.reserve(paths_.size());
    for (const auto& [source, path] : paths_) {
        files.push_back(path);
    }
    return files;
}

const lang::Source* Analysis::find(const Path& path) const {
    const auto found = std::ranges::find(paths_, path, [](const auto& entry) { return entry.second; });
    return found == paths_.end() ? nullptr : found->first;
}

Path Analysis::pathOf(lang::Span span) const {
    const auto found = span.isKnown() ? paths_.find(&sources_.sourceOf(span)) : paths_.end();
    return found == paths_.end() ? Path() : found->second;
}

std::uint32_t Analysis::positionOf(const Path& path, const Json& position) const {
    const lang::Source& source = *find(path);
    return source.start + languages::lspOffset(position, linesOf(source), source.text.size());
}

Json Analysis::rangeOf(lang::Span span) const {
    const lang::Source& source = sources_.sourceOf(span);
    const auto positionAt = [&](std::uint32_t position) {
        return languages::lspPosition(linesOf(source), position - source.start);
    };
    return {{"start", positionAt(span.begin)}, {"end", positionAt(span.end)}};
}

Json Analysis::locationOf(lang::Span span) const {
    return {{"uri", workspace_.uriOf(pathOf(span))}, {"range", rangeOf(span)}};
}

const languages::Lines& Analysis::linesOf(const lang::Source& source) const {
    return lines_.try_emplace(&source, source.text).first->second;
}

} // namespace zrule::cli::lsp
