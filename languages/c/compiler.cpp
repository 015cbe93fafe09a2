#include "languages/c/compiler.hpp"

#include "languages/codes.hpp"
#include "languages/edit/diff.hpp"
#include "languages/edit/folder.hpp"
#include "process/child.hpp"
#include "process/command_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace zrule::languages::c {
namespace {

namespace fs = std::filesystem;
using Status = Behaviour::Status;

constexpr process::Seconds timeToCompile{600};
constexpr std::size_t longestOutput = std::size_t{1} << 20U;

process::Completion compile(const std::vector<fs::path>& units, const ReadOptions& options,
                            const std::vector<std::string>& more) {
    const char* chosen = std::getenv("CC");
    const std::string command = chosen != nullptr && *chosen != '\0' ? chosen : "gcc";
    const auto fail = [&](std::string_view cause) {
        return lang::Failure({.code = &codes::missingTool,
                              .message = fmt::format("cannot compile with `{}`: {}", command, cause),
                              .help = "install a C compiler (Debian: gcc), or set CC"});
    };
    try {
        std::vector<std::string> words = process::splitCommand(command);
        // Its messages are read, so they must be in English.
        words.insert(words.begin(), {"env", "LC_ALL=C"});
        words.insert(words.end(), {"-pipe", "-Wreturn-type", "-Wuninitialized", "-Winit-self", "-Wformat", "-xc"});
        std::ranges::move(flagsFor(options), std::back_inserter(words));
        std::ranges::transform(units, std::back_inserter(words),
                               [](const fs::path& unit) { return fs::absolute(unit); });
        words.insert(words.end(), more.begin(), more.end());
        process::Completion completion =
            process::runChild(words, timeToCompile, {.maxErrorBytes = longestOutput << 8U});
        if (!completion.ending.starts_with("exited")) {
            throw fail("it did not finish");
        }
        if (completion.errors.starts_with("env:")) {
            throw fail("it cannot be started");
        }
        return completion;
    } catch (const std::system_error& error) {
        throw fail(error.code().message());
    } catch (const std::invalid_argument& error) {
        throw fail(error.what());
    }
}

// Without its place, which is in a scratch folder.
std::string firstError(const std::string& errors) {
    for (std::string_view line : splitLines(errors)) {
        line = line.substr(0, line.find('\n'));
        for (const std::string_view start : {"undefined reference", "multiple definition", "error: "}) {
            if (const std::size_t at = line.find(start); at != std::string_view::npos) {
                return std::string(line.substr(at, line.find("; /", at) - at));
            }
        }
    }
    return "the compiler failed";
}

bool failedToLink(const process::Completion& built) {
    return !built.succeeded() && (built.errors.find("ld returned") != std::string::npos ||
                                  built.errors.find("linker command failed") != std::string::npos);
}

// These are the statuses of `env`, of a shell and of the dynamic loader.
bool couldNotStart(const process::Completion& ran) {
    return (ran.ending == "exited with status 126" || ran.ending == "exited with status 127") &&
           ran.errors.find("./program") != std::string::npos;
}

bool warnsOfUndefined(const std::string& errors) {
    return std::ranges::any_of(
        std::array{"[-Wreturn-type]", "[-Wuninitialized]", "[-Wformat=]", "[-Wimplicit-", "[-Wint-conversion]"},
        [&](const char* warning) { return errors.find(warning) != std::string::npos; });
}

} // namespace

std::vector<std::string> flagsFor(const ReadOptions& options) {
    std::vector<std::string> flags;
    flags.reserve(options.includePaths.size() + options.definitions.size());
    for (const std::string& path : options.includePaths) {
        flags.push_back("-I" + (path.empty() ? "." : path));
    }
    for (const std::string& definition : options.definitions) {
        if (!definition.empty()) {
            flags.push_back("-D" + definition);
        }
    }
    return flags;
}

Behaviour compileAndRun(const std::vector<fs::path>& units, const ReadOptions& options, process::Seconds limit,
                        std::vector<std::string> flags) {
    const ScratchFolder folder;
    flags.insert(flags.end(), {"-o", folder.path() / "program"});
    process::Completion built = compile(units, options, flags);
    // Most programs do without the mathematical library, which slows the linker.
    if (failedToLink(built)) {
        flags.emplace_back("-lm");
        built = compile(units, options, flags);
    }
    const bool isDoubtful = warnsOfUndefined(built.errors);
    if (!built.succeeded()) {
        return {failedToLink(built) ? Status::Compiled : Status::Rejected, firstError(built.errors), isDoubtful};
    }
    if (!fs::exists(folder.path() / "program")) {
        throw lang::Failure({.code = &codes::missingTool,
                             .message = "the C compiler reports success, but makes no program",
                             .help = "install a C compiler (Debian: gcc), or set CC"});
    }
    if (limit <= process::Seconds::zero()) {
        return {Status::Compiled, "", isDoubtful};
    }
    const process::Completion ran =
        process::runChild({"env", "-C", folder.path(), "./program"}, limit, {.maxLineBytes = longestOutput});
    if (ran.status != process::Reception::Status::Closed) {
        return {Status::TimedOut, "", isDoubtful};
    }
    // A program that cannot start would end alike before and after any edit.
    if (couldNotStart(ran)) {
        throw lang::Failure(
            {.code = &codes::missingTool,
             .message = "a compiled program cannot be started: " + ran.errors.substr(0, ran.errors.find('\n')),
             .help = "CC must compile for this machine, and TMPDIR must allow programs to run"});
    }
    return {Status::Ended, ran.succeeded() ? ran.output : ran.output + ran.ending + '\n', isDoubtful,
            !ran.ending.starts_with("exited")};
}

} // namespace zrule::languages::c
