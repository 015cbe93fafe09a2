#pragma once

#include "spec-lang/source/source_set.hpp"

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace zrule::lang {

enum class Severity : std::uint8_t { Error, Warning, Note };

// Who is to blame for an error, which decides the exit code.
enum class Fault : std::uint8_t {
    Subject,   // the specification, the snapshot or the implementation
    Call,      // bad usage, an unreadable file, input past a stated limit
    Undecided, // a time, memory or search limit was reached
    Internal,  // zrule itself
};

// A kind of diagnostic. Each library lists its own in a codes.hpp. The id is public and never changes.
struct Code {
    std::string_view id;
    std::string_view summary;
    Fault fault = Fault::Subject;
    Severity severity = Severity::Error;
};

struct Diagnostic {
    // A labelled fact under the source line, such as the type found.
    struct Detail {
        std::string label;
        std::string text;
    };

    // Another place that is involved, such as a declaration.
    struct Note {
        Span span;
        std::string text;
    };

    const Code* code = nullptr;
    Span span;
    std::string message;
    std::vector<Detail> details;
    std::vector<Note> notes;
    std::string help;
    std::optional<Place> place; // stands in for the span where the file is not in the SourceSet
    bool promoted = false;      // a warning that counts as an error

    [[nodiscard]] Severity severity() const { return promoted ? Severity::Error : code->severity; }

    [[nodiscard]] bool isError() const { return severity() == Severity::Error; }

    Diagnostic& with(std::string label, std::string text) {
        details.push_back({std::move(label), std::move(text)});
        return *this;
    }

    Diagnostic& note(Span where, std::string text) {
        notes.push_back({where, std::move(text)});
        return *this;
    }

    Diagnostic& suggest(std::string text) {
        help = std::move(text);
        return *this;
    }
};

using Diagnostics = std::vector<Diagnostic>;

bool hasErrors(const Diagnostics& diagnostics);

// Adds a diagnostic, and returns it so that details can follow.
Diagnostic& report(Diagnostics& diagnostics, const Code& code, Span span, std::string message);

// A fault after which the work in hand cannot go on.
class Failure : public std::runtime_error {
public:
    explicit Failure(Diagnostic diagnostic);
    Failure(const Code& code, Span span, std::string message);

    [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

} // namespace zrule::lang
