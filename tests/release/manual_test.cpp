#include "tests/release/replay.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <regex>
#include <span>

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

// The README comes first.
std::vector<fs::path> manualPages() {
    std::vector<fs::path> pages{projectFile("README.md")};
    for (const fs::directory_entry& entry : fs::directory_iterator(projectFile("docs"))) {
        if (entry.path().extension() == ".md") {
            pages.push_back(entry.path());
        }
    }
    return pages;
}

} // namespace

TEST_CASE("each command of the manual works as shown") {
    for (const fs::path& page : manualPages()) {
        SUBCASE(page.filename().c_str()) {
            const std::string text = Workspace().read(page);
            CHECK((replayPage(page) > 0) == (contains(text, "```sh\n") || contains(text, "```console\n")));
        }
    }
}

TEST_CASE("the REPL goes on a terminal as the manual shows") {
    const Workspace workspace;
    fs::create_directory_symlink(projectFile("specs"), workspace.path() / "specs");
    const std::string page = workspace.read(projectFile("docs/repl.md"));
    std::smatch shown;
    REQUIRE(std::regex_search(page, shown, std::regex("```text\n\\$ zrule (.*)\n([^`]*)```")));

    const std::string command = "'" + zruleBinary() + "' " + shown.str(1);
    Run run =
        workspace.execute({"env", "TERM=dumb", "script", "--quiet", "--return", "--command", command, "/dev/null"},
                          ":apply RenameVar node=step_n\nK\n\\ran name\n:quit\n");
    std::erase(run.out, '\r');
    CHECK(run.exitCode == 0);
    CHECK_MESSAGE(contains(run.out, shown.str(2)), run.out);
}

TEST_CASE("each link of the manual has its target, and the README lists each page") {
    const Workspace workspace;
    const std::vector<fs::path> pages = manualPages();
    for (const fs::path& page : std::span(pages).subspan(1)) {
        CHECK_MESSAGE(contains(workspace.read(pages.front()), "(docs/" + page.filename().string() + ")"), page);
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
