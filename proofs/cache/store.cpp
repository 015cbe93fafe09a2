#include "proofs/cache/store.hpp"

#include "process/identity.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"
#include "spec-lang/source/digest.hpp"
#include "spec-lang/source/file.hpp"

#include <z3.h>

#include <chrono>
#include <cstdlib>
#include <fstream>

namespace zrule::proofs {
namespace {

namespace fs = std::filesystem;
using Clock = fs::file_time_type::clock;

constexpr std::string_view extension = ".verdict";
constexpr std::size_t maxEntryBytes = std::size_t{64} << 20U;
constexpr std::chrono::days lifetime{30};

// An entry's first line. It covers the name too, so that an entry under the wrong name is damaged.
std::string sealOf(const fs::path& path, std::string_view text) {
    return lang::Digest().add(path.filename().string()).add(text).hex() + "\n";
}

// The folder may be one that holds other files too. A draft that a killed run has left counts as an entry.
bool isEntry(const std::string& name) {
    return name.find_first_not_of("0123456789abcdef") == lang::Digest::hexDigits &&
           name.substr(lang::Digest::hexDigits).starts_with(extension);
}

bool isOlderThan(const fs::path& path, std::chrono::days age) {
    std::error_code absent;
    const fs::file_time_type written = fs::last_write_time(path, absent);
    return absent || written < Clock::now() - age;
}

} // namespace

Store::Store(fs::path folder) : folder_(std::move(folder)), build_(process::identityOfProgram()) {}

std::optional<fs::path> Store::defaultFolder() {
    for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, std::pair{"HOME", ".cache"}}) {
        // The XDG specification has a relative path ignored.
        if (const char* value = std::getenv(variable); value != nullptr && fs::path(value).is_absolute()) {
            return fs::path(value) / below / "zrule" / "proofs";
        }
    }
    return std::nullopt;
}

fs::path Store::pathOf(std::string_view key) const {
    return folder_ / lang::Digest().add(build_).add(Z3_get_full_version()).add(key).hex().append(extension);
}

std::optional<std::string> Store::find(std::string_view key) const {
    const fs::path path = pathOf(key);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) {
        return std::nullopt;
    }
    try {
        const std::string entry = lang::readFile(path, maxEntryBytes);
        std::string text = entry.substr(entry.find('\n') + 1);
        if (!entry.starts_with(sealOf(path, text))) {
            return std::nullopt;
        }
        fs::last_write_time(path, Clock::now(), ignored);
        return text;
    } catch (const lang::Failure&) {
        return std::nullopt;
    }
}

bool Store::keep(std::string_view key, std::string_view text) const {
    if (build_.empty()) {
        return false;
    }
    const fs::path path = pathOf(key);
    try {
        fs::create_directories(folder_);
        lang::replaceFile(path, sealOf(path, text).append(text));
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

void Store::prune() const {
    const fs::path stamp = folder_ / "zrule-pruned";
    if (!isOlderThan(stamp, std::chrono::days{1}) || !std::ofstream(stamp)) {
        return;
    }
    std::error_code failure;
    for (fs::directory_iterator file(folder_, failure); !failure && file != end(file); file.increment(failure)) {
        if (isEntry(file->path().filename()) && isOlderThan(file->path(), lifetime)) {
            std::error_code ignored;
            fs::remove(file->path(), ignored);
        }
    }
}

} // namespace zrule::proofs
