#include "cli/page/scene_table.hpp"

#include "cli/page/signs.hpp"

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
        return element("td", withSigns(after->text));
    }
    return before->text == after->text ? styled("td", "note", "unchanged")
                                       : element("td", element("mark", withSigns(after->text)));
}

Html rowOf(const Scene& scene, const std::string& name, const Entry* before) {
    Html cells = nameCell(name) + element("td", before != nullptr ? withSigns(before->text) : Html());
    for (const Column& outcome : scene.outcomes) {
        // Of two variables with one name, the outcome's belongs to the first.
        cells += before == scene.before.find(name) ? outcomeCell(outcome, name, before) : element("td", {});
    }
    return element("tr", cells);
}

// Small examples have many such components, whose rows would bury the others.
bool staysEmpty(const Scene& scene, const Entry& component) {
    return component.text == "{}" && std::ranges::all_of(scene.outcomes, [&](const Column& outcome) {
               const Entry* after = outcome.find(component.name);
               return after == nullptr || after->text == component.text;
           });
}

} // namespace

Html tableOf(const Scene& scene) {
    Html rows;
    for (const Entry& input : scene.inputs) {
        const Attributes wide{{"colspan", std::to_string(scene.outcomes.size() + 1)}};
        rows += element("tr", nameCell(input.name) + element("td", wide, withSigns(input.text)));
    }
    const bool dropsEmpty =
        std::ranges::count_if(scene.before.entries, [&](const Entry& each) { return staysEmpty(scene, each); }) > 1;
    Html empty;
    for (const Entry& component : scene.before.entries) {
        if (dropsEmpty && staysEmpty(scene, component)) {
            empty += (empty.empty() ? "Empty: " : ", ") + element("code", component.name);
        } else {
            rows += rowOf(scene, component.name, &component);
        }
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
        context += (context.empty() ? "Given: " : ", ") + element("code", entry.name + " = " + entry.text);
    }
    const Html table = styled("table", "values", element("thead", element("tr", headings)) + element("tbody", rows));
    return (rows.empty() ? Html() : styled("div", "wide", table)) +
           (empty.empty() ? Html() : styled("p", "note", empty)) +
           (context.empty() ? Html() : styled("p", "note", context));
}

} // namespace zrule::cli::page
