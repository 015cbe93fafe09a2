#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace zrule::tests {

struct Run {
    int exitCode = -1; // negative if a signal ended it
    std::string out;
    std::string err;

    [[nodiscard]] nlohmann::json json() const;
};

// A folder that lasts as long as one test, in which the built zrule runs as a user would run it.
class Workspace {
public:
    Workspace();
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    void write(const std::string& name, std::string_view content) const;
    [[nodiscard]] std::string read(const std::string& name) const;

    [[nodiscard]] Run zrule(const std::vector<std::string>& arguments, std::string_view input = {}) const;

    // The first word is the program.
    [[nodiscard]] Run execute(const std::vector<std::string>& words, std::string_view input = {}) const;

private:
    std::filesystem::path path_;
};

std::string zruleBinary();

// The full path of a file of the project, such as "specs/rename.tex".
std::string projectFile(const std::string& relative);

bool contains(std::string_view text, std::string_view part);

} // namespace zrule::tests
