#include "cli/proving/scene.hpp"

#include "animator/value/declared.hpp"
#include "animator/value/order.hpp"
#include "animator/value/print.hpp"
#include "animator/value/sequences.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "proofs/obligations/decision.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Node, type, text, isElement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arrow, from, to, label)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tag, node, label)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entry, name, text, members, arrows, tags)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, title, entries, otherwise)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scene, context, inputs, before, outcomes)

namespace {

using animator::Declared;
using animator::Value;

constexpr lang::Notation notation = lang::Notation::Unicode;

bool isGiven(const checker::Type* type) {
    return type->kind == checker::TypeKind::Given && !type->given->isFreeType();
}

class EntryMaker {
public:
    EntryMaker(const animator::Snapshot& snapshot, const checker::Term* declarations)
        : elements_(*snapshot.elements), declarations_(declarations) {}

    [[nodiscard]] Entry of(const animator::Binding& binding, bool dropsPrime = false) const {
        const checker::Variable* variable = binding.variable;
        lang::Identifier name = variable->name;
        name.decoration.remove_suffix(dropsPrime && name.endsIn('\'') ? 1 : 0);
        const checker::Term* set = declarations_ != nullptr ? checker::declaredSet(declarations_, variable) : nullptr;
        return of(name, binding.value, Declared(variable->type, set));
    }

    [[nodiscard]] Entry of(lang::Identifier name, const Value& value, const Declared& declared) const {
        Entry entry{.name = name.spelling(notation), .text = print(value, declared)};
        if (isGiven(declared.type())) {
            entry.tags.push_back({nodeOf(value, declared), entry.name});
        }
        if (!value.isListed()) {
            return entry;
        }
        const Declared& member = declared.member();
        for (const Value& each : animator::inWrittenOrder(value, member.type(), elements_)) {
            if (member.type()->isPair()) {
                const Node from = nodeOf(each.first(), member.part(0));
                entry.members.push_back(from.text + " ↦ " + print(each.second(), member.part(1)));
                addArrows(entry, from, each.second(), member.part(1));
                continue;
            }
            entry.members.push_back(print(each, member));
            if (isGiven(member.type())) {
                entry.tags.push_back({nodeOf(each, member), "∈ " + entry.name});
            }
        }
        if (declared.isSequence()) {
            entry.members.clear();
        }
        return entry;
    }

private:
    [[nodiscard]] std::string print(const Value& value, const Declared& declared) const {
        return animator::print(value, declared.type(), elements_, {.notation = notation, .declared = declared.set()});
    }

    [[nodiscard]] Node nodeOf(const Value& value, const Declared& declared) const {
        return {checker::print(declared.type(), notation), print(value, declared), isGiven(declared.type())};
    }

    // A sequence or a set of elements gets an arrow to each, since those are what the other arrows meet.
    void addArrows(Entry& entry, const Node& from, const Value& target, const Declared& declared) const {
        if (target.isListed() && !target.members().empty()) {
            const Declared& member = declared.member();
            const bool isIndexed = member.type()->isPair() &&
                                   member.part(0).type()->kind == checker::TypeKind::Integer &&
                                   animator::isSequence(target);
            if (isIndexed && isGiven(member.part(1).type())) {
                for (const Value& item : target.members()) {
                    entry.arrows.push_back({from, nodeOf(item.second(), member.part(1)),
                                            fmt::format("{}[{}]", entry.name, item.first().digits())});
                }
                return;
            }
            if (isGiven(member.type())) {
                for (const Value& each : animator::inWrittenOrder(target, member.type(), elements_)) {
                    entry.arrows.push_back({from, nodeOf(each, member), entry.name + " ∋"});
                }
                return;
            }
        }
        entry.arrows.push_back({from, nodeOf(target, declared), entry.name});
    }

    const animator::Elements& elements_;
    const checker::Term* declarations_;
};

// The witness has each component in which the two outcomes differ twice in a row.
void addTwoOutcomes(Scene& scene, const proofs::Witness& witness, const EntryMaker& maker) {
    scene.outcomes = {{.title = "One outcome", .otherwise = "the same in both"},
                      {.title = "Another outcome", .otherwise = "the same in both"}};
    for (std::size_t i = 0; i < witness.others.size(); ++i) {
        scene.outcomes[i % 2].entries.push_back(maker.of(witness.others[i], true));
    }
}

// A claim about an operation has the whole call among its variables, and only their strokes tell their parts.
void addByStrokes(Scene& scene, const proofs::Witness& witness, const EntryMaker& maker) {
    Column after{.title = "After"};
    for (const animator::Binding& other : witness.others) {
        const lang::Identifier name = other.variable->name;
        const bool isResult = name.decoration == "'" || name.decoration == "!";
        if (Entry entry = maker.of(other, true); isResult && after.find(entry.name) == nullptr) {
            after.entries.push_back(std::move(entry));
        } else {
            (name.endsIn('?') ? scene.inputs : scene.before.entries).push_back(maker.of(other));
        }
    }
    if (after.entries.empty()) {
        scene.before.title = "Value";
    } else {
        scene.outcomes.push_back(std::move(after));
    }
}

} // namespace

const Entry* Column::find(const std::string& name) const {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found == entries.end() ? nullptr : &*found;
}

Scene sceneOf(const animator::Snapshot& snapshot, const checker::Term* declarations) {
    const EntryMaker maker(snapshot, declarations);
    Scene scene{.before = {.title = "Before"}};
    for (const animator::ClosedSet& closed : snapshot.given) {
        const checker::Type set{.kind = checker::TypeKind::Power, .parts = {&closed.set->type, 1}};
        scene.context.push_back(maker.of(closed.set->name, closed.members, Declared(&set, nullptr)));
        // To tag each element with its own set would say nothing.
        scene.context.back().tags.clear();
    }
    for (const auto& [constant, value] : snapshot.constants) {
        scene.context.push_back(maker.of(constant->name, value, {constant->type, checker::declaredSet(constant)}));
    }
    for (const animator::Binding& input : snapshot.inputs) {
        scene.inputs.push_back(maker.of(input));
    }
    for (const animator::Binding& component : snapshot.state) {
        scene.before.entries.push_back(maker.of(component));
    }
    return scene;
}

Scene sceneOf(const proofs::Obligation& obligation, const proofs::Witness& witness) {
    Scene scene = sceneOf(witness.snapshot, witness.layout.declarations);
    const EntryMaker maker(witness.snapshot, witness.layout.declarations);
    if (obligation.kind == proofs::Obligation::Kind::Deterministic) {
        addTwoOutcomes(scene, witness, maker);
    } else if (obligation.kind == proofs::Obligation::Kind::Total ||
               obligation.kind == proofs::Obligation::Kind::Guard) {
        scene.outcomes.push_back(
            {.title = "After",
             .otherwise = obligation.kind == proofs::Obligation::Kind::Total ? "no outcome" : "none in this branch"});
    } else {
        addByStrokes(scene, witness, maker);
    }
    return scene;
}

Column columnOf(std::string title, const animator::Outcome& outcome, const animator::Snapshot& before,
                const checker::Term* declarations) {
    const EntryMaker maker(before, declarations);
    Column column{.title = std::move(title)};
    for (const animator::Bindings* bindings : {&outcome.state, &outcome.outputs}) {
        for (const animator::Binding& binding : *bindings) {
            column.entries.push_back(maker.of(binding));
        }
    }
    return column;
}

nlohmann::ordered_json asJson(const Scene& scene) {
    return nlohmann::json(scene);
}

Scene sceneIn(const nlohmann::ordered_json& json) {
    return nlohmann::json(json).get<Scene>();
}

} // namespace zrule::cli
