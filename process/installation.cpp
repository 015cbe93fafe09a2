#include "process/installation.hpp"

namespace zrule::process {

std::filesystem::path dataFolder() {
    std::error_code ignored;
    const std::filesystem::path home = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    if (home.empty()) {
        return {};
    }
    for (const std::filesystem::path& prefix : {home, home.parent_path()}) {
        if (std::filesystem::is_directory(prefix / "share" / "zrule", ignored)) {
            return prefix / "share" / "zrule";
        }
    }
    return {};
}

} // namespace zrule::process
