#include "machines/learn/journal.hpp"

#include "machines/codes.hpp"
#include "machines/formats/traces.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>

namespace zrule::machines {
namespace {

constexpr std::string_view lineStart = R"({"inputs":)";

// The queries that are asked again, to see that the component is still the same.
constexpr std::size_t samples = 10;

std::string lineOf(const Teacher& teacher, Node node) {
    const Observations& observations = teacher.observations();
    return traceAsJson(teacher.inputs().namesOf(observations.word(node)),
                       teacher.outputs().namesOf(observations.answer(node))) +
           '\n';
}

// Without a last line that was cut off as it was written.
std::string wholeLines(std::string text) {
    const std::size_t start = text.rfind('\n') + 1;
    const std::string_view last = std::string_view(text).substr(start);
    if (last.substr(0, lineStart.size()) == lineStart.substr(0, last.size()) && !last.ends_with("]}")) {
        text.resize(start);
    }
    return text.empty() || text.ends_with('\n') ? text : text + '\n';
}

} // namespace

Journal::Journal(std::string path, lang::SourceSet& sources, Teacher& teacher)
    : path_(std::move(path)), teacher_(teacher) {
    if (std::error_code ignored; std::filesystem::exists(path_, ignored)) {
        const std::string bytes = lang::readFile(path_, lang::SourceSet::maxSourceBytes);
        const lang::Source& source = sources.add(path_, wholeLines(lang::decode(bytes)));
        recall(source);
        if (source.text != bytes) {
            lang::replaceFile(path_, source.text);
        }
    }
    file_.open(path_, std::ios::app | std::ios::binary);
    add(Observations::root);
}

void Journal::add(Node node) {
    if (node != Observations::root) {
        file_ << lineOf(teacher_, node) << std::flush;
    }
    if (!file_) {
        throw lang::Failure({.code = &lang::codes::unwritableFile,
                             .message = fmt::format("cannot write this file: {}", std::strerror(errno)),
                             .place = lang::Place{path_}});
    }
}

void Journal::recall(const lang::Source& source) {
    if (!source.text.empty() && !source.text.starts_with('{')) {
        throw lang::Failure({.code = &codes::badSymbols,
                             .message = "this file does not hold saved queries",
                             .place = lang::Place{path_}});
    }
    std::vector<Node> ends;
    for (const Trace& trace : readTraces(source, teacher_.inputs(), "")) {
        std::vector<std::string> answer;
        for (const TraceStep& step : trace) {
            if (!step.output) {
                throw lang::Failure(codes::badSymbols, step.span, "this saved query has no outputs");
            }
            answer.push_back(*step.output);
        }
        const std::optional<Node> end = teacher_.recall(inputsOf(trace), answer);
        if (!end) {
            throw lang::Failure(codes::badSymbols, trace.front().span, "this saved query contradicts an earlier one");
        }
        ends.push_back(*end);
    }
    recalled_ = ends.size();
    const std::size_t checked = std::min(samples, ends.size());
    for (std::size_t sample = 1; sample <= checked; ++sample) {
        teacher_.confirm(ends[sample * ends.size() / checked - 1]);
    }
}

std::string journalOf(const Teacher& teacher) {
    std::string text;
    for (Node node = 1; node < teacher.observations().size(); ++node) {
        if (teacher.observations().firstChild(node) == none) {
            text += lineOf(teacher, node);
        }
    }
    return text;
}

} // namespace zrule::machines
