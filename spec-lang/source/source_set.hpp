#pragma once

#include "spec-lang/source/span.hpp"

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace zrule::lang {

// A position as people count it: from 1, with columns in characters. Line 0 stands for the file as a whole.
struct Place {
    std::string file;
    std::size_t line = 0;
    std::size_t column = 0;
};

// Invariant: the text is UTF-8, and its lines end in '\n' alone.
struct Source {
    std::string name;
    std::string text;
    std::uint32_t start = 0; // the position of the first byte
    bool isBuiltIn = false;

    [[nodiscard]] Span span() const { return {start, start + static_cast<std::uint32_t>(text.size())}; }
};

// Owns every text that a run has read, and turns spans back into places and phrases.
class SourceSet {
public:
    static constexpr std::size_t maxSourceBytes = std::size_t{256} << 20U;

    // Takes bytes in any encoding that `decode` knows. Throws Failure past maxSourceBytes.
    const Source& add(std::string name, std::string bytes);

    // Reads a file, or standard input for "-". Throws Failure if it cannot be read.
    const Source& read(const std::string& path);

    // A text that is part of zrule, to which no message should send a user.
    const Source& addBuiltIn(std::string name, std::string_view text);

    // Makes the line after the span count as `line`, and if `file` is not empty, as a line of that file.
    void renumberAfter(Span span, std::size_t line, std::string file);

    [[nodiscard]] const Source& sourceOf(Span span) const;
    [[nodiscard]] Place place(Span span) const;
    [[nodiscard]] Place endPlace(Span span) const;
    [[nodiscard]] std::string_view text(Span span) const;

    // The span's text on one line, with each run of white space as one blank.
    [[nodiscard]] std::string phrase(Span span) const;

    // The whole line in which the span begins, without its line end.
    [[nodiscard]] Span lineOf(Span span) const;

private:
    struct Renumbering {
        std::size_t realLine;
        std::size_t line;
        std::string file;
    };

    struct Entry {
        Source source;
        std::map<std::uint32_t, Renumbering> renumberings; // by the position from which each holds
        // Filled when a place is first asked for. With the blocks, a column costs the same however long its line is.
        mutable std::vector<std::uint32_t> lineStarts;
        mutable std::vector<std::size_t> charactersBeforeBlock;
        static constexpr std::size_t blockBytes = 256;

        [[nodiscard]] std::size_t lineAt(std::uint32_t offset) const;
        [[nodiscard]] std::size_t charactersBefore(std::uint32_t offset) const;
    };

    [[nodiscard]] const Entry& entryAt(std::uint32_t position) const;
    [[nodiscard]] Place realPlaceAt(std::uint32_t position) const;
    [[nodiscard]] Place placeAt(std::uint32_t position) const;

    std::deque<Entry> entries_;
};

// The text that an editor holds for a path, which stands in for the file. Null if it holds none.
using UnsavedTexts = std::function<const std::string*(const std::string& path)>;

} // namespace zrule::lang
