#include "cli/source/source_subject.hpp"

#include "cli/source/source_input.hpp"
#include "languages/codes.hpp"
#include "languages/edit/diff.hpp"
#include "languages/edit/edits.hpp"
#include "languages/program/snapshot_file.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/core.h>

namespace zrule::cli {
namespace {

using languages::Sort;

// Whether the text is an element's own name, such as n7, in quotes or not.
bool namesElement(std::string_view text, char letter) {
    return text.starts_with('"') || (text.size() > 1 && text.front() == letter &&
                                     text.find_first_not_of("0123456789", 1) == std::string_view::npos);
}

} // namespace

SourceSubject::SourceSubject(std::unique_ptr<languages::Language> language, languages::Program program)
    : language_(std::move(language)), program_(std::move(program)) {}

std::unique_ptr<SourceSubject> SourceSubject::behind(const animator::SnapshotText& text, const std::string& path) {
    std::optional saved = languages::readSource(text.document(), std::filesystem::path(path).parent_path());
    if (!saved) {
        return nullptr;
    }
    return std::make_unique<SourceSubject>(SourceInput{.language = saved->language}.requireLanguage(),
                                           std::move(saved->program));
}

void SourceSubject::attach(const animator::Snapshot& snapshot) {
    snapshot_ = snapshot;
    program_.reserved.clear();
    program_.builtin.clear();
    values_.emplace(snapshot_, languages::StateValues::Numbering::ByName).fill(program_);
}

std::string SourceSubject::resolve(const checker::Variable* input, const std::string& text) const {
    const Sort sort = values_->sortOf(input->type);
    if (sort == Sort::Node) {
        if (const std::optional node = places_.findNode(text)) {
            return languages::nameOfNode(*node);
        }
        if (!namesElement(text, 'n')) {
            throw lang::Failure({.code = &languages::codes::badPlace,
                                 .message = fmt::format("`{}` is no place in the source code", text),
                                 .help = "write FILE:LINE:COLUMN, or FILE:LINE:COLUMN-LINE:COLUMN for an expression"});
        }
    } else if (sort == Sort::Scope) {
        if (const std::optional scope = places_.findScope(text)) {
            return languages::nameOfScope(*scope);
        }
        if (!namesElement(text, 's')) {
            throw lang::Failure(languages::codes::badPlace, {}, fmt::format("the program has no module `{}`", text));
        }
    }
    return text;
}

void SourceSubject::checkNames(const animator::Bindings& inputs) const {
    for (const auto& [input, value] : inputs) {
        if (values_->sortOf(input->type) == Sort::Name &&
            !language_->spell(values_->name(value), languages::Kind::Variable)) {
            languages::spellOrFail(*language_, values_->name(value), languages::Kind::Function);
        }
    }
}

std::string SourceSubject::describe(const animator::Value& value, const checker::Type* type) const {
    const Sort sort = values_->sortOf(type);
    if (const std::optional node = sort == Sort::Node ? values_->node(value) : std::nullopt) {
        const languages::Node& subject = program_.nodes[*node];
        const std::string what = subject.name ? '`' + *subject.name + '`' : std::string(nameOf(subject.kind));
        const std::string place = places_.placeOf(*node);
        return place.empty() ? what : fmt::format("{} at {}", what, place);
    }
    const std::optional scope = sort == Sort::Scope ? values_->scope(value) : std::nullopt;
    return scope ? program_.scopes[*scope].label : "";
}

std::optional<std::string> SourceSubject::diff(const animator::Outcome& outcome) const {
    const languages::StateChange change = changeOf(*values_, snapshot_.state, outcome.state);
    if (!change.others.empty()) {
        return std::nullopt;
    }
    return unifiedDiff(program_.files, *applyEdits(program_.files, editsFor(program_, change, *language_)));
}

} // namespace zrule::cli
