#include "cli/page/warnings.hpp"

#include "cli/report/counted.hpp"
#include "cli/report/diagnostic_text.hpp"

#include <fmt/core.h>

namespace zrule::cli::page {

void addWarnings(const lang::Diagnostics& warnings, const lang::SourceSet& sources, const Places& places,
                 Section& verdicts, Remarks& remarks) {
    std::size_t count = 0;
    for (const lang::Diagnostic& warning : warnings) {
        const bool isNote = warning.severity() == lang::Severity::Note;
        count += isNote ? 0 : 1;
        const std::string id = fmt::format("warning-{}", &warning - warnings.data() + 1);
        const Standing milder = isNote ? Standing::Neutral : Standing::Warns;
        const Html mark = badge(warning.isError() ? Standing::Fails : milder, warning.code->id);
        const Html body = places.listing(renderDiagnostic(warning, sources, false));
        verdicts.body += foldable("card", mark + " " + warning.message, element("div", {{"id", id}}, body), !isNote);
        if (const lang::Paragraph* paragraph = places.paragraphAt(warning.span)) {
            remarks[paragraph] += link(id, mark) + " ";
        }
    }
    if (count == 0) {
        return;
    }
    verdicts.summary += "; " + counted(count, "warning");
    if (lang::hasErrors(warnings)) {
        verdicts.summary += ", which --werror counts as failing";
        verdicts.standing = Standing::Fails;
        verdicts.exit = Exit::SubjectAtFault;
    } else if (verdicts.standing == Standing::Holds) {
        verdicts.standing = Standing::Warns;
    }
}

} // namespace zrule::cli::page
