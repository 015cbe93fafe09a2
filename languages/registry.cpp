#include "languages/registry.hpp"

#include "languages/c/c.hpp"
#include "languages/codes.hpp"
#include "languages/erlang/erlang.hpp"
#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace zrule::languages {
namespace {

namespace fs = std::filesystem;

std::vector<std::unique_ptr<Language>> allLanguages() {
    std::vector<std::unique_ptr<Language>> languages;
    languages.push_back(c::makeLanguage());
    languages.push_back(erlang::makeLanguage());
    return languages;
}

std::vector<fs::path> unitsUnder(const Language& language, const fs::path& folder) {
    std::vector<fs::path> units;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (language.isUnit(entry->path()) && !entry->is_directory()) {
            units.push_back(entry->path());
        }
    }
    if (units.empty()) {
        throw lang::Failure({.code = &codes::noSources,
                             .message = fmt::format("this folder holds no {} source file", language.name()),
                             .place = lang::Place{folder.string()}});
    }
    std::ranges::sort(units);
    return units;
}

} // namespace

std::vector<std::string> languageNames() {
    std::vector<std::string> names;
    for (const auto& language : allLanguages()) {
        names.emplace_back(language->name());
    }
    return names;
}

std::unique_ptr<Language> makeLanguage(std::string_view name) {
    for (auto& language : allLanguages()) {
        if (language->name() == name) {
            return std::move(language);
        }
    }
    return nullptr;
}

std::vector<fs::path> findUnits(const Language& language, const std::vector<std::string>& paths) {
    std::vector<fs::path> units;
    std::set<fs::path> seen;
    try {
        for (const std::string& path : paths) {
            for (const fs::path& unit :
                 fs::is_directory(path) ? unitsUnder(language, path) : std::vector{fs::path(path)}) {
                if (seen.insert(fs::canonical(unit)).second) {
                    units.push_back(unit.lexically_normal());
                }
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw lang::Failure({.code = &lang::codes::unreadableFile,
                             .message = "cannot read this: " + error.code().message(),
                             .place = lang::Place{error.path1().string()}});
    }
    return units;
}

} // namespace zrule::languages
