#include "tests/support/command_line.hpp"
#include "tests/support/manual.hpp"

#include <doctest/doctest.h>

#include <regex>

using namespace zrule::tests;
namespace fs = std::filesystem;

namespace {

// The anchors that GitHub makes of the headings, each between blanks.
std::string anchorsIn(const std::string& page) {
    std::string anchors = " ";
    const std::regex heading("\n#+ (.*)");
    for (std::sregex_iterator found(page.begin(), page.end(), heading); found != std::sregex_iterator(); ++found) {
        for (const unsigned char letter : found->str(1)) {
            if (std::isalnum(letter) != 0 || letter == ' ' || letter == '-') {
                anchors += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
            }
        }
        anchors += ' ';
    }
    return anchors;
}

} // namespace

TEST_CASE("the tutorial works word for word") {
    CHECK(replayPage("docs/tutorial.md") == 11);
}

TEST_CASE("each link of the manual has its target, and the README lists each page") {
    const Workspace workspace;
    std::vector<fs::path> pages{projectFile("README.md")};
    for (const fs::directory_entry& entry : fs::directory_iterator(projectFile("docs"))) {
        if (entry.path().extension() == ".md") {
            pages.push_back(entry.path());
            CHECK_MESSAGE(contains(workspace.read(pages.front()), "(docs/" + entry.path().filename().string() + ")"),
                          entry.path());
        }
    }
    const std::regex link(R"(\]\(([-\w./]*)(?:#([-\w]+))?\)(?!`))");
    for (const fs::path& path : pages) {
        const std::string page = workspace.read(path);
        for (std::sregex_iterator found(page.begin(), page.end(), link); found != std::sregex_iterator(); ++found) {
            INFO(path, ": ", found->str());
            const fs::path target = found->length(1) == 0 ? path : path.parent_path() / found->str(1);
            REQUIRE(fs::exists(target));
            CHECK((found->length(2) == 0 || contains(anchorsIn(workspace.read(target)), " " + found->str(2) + " ")));
        }
    }
}
