// The ranges are one string, so that a reader with no use for them passes over a single token. Each node has an entry
// that ends in `;`: its range and, after a `/`, that of its name, or `=` if the two are the same. A range is
// [FILE:]START+LENGTH, with the start relative to that of the last range, and the file only where it changes.

#include "languages/program/snapshot_file.hpp"

#include "animator/snapshot/json_document.hpp"
#include "languages/codes.hpp"
#include "languages/program/state_text.hpp"
#include "spec-lang/source/digest.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace zrule::languages {
namespace {

namespace fs = std::filesystem;
using animator::JsonDocument;
using animator::jsonString;

std::string digestOf(std::string_view text) {
    return lang::Digest().add(text).hex();
}

std::string rangesText(const Program& program) {
    std::string text;
    Range last;
    const auto write = [&](const Range& range) {
        if (range.file != last.file) {
            text += std::to_string(range.file) + ':';
        }
        fmt::format_to(std::back_inserter(text), "{}+{}", std::int64_t{range.begin} - last.begin,
                       range.end - range.begin);
        last = range;
    };
    for (const Node& node : program.nodes) {
        if (node.range) {
            write(*node.range);
        }
        if (node.nameRange && node.nameRange == node.range) {
            text += '=';
        } else if (node.nameRange) {
            text += '/';
            write(*node.nameRange);
        }
        text += ';';
    }
    return text;
}

class SourceReader {
public:
    SourceReader(const JsonDocument& json, fs::path folder) : json_(json), folder_(std::move(folder)) {}

    SavedSource read(JsonDocument::Node source) {
        const std::string language(text(json_.field(source, "language")));
        json_.forEach(ofKind(json_.field(source, "files"), JsonDocument::Kind::Array), [&](JsonDocument::Node file) {
            readFile(text(json_.field(file, "path")), text(json_.field(file, "digest")));
        });
        readRanges(text(json_.field(source, "ranges")));
        json_.forEach(ofKind(json_.field(source, "labels"), JsonDocument::Kind::Object),
                      [&](JsonDocument::Node key) { readLabel(text(key), text(key + 1)); });
        return {language, std::move(program_)};
    }

private:
    [[noreturn]] void fail(std::string message) const {
        throw lang::Failure({.code = &codes::staleSource,
                             .message = std::move(message),
                             .help = "take it again with `zrule snapshot`",
                             .place = lang::Place{json_.name()}});
    }

    void require(bool isWellFormed) const {
        if (!isWellFormed) {
            fail("the field \"source\" of this snapshot is malformed");
        }
    }

    [[nodiscard]] JsonDocument::Node ofKind(JsonDocument::Node node, JsonDocument::Kind kind) const {
        require(node != 0 && json_.kind(node) == kind);
        return node;
    }

    [[nodiscard]] std::string_view text(JsonDocument::Node node) const {
        return json_.text(ofKind(node, JsonDocument::Kind::String));
    }

    void readFile(const fs::path& written, std::string_view digest) {
        bool exists = false;
        for (const fs::path& path : {(folder_ / written).lexically_normal(), written}) {
            std::error_code ignored;
            if (!fs::is_regular_file(path, ignored)) {
                continue;
            }
            exists = true;
            if (std::string bytes = lang::readFile(path, lang::SourceSet::maxSourceBytes); digestOf(bytes) == digest) {
                program_.files.push_back({path, std::move(bytes)});
                return;
            }
        }
        fail(fmt::format("{} has {} since this snapshot was taken", written.string(), exists ? "changed" : "gone"));
    }

    void readLabel(std::string_view scope, std::string_view label) {
        rest_ = scope;
        require(take('s'));
        const auto number = takeNumber<ScopeId>();
        // Each scope is mentioned somewhere, so a short file cannot ask for much memory.
        require(number < json_.nodeCount());
        program_.scopes.resize(std::max<std::size_t>(program_.scopes.size(), number + 1));
        program_.scopes[number].label = label;
    }

    void readRanges(std::string_view ranges) {
        rest_ = ranges;
        program_.nodes.reserve(std::ranges::count(ranges, ';'));
        while (!rest_.empty()) {
            Node& node = program_.nodes.emplace_back();
            if (!rest_.starts_with(';') && !rest_.starts_with('/')) {
                node.range = takeRange();
            }
            if (take('=')) {
                node.nameRange = node.range;
            } else if (take('/')) {
                node.nameRange = takeRange();
            }
            require(take(';'));
        }
    }

    Range takeRange() {
        std::int64_t number = takeNumber<std::int32_t>();
        if (take(':')) {
            last_.file = static_cast<std::uint32_t>(number);
            number = takeNumber<std::int32_t>();
        }
        require(take('+') && last_.file < program_.files.size());
        const std::int64_t begin = last_.begin + number;
        const std::int64_t end = begin + takeNumber<std::uint32_t>();
        require(begin >= 0 && end <= std::ssize(program_.files[last_.file].text));
        last_.begin = static_cast<std::uint32_t>(begin);
        last_.end = static_cast<std::uint32_t>(end);
        return last_;
    }

    bool take(char mark) {
        const bool isThere = rest_.starts_with(mark);
        rest_.remove_prefix(isThere ? 1 : 0);
        return isThere;
    }

    template <typename Number>
    Number takeNumber() {
        Number number = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        require(error == std::errc());
        rest_.remove_prefix(end - rest_.data());
        return number;
    }

    const JsonDocument& json_;
    fs::path folder_;
    Program program_;
    std::string_view rest_;
    Range last_;
};

} // namespace

std::string snapshotText(const Program& program) {
    return "{\n  \"zrule\": 1,\n  \"state\": " + stateText(program) + "\n}\n";
}

std::string snapshotText(const Program& program, std::string_view language, const fs::path& folder) {
    std::vector<std::string> files;
    for (const SourceFile& file : program.files) {
        const bool isKept = folder.empty() || fs::path(file.path).is_absolute();
        const fs::path path = isKept ? fs::path(file.path)
                                     : fs::absolute(file.path).lexically_normal().lexically_proximate(
                                           fs::absolute(folder).lexically_normal());
        files.push_back(fmt::format("\n      {{\"path\": {}, \"digest\": \"{}\"}}", jsonString(path.string()),
                                    digestOf(file.text)));
    }
    std::vector<std::string> labels;
    for (ScopeId scope = 0; scope < program.scopes.size(); ++scope) {
        if (const std::string& label = program.scopes[scope].label; !label.empty()) {
            labels.push_back(fmt::format("\"{}\":{}", nameOfScope(scope), jsonString(label)));
        }
    }
    return fmt::format(R"({{
  "zrule": 1,
  "state": {},
  "source": {{
    "language": {},
    "files": [{}
    ],
    "labels": {{{}}},
    "ranges": "{}"
  }}
}}
)",
                       stateText(program), jsonString(language), fmt::join(files, ","), fmt::join(labels, ","),
                       rangesText(program));
}

std::optional<SavedSource> readSource(const JsonDocument& snapshot, const fs::path& folder) {
    const JsonDocument::Node source = snapshot.field(0, "source");
    if (source == 0 || snapshot.field(source, "ranges") == 0) {
        return std::nullopt;
    }
    return SourceReader(snapshot, folder).read(source);
}

} // namespace zrule::languages
