#pragma once

#include <chrono>
#include <string_view>

namespace zrule::cli {

// A line on stderr, if that is a terminal, which is rewritten as work goes on and wiped at its end.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    // For work with very many steps: whether it is time to show another.
    [[nodiscard]] bool isDue() const;

    void show(std::string_view text);

    void wipe();

private:
    using Clock = std::chrono::steady_clock;

    bool isTerminal_;
    bool isShown_ = false;
    Clock::time_point last_ = Clock::now();
};

} // namespace zrule::cli
