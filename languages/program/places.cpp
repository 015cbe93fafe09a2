#include "languages/program/places.hpp"

#include "languages/codes.hpp"

#include <fmt/core.h>

#include <charconv>
#include <filesystem>

namespace zrule::languages {
namespace {

// Takes SEPARATOR NUMBER off the end of the text.
std::optional<std::size_t> takeLastNumber(std::string_view& text, char separator) {
    const std::size_t start = text.find_last_not_of("0123456789");
    std::size_t number = 0;
    if (start == std::string_view::npos || text[start] != separator ||
        std::from_chars(text.data() + start + 1, text.data() + text.size(), number).ec != std::errc()) {
        return std::nullopt;
    }
    text = text.substr(0, start);
    return number;
}

std::optional<Position> takeLastPosition(std::string_view& text, char separator) {
    std::string_view rest = text;
    const std::optional column = takeLastNumber(rest, ':');
    const std::optional line = column ? takeLastNumber(rest, separator) : std::nullopt;
    if (!line) {
        return std::nullopt;
    }
    text = rest;
    return Position{*line, *column};
}

bool holds(const std::optional<Range>& range, std::uint32_t file, std::uint32_t offset) {
    return range && range->file == file && range->begin <= offset && offset < range->end;
}

// The outermost node with just that extent.
std::optional<NodeId> nodeSpanning(const Program& program, const Range& range) {
    for (NodeId node = 0; node < program.nodes.size(); ++node) {
        const Node& candidate = program.nodes[node];
        if (candidate.range == range && (!candidate.whole || program.nodes[*candidate.whole].range != range)) {
            return node;
        }
    }
    return std::nullopt;
}

} // namespace

std::string_view textOf(const Program& program, const Range& range) {
    return std::string_view(program.files[range.file].text).substr(range.begin, range.end - range.begin);
}

std::optional<NodeId> nodeAround(const Program& program, std::uint32_t file, std::uint32_t offset) {
    const auto length = [&](NodeId node) { return program.nodes[node].range->end - program.nodes[node].range->begin; };
    std::optional<NodeId> smallest;
    for (NodeId node = 0; node < program.nodes.size(); ++node) {
        if (holds(program.nodes[node].nameRange, file, offset)) {
            return node;
        }
        if (holds(program.nodes[node].range, file, offset) && (!smallest || length(node) < length(*smallest))) {
            smallest = node;
        }
    }
    return smallest;
}

const Lines& Places::linesOf(std::uint32_t file) const {
    return lines_.try_emplace(file, program_.files[file].text).first->second;
}

lang::Place Places::startOf(const Range& range) const {
    const Position position = linesOf(range.file).positionOf(range.begin);
    return {program_.files[range.file].path, position.line, position.column};
}

std::string Places::placeOf(NodeId node) const {
    const Node& subject = program_.nodes[node];
    if (!subject.nameRange && !subject.range) {
        return {};
    }
    const lang::Place place = startOf(subject.nameRange ? *subject.nameRange : *subject.range);
    return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

// The end of a path is enough, if only one file has it.
std::uint32_t Places::findFile(const std::string& path) const {
    std::vector<std::uint32_t> endingSo;
    for (std::uint32_t file = 0; file < program_.files.size(); ++file) {
        const std::string& known = program_.files[file].path;
        std::error_code ignored;
        if (known == path || std::filesystem::equivalent(known, path, ignored)) {
            return file;
        }
        if (known.ends_with('/' + path)) {
            endingSo.push_back(file);
        }
    }
    if (endingSo.size() != 1) {
        throw lang::Failure(codes::badPlace, {},
                            endingSo.empty()
                                ? fmt::format("`{}` is not among the program's files", path)
                                : fmt::format("`{}` may be {} or {}", path, program_.files[endingSo[0]].path,
                                              program_.files[endingSo[1]].path));
    }
    return endingSo.front();
}

std::optional<NodeId> Places::findNode(std::string_view text) const {
    const std::optional last = takeLastPosition(text, '-');
    const std::optional first = takeLastPosition(text, ':');
    if (!first) {
        return std::nullopt;
    }
    const std::uint32_t file = findFile(std::string(text));
    const Lines& lines = linesOf(file);
    const std::optional begin = lines.offsetOf(*first);
    std::optional<NodeId> node;
    if (begin && last) {
        for (const std::size_t column : {last->column, last->column + 1}) {
            const std::optional end = lines.offsetOf({last->line, column});
            node = node || !end ? node : nodeSpanning(program_, {file, *begin, *end});
        }
    } else if (begin && lines.positionOf(*begin).column == first->column) {
        node = nodeAround(program_, file, *begin);
    }
    if (!node) {
        throw lang::Failure(
            {.code = &codes::badPlace,
             .message = last ? fmt::format("no expression reaches from here to {}:{}", last->line, last->column)
                             : "there is no name or expression here",
             .help = "lines and columns count from 1, and a tab is one column",
             .place = lang::Place{program_.files[file].path, first->line, first->column}});
    }
    return node;
}

std::optional<ScopeId> Places::findScope(std::string_view label) const {
    for (ScopeId scope = 0; scope < program_.scopes.size(); ++scope) {
        if (!label.empty() && program_.scopes[scope].label == label) {
            return scope;
        }
    }
    return std::nullopt;
}

} // namespace zrule::languages
