#include "languages/erlang/read/linker.hpp"

#include "languages/codes.hpp"
#include "languages/erlang/read/effects.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::languages::erlang {
namespace {

namespace fs = std::filesystem;

fs::path truePath(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), ignored);
}

// From the numbers of a unit to those of the program.
struct Renumbering {
    NodeId firstNode = 0;
    RoutineId firstRoutine = 0;
    ScopeId moduleScope = 0;
    ScopeId firstInnerScope = 0;
    std::uint32_t stepsBefore = 0; // so that no node of another module seems to run between two of this one
    std::vector<std::optional<std::uint32_t>> files; // none for a header that is not the user's

    static void shift(std::optional<std::uint32_t>& number, std::uint32_t by) {
        if (number) {
            *number += by;
        }
    }

    [[nodiscard]] ScopeId scope(ScopeId own) const { return own == 0 ? moduleScope : firstInnerScope + own - 1; }

    [[nodiscard]] std::optional<Range> range(const std::optional<Range>& own) const {
        if (!own || !files[own->file]) {
            return std::nullopt;
        }
        return Range{*files[own->file], own->begin, own->end};
    }

    void apply(Node& node) const {
        node.scope = scope(node.scope);
        node.step += node.step > 0 ? stepsBefore : 0;
        if (node.anchor) {
            node.anchor = scope(*node.anchor);
        }
        shift(node.whole, firstNode);
        shift(node.value, firstNode);
        shift(node.declaration, firstNode);
        node.range = range(node.range);
        node.nameRange = range(node.nameRange);
        node.isFixed = node.isFixed || !node.range || (node.name && !node.nameRange);
    }

    void apply(NodeFacts& facts) const {
        shift(facts.routine, firstRoutine);
        shift(facts.defines, firstRoutine);
        for (RoutineId& routine : facts.runs) {
            routine += firstRoutine;
        }
    }

    void apply(Scope& inner) const {
        inner.outer = scope(*inner.outer);
        shift(inner.opener, firstNode);
        shift(inner.leaks, stepsBefore);
    }
};

} // namespace

Linker::Linker(const std::vector<fs::path>& units, const ReadOptions& options, lang::Diagnostics& diagnostics)
    : diagnostics_(diagnostics) {
    for (const fs::path& unit : units) {
        const fs::path folder = truePath(unit).parent_path();
        ownFolders_.insert({folder, truePath(unit.parent_path()), truePath(folder.parent_path() / "include")});
    }
    for (const std::string& folder : options.includePaths) {
        ownFolders_.insert(truePath(folder));
    }
}

Linker::Module& Linker::moduleNamed(const std::string& name) {
    const auto [entry, isNew] = modules_.try_emplace(name);
    if (isNew) {
        entry->second.scope = static_cast<ScopeId>(program_.scopes.size());
        program_.scopes.push_back({.label = name});
    }
    return entry->second;
}

std::optional<std::uint32_t> Linker::fileOf(const std::string& path) {
    const fs::path identity = truePath(path);
    fs::path folder = identity.parent_path();
    for (; !ownFolders_.contains(folder); folder = folder.parent_path()) {
        if (!folder.has_relative_path()) {
            return std::nullopt;
        }
    }
    const auto [entry, isNew] = files_.try_emplace(identity, program_.files.size());
    if (isNew) {
        const fs::path plain = fs::path(path).lexically_normal();
        program_.files.push_back({truePath(plain) == identity ? plain.string() : path,
                                  lang::readFile(path, lang::SourceSet::maxSourceBytes)});
    }
    return entry->second;
}

void Linker::add(Unit unit) {
    Module& module = moduleNamed(unit.module);
    if (module.path) {
        diagnostics_.push_back({.code = &codes::badSource,
                                .message = fmt::format("the module `{}` is also in {}", unit.module, *module.path),
                                .place = lang::Place{unit.paths.front()}});
        return;
    }
    module.path = unit.paths.front();
    module.behaviours = std::move(unit.behaviours);
    module.callbacks = std::move(unit.callbacks);

    Renumbering renumbering{static_cast<NodeId>(program_.nodes.size()), routines_, module.scope,
                            static_cast<ScopeId>(program_.scopes.size()), lastStep_};
    for (const std::string& path : unit.paths) {
        renumbering.files.push_back(fileOf(path));
    }
    for (std::size_t scope = 1; scope < unit.scopes.size(); ++scope) {
        renumbering.apply(program_.scopes.emplace_back(std::move(unit.scopes[scope])));
    }
    for (std::size_t own = 0; own < unit.nodes.size(); ++own) {
        Node& node = program_.nodes.emplace_back(std::move(unit.nodes[own]));
        NodeFacts& facts = facts_.emplace_back(std::move(unit.facts[own]));
        renumbering.apply(node);
        renumbering.apply(facts);
        lastStep_ = std::max(lastStep_, node.step);
        if (facts.module) {
            node.qualifier = moduleNamed(*facts.module).scope;
        } else if (node.arity && isReferring(node.kind)) {
            facts.module = unit.module;
        } else if (node.kind == Kind::Function) {
            module.functions[{*node.name, *node.arity}] = static_cast<NodeId>(program_.nodes.size() - 1);
        }
    }
    routines_ += unit.routines;
    for (const Range& word : unit.plainWords) {
        if (const std::optional<Range> range = renumbering.range(word)) {
            plainWords_.insert(*range);
        }
    }
    unseen_.insert(unit.unseen.begin(), unit.unseen.end());
}

void Linker::resolveFunctions() {
    for (NodeId id = 0; id < program_.nodes.size(); ++id) {
        Node& node = program_.nodes[id];
        if (facts_[id].module && isReferring(node.kind)) {
            const auto& functions = modules_.at(*facts_[id].module).functions;
            if (const auto found = functions.find({*node.name, *node.arity}); found != functions.end()) {
                node.declaration = found->second;
            }
        }
    }
}

void Linker::fixCallbacks(const Module& module) {
    for (const DeclaredBehaviour& behaviour : module.behaviours) {
        std::optional<std::vector<FunctionName>> callbacks = behaviour.callbacks;
        if (const auto source = modules_.find(behaviour.module);
            source != modules_.end() && !source->second.callbacks.empty()) {
            callbacks = source->second.callbacks;
        }
        if (!callbacks) {
            diagnostics_.push_back(behaviour.ifUnknown);
        }
        for (const auto& [name, id] : module.functions) {
            Node& function = program_.nodes[id];
            function.isFixed |= callbacks ? std::ranges::count(*callbacks, name) > 0 : function.isExported;
        }
    }
}

void Linker::fixUnseenFunctions() {
    for (const auto& [moduleName, module] : modules_) {
        for (const auto& [name, id] : module.functions) {
            program_.nodes[id].isFixed |= unseen_.contains({moduleName, name.first});
        }
    }
}

// A named node is known by its name, and any other by its whole text.
void Linker::shareTokens() {
    using Spelling = std::pair<Range, std::optional<Kind>>;
    std::vector<std::pair<Spelling, NodeId>> spellings;
    for (NodeId id = 0; id < program_.nodes.size(); ++id) {
        Node& node = program_.nodes[id];
        if (node.nameRange) {
            spellings.push_back({{*node.nameRange, std::nullopt}, id});
            node.isFixed |= plainWords_.contains(*node.nameRange);
        } else if (node.range) {
            spellings.push_back({{*node.range, node.kind}, id});
        }
    }
    std::ranges::sort(spellings);
    for (std::size_t first = 0, next = 1; next < spellings.size(); ++next) {
        if (spellings[next].first != spellings[first].first) {
            first = next;
            continue;
        }
        const NodeId token = spellings[first].second;
        program_.nodes[token].token = program_.nodes[spellings[next].second].token = token;
    }
}

Program Linker::finish() && {
    resolveFunctions();
    spreadEffects(program_.nodes, facts_, routines_);
    for (const auto& [name, module] : modules_) {
        fixCallbacks(module);
    }
    fixUnseenFunctions();
    shareTokens();
    return std::move(program_);
}

} // namespace zrule::languages::erlang
