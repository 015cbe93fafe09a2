#include "cli/impact/impact_report.hpp"

#include "cli/report/json_text.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

using changes::Step;
using Json = nlohmann::ordered_json;

bool isAffected(const changes::Subject& subject) {
    return subject.status != changes::Subject::Status::Unaffected;
}

Json placed(Json fields, const std::optional<lang::Place>& place) {
    fields["file"] = place ? Json(place->file) : Json();
    fields["line"] = place ? Json(place->line) : Json();
    fields["column"] = place ? Json(place->column) : Json();
    return fields;
}

Json jsonOf(const changes::Subject& subject) {
    Json fields{{"name", subject.name}, {"status", nameOf(subject.status)}, {"affected", isAffected(subject)}};
    if (!subject.kind.empty()) {
        fields["kind"] = subject.kind;
    }
    fields = placed(std::move(fields), subject.place);
    fields["chain"] = Json::array();
    for (const Step& step : subject.chain) {
        fields["chain"].push_back(placed({{"subject", step.subject}, {"text", step.text}}, step.place));
    }
    return fields;
}

std::string textOf(const std::optional<lang::Place>& place) {
    return place ? fmt::format("{}:{}:{}", place->file, place->line, place->column) : "";
}

std::string textOf(const std::vector<Step>& chain) {
    std::size_t width = 0;
    for (const Step& step : chain) {
        width = std::max(width, textOf(step.place).size());
    }
    std::string text;
    for (const Step& step : chain) {
        text += fmt::format("      {:{}}  {}{}{}\n", textOf(step.place), width, step.subject,
                            step.subject.empty() ? "" : ": ", step.text);
    }
    return text;
}

std::string textOf(const ImpactSection& section) {
    const auto affected = std::ranges::count_if(section.subjects, isAffected);
    std::string text = fmt::format("{}: {} of {}\n", section.heading, affected, section.subjects.size());
    for (const changes::Subject& subject : section.subjects) {
        if (isAffected(subject)) {
            const std::string kind = subject.kind.empty() ? "" : " (" + subject.kind + ")";
            text += fmt::format("  {:8}  {}{}\n", nameOf(subject.status), subject.name, kind);
            text += section.showsChains ? textOf(subject.chain) : "";
        }
    }
    return text;
}

} // namespace

void reportImpact(Session& session, const std::vector<ImpactSection>& sections) {
    for (const ImpactSection& section : sections) {
        if (session.wantsJson()) {
            Json list = Json::array();
            std::ranges::transform(section.subjects, std::back_inserter(list), jsonOf);
            session.setField(section.field, jsonText(list));
        } else {
            session.print((&section == &sections.front() ? "" : "\n") + textOf(section));
        }
    }
}

} // namespace zrule::cli
