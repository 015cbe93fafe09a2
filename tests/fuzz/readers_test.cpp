#include "tests/fuzz/targets.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

namespace zrule::tests::fuzz {
namespace {

TEST_CASE("each target takes its seeds, whole and cut short") {
    constexpr std::size_t cuts = 12;
    const Workspace workspace;
    for (const Target& target : targets()) {
        const std::filesystem::path folder = projectFile("tests/fuzz/seeds/" + std::string(target.name));
        for (const std::filesystem::directory_entry& seed : std::filesystem::directory_iterator(folder)) {
            const std::string bytes = workspace.read(seed.path());
            for (std::size_t cut = 0; cut <= cuts; ++cut) {
                const std::size_t length = bytes.size() * cut / cuts;
                INFO(seed.path(), ", the first ", length, " bytes");
                CHECK_NOTHROW(target.feed(bytes.substr(0, length)));
            }
        }
    }
}

} // namespace
} // namespace zrule::tests::fuzz
