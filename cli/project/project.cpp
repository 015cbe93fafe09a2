#include "cli/project/project.hpp"

#include "cli/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <glob.h>
#include <set>

namespace zrule::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

class ProjectReader {
public:
    explicit ProjectReader(const std::string& path)
        : source_(sources_.read(path)), folder_(fs::path(path).parent_path()) {
        settings_.path = path;
    }

    ProjectSettings read(const std::string& command, const std::vector<std::string>& allCommands) {
        const Json project = parse();
        if (!project.is_object()) {
            fail("", "a project file is a JSON object");
        }
        std::vector<std::string> known{"zrule", "sources", "include", "dialect"};
        known.insert(known.end(), allCommands.begin(), allCommands.end());
        for (const auto& [key, value] : project.items()) {
            if (key == "zrule" && value != 1) {
                fail(key, "this zrule reads version 1 of the project file");
            } else if (key == "sources") {
                addSources(value);
            } else if (key == "include" || key == "dialect") {
                settings_.options.emplace(key, ProjectSettings::Setting{valuesOf(key, value), true});
            } else if (std::ranges::count(allCommands, key) > 0 && !value.is_object()) {
                fail(key, fmt::format("`{}` must be an object of that command's options", key));
            } else if (std::ranges::count(known, key) == 0) {
                const auto closest = lang::closestSpelling(key, known);
                fail(key, fmt::format("there is no setting `{}`", key),
                     closest ? fmt::format("did you mean `{}`?", *closest) : "");
            }
        }
        const Json own = project.value(command, Json::object());
        for (const auto& [key, value] : own.items()) {
            settings_.options.insert_or_assign(key, ProjectSettings::Setting{valuesOf(key, value)});
        }
        if (settings_.sources.empty()) {
            fail("sources", "a project file must name its `sources`");
        }
        return std::move(settings_);
    }

private:
    [[noreturn]] void failAt(std::size_t offset, std::string message, std::string help = {}) const {
        const std::uint32_t position =
            source_.start + static_cast<std::uint32_t>(offset < source_.text.size() ? offset : 0);
        throw lang::Failure({.code = &codes::badProject,
                             .message = std::move(message),
                             .help = std::move(help),
                             .place = sources_.place({position, position})});
    }

    [[noreturn]] void fail(const std::string& near, std::string message, std::string help = {}) const {
        failAt(source_.text.find('"' + near + '"'), std::move(message), std::move(help));
    }

    [[nodiscard]] Json parse() const {
        std::vector<std::set<std::string>> keys;
        const auto rejectRepeats = [&](int depth, Json::parse_event_t event, const Json& parsed) {
            constexpr int maxDepth = 8;
            if (depth > maxDepth) {
                failAt(0, "this nests deeper than any setting does");
            }
            if (event == Json::parse_event_t::object_start) {
                keys.emplace_back();
            } else if (event == Json::parse_event_t::object_end) {
                keys.pop_back();
            } else if (event == Json::parse_event_t::key && !keys.back().insert(parsed.get<std::string>()).second) {
                failAt(source_.text.rfind(parsed.dump()),
                       fmt::format("the key {} stands twice in one object", parsed.dump()));
            }
            return true;
        };
        try {
            return Json::parse(source_.text, rejectRepeats, true, true);
        } catch (const Json::parse_error& error) {
            const std::string_view what = error.what();
            failAt(std::min(error.byte, source_.text.size()) - 1,
                   fmt::format("this is not JSON: {}", what.substr(what.find(": ") + 2)));
        } catch (const Json::out_of_range&) {
            failAt(0, "this holds a number that is too large");
        }
    }

    [[nodiscard]] std::vector<std::string> valuesOf(const std::string& key, const Json& value) const {
        std::vector<std::string> values;
        for (const Json& item : value.is_array() ? value : Json::array({value})) {
            if (item.is_structured() || item.is_null()) {
                fail(key, fmt::format("`{}` takes a string, a number, true, false or a list of strings", key));
            }
            const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
            const bool isPath =
                key == "include" || key == "state" || key == "prelude" || key == "cache" || key == "emit-smt";
            values.push_back(isPath ? (folder_ / text).string() : text);
        }
        return values;
    }

    void addSources(const Json& patterns) {
        for (const std::string& pattern : valuesOf("sources", patterns)) {
            if (std::error_code ignored; fs::exists(folder_ / pattern, ignored)) {
                settings_.sources.push_back((folder_ / pattern).string());
                continue;
            }
            std::string escapedFolder;
            for (const char character : folder_.string()) {
                escapedFolder +=
                    std::string(std::string_view("*?[\\").find(character) == std::string_view::npos ? 0 : 1, '\\') +
                    character;
            }
            glob_t matches = {};
            const bool found = ::glob((fs::path(escapedFolder) / pattern).c_str(), 0, nullptr, &matches) == 0;
            settings_.sources.insert(settings_.sources.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
            ::globfree(&matches);
            if (!found) {
                fail(pattern, fmt::format("no file matches `{}`", pattern));
            }
        }
    }

    lang::SourceSet sources_;
    const lang::Source& source_;
    fs::path folder_;
    ProjectSettings settings_;
};

} // namespace

std::optional<std::string> findProjectFile(const std::string& start) {
    std::error_code ignored;
    fs::path relative;
    for (fs::path folder = start.empty() ? fs::current_path(ignored) : fs::path(start);;
         folder = folder.parent_path()) {
        if (fs::exists(folder / "zrule.json", ignored)) {
            return ((start.empty() ? relative : folder) / "zrule.json").string();
        }
        if (folder == folder.parent_path()) {
            return std::nullopt;
        }
        relative /= "..";
    }
}

ProjectSettings readProjectFile(const std::string& path, const std::string& command,
                                const std::vector<std::string>& allCommands) {
    return ProjectReader(path).read(command, allCommands);
}

} // namespace zrule::cli
