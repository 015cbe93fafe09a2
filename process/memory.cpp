#include "process/memory.hpp"

#include <algorithm>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace zrule::process {

void capMemory(std::size_t extraBytes) {
    std::size_t inheritedPages = 0;
    std::ifstream("/proc/self/statm") >> inheritedPages;
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    const rlim_t wanted = inheritedPages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE)) + extraBytes;
    limit.rlim_cur = std::min(limit.rlim_cur, wanted);
    setrlimit(RLIMIT_AS, &limit);
}

} // namespace zrule::process
