#include "conformance/engines/trial.hpp"

#include "animator/snapshot/json_document.hpp"
#include "languages/program/lines.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::conformance::engines {
namespace {

namespace fs = std::filesystem;
using animator::jsonString;

std::string nodeJson(const NodeInput& node, const SourceFiles& files) {
    const languages::Lines lines(files[node.range.file].text);
    const languages::Position start = lines.positionOf(node.range.begin);
    const languages::Position end = lines.positionOf(node.range.end);
    return fmt::format(
        R"({{"file": {}, "line": {}, "column": {}, "end_line": {}, "end_column": {}, "kind": "{}"{}{}}})",
        jsonString(files[node.range.file].path), start.line, start.column, end.line, end.column, nameOf(node.kind),
        node.name ? R"(, "name": )" + jsonString(*node.name) : "",
        node.arity ? fmt::format(R"(, "arity": {})", *node.arity) : "");
}

std::string nodeInWords(const NodeInput& node, const SourceFiles& files) {
    constexpr std::size_t longestShown = 60;
    const auto& [path, text] = files[node.range.file];
    const languages::Position start = languages::Lines(text).positionOf(node.range.begin);
    const std::string phrase = text.substr(node.range.begin, node.range.end - node.range.begin);
    const bool isShort = phrase.size() <= longestShown && phrase.find('\n') == std::string::npos;
    return fmt::format("{}:{}:{} {}", path, start.line, start.column,
                       isShort ? '`' + phrase + '`' : std::string(nameOf(node.kind)));
}

// Of an input that is a name or a module.
const std::string& wordOf(const Input& input) {
    const auto* name = std::get_if<NameInput>(&input.value);
    return name != nullptr ? name->name : std::get<ScopeInput>(input.value).label;
}

fs::path plain(const fs::path& path) {
    const fs::path normal = fs::absolute(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

} // namespace

languages::ReadOptions Project::optionsAt(const fs::path& root) const {
    languages::ReadOptions placed = options;
    for (std::string& path : placed.includePaths) {
        path = plain(root / path);
    }
    return placed;
}

std::size_t Project::bytes() const {
    std::size_t total = 0;
    for (const languages::SourceFile& file : files) {
        total += file.text.size();
    }
    return total;
}

std::optional<NodeId> findNode(const Program& program, const NodeInput& input) {
    const auto found = std::ranges::find_if(program.nodes, [&](const languages::Node& node) {
        return node.kind == input.kind && (node.nameRange == input.range || node.range == input.range);
    });
    return found != program.nodes.end() ? std::optional<NodeId>(found - program.nodes.begin()) : std::nullopt;
}

std::string inputsJson(const Trial& trial) {
    std::vector<std::string> fields;
    for (const Input& input : trial.inputs) {
        std::string& field = fields.emplace_back(jsonString(input.key) + ": ");
        if (const auto* node = std::get_if<NodeInput>(&input.value)) {
            field += nodeJson(*node, trial.project.files);
        } else if (const auto* numbers = std::get_if<NumbersInput>(&input.value)) {
            field += fmt::format("[{}]", fmt::join(*numbers, ", "));
        } else {
            field += jsonString(wordOf(input));
        }
    }
    return fmt::format("{{{}}}", fmt::join(fields, ", "));
}

std::string inputsInWords(const Trial& trial) {
    std::vector<std::string> parts;
    for (const Input& input : trial.inputs) {
        std::string& part = parts.emplace_back(input.key + " = ");
        if (const auto* node = std::get_if<NodeInput>(&input.value)) {
            part += nodeInWords(*node, trial.project.files);
        } else if (const auto* numbers = std::get_if<NumbersInput>(&input.value)) {
            part += fmt::format("[{}]", fmt::join(*numbers, ", "));
        } else {
            part += wordOf(input);
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

Project copyOf(const Program& program, const std::vector<fs::path>& units, const languages::ReadOptions& options) {
    std::vector<fs::path> folders;
    for (const languages::SourceFile& file : program.files) {
        folders.push_back(plain(file.path).parent_path());
    }
    const auto holdsFiles = [&](const fs::path& path) {
        return std::ranges::any_of(folders, [&](const fs::path& folder) { return isWithin(folder, plain(path)); });
    };
    fs::path root = plain(units.front()).parent_path();
    const auto widenTo = [&](const fs::path& folder) {
        while (!isWithin(folder, root)) {
            root = root.parent_path();
        }
    };
    std::ranges::for_each(folders, widenTo);
    for (const std::string& path : options.includePaths) {
        widenTo(holdsFiles(path) ? plain(path) : root);
    }
    Project project{.options = options, .isGenerated = false};
    for (const auto& [path, text] : program.files) {
        project.files.push_back({plain(path).lexically_relative(root), text});
    }
    for (const fs::path& unit : units) {
        project.units.push_back(plain(unit).lexically_relative(root));
    }
    for (std::string& path : project.options.includePaths) {
        path = holdsFiles(path) ? plain(path).lexically_relative(root) : plain(path);
    }
    return project;
}

Project projectOf(SourceFiles generated, const languages::Language& language) {
    Project project{.files = std::move(generated)};
    for (const languages::SourceFile& file : project.files) {
        if (language.isUnit(file.path)) {
            project.units.push_back(file.path);
        }
    }
    return project;
}

} // namespace zrule::conformance::engines
