#include "machines/formats/dot_labels.hpp"

#include "machines/formats/references.hpp"
#include "spec-lang/source/text.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>

namespace zrule::machines {
namespace {

// Without tags. A break or the end of a row ends a line.
std::vector<std::string> linesOfHtml(std::string_view html) {
    std::vector<std::string> lines(1);
    for (std::size_t at = 0; at < html.size(); ++at) {
        if (html[at] != '<') {
            lines.back() += html[at] == '\n' ? ' ' : html[at];
            continue;
        }
        const std::string tag = boost::to_lower_copy(std::string(html.substr(at + 1, 3)));
        if (tag.starts_with("br") || tag == "/tr") {
            lines.emplace_back();
        } else if (tag == "/td") {
            lines.back() += ' ';
        }
        at = std::min(html.find('>', at), html.size());
    }
    return lines;
}

} // namespace

std::string textOfDotString(std::string_view quoted) {
    std::string text;
    for (std::size_t at = 0; at < quoted.size(); ++at) {
        const char next = at + 1 < quoted.size() && quoted[at] == '\\' ? quoted[at + 1] : '\0';
        if (next == 'n' || next == 'l' || next == 'r') {
            text += '\n';
        } else if (next == '"' || next == '\\') {
            text += next;
        } else if (next != '\n') {
            text += quoted[at];
            continue;
        }
        ++at;
    }
    return text;
}

std::string plainLabelOfHtml(std::string_view html) {
    const std::vector<std::string> lines = linesOfHtml(html);
    const auto hasSlash = [](const std::string& line) { return line.find('/') != std::string::npos; };
    std::string label;
    if (lines.size() == 2 && !hasSlash(lines.front())) {
        for (const std::string_view input : lang::splitAt(lines.front(), "|")) {
            label.append(input).append(" / ").append(lines.back()).append("\n");
        }
        return label;
    }
    for (const std::string& line : lines) {
        label.append(line).append("\n");
    }
    return label;
}

} // namespace zrule::machines
