#pragma once

#include "process/descriptor.hpp"

#include <array>
#include <string>
#include <vector>

namespace zrule::process {

// Runs a program under a small process of its own, the keeper, which kills the program and all its descendants when the
// program ends, when this object is destroyed, or when this process dies. A signal handler could not do the last, since
// SIGKILL has none.
class Keeper {
public:
    // `streams` become the program's stdin, stdout and stderr. Throws std::system_error if it cannot start.
    Keeper(const std::vector<std::string>& words, const std::array<int, 3>& streams);
    ~Keeper();
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;

    // It becomes readable once the program and its descendants are gone.
    [[nodiscard]] int endSignal() const { return lifeline_.number(); }

    // Waits for that, and says how the program ended, such as "exited with status 1". To be called once.
    std::string awaitEnd();

private:
    void dismiss();

    Descriptor lifeline_;
    pid_t keeper_ = -1;
};

} // namespace zrule::process
