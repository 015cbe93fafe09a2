#include "cli/source/source_input.hpp"

#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "languages/registry.hpp"

#include <fmt/format.h>

namespace zrule::cli {

Options SourceInput::options(std::string sourcesHelp) {
    return {{"--language", &language, "The language of the source code", "LANGUAGE", languages::languageNames()},
            {"--sources", &paths, std::move(sourcesHelp), "PATH..."},
            definitionOption()};
}

Option SourceInput::languageArgument() {
    return {"LANGUAGE", &language, "The language", "", languages::languageNames(), true};
}

Option SourceInput::includeOption() {
    return {"-I,--include", &reading.includePaths, "A folder in which to look for included files", "DIR"};
}

Option SourceInput::definitionOption() {
    return {"-D,--define", &reading.definitions, "Define a macro for the source code", "NAME[=VALUE]"};
}

std::unique_ptr<languages::Language> SourceInput::requireLanguage() const {
    std::unique_ptr<languages::Language> found = languages::makeLanguage(language);
    if (!found) {
        throw lang::Failure({.code = &codes::usage,
                             .message = language.empty() ? "source code needs --language"
                                                         : fmt::format("there is no language `{}`", language),
                             .help = fmt::format("the languages are {}", fmt::join(languages::languageNames(), ", "))});
    }
    return found;
}

languages::Program SourceInput::read(Session& session, languages::Language& reader) const {
    lang::Diagnostics diagnostics;
    languages::Program program = reader.read(languages::findUnits(reader, paths), reading, diagnostics);
    session.report(diagnostics);
    if (lang::hasErrors(diagnostics)) {
        throw AlreadyReported{};
    }
    return program;
}

} // namespace zrule::cli
