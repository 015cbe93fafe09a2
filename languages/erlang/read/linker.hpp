#pragma once

#include "languages/erlang/read/unit.hpp"
#include "languages/language.hpp"

#include <map>
#include <set>

namespace zrule::languages::erlang {

// Joins modules into one program, and works out what no one of them can tell: which function a name means, what a call
// does, and which nodes one piece of text spells.
class Linker {
public:
    Linker(const std::vector<std::filesystem::path>& units, const ReadOptions& options, lang::Diagnostics& diagnostics);

    void add(Unit unit);
    Program finish() &&;

private:
    struct Module {
        ScopeId scope = 0;
        std::optional<std::string> path; // if it is among the sources
        std::map<FunctionName, NodeId> functions;
        std::vector<DeclaredBehaviour> behaviours;
        std::vector<FunctionName> callbacks;
    };

    Module& moduleNamed(const std::string& name);
    std::optional<std::uint32_t> fileOf(const std::string& path);
    void resolveFunctions();
    void fixCallbacks(const Module& module);
    void fixUnseenFunctions();
    void shareTokens();

    lang::Diagnostics& diagnostics_;
    std::set<std::filesystem::path> ownFolders_; // a header is the user's if it is under one of these
    std::map<std::filesystem::path, std::uint32_t> files_;
    std::map<std::string, Module> modules_;
    Program program_{.schema = StateSchema::ErlangProgram};
    std::vector<NodeFacts> facts_;
    RoutineId routines_ = 0;
    std::uint32_t lastStep_ = 0;
    std::set<Range> plainWords_;
    std::set<std::pair<std::string, std::string>> unseen_;
};

} // namespace zrule::languages::erlang
