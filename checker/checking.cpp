#include "checker/checking.hpp"

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/read/dialect_guess.hpp"

namespace zrule::checker {
namespace {

std::size_t countErrors(const lang::Diagnostics& diagnostics) {
    return static_cast<std::size_t>(std::ranges::count_if(diagnostics, &lang::Diagnostic::isError));
}

// Puts the messages in the order of the text. Where a phrase broke a rule of the grammar, its type is of no interest.
void arrange(lang::Diagnostics& diagnostics, std::size_t syntaxCount, const lang::Document& document) {
    std::vector<lang::Span> malformed;
    for (const lang::Diagnostic& diagnostic : std::span(diagnostics).first(syntaxCount)) {
        malformed.push_back(diagnostic.span);
    }
    std::ranges::sort(malformed);
    const auto followsFromSyntax = [&](const lang::Diagnostic& diagnostic) {
        const auto after = std::ranges::upper_bound(malformed, diagnostic.span.begin, {}, &lang::Span::begin);
        return after != malformed.begin() && std::prev(after)->contains(diagnostic.span) &&
               diagnostic.code->id.starts_with("not-a");
    };
    diagnostics.erase(std::remove_if(diagnostics.begin() + static_cast<std::ptrdiff_t>(syntaxCount), diagnostics.end(),
                                     followsFromSyntax),
                      diagnostics.end());

    // Fuzz's grammar needs a schema's name where the checker can say better what is wrong with it.
    std::vector<lang::Span> explained;
    for (const lang::Diagnostic& diagnostic : std::span(diagnostics).subspan(syntaxCount)) {
        explained.push_back(diagnostic.span);
    }
    std::ranges::sort(explained);
    std::erase_if(diagnostics, [&](const lang::Diagnostic& diagnostic) {
        return diagnostic.code == &lang::codes::notYetASchema && std::ranges::binary_search(explained, diagnostic.span);
    });

    // Files are listed in the order in which their reading ended, so a parent comes before its child.
    const auto fileOf = [&](lang::Span span) {
        return std::ranges::find_if(document.files,
                                    [&](const lang::DocumentFile& file) { return file.source->span().contains(span); });
    };
    std::ranges::stable_sort(
        diagnostics, {}, [&](const lang::Diagnostic& each) { return std::pair(fileOf(each.span), each.span.begin); });
}

} // namespace

Checking::Checking(lang::SourceSet& sourceSet, const std::vector<const lang::Source*>& files, CheckOptions given,
                   lang::Dialect dialect)
    : sources(sourceSet), options(std::move(given)), reader(sources, document,
                                                            {.latexDialect = dialect,
                                                             .followIncludes = !options.dialect,
                                                             .includePaths = options.includePaths,
                                                             .prelude = options.prelude,
                                                             .unsaved = options.unsaved},
                                                            diagnostics) {
    for (const lang::Source* file : files) {
        reader.read(*file);
    }
    isWellFormed = !lang::hasErrors(diagnostics);
    checker.emplace(document, sources, options);
}

void Checking::checkTypes(const DocumentChecker::Listener& listener) {
    const std::size_t syntaxCount = diagnostics.size();
    if (!options.syntaxOnly) {
        checker->checkAll(diagnostics, listener);
    }
    arrange(diagnostics, syntaxCount, document);
    if (lang::hasErrors(diagnostics)) {
        diagnostics.insert(diagnostics.begin(), reader.missingIncludes().begin(), reader.missingIncludes().end());
    }
}

// Where no dialect accepts the files, the one that finds the fewest faults is likely the author's.
std::size_t tryDialects(const std::vector<const lang::Source*>& files, const CheckOptions& options,
                        const std::function<const Checking&(lang::Dialect)>& attempt) {
    const std::vector dialects = options.dialect ? std::vector{*options.dialect} : lang::likelyDialects(files);
    const Checking* best = nullptr;
    std::size_t bestNumber = 0;
    for (std::size_t number = 0; number < dialects.size(); ++number) {
        const Checking& made = attempt(dialects[number]);
        const bool usesOtherMarkup =
            std::ranges::count(made.diagnostics, &lang::codes::notStandard, &lang::Diagnostic::code) > 0;
        if (best == nullptr || (!usesOtherMarkup && countErrors(made.diagnostics) < countErrors(best->diagnostics))) {
            best = &made;
            bestNumber = number;
        }
        const bool readLatex =
            std::ranges::count(best->document.files, lang::Markup::Latex, &lang::DocumentFile::markup) > 0;
        if (!lang::hasErrors(best->diagnostics) || !readLatex) {
            break;
        }
    }
    return bestNumber;
}

} // namespace zrule::checker
