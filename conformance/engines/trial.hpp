#pragma once

#include "languages/language.hpp"

#include <variant>

namespace zrule::conformance::engines {

using languages::Kind;
using languages::NodeId;
using languages::Program;
using languages::Range;
using languages::SourceFiles;

// Source code that can be written to any folder. Its paths are relative, apart from include paths outside it.
struct Project {
    SourceFiles files;
    std::vector<std::string> units;
    languages::ReadOptions options;
    bool isGenerated = true; // and not a user's code, which runs only on request

    [[nodiscard]] languages::ReadOptions optionsAt(const std::filesystem::path& root) const;
    [[nodiscard]] std::size_t bytes() const;
};

// A node by its text, so that it can be found again after other text has gone.
struct NodeInput {
    Range range;
    Kind kind = Kind::Use;
    std::optional<std::string> name;
    std::optional<std::uint32_t> arity;
};

struct NameInput {
    std::string name;
};

struct ScopeInput {
    std::string label;
};

using NumbersInput = std::vector<std::uint32_t>;

struct Input {
    std::string key;
    std::variant<NodeInput, NameInput, ScopeInput, NumbersInput> value;
};

using Inputs = std::vector<Input>;

// One request to an engine.
struct Trial {
    Project project;
    Inputs inputs;
};

// The first input of that sort, or null.
template <typename Sort>
const Sort* firstOf(const Inputs& inputs) {
    for (const Input& input : inputs) {
        if (const Sort* value = std::get_if<Sort>(&input.value)) {
            return value;
        }
    }
    return nullptr;
}

// The node that has the range as its name, or else as its extent.
std::optional<NodeId> findNode(const Program& program, const NodeInput& input);

// The object that a request has under "inputs".
std::string inputsJson(const Trial& trial);

// Such as "node = main.c:3:9 `a`, new = b".
std::string inputsInWords(const Trial& trial);

// A copy of the files that a program was read from, with paths from the deepest folder that holds them all.
Project copyOf(const Program& program, const std::vector<std::filesystem::path>& units,
               const languages::ReadOptions& options);

Project projectOf(SourceFiles generated, const languages::Language& language);

} // namespace zrule::conformance::engines
