#include "cli/page/scene_table.hpp"

#include <algorithm>

namespace zrule::cli::page {
namespace {

Html nameCell(const std::string& name) {
    return element("th", {{"scope", "row"}}, name);
}

Html outcomeCell(const Column& outcome, const std::string& name, const Entry* before) {
    const Entry* after = outcome.find(name);
    if (after == nullptr) {
        return styled("td", "note", outcome.otherwise);
    }
    if (before == nullptr) {
        return element("td", after->text);
    }
    return before->text == after->text ? styled("td", "note", "unchanged")
                                       : element("td", element("mark", after->text));
}

Html rowOf(const Scene& scene, const std::string& name, const Entry* before) {
    Html cells = nameCell(name) + element("td", before != nullptr ? before->text : "");
    for (const Column& outcome : scene.outcomes) {
        // Of two variables with one name, the outcome's belongs to the first.
        cells += before == scene.before.find(name) ? outcomeCell(outcome, name, before) : element("td", {});
    }
    return element("tr", cells);
}

} // namespace

Html tableOf(const Scene& scene) {
    Html rows;
    for (const Entry& input : scene.inputs) {
        const Attributes wide{{"colspan", std::to_string(scene.outcomes.size() + 1)}};
        rows += element("tr", nameCell(input.name) + element("td", wide, input.text));
    }
    for (const Entry& component : scene.before.entries) {
        rows += rowOf(scene, component.name, &component);
    }
    Html headings = element("td", {}) + element("th", scene.before.title);
    std::vector<std::string> outputs;
    for (const Column& outcome : scene.outcomes) {
        headings += element("th", outcome.title);
        for (const Entry& entry : outcome.entries) {
            if (scene.before.find(entry.name) == nullptr && std::ranges::count(outputs, entry.name) == 0) {
                rows += rowOf(scene, outputs.emplace_back(entry.name), nullptr);
            }
        }
    }
    Html context;
    for (const Entry& entry : scene.context) {
        context += (context.empty() ? "where " : ", ") + element("code", entry.name + " = " + entry.text);
    }
    const Html table = styled("table", "values", element("thead", element("tr", headings)) + element("tbody", rows));
    return (rows.empty() ? Html() : styled("div", "wide", table)) +
           (context.empty() ? Html() : styled("p", "note", context));
}

} // namespace zrule::cli::page
