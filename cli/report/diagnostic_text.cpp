#include "cli/report/diagnostic_text.hpp"

#include "cli/report/colour.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

namespace zrule::cli {
namespace {

// A longer line is shown only around the phrase.
constexpr std::size_t contextBytes = 80;

// A user's text must not steer the terminal, and a tab would shift the underline.
std::string printable(std::string_view text) {
    std::string shown;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const bool isWideControl =
            byte == 0xC2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0;
        if (byte == '\t') {
            shown += "    ";
        } else if (byte < 0x20 || byte == 0x7F || isWideControl) {
            shown += "\uFFFD";
            at += isWideControl ? 1 : 0;
        } else {
            shown += text[at];
        }
    }
    return shown;
}

std::string firstPart(std::string_view text) {
    if (text.size() <= contextBytes) {
        return printable(text);
    }
    std::size_t end = contextBytes;
    while (end > 0 && lang::continuesCharacter(text[end])) {
        --end;
    }
    return printable(text.substr(0, end)) + "...";
}

std::string lastPart(std::string_view text) {
    if (text.size() <= contextBytes) {
        return printable(text);
    }
    std::size_t begin = text.size() - contextBytes;
    while (begin < text.size() && lang::continuesCharacter(text[begin])) {
        ++begin;
    }
    return "..." + printable(text.substr(begin));
}

std::string excerpt(lang::Span span, const lang::SourceSet& sources, Colour colour, bool inColour) {
    if (!span.isKnown() || sources.sourceOf(span).isBuiltIn) {
        return {};
    }
    const lang::Span line = sources.lineOf(span);
    const std::uint32_t end = std::min(span.end, line.end);
    const std::string before = lastPart(sources.text({line.begin, span.begin}));
    const std::string phrase = firstPart(sources.text({span.begin, end}));
    const std::string after = end - span.begin > contextBytes ? "" : firstPart(sources.text({end, line.end}));
    const std::string underline = "^" + std::string(std::max<std::size_t>(lang::countCharacters(phrase), 1) - 1, '~');
    return fmt::format("{} {}{}{}\n{} {}{}\n",
                       paint(Colour::Dim, fmt::format("{:>5} |", sources.place(span).line), inColour), before, phrase,
                       after, paint(Colour::Dim, "      |", inColour), std::string(lang::countCharacters(before), ' '),
                       paint(colour, underline, inColour));
}

std::string prefixFor(const lang::Place& place) {
    if (place.line == 0) {
        return place.file.empty() ? "zrule:" : printable(place.file) + ":";
    }
    return fmt::format("{}:{}:{}:", printable(place.file), place.line, place.column);
}

} // namespace

lang::Place placeOf(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources) {
    return diagnostic.place ? *diagnostic.place : sources.place(diagnostic.span);
}

std::string_view severityName(lang::Severity severity) {
    return severity == lang::Severity::Error ? "error" : severity == lang::Severity::Warning ? "warning" : "note";
}

std::string renderDiagnostic(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources, bool inColour) {
    const lang::Severity severity = diagnostic.severity();
    const Colour colour = severity == lang::Severity::Error     ? Colour::Red
                          : severity == lang::Severity::Warning ? Colour::Yellow
                                                                : Colour::Blue;
    std::string text =
        fmt::format("{} {} {} {}\n", paint(Colour::Bold, prefixFor(placeOf(diagnostic, sources)), inColour),
                    paint(colour, fmt::format("{}:", severityName(severity)), inColour), printable(diagnostic.message),
                    paint(Colour::Dim, fmt::format("[{}]", diagnostic.code->id), inColour));
    text += excerpt(diagnostic.span, sources, colour, inColour);
    std::size_t labelWidth = 0;
    for (const lang::Diagnostic::Detail& detail : diagnostic.details) {
        labelWidth = std::max(labelWidth, detail.label.size() + 1);
    }
    for (const lang::Diagnostic::Detail& detail : diagnostic.details) {
        text += fmt::format("        {:<{}} {}\n", detail.label + ":", labelWidth, printable(detail.text));
    }
    if (!diagnostic.help.empty()) {
        text += fmt::format("        {} {}\n", paint(Colour::Green, "help:", inColour), printable(diagnostic.help));
    }
    for (const lang::Diagnostic::Note& note : diagnostic.notes) {
        if (note.span.isKnown() && sources.sourceOf(note.span).isBuiltIn) {
            text += fmt::format("        {} {} is in the toolkit\n", paint(Colour::Blue, "note:", inColour),
                                printable(note.text));
            continue;
        }
        text += fmt::format("{} {} {}\n", prefixFor(sources.place(note.span)), paint(Colour::Blue, "note:", inColour),
                            printable(note.text));
        text += excerpt(note.span, sources, Colour::Blue, inColour);
    }
    return text;
}

std::string fullMessage(const lang::Diagnostic& diagnostic) {
    std::string text = diagnostic.message;
    for (const lang::Diagnostic::Detail& detail : diagnostic.details) {
        text += fmt::format("\n{}: {}", detail.label, detail.text);
    }
    return diagnostic.help.empty() ? text : text + "\nhelp: " + diagnostic.help;
}

} // namespace zrule::cli
