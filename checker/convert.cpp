#include "checker/convert.hpp"

#include "checker/codes.hpp"
#include "checker/specification.hpp"
#include "spec-lang/format/formatter.hpp"
#include "spec-lang/markup/lexer.hpp"
#include "spec-lang/markup/symbols.hpp"
#include "spec-lang/read/sections.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

#include <filesystem>

namespace zrule::checker {
namespace {

using lang::Dialect;
using lang::Notation;

Notation ownNotation(const lang::DocumentFile& file) {
    if (file.markup == lang::Markup::Latex) {
        return Notation::Latex;
    }
    const std::string_view whole = file.source->text;
    for (const std::string_view text :
         file.markup == lang::Markup::Markdown ? lang::findFencedZ(whole) : std::vector{whole}) {
        const auto isUsed = [&](const lang::Symbol& symbol) {
            for (std::size_t at = symbol.unicode == symbol.ascii ? std::string::npos : text.find(symbol.unicode);
                 at != std::string::npos; at = text.find(symbol.unicode, at + 1)) {
                const std::size_t lineStart = text.rfind('\n', at) + 1;
                if (text.substr(lineStart, at - lineStart).find("--") == std::string_view::npos) {
                    return true;
                }
            }
            return false;
        };
        if (std::ranges::any_of(lang::symbols(), isUsed)) {
            return Notation::Unicode;
        }
    }
    return Notation::Text;
}

// Only ISO Z can leave out the toolkit, and then its operators are ordinary names.
const lang::Section* sectionWithoutToolkit(const lang::Document& document) {
    const std::uint32_t toolkit = lang::findSection(document, lang::defaultParent(Dialect::Standard)).value();
    const auto found = std::ranges::find_if(document.sections, [&](const lang::Section& section) {
        return !section.isToolkit && !std::ranges::binary_search(section.visible, toolkit);
    });
    return found == document.sections.end() ? nullptr : &*found;
}

struct Trial {
    std::string text;
    bool isWellFormed = false;
    bool isWellTyped = false;
};

// Converts every file that was read, since each may need the others, and checks them together.
Trial tryTarget(const Specification& original, const lang::Source& wanted, CheckOptions options, lang::Target target) {
    const lang::Document& document = original.document();
    const bool toLatex = target.notation == Notation::Latex;
    lang::SourceSet sources;
    std::vector<const lang::Source*> files;
    Trial trial;
    for (const lang::DocumentFile& file : document.files) {
        if (file.source->isBuiltIn) {
            continue;
        }

        const std::string_view extension = toLatex ? ".tex" : file.markup == lang::Markup::Markdown ? ".md" : ".zr";
        const std::string name = std::filesystem::path(file.source->name).replace_extension(extension).string();
        const lang::Source& converted = sources.add(name, lang::formatFile(document, file, original.sources(), target));
        files.push_back(&converted);
        trial.text = file.source == &wanted ? converted.text : trial.text;
    }
    options.dialect = target.dialect;
    lang::Diagnostics diagnostics;
    trial.isWellFormed = Specification(sources, files, options, diagnostics).isWellFormed();
    trial.isWellTyped = !lang::hasErrors(diagnostics);
    return trial;
}

} // namespace

std::optional<std::string> convert(lang::SourceSet& sources, const std::vector<const lang::Source*>& files,
                                   CheckOptions options, std::optional<Notation> notation,
                                   lang::Diagnostics& diagnostics) {
    options.buildCore = false;
    lang::Diagnostics found;
    const Specification original(sources, files, options, found);
    if (!original.isWellFormed()) {
        diagnostics.insert(diagnostics.end(), found.begin(), found.end());
        return std::nullopt;
    }
    const lang::Document& document = original.document();
    // The file may have been read earlier, as a parent of another.
    const auto file = std::ranges::find_if(document.files, [&](const lang::DocumentFile& each) {
        std::error_code ignored;
        return each.source == files.back() ||
               std::filesystem::equivalent(each.source->name, files.back()->name, ignored);
    });
    const Notation target = notation.value_or(ownNotation(*file));
    std::vector<Dialect> dialects{target == Notation::Latex ? file->dialect : Dialect::Mixed};
    const bool choosesDialect = target == Notation::Latex && file->markup != lang::Markup::Latex;
    if (choosesDialect) {
        dialects = options.dialect ? std::vector{*options.dialect}
                                   : std::vector{Dialect::Spivey, Dialect::Standard, Dialect::Mixed};
    }
    // A parent that is LaTeX already has settled the dialect.
    const auto latexParent = std::ranges::find(document.files, lang::Markup::Latex, &lang::DocumentFile::markup);
    if (choosesDialect && !options.dialect && latexParent != document.files.end()) {
        dialects = {latexParent->dialect, Dialect::Mixed};
    }
    std::optional<std::string> best;
    for (const Dialect dialect : dialects) {
        Trial trial = tryTarget(original, *file->source, options, {target, dialect});
        if (trial.isWellTyped) {
            return std::move(trial.text);
        }
        if (!best && trial.isWellFormed) {
            best = std::move(trial.text);
        }
    }
    // Files that include each other are read here in another order, so only a lone file proves a fault.
    const bool isLone = document.files.size() == 2;
    if (choosesDialect && ((!best && isLone) || (options.dialect && (!best || !lang::hasErrors(found))))) {
        throw lang::Failure({.code = &codes::notConvertible,
                             .message = options.dialect ? "this uses what the dialect asked for cannot express"
                                                        : "a name in backquotes here has no spelling in LaTeX",
                             .place = lang::Place{file->source->name}});
    }
    if (const lang::Section* bare = sectionWithoutToolkit(document); !best && bare && target != Notation::Latex) {
        throw lang::Failure({.code = &codes::notConvertible,
                             .span = bare->span,
                             .message = "this section uses an operator of the toolkit as an ordinary name",
                             .help = "in text a section always sees the whole toolkit; name `standard\\_toolkit` as a "
                                     "parent, or choose another name"});
    }
    if (!best && file->source->text.find('\0') != std::string::npos) {
        throw lang::Failure({.code = &codes::notConvertible,
                             .message = "this has NUL characters, for which the result would be taken for UTF-16",
                             .help = "remove them",
                             .place = lang::Place{file->source->name}});
    }
    if (!best && isLone) {
        throw std::logic_error("the formatted file would not read back, so it was not written");
    }
    return best ? best : lang::formatFile(document, *file, sources, {target, dialects.back()});
}

} // namespace zrule::checker
