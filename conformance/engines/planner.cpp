#include "conformance/engines/planner.hpp"

#include "languages/program/state_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace zrule::conformance::engines {
namespace {

using languages::Node;
using languages::Sort;

constexpr std::size_t triesOfKind = 6;
constexpr std::size_t drawsPerRequest = 8;
constexpr std::ptrdiff_t drawsToSeek = 60;
constexpr std::size_t neighbourhood = 40;
// A library's names are everywhere, and all requests about them are alike.
constexpr std::size_t oddsAgainstFixed = 8;

std::optional<NodeInput> placeOf(const Node& node, bool isWhole) {
    const std::optional<Range> range = (isWhole && node.range) || !node.nameRange ? node.range : node.nameRange;
    return range ? std::optional(NodeInput{*range, node.kind, node.name, node.arity}) : std::nullopt;
}

// What an engine might treat differently about a node.
std::string traitsOf(const Node& node) {
    return fmt::format("{}{:d}{:d}{:d}{:d}{:d}", nameOf(node.kind), node.isInMacro, node.hasEffect, node.mayFail,
                       node.isRestricted, node.qualifier.has_value());
}

bool isFixed(const Program& program, NodeId node) {
    return program.nodes[program.nodes[node].declaration.value_or(node)].isFixed;
}

// The kind of the innermost other declaration of the name around a declaration.
std::string_view rivalOf(const Program& program, NodeId declaration, const std::optional<std::string>& name) {
    for (std::optional scope = program.nodes[declaration].scope; name && scope; scope = program.scopes[*scope].outer) {
        for (const Node& node : program.nodes) {
            if (node.scope == scope && isDeclaring(node.kind) && node.name == name &&
                &node != &program.nodes[declaration]) {
                return nameOf(node.kind);
            }
        }
    }
    return {};
}

std::string classOf(const Program& program, NodeId id, const Inputs& inputs, const Ruling& ruling) {
    const Node& node = program.nodes[id];
    const NodeId declaration = node.declaration.value_or(id);
    const std::string_view declared = nameOf(program.nodes[declaration].kind);
    std::set<std::string> touched;
    if (const auto* input = firstOf<NameInput>(inputs); input != nullptr && ruling.refusal != nullptr) {
        touched.emplace(rivalOf(program, declaration, input->name));
    }
    for (const auto& [renamed, name] : ruling.change.names) {
        const Node& each = program.nodes[renamed];
        if (each.isInMacro || (each.kind != Kind::Use && each.kind != Kind::Call)) {
            touched.insert(traitsOf(each) + (program.scopes[each.scope].outer ? "" : " outermost"));
        }
        // An occurrence that is missed there falls to the outer declaration, and nothing warns of it.
        if (each.isInMacro) {
            touched.emplace(rivalOf(program, declaration, each.name));
        }
    }
    if (ruling.status == Ruling::Status::Accepts && !ruling.givesText()) {
        touched.insert(traitsOf(program.nodes[node.value.value_or(id)]));
    }
    return fmt::format("{} {} {}", ruling.reason, declared, fmt::join(touched, " "));
}

// A module that is only named has no file that an engine could edit.
std::vector<std::string> modulesWithCode(const Program& program) {
    std::set<std::string> labels;
    for (const Node& node : program.nodes) {
        labels.insert(program.scopes[node.scope].label);
    }
    labels.erase("");
    return {labels.begin(), labels.end()};
}

} // namespace

std::optional<NodeInput> Planner::inputFor(const Node& node) const {
    const bool isFit = kinds_.contains(node.kind) && node.name != languages::entryPoint;
    return isFit ? placeOf(node, kinds_.contains(Kind::Expression)) : std::nullopt;
}

std::string Planner::fitting(const std::string& name, const Program& program) const {
    const auto isPlain = [&](const std::string& word) {
        return !namedKind_ || language_.spell(word, *namedKind_) == word;
    };
    if (!name.empty() && name != languages::entryPoint && isPlain(name)) {
        return name;
    }
    const std::string stem = isPlain("fresh") ? "fresh" : "Fresh";
    std::string fresh = stem;
    for (std::size_t number = 2; std::ranges::count(program.nodes, fresh, &Node::name) > 0; ++number) {
        fresh = stem + std::to_string(number);
    }
    return fresh;
}

// A name that is written nearby is the likeliest to clash or to be captured.
std::string Planner::drawName(const Program& program, NodeId node) {
    auto builtin = program.builtin;
    std::erase_if(builtin, [&](const auto& function) { return function.second != program.nodes[node].arity; });
    for (std::size_t attempt = 0; attempt < neighbourhood; ++attempt) {
        std::string name;
        if (random_.oneIn(12) && !builtin.empty()) {
            name = random_.among(builtin).first;
        } else if (random_.oneIn(40) && !program.reserved.empty()) {
            // Most of those that start with `_` are one compiler's own.
            for (std::size_t draws = 0; draws < neighbourhood && (name.empty() || name.starts_with('_')); ++draws) {
                name = random_.among(program.reserved);
            }
        } else {
            const std::size_t reach = random_.oneIn(3) ? program.nodes.size() : neighbourhood;
            const std::size_t first = node - std::min<std::size_t>(node, reach);
            const NodeId other = first + random_.below(std::min(node + reach, program.nodes.size()) - first);
            name = isFixed(program, other) && !random_.oneIn(oddsAgainstFixed) ? ""
                                                                               : program.nodes[other].name.value_or("");
        }
        if (name != program.nodes[node].name && fitting(name, program) == name) {
            return name;
        }
    }
    return fitting("", program);
}

// A permutation of the slots of the node, or of what it refers to.
NumbersInput Planner::drawOrder(const Program& program, NodeId node) {
    const NodeId declaration = program.nodes[node].declaration.value_or(node);
    const auto slots =
        std::ranges::count_if(program.nodes, [&](const Node& part) { return part.whole == declaration && part.slot; });
    NumbersInput order(program.nodes[node].arity.value_or(slots));
    std::iota(order.begin(), order.end(), 1);
    while (order.size() > 1 && std::ranges::is_sorted(order)) {
        random_.shuffle(order);
    }
    return order;
}

Inputs Planner::draw(const Program& program, NodeId node, const NodeInput& place, bool isFresh) {
    Inputs inputs;
    for (const auto& [variable, sort] : rule_.parameters()) {
        const bool hasNode = firstOf<NodeInput>(inputs) != nullptr;
        Input& input = inputs.emplace_back(Input{variable->name.key(), NameInput()});
        if (sort == Sort::Node) {
            input.value = hasNode ? placeOf(random_.among(program.nodes), false).value_or(place) : place;
        } else if (sort == Sort::Name) {
            input.value = NameInput{isFresh ? fitting("", program) : drawName(program, node)};
        } else if (sort == Sort::Numbers) {
            input.value = drawOrder(program, node);
        } else {
            const std::vector<std::string> modules = modulesWithCode(program);
            input.value = ScopeInput{modules.empty() ? "" : random_.among(modules)};
        }
    }
    return inputs;
}

void Planner::learnFrom(const ProgramPointer& program) {
    std::vector<NodeId> nodes(program->nodes.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    random_.shuffle(nodes);
    std::map<Kind, std::size_t> tries;
    for (const NodeId id : nodes) {
        const Node& node = program->nodes[id];
        const std::optional place = placeOf(node, false);
        if (!place || kinds_.contains(node.kind) ||
            ++tries[node.kind] > (hasLearnt() ? triesOfKind / 2 : triesOfKind)) {
            continue;
        }
        const Inputs inputs = draw(*program, id, *place, true);
        const Ruling ruling = rule_.ask(program, inputs);
        if (ruling.status == Ruling::Status::Accepts && !ruling.change.isEmpty()) {
            kinds_.insert(node.kind);
            keepsNodes_ = keepsNodes_ && ruling.givesText();
            if (const auto* name = firstOf<NameInput>(inputs); name != nullptr && !namedKind_) {
                namedKind_ = rule_.kindOfDeclaration(ruling, name->name);
            }
        }
    }
}

std::vector<Inputs> Planner::choose(const ProgramPointer& program, std::size_t count) {
    std::vector<NodeId> nodes;
    for (NodeId node = 0; node < program->nodes.size(); ++node) {
        if (inputFor(program->nodes[node]) && (!isFixed(*program, node) || random_.oneIn(oddsAgainstFixed))) {
            nodes.push_back(node);
        }
    }
    // The declarations with an occurrence that is easy to overlook.
    std::vector<NodeId> unusual;
    for (const Node& node : program->nodes) {
        const bool isUnusual = node.isInMacro || node.kind == Kind::Reference || node.kind == Kind::Listing;
        if (isUnusual && node.declaration && std::ranges::binary_search(nodes, *node.declaration)) {
            unusual.push_back(*node.declaration);
        }
    }
    std::multimap<std::pair<std::string, std::string>, Inputs> drawn; // by class and by reason
    std::set<std::string> seen;
    Trial trial{{.files = program->files}};
    for (std::size_t draws = 0; !nodes.empty() && draws < count * drawsPerRequest; ++draws) {
        const NodeId node = random_.among(!unusual.empty() && random_.oneIn(4) ? unusual : nodes);
        trial.inputs = draw(*program, node, *inputFor(program->nodes[node]), random_.oneIn(4));
        if (!seen.insert(inputsJson(trial)).second) {
            continue;
        }
        const Ruling ruling = rule_.ask(program, trial.inputs);
        const bool isIdle = ruling.status == Ruling::Status::Accepts && ruling.change.isEmpty();
        if (ruling.status != Ruling::Status::Invalid && !isIdle) {
            drawn.emplace(std::pair(classOf(*program, node, trial.inputs, ruling), ruling.reason), trial.inputs);
        }
    }
    std::vector<Inputs> chosen;
    while (chosen.size() < count && !drawn.empty()) {
        const auto rarest = std::ranges::min_element(drawn, {}, [&](const auto& entry) {
            return std::pair(sent_[entry.first.first], sent_[entry.first.second]);
        });
        ++sent_[rarest->first.first];
        ++sent_[rarest->first.second];
        chosen.push_back(std::move(drawn.extract(rarest).mapped()));
    }
    return chosen;
}

std::vector<Inputs> Planner::seek(const ProgramPointer& program, std::vector<std::string> reasons) {
    std::vector<NodeId> nodes(program->nodes.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    random_.shuffle(nodes);
    // One node of each sort comes before a second of any, or uses and literals would take all the draws.
    std::map<std::string, std::size_t> seen;
    std::multimap<std::size_t, std::pair<NodeId, NodeInput>> places;
    for (const NodeId id : nodes) {
        const Node& node = program->nodes[id];
        // A rule that moves code may refuse every node of these kinds, so that they are never learnt.
        const bool isUnlearnt = !keepsNodes_ && (node.kind == Kind::Variable || node.kind == Kind::Jump);
        if (const std::optional place = isUnlearnt ? placeOf(node, false) : inputFor(node)) {
            places.emplace(seen[traitsOf(node)]++, std::pair(id, *place));
        }
    }
    std::vector<Inputs> found;
    for (std::ptrdiff_t draws = 0; !places.empty() && !reasons.empty() && draws < drawsToSeek; ++draws) {
        const auto& [node, place] = std::next(places.begin(), draws % std::ssize(places))->second;
        Inputs inputs = draw(*program, node, place, random_.oneIn(2));
        const Ruling ruling = rule_.ask(program, inputs);
        const bool isAnswer = ruling.status == Ruling::Status::Refuses ||
                              (ruling.status == Ruling::Status::Accepts && !ruling.change.isEmpty());
        if (isAnswer && std::erase(reasons, ruling.reason) > 0) {
            found.push_back(std::move(inputs));
        }
    }
    return found;
}

} // namespace zrule::conformance::engines
