#pragma once

#include "languages/edit/tokens.hpp"
#include "languages/program/program.hpp"
#include "process/line_channel.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

#include <filesystem>
#include <memory>

namespace zrule::languages {

// The function with which a program starts. No request is about it, since the program could then not be run.
inline constexpr std::string_view entryPoint = "main";

class Versions;
struct VersionSources;

struct ReadOptions {
    std::vector<std::string> includePaths;
    std::vector<std::string> definitions; // NAME or NAME=VALUE
};

// What a compiler and a run make of a program.
struct Behaviour {
    enum class Status : std::uint8_t {
        Rejected, // it does not compile
        Compiled, // it has no entry point, or was not to be run
        Ended,
        TimedOut,
    };

    Status status = Status::Rejected;
    // Rejected: the compiler's first error. Compiled: why it is no whole program, if it is not. Ended: what it printed,
    // and how it ended.
    std::string text;
    bool isDoubtful = false; // the compiler warns that what it does may be undefined
    bool hasRaised = false;  // it ended with an exception or by a signal
};

struct GeneratorKnobs {
    std::uint64_t seed = 1;
    std::size_t size = 20;        // about this many statements
    std::size_t nesting = 3;      // scopes within a function, at most
    std::size_t rarePercent = 20; // the share of statements and declarations that use a rare construct
};

// A program written from a state, and where each of the state's nodes stands in it.
struct Rendering {
    SourceFiles files;
    std::vector<std::optional<Range>> names; // by NodeId
};

// Real code of one language, to programs and back. An object may keep a helper process, so it serves one thread.
// A tool that is not installed is a lang::Failure that says what to install.
class Language {
public:
    virtual ~Language() = default;

    // As on the command line, and as the Language Server Protocol calls it.
    [[nodiscard]] virtual std::string_view name() const = 0;

    // Whether a file in a folder is one to read, as opposed to a header or something else.
    [[nodiscard]] virtual bool isUnit(const std::filesystem::path& file) const = 0;

    // A file that does not parse is an error, and a construct that is not understood a warning and a fixed node.
    virtual Program read(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                         lang::Diagnostics& diagnostics) = 0;

    // Two versions of a program, for comparing their functions. Null if it reports an error.
    virtual std::unique_ptr<Versions> readVersions(VersionSources sources, lang::Diagnostics& diagnostics) = 0;

    // The text of a name for a node of that kind, with any quotes. None if the name cannot be spelt.
    [[nodiscard]] virtual std::optional<std::string> spell(std::string_view name, Kind kind) const = 0;

    [[nodiscard]] virtual Lexicon lexicon() const = 0;

    // Compiles with the language's reference compiler, and runs the entry point unless the limit is 0.
    virtual Behaviour observe(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                              process::Seconds limit) = 0;

    // The files by which a language server at the root of a project learns the options.
    [[nodiscard]] virtual SourceFiles projectFiles(const ReadOptions& /*options*/) const { return {}; }

    // A whole program that prints the value of every use. None if no program has that state's scopes and names.
    [[nodiscard]] virtual std::optional<Rendering> render(const Program& state) const = 0;

    // Likewise a program that prints every use, a statement to a line.
    [[nodiscard]] virtual SourceFiles generate(const GeneratorKnobs& knobs) const = 0;
};

} // namespace zrule::languages
