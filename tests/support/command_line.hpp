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

    // Throws if there is no such file, so that a check of its content cannot pass without it.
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

// The full path of a source of the installed OTP's stdlib, such as "lists.erl".
std::string stdlibFile(const std::string& name);

bool contains(std::string_view text, std::string_view part);

// The text with its first `old` replaced. Throws if there is none.
std::string replaced(std::string text, std::string_view old, std::string_view replacement);

// The member of a JSON array whose "id" is this. Throws if there is none.
nlohmann::json withId(const nlohmann::json& entries, const std::string& id);

// For a longer or another run of a seeded test.
unsigned long numberFromEnvironment(const char* name, unsigned long otherwise);

} // namespace zrule::tests
