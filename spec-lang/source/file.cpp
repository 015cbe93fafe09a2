#include "spec-lang/source/file.hpp"

#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace zrule::lang {
namespace {

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}

    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

[[noreturn]] void failWithErrno(const Code& code, std::string_view action, const std::string& path) {
    const std::string reason = std::generic_category().message(errno);
    throw Failure({.code = &code, .message = fmt::format("cannot {} the file: {}", action, reason), .place = {{path}}});
}

[[noreturn]] void failTooLarge(const std::string& path, std::size_t maxBytes) {
    throw Failure({.code = &codes::inputLimit,
                   .message = fmt::format("the file is larger than the limit of {} MiB", maxBytes >> 20U),
                   .place = {{path}}});
}

bool writeAll(int descriptor, std::string_view content) {
    while (!content.empty()) {
        const ssize_t written = ::write(descriptor, content.data(), content.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        content.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return true;
}

} // namespace

std::string readFile(const std::string& path, std::size_t maxBytes) {
    const Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status = {};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0) {
        failWithErrno(codes::unreadableFile, "read", path);
    }
    const auto expected = static_cast<std::size_t>(S_ISREG(status.st_mode) ? status.st_size : 0);
    if (expected > maxBytes) {
        failTooLarge(path, maxBytes);
    }
    constexpr std::size_t spare = 4096;
    std::string bytes(expected + spare, '\0');
    std::size_t filled = 0;
    while (const ssize_t count = ::read(file.number(), bytes.data() + filled, bytes.size() - filled)) {
        if (count < 0 && errno != EINTR) {
            failWithErrno(codes::unreadableFile, "read", path);
        }
        filled += count < 0 ? 0 : static_cast<std::size_t>(count);
        if (filled > maxBytes) {
            failTooLarge(path, maxBytes);
        }
        if (filled == bytes.size()) {
            bytes.resize(std::min(2 * filled, maxBytes + 1));
        }
    }
    bytes.resize(filled);
    return bytes;
}

void replaceFile(const std::string& path, std::string_view content) {
    struct stat status = {};
    const bool exists = ::stat(path.c_str(), &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        // A device or a pipe cannot be replaced, only written to.
        const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (stream.number() < 0 || !writeAll(stream.number(), content)) {
            failWithErrno(codes::unwritableFile, "write", path);
        }
        return;
    }
    const std::string target = exists ? std::filesystem::canonical(path).string() : path;
    const std::string draft = fmt::format("{}.{}.tmp", target, ::getpid());
    const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.number() < 0) {
        failWithErrno(codes::unwritableFile, "write", path);
    }
    const bool replaced = (!exists || ::fchmod(file.number(), status.st_mode) == 0) &&
                          writeAll(file.number(), content) && ::fsync(file.number()) == 0 &&
                          std::rename(draft.c_str(), target.c_str()) == 0;
    if (!replaced) {
        const int cause = errno;
        ::unlink(draft.c_str());
        errno = cause;
        failWithErrno(codes::unwritableFile, "write", path);
    }
}

} // namespace zrule::lang
