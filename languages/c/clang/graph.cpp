#include "languages/c/clang/graph.hpp"

#include "languages/codes.hpp"

#include <fmt/core.h>

namespace zrule::languages::c {

Graph::Graph(Unit& unit, const Macros& macros, Program& program, Linking& linking, lang::Diagnostics& diagnostics)
    : unit_(unit), macros_(macros), program_(program), linking_(linking), diagnostics_(diagnostics),
      root_(static_cast<ScopeId>(program.scopes.size())), scope_(root_) {
    program.scopes.emplace_back();
}

ScopeId Graph::open(std::optional<NodeId> opener) {
    program_.scopes.push_back({.depth = program_.scopes[scope_].depth + 1, .outer = scope_, .opener = opener});
    return scope_ = static_cast<ScopeId>(program_.scopes.size() - 1);
}

NodeId Graph::add(Kind kind, std::optional<Range> range, std::optional<NodeId> whole) {
    program_.nodes.push_back({.kind = kind, .scope = scope_, .whole = whole, .range = range});
    return static_cast<NodeId>(program_.nodes.size() - 1);
}

void Graph::name(NodeId node, std::string name, CXSourceLocation location) {
    this->name(node, std::move(name), unit_.spelledAt(location), unit_.writtenAt(location));
}

void Graph::name(NodeId node, std::string name, std::optional<Range> spelled, const std::optional<Range>& written) {
    Node& named = program_.nodes[node];
    if (spelled && textOf(program_, *spelled) != name) {
        spelled.reset();
    }
    named.name = std::move(name);
    named.nameRange = spelled;
    named.isFixed = !spelled || macros_.mayQuote(*spelled, written);
    if (!spelled) {
        return;
    }
    spelled_.insert(*spelled);
    if (const Macro* macro = macros_.around(*spelled)) {
        named.isInMacro = true;
        // A parameter of the macro would capture the name.
        linking_.reserved.insert(macro->parameters.begin(), macro->parameters.end());
    }
}

NodeId Graph::declare(NodeId node, CXCursor declaration) {
    finish(node);
    Node& declared = program_.nodes[node];
    const auto [entry, isFirst] = declarations_[*declared.name].emplace(declared.scope, node);
    const NodeId first = entry->second;
    byCursor_.emplace(unit_.api().hashCursor(declaration), std::pair(declaration, first));
    const CXLinkageKind linkage = unit_.api().getCursorLinkage(declaration);
    if (!isFirst) {
        declared.kind = declared.kind == Kind::Function ? Kind::Heading : Kind::Use;
        declared.declaration = first;
    } else if (declared.kind != Kind::Constant) {
        declared.isLinked = linkage == CXLinkage_External;
        if (linkage == CXLinkage_Internal && declared.scope != root_) {
            pin(*declared.name, declared.nameRange, "is static, and is declared again in a block");
        }
    }
    return first;
}

void Graph::declareForeign(Kind kind, CXCursor declaration) {
    std::string name = unit_.nameOf(declaration);
    if (const std::optional first = lookUp(name, root_)) {
        program_.nodes[*first].isFixed = true;
        byCursor_.emplace(unit_.api().hashCursor(declaration), std::pair(declaration, *first));
        return;
    }
    const NodeId node = add(kind, std::nullopt, std::nullopt);
    this->name(node, std::move(name), std::nullopt, std::nullopt);
    declare(node, declaration);
}

std::optional<NodeId> Graph::lookUp(const std::string& name, ScopeId scope) const {
    const auto namesakes = declarations_.find(name);
    for (std::optional around = scope; around && namesakes != declarations_.end();
         around = program_.scopes[*around].outer) {
        if (const auto found = namesakes->second.find(*around); found != namesakes->second.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

void Graph::resolve(NodeId node, CXCursor declaration) {
    Node& use = program_.nodes[node];
    for (auto [entry, end] = byCursor_.equal_range(unit_.api().hashCursor(declaration)); entry != end; ++entry) {
        if (unit_.api().equalCursors(entry->second.first, declaration) != 0) {
            use.declaration = entry->second.second;
        }
    }
    const std::optional expected = lookUp(*use.name, use.scope);
    const bool isBuiltIn = !use.declaration && !expected && use.name->starts_with("__");
    if (use.declaration && use.declaration == expected) {
        return;
    }
    use.isFixed = true;
    if (!isBuiltIn) {
        pin(*use.name, use.nameRange,
            expected || use.declaration ? "is used outside the scope that zrule gives it"
                                        : "is used without a declaration");
    }
}

bool Graph::isFirstVisit(CXCursor cursor) {
    // Each expansion of a macro gives its tokens locations of their own.
    const unsigned location = unit_.api().getCursorLocation(cursor).int_data;
    return location == 0 || visited_.emplace(cursor.kind, location).second;
}

void Graph::noteOtherSpelling(CXSourceLocation location) {
    if (const std::optional token = unit_.spelledAt(location)) {
        linking_.otherSpellings.insert(*token);
    }
}

bool Graph::isExplained(const Range& token) const {
    return spelled_.contains(token) || linking_.otherSpellings.contains(token);
}

void Graph::pin(const std::string& name, const std::optional<Range>& mention, std::string_view reason,
                const std::optional<Range>& extent) {
    bool isRelevant = !extent;
    for (const auto& [scope, id] : declarations_[name]) {
        Node& declared = program_.nodes[id];
        if (scope == root_ || !extent || !declared.range || holds(*extent, *declared.range)) {
            isRelevant = isRelevant || !declared.isFixed;
            declared.isFixed = true;
        }
    }
    if (!isRelevant) {
        return;
    }
    linking_.pinned.insert(name);
    // Nor may another declaration take the name, and with it the mention.
    linking_.reserved.insert(name);
    if (mention && reported_.insert(name).second) {
        diagnostics_.push_back({.code = &codes::notUnderstood,
                                .message = fmt::format("`{}` {}, so no rule may change it", name, reason),
                                .place = places_.startOf(*mention)});
    }
}

void Graph::pinSymbols() {
    for (const auto& [word, mention] : symbols_) {
        linking_.pinned.insert(word);
        pin(word, mention, "may be named in this string", mention);
    }
}

} // namespace zrule::languages::c
