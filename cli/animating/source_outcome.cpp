#include "cli/animating/source_outcome.hpp"

#include "animator/snapshot/json_document.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/session.hpp"
#include "cli/source/source_subject.hpp"
#include "languages/program/obstacles.hpp"

#include <fmt/core.h>

namespace zrule::cli {
namespace {

void tellRefusal(Session& session, const SourceRun& run, const std::string& call, const checker::Branch& refusal) {
    const animator::Explanation why = languages::ObstacleFinder(run.specification, run.operation).find(run.animator);
    if (session.wantsJson()) {
        session.setField("refused", animator::jsonString(refusal.name.key()));
        session.setField("why", run.text.explanationJson(why));
    } else {
        session.print(fmt::format("{} {}: {}\n{}", call, session.paint(Colour::Red, "is refused"),
                                  languages::inWords(refusal), run.text.explanation(why, 2)));
    }
}

} // namespace

bool tellOutcome(Session& session, const SourceRun& run, const std::string& call, const animator::Outcome& outcome) {
    if (const checker::Branch* refusal = languages::refusalIn(outcome)) {
        tellRefusal(session, run, call, *refusal);
        return true;
    }
    const std::optional<std::string> diff = run.source.diff(outcome);
    if (diff && session.wantsJson()) {
        session.setField("diff", animator::jsonString(*diff));
    } else if (diff) {
        // `patch` and `git apply` pass over what comes before the first file.
        session.print(fmt::format("{} {}{}\n{}", call, session.paint(Colour::Green, "is accepted"),
                                  diff->empty() ? ", and changes nothing" : "", *diff));
    }
    return diff.has_value();
}

} // namespace zrule::cli
