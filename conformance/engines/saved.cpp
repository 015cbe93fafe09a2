#include "conformance/engines/saved.hpp"

#include "conformance/codes.hpp"
#include "languages/edit/folder.hpp"
#include "languages/program/lines.hpp"
#include "languages/program/state_text.hpp"
#include "spec-lang/source/digest.hpp"
#include "spec-lang/source/file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::conformance::engines {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using languages::Sort;

constexpr std::size_t digestDigits = 12;
constexpr std::string_view requestFile = "request.jsonl";

NodeInput readNode(const Json& node, const SourceFiles& files) {
    const auto file = std::ranges::find(files, node.at("file").get<std::string>(), &languages::SourceFile::path);
    if (file == files.end()) {
        throw std::invalid_argument("its node is in none of its files");
    }
    const languages::Lines lines(file->text);
    const std::optional begin = lines.offsetOf({node.at("line"), node.at("column")});
    const std::optional end = lines.offsetOf({node.at("end_line"), node.at("end_column")});
    const std::optional kind = languages::kindNamed(node.at("kind").get<std::string>());
    if (!begin || !end || *end < *begin || !kind) {
        throw std::invalid_argument("its node is not in its file");
    }
    return {{static_cast<std::uint32_t>(file - files.begin()), *begin, *end},
            *kind,
            node.contains("name") ? std::optional(node["name"].get<std::string>()) : std::nullopt,
            node.contains("arity") ? std::optional(node["arity"].get<std::uint32_t>()) : std::nullopt};
}

Project readProject(const Json& request, const fs::path& folder) {
    Project project{.units = request.at("units"),
                    .options = {request.at("include"), request.at("define")},
                    .isGenerated = request.at("generated")};
    for (const fs::path path : request.at("files").get<std::vector<std::string>>()) {
        // The files are written again under a scratch folder.
        if (path.is_absolute() || std::ranges::count(path, "..") > 0) {
            throw std::invalid_argument("it names a file outside its folder");
        }
        project.files.push_back({path, lang::readFile(folder / path, lang::SourceSet::maxSourceBytes)});
    }
    const auto isFile = [&](const std::string& unit) {
        return std::ranges::count(project.files, unit, &languages::SourceFile::path) > 0;
    };
    if (project.units.empty() || !std::ranges::all_of(project.units, isFile)) {
        throw std::invalid_argument("its units are not among its files");
    }
    return project;
}

Trial readTrial(const Json& request, const fs::path& folder, const Rule& rule) {
    Trial trial{readProject(request, folder / "before")};
    for (const auto& [variable, sort] : rule.parameters()) {
        Input& input = trial.inputs.emplace_back(Input{variable->name.key(), NameInput()});
        const Json& value = request.at("inputs").at(input.key);
        if (sort == Sort::Node) {
            input.value = readNode(value, trial.project.files);
        } else if (sort == Sort::Name) {
            input.value = NameInput{value};
        } else if (sort == Sort::Scope) {
            input.value = ScopeInput{value};
        } else {
            input.value = value.get<NumbersInput>();
        }
    }
    return trial;
}

} // namespace

std::string requestJson(const Trial& trial, const Rule& rule, const languages::Language& language) {
    const Project& project = trial.project;
    std::vector<std::string> paths;
    std::ranges::transform(project.files, std::back_inserter(paths), &languages::SourceFile::path);
    const Json request{{"op", rule.operation().schema->name.key()},
                       {"language", language.name()},
                       {"inputs", Json::parse(inputsJson(trial), nullptr, false)},
                       {"files", paths},
                       {"units", project.units},
                       {"include", project.options.includePaths},
                       {"define", project.options.definitions},
                       {"generated", project.isGenerated}};
    return request.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string saveFinding(const fs::path& folder, const Trial& trial, const std::optional<SourceFiles>& after,
                        const Rule& rule, const languages::Language& language) {
    const std::string request = requestJson(trial, rule, language);
    lang::Digest digest;
    digest.add(request);
    for (const languages::SourceFile& file : trial.project.files) {
        digest.add(file.text);
    }
    const fs::path own = folder / (rule.operation().schema->name.key() + '-' + digest.hex().substr(0, digestDigits));
    if (std::error_code ignored; !fs::exists(own / requestFile, ignored)) {
        languages::writeFiles(own / "before", trial.project.files);
        languages::writeFiles(own / "after", after.value_or(SourceFiles()));
        // Last, so that a finding that is half written is not replayed.
        languages::writeFiles(own, {{std::string(requestFile), request + '\n'}});
    }
    return own;
}

std::vector<SavedTrial> loadFindings(const fs::path& folder, const Rule& rule, const languages::Language& language,
                                     lang::Diagnostics& diagnostics) {
    std::error_code ignored;
    std::vector<fs::path> folders;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (fs::exists(entry.path() / requestFile, ignored)) {
            folders.push_back(entry.path());
        }
    }
    std::ranges::sort(folders);
    std::vector<SavedTrial> saved;
    for (const fs::path& own : folders) {
        try {
            const Json request = Json::parse(lang::readFile(own / requestFile, lang::SourceSet::maxSourceBytes));
            if (request.at("op") == rule.operation().schema->name.key() && request.at("language") == language.name()) {
                saved.push_back({own, readTrial(request, own, rule)});
            }
        } catch (const std::exception& error) {
            diagnostics.push_back({.code = &codes::staleCase,
                                   .message = std::string("this finding cannot be replayed: ") + error.what(),
                                   .place = lang::Place{own}});
        }
    }
    return saved;
}

} // namespace zrule::conformance::engines
