#include "languages/edit/folder.hpp"

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/file.hpp"

#include <cstdlib>
#include <fstream>

namespace zrule::languages {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& path, std::error_code error) {
    throw lang::Failure({.code = &lang::codes::unwritableFile,
                         .message = "cannot write here: " + error.message(),
                         .place = lang::Place{path.string()}});
}

void makeFolder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error); error) {
        failToWrite(folder, error);
    }
}

} // namespace

void writeFiles(const fs::path& folder, const SourceFiles& files) {
    for (const SourceFile& file : files) {
        makeFolder((folder / file.path).parent_path());
    }
    // Only now, so that a file in the place of a folder stops it before any is written.
    for (const SourceFile& file : files) {
        lang::replaceFile(folder / file.path, file.text);
    }
}

ScratchFolder::ScratchFolder() {
    std::error_code error;
    const fs::path temporary = fs::temp_directory_path(error);
    // Tools name files by their real paths.
    std::string pattern = (error ? temporary : fs::canonical(temporary, error)) / "zrule-XXXXXX";
    if (error || ::mkdtemp(pattern.data()) == nullptr) {
        failToWrite(error ? "$TMPDIR" : temporary, error ? error : std::error_code(errno, std::generic_category()));
    }
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

// Nothing here needs to survive a crash, so the files are not replaced atomically, which would wait for the disk.
void ScratchFolder::hold(const SourceFiles& files) const {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_, ignored)) {
        fs::remove_all(entry.path(), ignored);
    }
    for (const SourceFile& file : files) {
        const fs::path path = path_ / file.path;
        makeFolder(path.parent_path());
        if (!(std::ofstream(path, std::ios::binary) << file.text << std::flush)) {
            failToWrite(path, {errno, std::generic_category()});
        }
    }
}

} // namespace zrule::languages
