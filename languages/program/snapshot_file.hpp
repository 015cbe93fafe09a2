#pragma once

#include "languages/program/program.hpp"

#include <filesystem>

namespace zrule::animator {
class JsonDocument;
}

namespace zrule::languages {

// A snapshot with the program's "state", and under "source" the files and ranges that it came from. Relative paths are
// written as seen from `folder`.
std::string snapshotText(const Program& program, std::string_view language, const std::filesystem::path& folder);

// A snapshot of the state alone.
std::string snapshotText(const Program& program);

struct SavedSource {
    std::string language;
    Program program; // its files, the ranges of its nodes and the labels of its scopes, and nothing of the state
};

// Reads the files that a snapshot's "source" names, from `folder` or else the current one. None if it has no such
// field. Throws lang::Failure if the field is malformed, or a file has changed since.
std::optional<SavedSource> readSource(const animator::JsonDocument& snapshot, const std::filesystem::path& folder);

} // namespace zrule::languages
