#pragma once

#include "cli/options.hpp"
#include "languages/language.hpp"

namespace zrule::cli {

class Session;

// The arguments that name real code.
struct SourceInput {
    std::string language;
    std::vector<std::string> paths;
    languages::ReadOptions reading;

    // --language, --sources and -D, for a command whose -I is that of a specification.
    Options options(std::string sourcesHelp);

    Option definitionOption();

    // LANGUAGE and -I, for a command that has no specification.
    Option languageArgument();
    Option includeOption();

    // Throws lang::Failure if no language is named.
    [[nodiscard]] std::unique_ptr<languages::Language> requireLanguage() const;

    // Throws AlreadyReported if a file does not parse.
    languages::Program read(Session& session, languages::Language& reader) const;
};

} // namespace zrule::cli
