#include "cli/session.hpp"

#include "animator/snapshot/json_document.hpp"
#include "cli/report/diagnostic_formats.hpp"
#include "cli/report/diagnostic_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace zrule::cli {
namespace {

bool wantsColour(int descriptor) {
    const char* noColour = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return ::isatty(descriptor) != 0 && (noColour == nullptr || *noColour == '\0') &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void write(std::FILE* stream, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stream);
}

// The gravest fault decides: zrule's own, then the call's, then the subject's.
Exit exitFor(const lang::Diagnostics& diagnostics) {
    constexpr std::array<std::pair<lang::Fault, Exit>, 4> ranking{{{lang::Fault::Internal, Exit::InternalError},
                                                                   {lang::Fault::Call, Exit::CallAtFault},
                                                                   {lang::Fault::Subject, Exit::SubjectAtFault},
                                                                   {lang::Fault::Undecided, Exit::Undecided}}};
    for (const auto& rank : ranking) {
        if (std::ranges::any_of(diagnostics, [&](const lang::Diagnostic& each) {
                return each.isError() && each.code->fault == rank.first;
            })) {
            return rank.second;
        }
    }
    return Exit::Holds;
}

TestCase asTestCase(const lang::Diagnostic& error, const lang::SourceSet& sources) {
    const lang::Place place = placeOf(error, sources);
    const std::string code(error.code->id);
    return {.group = "diagnostics",
            .name = place.line == 0 ? code : fmt::format("{} at {}:{}:{}", code, place.file, place.line, place.column),
            .file = place.file,
            .line = place.line,
            .result = error.code->fault == lang::Fault::Subject ? TestCase::Result::Failed : TestCase::Result::Error,
            .type = code,
            .message = error.message,
            .details = renderDiagnostic(error, sources, false)};
}

} // namespace

Session::Session(std::string format)
    : format_(std::move(format)), colourOnStdout_(format_ == "text" && wantsColour(STDOUT_FILENO)),
      colourOnStderr_(wantsColour(STDERR_FILENO)) {}

bool Session::hasPromotedWarnings() const {
    return std::ranges::any_of(diagnostics_, &lang::Diagnostic::promoted);
}

void Session::emit(const lang::Diagnostic& diagnostic) {
    diagnostics_.push_back(diagnostic);
    if (format_ == "junit" && diagnostic.isError()) {
        addTestCase(asTestCase(diagnostic, sources_));
    }
    if (format_ == "github") {
        print(diagnosticAsGithubCommand(diagnostic, sources_));
    } else if (!wantsJson() && format_ != "sarif") {
        // Results that came first must show first where both streams go to one place.
        std::fflush(stdout);
        write(stderr, format_ == "fuzz" ? diagnosticAsFuzzMessage(diagnostic, sources_)
                                        : renderDiagnostic(diagnostic, sources_, colourOnStderr_));
    }
}

void Session::report(const lang::Diagnostic& diagnostic) {
    report(lang::Diagnostics{diagnostic});
}

void Session::report(const lang::Diagnostics& diagnostics) {
    lang::Diagnostics kept = diagnostics;
    if (policy_) {
        policy_->apply(kept, sources_);
    }
    for (const lang::Diagnostic& diagnostic : kept) {
        emit(diagnostic);
    }
}

void Session::print(std::string_view text) {
    write(stdout, text);
}

void Session::printListing(std::string field, std::string_view text) {
    if (wantsJson()) {
        setField(std::move(field), animator::jsonString(text));
    } else {
        write(format_ == "sarif" ? stderr : stdout, text);
    }
}

std::string Session::paint(Colour colour, std::string_view text) const {
    return cli::paint(colour, text, colourOnStdout_);
}

void Session::setField(std::string name, std::string json) {
    std::erase_if(fields_, [&](const auto& field) { return field.first == name; });
    fields_.emplace_back(std::move(name), std::move(json));
}

void Session::setFields(std::string object) {
    object.erase(object.rfind('}')).erase(0, object.find('{') + 1);
    furtherFields_ += object + ',';
}

Exit Session::finish(Exit outcome) {
    if (wantsJson()) {
        print("{");
        print(furtherFields_);
        for (const auto& [name, json] : fields_) {
            print("\"" + name + "\":");
            print(json);
            print(",");
        }
        print("\"diagnostics\":" + diagnosticsAsJson(diagnostics_, sources_) + "}\n");
    }
    if (format_ == "sarif") {
        print(diagnosticsAsSarif(diagnostics_, sources_));
    }
    if (format_ == "junit") {
        print(asJunit(testCases_));
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        write(stderr, "zrule: error: cannot write to standard output [unwritable-file]\n");
        return Exit::CallAtFault;
    }
    const Exit reported = exitFor(diagnostics_);
    return outcome == Exit::Holds || reported == Exit::InternalError ? reported : outcome;
}

} // namespace zrule::cli
