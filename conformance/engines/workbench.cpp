#include "conformance/engines/workbench.hpp"

#include "conformance/engines/engine.hpp"

#include <algorithm>

namespace zrule::conformance::engines {
namespace {

namespace fs = std::filesystem;
using languages::Behaviour;

// A reader numbers the files as it meets them. One that is not the project's cannot be edited.
void renumberFiles(Program& program, const Project& project, const fs::path& root) {
    std::vector<std::optional<std::uint32_t>> numbers;
    for (const languages::SourceFile& file : program.files) {
        const std::string path = fs::path(file.path).lexically_normal().lexically_relative(root);
        const auto found = std::ranges::find(project.files, path, &languages::SourceFile::path);
        numbers.push_back(found != project.files.end() ? std::optional<std::uint32_t>(found - project.files.begin())
                                                       : std::nullopt);
    }
    for (languages::Node& node : program.nodes) {
        for (std::optional<Range>* range : {&node.range, &node.nameRange}) {
            if (*range && numbers[(*range)->file]) {
                (*range)->file = *numbers[(*range)->file];
            } else if (*range) {
                range->reset();
                node.isFixed = true;
            }
        }
    }
    for (languages::Scope& scope : program.scopes) {
        scope.label = withoutRoot(std::move(scope.label), root);
    }
    program.files = project.files;
}

} // namespace

std::vector<fs::path> Workbench::place(const Project& project) {
    folder_.hold(project.files);
    std::vector<fs::path> units;
    units.reserve(project.units.size());
    for (const std::string& unit : project.units) {
        units.push_back(folder_.path() / unit);
    }
    return units;
}

std::optional<Program> Workbench::read(const Project& project) {
    lang::Diagnostics diagnostics;
    Program program = language_.read(place(project), project.optionsAt(folder_.path()), diagnostics);
    if (lang::hasErrors(diagnostics)) {
        return std::nullopt;
    }
    renumberFiles(program, project, folder_.path());
    return program;
}

Behaviour Workbench::observe(const Project& project, bool mayRun) {
    const bool runs = mayRun && (project.isGenerated || runsSources_);
    Behaviour behaviour = language_.observe(place(project), project.optionsAt(folder_.path()),
                                            runs ? runLimit_ : process::Seconds::zero());
    behaviour.text = withoutRoot(std::move(behaviour.text), folder_.path());
    return behaviour;
}

Behaviour Workbench::observeSteadily(const Project& project) {
    Behaviour behaviour = observe(project);
    if (!project.isGenerated && behaviour.status == Behaviour::Status::Ended &&
        observe(project).text != behaviour.text) {
        return {Behaviour::Status::Compiled, "", behaviour.isDoubtful};
    }
    return behaviour;
}

} // namespace zrule::conformance::engines
