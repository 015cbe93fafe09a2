#include "spec-lang/source/source_set.hpp"

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace zrule::lang {

const Source& SourceSet::add(std::string name, std::string bytes) {
    // One spare position after each text lets a span point at its end.
    const std::size_t start = entries_.empty() ? 1 : entries_.back().source.span().end + std::size_t{1};
    std::string text = bytes.size() > maxSourceBytes ? std::move(bytes) : decode(std::move(bytes));
    if (text.size() > maxSourceBytes || start + text.size() >= std::numeric_limits<std::uint32_t>::max()) {
        throw Failure({.code = &codes::inputLimit,
                       .message = fmt::format("the file is larger than the limit of {} MiB", maxSourceBytes >> 20U),
                       .place = Place{name}});
    }
    entries_.push_back({{std::move(name), std::move(text), static_cast<std::uint32_t>(start)}});
    return entries_.back().source;
}

const Source& SourceSet::read(const std::string& path) {
    return add(path == "-" ? "standard input" : path, readFile(path, maxSourceBytes));
}

const Source& SourceSet::addBuiltIn(std::string name, std::string_view text) {
    add(std::move(name), std::string(text));
    entries_.back().source.isBuiltIn = true;
    return entries_.back().source;
}

void SourceSet::renumberAfter(Span span, std::size_t line, std::string file) {
    Renumbering renumbering{realPlaceAt(span.end).line + 1, line, file.empty() ? place(span).file : std::move(file)};
    const auto entry =
        std::ranges::find(entries_, sourceOf(span).start, [](const Entry& each) { return each.source.start; });
    entry->renumberings.insert_or_assign(lineOf(span).end + 1, std::move(renumbering));
}

const SourceSet::Entry& SourceSet::entryAt(std::uint32_t position) const {
    const auto after =
        std::ranges::upper_bound(entries_, position, {}, [](const Entry& entry) { return entry.source.start; });
    if (after == entries_.begin()) {
        throw std::logic_error("a span belongs to no source");
    }
    return *std::prev(after);
}

const Source& SourceSet::sourceOf(Span span) const {
    return entryAt(span.begin).source;
}

Place SourceSet::placeAt(std::uint32_t position) const {
    if (position == 0) {
        return {};
    }
    Place place = realPlaceAt(position);
    const auto& renumberings = entryAt(position).renumberings;
    if (const auto after = renumberings.upper_bound(position); after != renumberings.begin()) {
        const Renumbering& latest = std::prev(after)->second;
        place.file = latest.file;
        place.line = latest.line + (place.line - latest.realLine);
    }
    return place;
}

std::size_t SourceSet::Entry::lineAt(std::uint32_t offset) const {
    if (lineStarts.empty()) {
        lineStarts.push_back(0);
        for (std::size_t at = source.text.find('\n'); at != std::string::npos; at = source.text.find('\n', at + 1)) {
            lineStarts.push_back(static_cast<std::uint32_t>(at + 1));
        }
    }
    return static_cast<std::size_t>(std::ranges::upper_bound(lineStarts, offset) - lineStarts.begin());
}

std::size_t SourceSet::Entry::charactersBefore(std::uint32_t offset) const {
    const std::string_view text = source.text;
    while (charactersBeforeBlock.size() <= offset / blockBytes) {
        const std::size_t blocks = charactersBeforeBlock.size();
        charactersBeforeBlock.push_back(blocks == 0
                                            ? 0
                                            : charactersBeforeBlock.back() +
                                                  countCharacters(text.substr((blocks - 1) * blockBytes, blockBytes)));
    }
    return charactersBeforeBlock[offset / blockBytes] +
           countCharacters(text.substr(offset - offset % blockBytes, offset % blockBytes));
}

Place SourceSet::realPlaceAt(std::uint32_t position) const {
    const Entry& entry = entryAt(position);
    const std::uint32_t offset = position - entry.source.start;
    const std::size_t line = entry.lineAt(offset);
    return {entry.source.name, line,
            1 + entry.charactersBefore(offset) - entry.charactersBefore(entry.lineStarts[line - 1])};
}

Place SourceSet::place(Span span) const {
    return placeAt(span.begin);
}

Place SourceSet::endPlace(Span span) const {
    return placeAt(span.end);
}

std::string_view SourceSet::text(Span span) const {
    if (!span.isKnown()) {
        return {};
    }
    const Source& source = sourceOf(span);
    return std::string_view(source.text).substr(span.begin - source.start, span.end - span.begin);
}

std::string SourceSet::phrase(Span span) const {
    std::string result;
    for (const char character : text(span)) {
        const bool blank = character == ' ' || character == '\t' || character == '\n';
        if (!blank) {
            result += character;
        } else if (!result.empty() && result.back() != ' ') {
            result += ' ';
        }
    }
    return result;
}

Span SourceSet::lineOf(Span span) const {
    const Entry& entry = entryAt(span.begin);
    const std::uint32_t start = entry.source.start;
    const std::size_t line = entry.lineAt(span.begin - start);
    return {start + entry.lineStarts[line - 1],
            line == entry.lineStarts.size() ? entry.source.span().end : start + entry.lineStarts[line] - 1};
}

} // namespace zrule::lang
