#include "cli/page/page.hpp"

#include <fmt/core.h>

namespace zrule::cli::page {
namespace {

constexpr std::string_view styleSheet =
#include "page.css.inc"
    ;

// The policy is a second line of defence: even markup that got past the escaping could run and load nothing.
constexpr std::string_view frame = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}
<style>
{}</style>
</head>
{}
</html>
)";

Html sectionOf(const std::string& title, const Html& body) {
    return element("section", {{"id", title}}, element("h2", title) + body);
}

} // namespace

std::string documentOf(const Page& page) {
    Html overview;
    Html results;
    for (const auto& [title, section] : page.sections()) {
        const bool isShown = !section->body.empty();
        overview += element("li", element("b", isShown ? link(title, title) : Html(title)) + " " +
                                      badge(section->standing, section->summary));
        results += isShown ? sectionOf(title, section->body) : Html();
    }
    overview += element("li", element("b", link("Specification", "Specification")));
    const Html header = element("header", element("h1", page.title) + element("nav", element("ul", overview)));
    const Html specification = sectionOf("Specification", page.specification);
    const Html main = results.empty() ? element("main", specification)
                                      : styled("main", "paired", styled("div", "results", results) + specification);
    const Html body = element("body", header + main + element("footer", "Written by zrule " ZRULE_VERSION));
    return fmt::format(frame, element("title", page.title + " – zrule report").markup(), styleSheet, body.markup());
}

} // namespace zrule::cli::page
