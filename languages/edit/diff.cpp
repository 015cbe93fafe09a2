#include "languages/edit/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>

namespace zrule::languages {
namespace {

using TextLines = std::span<const std::string_view>;

struct DiffLine {
    char mark = ' ';
    std::string_view text;
};

void add(std::vector<DiffLine>& script, char mark, TextLines lines) {
    for (const std::string_view line : lines) {
        script.push_back({mark, line});
    }
}

// A rename keeps every line in its place, so that a file of any size takes one pass.
void alignByPosition(std::vector<DiffLine>& script, TextLines before, TextLines after) {
    for (std::size_t start = 0, end = 0; start < before.size(); start = end) {
        const bool isSame = before[start] == after[start];
        while (end < before.size() && (before[end] == after[end]) == isSame) {
            ++end;
        }
        add(script, isSame ? ' ' : '-', before.subspan(start, end - start));
        add(script, '+', after.subspan(start, isSame ? 0 : end - start));
    }
}

// By the longest common subsequence. Where its table would be too large, every line counts as changed.
void alignByContent(std::vector<DiffLine>& script, TextLines before, TextLines after) {
    constexpr std::size_t largestTable = 16'000'000;
    const std::size_t width = after.size() + 1;
    std::size_t row = 0;
    std::size_t column = 0;
    if ((before.size() + 1) * width <= largestTable) {
        std::vector<std::uint16_t> table((before.size() + 1) * width);
        const auto common = [&](std::size_t down, std::size_t across) -> auto& { return table[down * width + across]; };
        for (std::size_t down = before.size(); down-- > 0;) {
            for (std::size_t across = after.size(); across-- > 0;) {
                common(down, across) = before[down] == after[across]
                                           ? common(down + 1, across + 1) + 1
                                           : std::max(common(down + 1, across), common(down, across + 1));
            }
        }
        while (row < before.size() && column < after.size()) {
            if (before[row] == after[column]) {
                script.push_back({' ', before[row++]});
                ++column;
            } else if (common(row + 1, column) >= common(row, column + 1)) {
                script.push_back({'-', before[row++]});
            } else {
                script.push_back({'+', after[column++]});
            }
        }
    }
    add(script, '-', before.subspan(row));
    add(script, '+', after.subspan(column));
}

std::vector<DiffLine> align(TextLines before, TextLines after) {
    std::vector<DiffLine> script;
    if (before.size() == after.size()) {
        alignByPosition(script, before, after);
        return script;
    }
    const std::size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
    std::size_t tail = 0;
    while (head + tail < std::min(before.size(), after.size()) &&
           before.rbegin()[static_cast<std::ptrdiff_t>(tail)] == after.rbegin()[static_cast<std::ptrdiff_t>(tail)]) {
        ++tail;
    }
    add(script, ' ', before.first(head));
    alignByContent(script, before.subspan(head, before.size() - head - tail),
                   after.subspan(head, after.size() - head - tail));
    add(script, ' ', before.last(tail));
    return script;
}

std::string hunksOf(const std::vector<DiffLine>& script, std::size_t context) {
    std::vector<bool> isShown(script.size());
    for (std::size_t index = 0; index < script.size(); ++index) {
        for (std::size_t near = index - std::min(index, context);
             script[index].mark != ' ' && near < std::min(index + context + 1, script.size()); ++near) {
            isShown[near] = true;
        }
    }
    std::string text;
    std::size_t oldLines = 0;
    std::size_t newLines = 0;
    for (std::size_t index = 0; index < script.size(); ++index, ++oldLines, ++newLines) {
        const std::size_t oldStart = oldLines;
        const std::size_t newStart = newLines;
        std::string body;
        for (; index < script.size() && isShown[index]; ++index) {
            const auto& [mark, line] = script[index];
            body.append(1, mark).append(line).append(line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
            oldLines += mark != '+' ? 1 : 0;
            newLines += mark != '-' ? 1 : 0;
        }
        const auto extent = [](std::size_t start, std::size_t end) {
            return fmt::format("{},{}", start + (end > start ? 1 : 0), end - start);
        };
        if (!body.empty()) {
            text += fmt::format("@@ -{} +{} @@\n{}", extent(oldStart, oldLines), extent(newStart, newLines), body);
        }
    }
    return text;
}

// Neither tool takes an absolute path, and `patch` needs a tab after a name with blanks.
std::string headingOf(std::string_view side, const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path near = path.lexically_proximate(std::filesystem::current_path(ignored));
    const std::string name = (near.string().starts_with("..") ? path : near).relative_path();
    return fmt::format("{}/{}{}", side, name, name.find(' ') != std::string::npos ? "\t" : "");
}

std::string diffOf(const SourceFile* before, const SourceFile* after, std::size_t context) {
    const auto linesOf = [](const SourceFile* file) {
        return splitLines(file != nullptr ? std::string_view(file->text) : "");
    };
    return fmt::format("--- {}\n+++ {}\n{}", before != nullptr ? headingOf("a", before->path) : "/dev/null",
                       after != nullptr ? headingOf("b", after->path) : "/dev/null",
                       hunksOf(align(linesOf(before), linesOf(after)), context));
}

const SourceFile* namesake(const SourceFiles& files, const SourceFile& file) {
    const auto found = std::ranges::find(files, file.path, &SourceFile::path);
    return found != files.end() ? &*found : nullptr;
}

} // namespace

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::string unifiedDiff(const SourceFiles& before, const SourceFiles& after, std::size_t contextLines) {
    std::string text;
    for (const SourceFile& file : before) {
        if (const SourceFile* changed = namesake(after, file); changed == nullptr || changed->text != file.text) {
            text += diffOf(&file, changed, contextLines);
        }
    }
    for (const SourceFile& file : after) {
        if (namesake(before, file) == nullptr) {
            text += diffOf(nullptr, &file, contextLines);
        }
    }
    return text;
}

} // namespace zrule::languages
