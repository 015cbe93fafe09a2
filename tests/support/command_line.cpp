#include "tests/support/command_line.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace zrule::tests {

nlohmann::json Run::json() const {
    return nlohmann::json::parse(out);
}

Workspace::Workspace() {
    std::string pattern = (std::filesystem::temp_directory_path() / "zrule-test-XXXXXX").string();
    if (::mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make a scratch folder");
    }
    path_ = pattern;
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void Workspace::write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << content;
}

std::string Workspace::read(const std::string& name) const {
    const std::ifstream file(path_ / name, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + name);
    }
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

Run Workspace::zrule(const std::vector<std::string>& arguments, std::string_view input) const {
    std::vector<std::string> words{zruleBinary()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return execute(words, input);
}

Run Workspace::execute(const std::vector<std::string>& words, std::string_view input) const {
    write(".stdin", input);
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (const std::string& word : words) {
        argv.push_back(const_cast<char*>(word.c_str()));
    }
    argv.push_back(nullptr);
    std::fflush(nullptr);
    const pid_t child = ::fork();
    if (child == 0) {
        // No test may read or fill the cache of the user who runs it.
        ::setenv("XDG_CACHE_HOME", (path_ / ".cache").c_str(), 1);
        if (::chdir(path_.c_str()) == 0 && std::freopen(".stdin", "r", stdin) != nullptr &&
            std::freopen(".stdout", "w", stdout) != nullptr && std::freopen(".stderr", "w", stderr) != nullptr) {
            ::execvp(argv[0], argv.data());
        }
        ::_exit(127);
    }
    int status = 0;
    if (child < 0 || ::waitpid(child, &status, 0) != child) {
        throw std::runtime_error("cannot run " + words.front());
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read(".stdout"), read(".stderr")};
}

std::string zruleBinary() {
    return ZRULE_BINARY;
}

std::string projectFile(const std::string& relative) {
    return std::string(ZRULE_SOURCE_DIR) + "/" + relative;
}

std::string stdlibFile(const std::string& name) {
    const Run folder = Workspace().execute({"erl", "-noshell", "-eval", "io:put_chars(code:lib_dir(stdlib)), halt()."});
    return folder.out + "/src/" + name;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string replaced(std::string text, std::string_view old, std::string_view replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

nlohmann::json withId(const nlohmann::json& entries, const std::string& id) {
    for (const nlohmann::json& entry : entries) {
        if (entry.at("id") == id) {
            return entry;
        }
    }
    throw std::invalid_argument("no entry has the id " + id);
}

unsigned long numberFromEnvironment(const char* name, unsigned long otherwise) {
    const char* value = std::getenv(name);
    return value == nullptr ? otherwise : std::stoul(value);
}

} // namespace zrule::tests
