#include "machines/formats/traces.hpp"

#include "animator/snapshot/json_document.hpp"
#include "machines/codes.hpp"
#include "machines/formats/references.hpp"
#include "machines/formats/scanner.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

namespace zrule::machines {
namespace {

using animator::JsonDocument;

struct Line {
    std::string_view text; // without blanks at either end
    lang::Span span;
};

std::vector<Line> linesOf(const lang::Source& source) {
    refuseNul(source);
    std::vector<Line> lines;
    for (const std::string_view whole : lang::splitAt(source.text, "\n")) {
        const std::string_view text = lang::trimmed(whole);
        const auto begin = static_cast<std::uint32_t>(source.start + (text.data() - source.text.data()));
        lines.push_back({text, {begin, begin + static_cast<std::uint32_t>(text.size())}});
    }
    return lines;
}

Input inputNamed(std::string_view name, const Alphabet& inputs, lang::Span span) {
    if (const std::optional input = inputs.find(name)) {
        return *input;
    }
    const std::optional closest = lang::closestSpelling(name, inputs.names());
    throw lang::Failure({.code = &codes::badSymbols,
                         .span = span,
                         .message = fmt::format("`{}` is not among the inputs", name),
                         .help = closest ? fmt::format("did you mean `{}`?", *closest) : ""});
}

// An input may hold slashes, so the first one that follows a known input parts the two.
TraceStep stepOf(const Line& line, const Alphabet& inputs) {
    if (const std::optional input = inputs.find(line.text)) {
        return {*input, std::nullopt, line.span};
    }
    for (std::size_t slash = line.text.find('/'); slash != std::string_view::npos;
         slash = line.text.find('/', slash + 1)) {
        if (const std::optional input = inputs.find(lang::trimmed(line.text.substr(0, slash)))) {
            return {*input, std::string(lang::trimmed(line.text.substr(slash + 1))), line.span};
        }
    }
    return {inputNamed(lang::trimmed(line.text.substr(0, line.text.find('/'))), inputs, line.span)};
}

[[noreturn]] void failOnJson(const Line& line, std::string message) {
    throw lang::Failure(
        {.code = &codes::badSymbols,
         .span = line.span,
         .message = std::move(message),
         .help = R"(a line is {"inputs": ["a", "b"], "outputs": ["x", "y"]}, and may leave out the outputs)"});
}

JsonDocument parsed(const Line& line) {
    try {
        return {"", line.text};
    } catch (const lang::Failure& failure) {
        failOnJson(line, failure.diagnostic().message);
    }
}

std::optional<std::vector<std::string_view>> symbolsIn(const JsonDocument& json, std::string_view field,
                                                       const Line& line) {
    std::optional<std::vector<std::string_view>> symbols;
    json.forEach(0, [&](JsonDocument::Node key) {
        if (json.text(key) != field) {
            return;
        }
        if (json.kind(key + 1) != JsonDocument::Kind::Array) {
            failOnJson(line, fmt::format("`{}` is {}, and not an array", field, json.describe(key + 1)));
        }
        symbols.emplace();
        json.forEach(key + 1, [&](JsonDocument::Node item) {
            if (json.kind(item) != JsonDocument::Kind::String ||
                json.text(item).find_first_of(std::string_view("\r\n\0", 3)) != std::string_view::npos) {
                failOnJson(line,
                           fmt::format("`{}` holds {}, which is no string of one line", field, json.describe(item)));
            }
            symbols->push_back(json.text(item));
        });
    });
    return symbols;
}

Trace traceOf(const Line& line, const Alphabet& inputs) {
    const JsonDocument json = parsed(line);
    const auto names = json.kind(0) == JsonDocument::Kind::Object ? symbolsIn(json, "inputs", line) : std::nullopt;
    if (!names) {
        failOnJson(line, "this line has no `inputs`");
    }
    const auto outputs = symbolsIn(json, "outputs", line);
    if (outputs && outputs->size() != names->size()) {
        failOnJson(line, fmt::format("this line has {} inputs and {} outputs", names->size(), outputs->size()));
    }
    Trace trace;
    for (const std::string_view name : *names) {
        trace.push_back({inputNamed(name, inputs, line.span),
                         outputs ? std::optional<std::string>((*outputs)[trace.size()]) : std::nullopt, line.span});
    }
    return trace;
}

bool isJson(const lang::Source& source) {
    const std::string_view text = lang::trimmed(source.text);
    return text.starts_with('{') && text.substr(0, text.find('\n')).find("\"inputs\"") != std::string_view::npos;
}

void appendArray(std::string& json, std::span<const std::string> symbols) {
    json += '[';
    for (const std::string& symbol : symbols) {
        json += &symbol == symbols.data() ? "" : ",";
        animator::appendJsonString(json, symbol);
    }
    json += ']';
}

} // namespace

Word inputsOf(const Trace& trace) {
    Word word;
    word.reserve(trace.size());
    for (const TraceStep& step : trace) {
        word.push_back(step.input);
    }
    return word;
}

std::vector<Trace> readTraces(const lang::Source& source, const Alphabet& inputs, std::string_view resetLine) {
    const bool hasJsonLines = isJson(source);
    std::vector<Trace> traces(1);
    for (const Line& line : linesOf(source)) {
        if (line.text.empty() || (line.text == resetLine && !inputs.find(resetLine))) {
            traces.emplace_back();
        } else if (hasJsonLines) {
            traces.push_back(traceOf(line, inputs));
        } else {
            traces.back().push_back(stepOf(line, inputs));
        }
    }
    std::erase_if(traces, [](const Trace& trace) { return trace.empty(); });
    return traces;
}

std::string traceAsJson(std::span<const std::string> inputs, std::span<const std::string> outputs) {
    std::string json = R"({"inputs":)";
    appendArray(json, inputs);
    json += R"(,"outputs":)";
    appendArray(json, outputs);
    return json + '}';
}

Alphabet readInputs(const lang::Source& source) {
    Alphabet inputs;
    for (const Line& line : linesOf(source)) {
        if (inputs.find(line.text)) {
            throw lang::Failure(codes::badSymbols, line.span, fmt::format("the input `{}` is listed twice", line.text));
        }
        if (!line.text.empty()) {
            inputs.add(line.text);
        }
    }
    if (inputs.size() == 0) {
        throw lang::Failure({.code = &codes::badSymbols,
                             .message = "this file lists no input",
                             .help = "write one on each line",
                             .place = lang::Place{source.name}});
    }
    return inputs;
}

} // namespace zrule::machines
