#include "languages/edit/edits.hpp"

#include "languages/codes.hpp"
#include "languages/program/places.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <variant>

namespace zrule::languages {
namespace {

// What comes to stand in a range: a name, or the text of another range with all the edits within it.
struct Replacement {
    Range range;
    std::variant<Range, std::string> content;

    bool operator==(const Replacement&) const = default;

    // Outer ones come first. A parameter's move holds its rename, though the two have one range.
    [[nodiscard]] auto order() const { return std::tuple(range.file, range.begin, ~range.end, content.index()); }
};

class Editor {
public:
    explicit Editor(const Program& program) : program_(program) {}

    void rename(NodeId node, std::string spelling) {
        if (!program_.nodes[node].nameRange) {
            fail(program_.nodes[node].range, fmt::format("`{}` is not written where an edit could change it",
                                                         program_.nodes[node].name.value_or("")));
        }
        replacements_.push_back({*program_.nodes[node].nameRange, std::move(spelling)});
    }

    void move(const std::vector<std::pair<NodeId, std::uint32_t>>& slots) {
        std::map<std::pair<std::optional<NodeId>, std::optional<std::uint32_t>>, NodeId> vacated;
        for (const auto& [node, slot] : slots) {
            vacated[{program_.nodes[node].whole, program_.nodes[node].slot}] = node;
        }
        for (const auto& [node, slot] : slots) {
            const Node& moved = program_.nodes[node];
            const auto former = vacated.extract({moved.whole, slot});
            if (!former || !moved.range || !program_.nodes[former.mapped()].range) {
                fail(moved.range, fmt::format("no edit can move an argument or parameter to position {}", slot));
            }
            replacements_.push_back({*program_.nodes[former.mapped()].range, *moved.range});
        }
    }

    std::vector<Edit> finish() {
        std::ranges::sort(replacements_, {}, &Replacement::order);
        // A macro or a header spells several nodes at once.
        replacements_.erase(std::unique(replacements_.begin(), replacements_.end()), replacements_.end());
        if (const auto twice = std::ranges::adjacent_find(replacements_, {}, &Replacement::order);
            twice != replacements_.end()) {
            fail(twice->range, "this text would have to change in two ways at once");
        }
        std::vector<Edit> edits;
        for (std::uint32_t file = 0; file < program_.files.size(); ++file) {
            std::ranges::move(editsWithin({file, 0, UINT32_MAX}), std::back_inserter(edits));
        }
        return edits;
    }

private:
    [[noreturn]] void fail(const std::optional<Range>& range, std::string message) const {
        throw lang::Failure({.code = &codes::notEditable,
                             .message = std::move(message),
                             .place = range ? std::optional(Places(program_).startOf(*range)) : std::nullopt});
    }

    // The outermost edits in a range, apart from a move into the whole of it.
    std::vector<Edit> editsWithin(const Range& outer) {
        if (!open_.insert(outer).second) {
            fail(outer, "this text would have to move into itself");
        }
        std::vector<Edit> edits;
        const Replacement first{outer, std::string()};
        for (auto next = std::ranges::lower_bound(replacements_, first.order(), {}, &Replacement::order);
             next != replacements_.end() && next->range.file == outer.file && next->range.begin < outer.end; ++next) {
            const std::uint32_t done = edits.empty() ? outer.begin : edits.back().range.end;
            if (next->range.end > outer.end || (next->range.begin < done && next->range.end > done)) {
                fail(next->range, "this text overlaps other text that has to move");
            }
            if (next->range.begin >= done) {
                const Range* source = std::get_if<Range>(&next->content);
                edits.push_back(
                    {next->range, source != nullptr ? edited(*source) : std::get<std::string>(next->content)});
            }
        }
        open_.erase(outer);
        return edits;
    }

    std::string edited(const Range& range) {
        std::string text;
        std::uint32_t done = range.begin;
        for (const Edit& edit : editsWithin(range)) {
            text.append(textOf(program_, {range.file, done, edit.range.begin})).append(edit.text);
            done = edit.range.end;
        }
        return text.append(textOf(program_, {range.file, done, range.end}));
    }

    const Program& program_;
    std::vector<Replacement> replacements_;
    std::set<Range> open_;
};

} // namespace

std::string spellOrFail(const Language& language, const std::string& name, Kind kind) {
    std::optional<std::string> spelling = language.spell(name, kind);
    if (!spelling) {
        throw lang::Failure(codes::badName, {}, fmt::format("`{}` cannot be written as a name here", name));
    }
    return std::move(*spelling);
}

std::vector<Edit> editsFor(const Program& program, const StateChange& change, const Language& language) {
    Editor editor(program);
    for (const auto& [node, name] : change.names) {
        editor.rename(node, spellOrFail(language, name, program.nodes[node].kind));
    }
    editor.move(change.slots);
    return editor.finish();
}

std::optional<SourceFiles> applyEdits(SourceFiles files, std::vector<Edit> edits) {
    std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return std::pair(edit.range.file, edit.range.begin); });
    for (auto edit = edits.begin(); edit != edits.end();) {
        const std::uint32_t file = edit->range.file;
        const std::string old = std::exchange(files[file].text, {});
        std::uint32_t done = 0;
        for (; edit != edits.end() && edit->range.file == file; ++edit) {
            if (edit->range.begin < done || edit->range.end < edit->range.begin || edit->range.end > old.size()) {
                return std::nullopt;
            }
            files[file].text.append(old, done, edit->range.begin - done).append(edit->text);
            done = edit->range.end;
        }
        files[file].text.append(old, done);
    }
    return files;
}

} // namespace zrule::languages
