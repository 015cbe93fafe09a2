#pragma once

#include "machines/model/mealy.hpp"
#include "spec-lang/source/source_set.hpp"

namespace zrule::machines {

struct TraceStep {
    Input input = none;
    std::optional<std::string> output; // if it was recorded
    lang::Span span;
};

// What happened from one reset to the next.
using Trace = std::vector<TraceStep>;

Word inputsOf(const Trace& trace);

// Either a step on each line, as `input` or `input / output`, with a blank line or the reset line between traces; or a
// trace on each line, as `traceAsJson` writes it. Throws lang::Failure if a line is malformed or has another input.
std::vector<Trace> readTraces(const lang::Source& source, const Alphabet& inputs, std::string_view resetLine);

// `{"inputs": [...], "outputs": [...]}`, on one line.
std::string traceAsJson(std::span<const std::string> inputs, std::span<const std::string> outputs);

// An input on each line. Throws lang::Failure if there is none, or one is repeated.
Alphabet readInputs(const lang::Source& source);

} // namespace zrule::machines
