#include "proofs/obligations/inquiry_verdict.hpp"

#include "proofs/smt/context.hpp"

namespace zrule::proofs {

std::vector<const checker::Term*> hazardsOfSchema(const Paragraphs& paragraphs, const checker::Schema* schema) {
    return paragraphs.hazardsWithin(
        {.term = schema->predicate, .components = {schema->components.begin(), schema->components.end()}});
}

Decision verdictOn(const Answer& answer) {
    if (answer.kind == Answer::Kind::None || answer.kind == Answer::Kind::Found) {
        return {.verdict = answer.kind == Answer::Kind::None ? Verdict::Proved : Verdict::Refuted};
    }
    return {.verdict = answer.kind == Answer::Kind::NoneWithinScope ? Verdict::Bounded : Verdict::Unknown,
            .scope = answer.scope,
            .obstacle = answer.obstacle};
}

Decision withoutThrowing(const std::function<Decision()>& decide) {
    try {
        return decide();
    } catch (const smt::Error& error) {
        return {.obstacle = error.obstacle()};
    } catch (const lang::Failure& failure) {
        return {.obstacle = failure.diagnostic().message};
    }
}

} // namespace zrule::proofs
