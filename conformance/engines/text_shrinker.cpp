#include "conformance/engines/text_shrinker.hpp"

#include "languages/edit/diff.hpp"
#include "languages/edit/edits.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace zrule::conformance::engines {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t blank = std::string_view::npos; // the indent of a line that holds nothing

struct Line {
    Range range;
    std::size_t indent = blank;
    std::string_view content;
};

// A line with those that are indented under it, and the line that closes them if there is one.
struct Block {
    std::size_t first = 0;
    std::size_t end = 0;
    bool isClosed = false;
};

std::vector<Line> linesOf(const Project& project, std::uint32_t file) {
    std::vector<Line> lines;
    std::uint32_t start = 0;
    for (const std::string_view text : languages::splitLines(project.files[file].text)) {
        const std::size_t indent = text.find_first_not_of(blanks);
        const auto end = static_cast<std::uint32_t>(start + text.size());
        lines.push_back({{file, std::exchange(start, end), end},
                         indent,
                         indent == blank ? "" : text.substr(indent, text.find_last_not_of(blanks) + 1 - indent)});
    }
    return lines;
}

bool closesBlock(std::string_view content) {
    constexpr std::string_view word = "end";
    const bool isWord = content.starts_with(word) &&
                        (content == word || std::isalnum(static_cast<unsigned char>(content[word.size()])) == 0);
    return isWord || content.find_first_of("})]") == 0;
}

Block blockAt(const std::vector<Line>& lines, std::size_t first) {
    const std::size_t indent = lines[first].indent;
    Block block{first, first + 1};
    while (block.end < lines.size() && !block.isClosed) {
        const Line& next = lines[block.end];
        const bool opensBody = block.end == first + 1 && next.content == "{" && lines[first].content.ends_with(')');
        block.isClosed = next.indent == indent && (block.end > first + 1 || lines[first].content.ends_with('{')) &&
                         closesBlock(next.content);
        if (next.indent <= indent && !opensBody && !block.isClosed) {
            break;
        }
        ++block.end;
    }
    return block;
}

class Shrinker {
public:
    Shrinker(Trial trial, const std::function<bool(const Trial&)>& stillFails, std::size_t attempts)
        : trial_(std::move(trial)), stillFails_(stillFails), attempts_(attempts) {}

    Trial run() && {
        for (std::size_t size = SIZE_MAX; std::exchange(size, trial_.project.bytes()) > trial_.project.bytes();) {
            for (auto file = static_cast<std::uint32_t>(trial_.project.files.size()); file-- > 0;) {
                if (!deleteFile(file)) {
                    shrinkFile(file);
                }
            }
        }
        return std::move(trial_);
    }

private:
    bool attempt(Trial candidate) {
        std::string key;
        for (const auto& [path, text] : candidate.project.files) {
            key.append(path).append(1, '\0').append(text).push_back('\0');
        }
        if (attempts_ == 0 || !tried_.insert(std::hash<std::string>()(key)).second) {
            return false;
        }
        --attempts_;
        const bool fails = stillFails_(candidate);
        if (fails) {
            trial_ = std::move(candidate);
        }
        return fails;
    }

    bool deleteFile(std::uint32_t file) {
        Trial candidate = trial_;
        for (Input& input : candidate.inputs) {
            if (auto* node = std::get_if<NodeInput>(&input.value)) {
                if (node->range.file == file) {
                    return false;
                }
                node->range.file -= node->range.file > file ? 1 : 0;
            }
        }
        std::erase(candidate.project.units, candidate.project.files[file].path);
        candidate.project.files.erase(candidate.project.files.begin() + file);
        return !candidate.project.units.empty() && attempt(std::move(candidate));
    }

    // The ranges are in order, and do not overlap.
    bool deleteRanges(const std::vector<Range>& ranges) {
        if (attempts_ == 0) {
            return false;
        }
        Trial candidate = trial_;
        std::vector<languages::Edit> edits;
        for (auto gone = ranges.rbegin(); gone != ranges.rend(); ++gone) {
            edits.push_back({*gone});
            for (Input& input : candidate.inputs) {
                auto* node = std::get_if<NodeInput>(&input.value);
                if (node == nullptr || node->range.file != gone->file || node->range.end <= gone->begin) {
                    continue;
                }
                const bool isInside = node->range.begin < gone->begin && gone->end < node->range.end;
                if (node->range.begin < gone->end && !isInside) {
                    return false;
                }
                node->range.begin -= isInside ? 0 : gone->end - gone->begin;
                node->range.end -= gone->end - gone->begin;
            }
        }
        candidate.project.files = *applyEdits(std::move(candidate.project.files), std::move(edits));
        return attempt(std::move(candidate));
    }

    void shrinkFile(std::uint32_t file) {
        std::set<std::size_t> indents;
        for (const Line& line : linesOf(trial_.project, file)) {
            indents.insert(line.indent);
        }
        for (const std::size_t indent : indents) {
            deleteBlocks(file, indent);
        }
        for (std::size_t line = linesOf(trial_.project, file).size(); attempts_ > 0 && line-- > 0;) {
            unwrap(linesOf(trial_.project, file), line);
        }
    }

    // From the end, since what comes later depends on what comes before, and first many at a time.
    void deleteBlocks(std::uint32_t file, std::size_t indent) {
        const auto blocksNow = [&] {
            const std::vector<Line> lines = linesOf(trial_.project, file);
            std::vector<Range> blocks;
            for (std::size_t line = 0; line < lines.size();) {
                const std::size_t end = lines[line].indent == indent ? blockAt(lines, line).end : line + 1;
                if (lines[line].indent == indent) {
                    blocks.push_back({file, lines[line].range.begin, lines[end - 1].range.end});
                }
                line = end;
            }
            return blocks;
        };
        std::vector<Range> blocks = blocksNow();
        for (std::size_t count = std::bit_floor(std::max<std::size_t>(blocks.size() / 2, 1)); count > 0; count /= 2) {
            for (auto end = std::ssize(blocks); end > 0;) {
                const auto first = std::max<std::ptrdiff_t>(end - static_cast<std::ptrdiff_t>(count), 0);
                if (deleteRanges({blocks.begin() + first, blocks.begin() + end})) {
                    blocks = blocksNow();
                }
                end = std::min(first, std::ssize(blocks));
            }
        }
    }

    // Keeps what is in an inner block, without the lines around it.
    void unwrap(const std::vector<Line>& lines, std::size_t first) {
        const bool isInner = first < lines.size() && lines[first].indent != blank && lines[first].indent > 0;
        const Block block = isInner ? blockAt(lines, first) : Block();
        if (!block.isClosed || block.end == first + 2 || lines[first + 1].indent == blank) {
            return;
        }
        const std::size_t step = lines[first + 1].indent - std::min(lines[first].indent, lines[first + 1].indent);
        std::vector<Range> ranges{lines[first].range};
        for (std::size_t line = first + 1; line + 1 < block.end; ++line) {
            if (const Range& range = lines[line].range; lines[line].indent != blank && lines[line].indent >= step) {
                ranges.push_back({range.file, range.begin, static_cast<std::uint32_t>(range.begin + step)});
            }
        }
        ranges.push_back(lines[block.end - 1].range);
        std::erase_if(ranges, [](const Range& range) { return range.begin == range.end; });
        deleteRanges(ranges);
    }

    Trial trial_;
    const std::function<bool(const Trial&)>& stillFails_;
    std::size_t attempts_;
    std::set<std::size_t> tried_; // hashes: a collision only loses an attempt
};

} // namespace

Trial shrinkText(Trial trial, const std::function<bool(const Trial&)>& stillFails, std::size_t attempts) {
    return Shrinker(std::move(trial), stillFails, attempts).run();
}

} // namespace zrule::conformance::engines
