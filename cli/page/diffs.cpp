#include "cli/page/diffs.hpp"

#include "languages/edit/diff.hpp"

#include <set>

namespace zrule::cli::page {
namespace {

// A shrunk program is shown whole.
constexpr std::size_t contextLines = 25;

// The line starts with its mark, as in a unified diff.
Html markedLine(std::string_view line) {
    if (line.starts_with('-') || line.starts_with('+')) {
        return element(line.starts_with('-') ? "del" : "ins", line);
    }
    return line.starts_with(' ') ? element("span", line) : styled("span", "note", line);
}

Html framed(const std::string& caption, const Html& lines) {
    return lines.empty() ? lines : styled("figure", "diff", element("figcaption", caption) + element("pre", lines));
}

std::vector<std::string> linesOf(const Entry& entry, bool byMembers) {
    if (!byMembers) {
        return {entry.name + " = " + entry.text + "\n"};
    }
    std::vector<std::string> lines;
    lines.reserve(entry.members.size());
    for (const std::string& member : entry.members) {
        lines.push_back(entry.name + " ∋ " + member + "\n");
    }
    return lines;
}

} // namespace

Html textDiff(const std::string& caption, const std::string& before, const std::string& after) {
    constexpr std::size_t headingLines = 2;
    const std::string diff = languages::unifiedDiff({{"file", before}}, {{"file", after}}, contextLines);
    const std::vector<std::string_view> lines = languages::splitLines(diff);
    Html html;
    for (std::size_t i = headingLines; i < lines.size(); ++i) {
        html += markedLine(lines[i]);
    }
    return framed(caption, html);
}

Html valueDiff(const Column& expected, const Column& actual) {
    Html html;
    for (const Entry& wanted : expected.entries) {
        const Entry* found = actual.find(wanted.name);
        if (found == nullptr || found->text == wanted.text) {
            continue;
        }
        const bool byMembers = !wanted.members.empty() && !found->members.empty();
        const std::vector<std::string> old = linesOf(wanted, byMembers);
        const std::vector<std::string> now = linesOf(*found, byMembers);
        std::set<std::string> unmatched(now.begin(), now.end());
        for (const std::string& line : old) {
            html += markedLine((unmatched.erase(line) > 0 ? " " : "-") + line);
        }
        for (const std::string& line : now) {
            html += unmatched.contains(line) ? markedLine("+" + line) : Html();
        }
    }
    return framed("− " + expected.title + "   + " + actual.title, html);
}

} // namespace zrule::cli::page
