#include "spec-lang/read/dialect_guess.hpp"

#include "spec-lang/read/reader.hpp"

#include <algorithm>
#include <cstring>

namespace zrule::lang {

std::vector<Dialect> likelyDialects(std::span<const Source* const> files) {
    const auto anyFileHas = [&](std::initializer_list<std::string_view> markers) {
        return std::ranges::any_of(files, [&](const Source* file) {
            return markupOf(*file) == Markup::Latex && std::ranges::any_of(markers, [&](std::string_view marker) {
                       return ::memmem(file->text.data(), file->text.size(), marker.data(), marker.size()) != nullptr;
                   });
        });
    };
    if (std::ranges::none_of(files, [](const Source* file) { return markupOf(*file) == Markup::Latex; })) {
        // A parent in LaTeX may be in either dialect.
        return {Dialect::Standard, Dialect::Mixed};
    }
    // Spivey's dialect would pass over a theorem's environment as prose, and so lose it.
    const bool hasConjectures = anyFileHas({"\\vdash?"});
    if (!hasConjectures && !anyFileHas({"\\begin{zsection}"})) {
        return {Dialect::Spivey, Dialect::Standard};
    }
    std::vector dialects{Dialect::Standard};
    if (!hasConjectures || !anyFileHas({"\\begin{theorem}"})) {
        dialects.push_back(Dialect::Spivey);
    }
    if (anyFileHas({"\\defs", "\\bag", "\\lbag", "%%in", "%%pre", "%%postop", "%%unchecked"})) {
        dialects.push_back(Dialect::Mixed);
    }
    return dialects;
}

} // namespace zrule::lang
