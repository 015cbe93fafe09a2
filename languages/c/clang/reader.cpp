#include "languages/c/clang/reader.hpp"

#include "languages/c/clang/leftovers.hpp"
#include "languages/c/clang/walker.hpp"
#include "languages/c/names.hpp"

#include <algorithm>

namespace zrule::languages::c {

Program readProgram(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                    lang::Diagnostics& diagnostics) {
    const Api api;
    Program program{.schema = StateSchema::CProgram};
    Linking linking;
    FileNumbers numbers;
    for (const std::string_view keyword : keywords()) {
        linking.reserved.emplace(keyword);
    }
    for (const std::filesystem::path& path : units) {
        Unit unit(api, path, options, program.files, numbers);
        if (unit.reportErrors(diagnostics)) {
            continue;
        }
        const Macros macros(unit);
        std::ranges::move(macros.names(), std::inserter(linking.reserved, linking.reserved.end()));
        Graph graph(unit, macros, program, linking, diagnostics);
        program.scopes[graph.scope()].label = path;
        Walker(unit, macros, graph, linking).walkUnit();
        pinLeftovers(unit, macros, graph);
    }
    link(program, std::move(linking));
    return program;
}

} // namespace zrule::languages::c
