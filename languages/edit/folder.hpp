#pragma once

#include "languages/program/program.hpp"

#include <filesystem>

namespace zrule::languages {

// Writes each file at its relative path under the folder, which is made if need be. Throws lang::Failure.
void writeFiles(const std::filesystem::path& folder, const SourceFiles& files);

// A folder for temporary files that lasts as long as the object.
class ScratchFolder {
public:
    // Throws lang::Failure if it cannot be made.
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    // Leaves it with just these files.
    void hold(const SourceFiles& files) const;

private:
    std::filesystem::path path_;
};

} // namespace zrule::languages
