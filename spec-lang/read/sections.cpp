#include "spec-lang/read/sections.hpp"

#include "spec-lang/toolkit/toolkit.hpp"

#include <algorithm>
#include <filesystem>

namespace zrule::lang {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> findFile(std::vector<fs::path> folders, std::span<const std::string> furtherFolders,
                                    std::string_view name, std::initializer_list<std::string_view> extensions) {
    folders.insert(folders.end(), furtherFolders.begin(), furtherFolders.end());
    for (const fs::path& folder : folders) {
        for (const std::string_view extension : extensions) {
            const fs::path candidate = folder / std::string(name).append(extension);
            if (std::error_code ignored; fs::is_regular_file(candidate, ignored)) {
                return candidate.string();
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::uint32_t> findSection(const Document& document, std::string_view name) {
    const auto found = std::ranges::find(document.sections, name, &Section::name);
    if (found == document.sections.end()) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(found - document.sections.begin());
}

std::uint32_t addSection(Document& document, Section section, std::span<const std::uint32_t> parents) {
    const auto index = static_cast<std::uint32_t>(document.sections.size());
    for (const std::uint32_t parent : parents) {
        std::vector<std::uint32_t> both;
        std::ranges::set_union(section.visible, document.sections[parent].visible, std::back_inserter(both));
        section.visible = std::move(both);
        section.isIncomplete = section.isIncomplete || document.sections[parent].isIncomplete;
    }
    section.visible.push_back(index);
    document.sections.push_back(std::move(section));
    return index;
}

std::vector<OperatorTable::Conflict> loadOperators(Document& document, std::span<const std::uint32_t> sections,
                                                   Dialect dialect, bool onlyBuiltIn, OperatorTable& table) {
    std::vector<OperatorTable::Conflict> conflicts;
    table.clear();
    for (const std::uint32_t index : sections) {
        const Section& section = document.sections[index];
        for (const Operator* op : section.operators) {
            if (!section.isToolkit) {
                if (auto conflict = table.findConflict(*op); conflict && dialect == Dialect::Standard) {
                    conflicts.push_back(std::move(*conflict));
                }
                table.add(op);
                continue;
            }
            const Identifier name = document.names[op->name];
            const bool wanted = !onlyBuiltIn || isBuiltIn(name) || name.word == "-" || name.word == negationWord ||
                                op->words.size() > 1;
            if (const auto adapted = wanted ? operatorIn(dialect, *op, document.names) : std::nullopt) {
                table.add(adapted->precedence == op->precedence ? op : document.arena.make(*adapted));
            }
        }
    }
    return conflicts;
}

std::optional<std::string> findSectionFile(std::string_view name, const Source& child,
                                           std::span<const std::string> folders) {
    const fs::path path(child.name);
    // A section converted to another notation may lie beside its original.
    const std::string own = path.has_extension() ? path.extension().string() : ".tex";
    return findFile({path.parent_path()}, folders, name, {own, ".zr", ".tex", ".zed", ".md"});
}

std::optional<std::string> findIncludedFile(std::string_view name, const Source& main, const Source& including,
                                            std::span<const std::string> folders) {
    return findFile({fs::path(main.name).parent_path(), fs::path(including.name).parent_path()}, folders, name,
                    {".tex", ""});
}

} // namespace zrule::lang
