#pragma once

#include "checker/index/name_index.hpp"
#include "cli/lsp/workspace.hpp"
#include "languages/program/lines.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::cli::lsp {

using Json = nlohmann::json;

// A request that cannot be carried out, with the reason for the user.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A subject as it is in the editor just now, with its places in the terms of the protocol.
class Analysis {
public:
    // Only the first is quick enough for each keystroke.
    enum class Aim : std::uint8_t { Errors, Lints, Names };

    // Throws lang::Failure if a file cannot be read.
    Analysis(const Workspace& workspace, Subject subject, Aim aim);

    // Of the first subject for the file that has the file in it.
    static std::unique_ptr<Analysis> of(const Workspace& workspace, const Path& path, Aim aim);

    [[nodiscard]] const Subject& subject() const { return subject_; }

    // Unless the aim is Names: those of `zrule check`, under the subject's settings.
    [[nodiscard]] const lang::Diagnostics& diagnostics() const { return diagnostics_; }

    // Whether the subject wants lints and has no error, so that Aim::Lints would add to them.
    [[nodiscard]] bool lacksLints() const { return lacksLints_; }

    // With Aim::Names.
    [[nodiscard]] const checker::NameIndex& index() const { return *index_; }

    [[nodiscard]] const lang::SourceSet& sources() const { return sources_; }

    // All that were read.
    [[nodiscard]] std::vector<Path> files() const;

    // Null if it was not read.
    [[nodiscard]] const lang::Source* find(const Path& path) const;

    // Empty for the toolkit, and for a span that is nowhere.
    [[nodiscard]] Path pathOf(lang::Span span) const;

    [[nodiscard]] std::uint32_t positionOf(const Path& path, const Json& position) const;
    [[nodiscard]] Json rangeOf(lang::Span span) const;
    [[nodiscard]] Json locationOf(lang::Span span) const;

private:
    void check(const std::vector<const lang::Source*>& files, checker::CheckOptions options, Aim aim);
    void notePaths(const lang::Document& document);
    [[nodiscard]] const languages::Lines& linesOf(const lang::Source& source) const;

    const Workspace& workspace_;
    Subject subject_;
    lang::SourceSet sources_;
    lang::Diagnostics diagnostics_;
    bool lacksLints_ = false;
    std::optional<checker::NameIndex> index_;
    std::map<const lang::Source*, Path> paths_;
    mutable std::map<const lang::Source*, languages::Lines> lines_;
};

} // namespace zrule::cli::lsp
