#include "tests/report/browser.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <sstream>

namespace zrule::tests {
namespace {

// The page allows no script of its own, so another page holds it in a frame and looks inside.
constexpr std::string_view harness = R"(<!DOCTYPE html><meta charset="utf-8"><pre id="answer"></pre>
<iframe src="page.html" width="{}" height="900"></iframe>
<script>
onload = () => {{
    const view = frames[0], page = view.document;
    const all = (selector, root = page) => [...root.querySelectorAll(selector)];
    const texts = (selector, root = page) => all(selector, root).map(each => each.textContent);
    let answer;
    try {{
        answer = {{result: (() => {{ {} }})(), faults: (() => {{ {} }})()}};
    }} catch (error) {{
        answer = {{faults: [String(error)]}};
    }}
    const bytes = new TextEncoder().encode(JSON.stringify(answer));
    document.getElementById("answer").textContent = bytes.join(" ");
}};
</script>)";

// Only zrule's own markup, nothing loaded, a target for each link, no sideways scrolling, and legible graphs.
constexpr std::string_view soundness = R"(
    const faults = [];
    const tags = `a b code del details dfn div figcaption figure footer g h1 h2 h3 h4 header ins li main mark nav p path
        polygon pre rect section span summary svg table tbody td text th thead title tr ul`.split(/\s+/);
    const attributes = `aria-label class colspan d data-drawn data-kind height href id open points role rx scope style
        viewBox width x y`.split(/\s+/);
    for (const each of all("body *")) {
        if (!tags.includes(each.localName)) faults.push("element " + each.localName);
        for (const name of each.getAttributeNames()) if (!attributes.includes(name)) faults.push("attribute " + name);
    }
    if (all("head *").map(each => each.localName).join() != "meta,meta,meta,title,style") faults.push("head");
    if (/url\(|@import/.test(texts("style")[0]) || view.performance.getEntriesByType("resource").length > 0)
        faults.push("another file is used");
    const ids = all("[id]").map(each => each.id);
    if (new Set(ids).size != ids.length) faults.push("an id is there twice");
    for (const href of all("a").map(each => each.getAttribute("href")))
        if (href[0] != "#" || !ids.includes(href.slice(1))) faults.push("link to " + href);
    all("details").forEach(each => each.open = true);
    if (page.documentElement.scrollWidth > view.innerWidth) faults.push("the page is wider than the screen");
    for (const graph of all("svg")) {
        const frame = graph.getBoundingClientRect();
        const boxes = all(".node, .label", graph).map(each => [each.textContent, each.getBoundingClientRect()]);
        boxes.forEach(([text, box], i) => {
            if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom)
                faults.push(text + " is cut off");
            for (const [otherText, other] of boxes.slice(0, i))
                if (box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom)
                    faults.push(text + " overlaps " + otherText);
        });
    }
    return faults;
)";

} // namespace

nlohmann::json inspect(const Workspace& workspace, const std::string& script, Screen screen) {
    workspace.write("harness.html", fmt::format(harness, screen.width, script, soundness));
    const std::string folder = workspace.path().string();
    const Run run = workspace.execute({"timeout", "120", "chromium", "--headless", "--no-sandbox", "--disable-gpu",
                                       "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                                       "--allow-file-access-from-files", "--user-data-dir=" + folder + "/.chromium",
                                       fmt::format("--blink-settings=preferredColorScheme={}", screen.isDark ? 0 : 1),
                                       "--dump-dom", "file://" + folder + "/harness.html"});
    REQUIRE_MESSAGE(run.exitCode == 0, "chromium: ", run.err);
    constexpr std::string_view opening = R"(<pre id="answer">)";
    std::istringstream numbers(run.out.substr(run.out.find(opening) + opening.size()));
    std::string text;
    for (int byte = 0; numbers >> byte;) {
        text += static_cast<char>(byte);
    }
    REQUIRE_MESSAGE(!text.empty(), "the script did not run: ", script);
    const nlohmann::json answer = nlohmann::json::parse(text);
    REQUIRE(answer["faults"].dump() == "[]");
    return answer["result"];
}

Run report(const Workspace& workspace, std::vector<std::string> arguments, int exitCode) {
    arguments.insert(arguments.begin(), {"report", "-o", "page.html"});
    Run run = workspace.zrule(arguments);
    REQUIRE_MESSAGE(run.exitCode == exitCode, run.out, run.err);
    return run;
}

} // namespace zrule::tests
