#include "cli/report/progress_line.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace zrule::cli {
namespace {

bool canRewriteLines() {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

} // namespace

ProgressLine::ProgressLine() : isTerminal_(canRewriteLines()) {}

ProgressLine::~ProgressLine() {
    wipe();
}

bool ProgressLine::isDue() const {
    return isTerminal_ && Clock::now() - last_ >= std::chrono::milliseconds(200);
}

void ProgressLine::show(std::string_view text) {
    if (isTerminal_) {
        last_ = Clock::now();
        isShown_ = true;
        std::fputs(fmt::format("\r{}\033[K", text).c_str(), stderr);
    }
}

void ProgressLine::wipe() {
    if (isShown_) {
        isShown_ = false;
        std::fputs("\r\033[K", stderr);
    }
}

} // namespace zrule::cli
