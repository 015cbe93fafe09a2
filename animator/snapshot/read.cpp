#include "animator/codes.hpp"
#include "animator/snapshot/keys.hpp"
#include "animator/snapshot/value_reader.hpp"
#include "checker/analysis/substitution.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"
#include "spec-lang/source/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace zrule::animator {
namespace {

using Node = JsonDocument::Node;
using Json = JsonDocument::Kind;

// The node of each part of a snapshot, or 0.
struct Sections {
    Node given = 0;
    Node constants = 0;
    Node state = 0;
    Node inputs = 0;
};

// Other fields are let through, since a test case is a snapshot with more, but not those that look like a slip.
Sections sectionsOf(const JsonDocument& json, const ValueReader& reader) {
    reader.expect(0, Json::Object, "a snapshot, which is an object with a field \"state\"");
    const std::array<std::string, 5> names{"given", "constants", "state", "inputs", "zrule"};
    std::array<Node, names.size()> nodes{};
    json.forEach(0, [&](Node key) {
        if (const auto known = std::ranges::find(names, json.text(key)); known != names.end()) {
            if (std::exchange(nodes[known - names.begin()], key + 1) != 0) {
                reader.fail(codes::duplicateKey, key, fmt::format("the key \"{}\" appears twice", *known));
            }
        } else if (const auto near = lang::closestSpelling(json.text(key), names)) {
            reader.fail(codes::unknownKey, key, jsonString(json.text(key)) + " is not a field of a snapshot",
                        fmt::format("did you mean \"{}\"?", *near));
        }
    });
    const auto [given, constants, state, inputs, version] = nodes;
    if (version != 0 && (json.kind(version) != Json::Integer || json.text(version) != "1")) {
        reader.fail(lang::codes::inputLimit, version, "this zrule reads version 1, found " + json.describe(version));
    }
    if (state == 0) {
        reader.fail(codes::snapshotShape, 0, "the field \"state\" is missing");
    }
    return {given, constants, state, inputs};
}

// Calls `visit` with each of the things that the object has a field for, and with that field's value.
template <typename Thing, typename Visit>
void forEachNamed(const ValueReader& reader, Node object, const std::vector<const Thing*>& things,
                  std::string_view noun, Visit visit) {
    if (object == 0) {
        return;
    }
    std::vector<std::string> keys;
    keys.reserve(things.size());
    for (const Thing* thing : things) {
        keys.push_back(thing->name.key());
    }
    const std::vector<Node> values = reader.fields(object, keys, noun);
    for (std::size_t index = 0; index < things.size(); ++index) {
        if (values[index] != 0) {
            visit(things[index], values[index]);
        }
    }
}

void readGlobals(const JsonDocument& json, const ValueReader& reader, const Sections& sections,
                 const checker::Definitions& definitions, Snapshot& snapshot) {
    std::vector<const checker::GivenSet*> sets = definitions.givenSets;
    std::erase_if(sets, [](const checker::GivenSet* set) { return set->isFreeType(); });
    forEachNamed(reader, sections.given, sets, "a given set", [&](const checker::GivenSet* set, Node node) {
        reader.expect(node, Json::Array, "an array of the set's elements");
        const Declared element(set->type, nullptr);
        std::vector<Value> members;
        json.forEach(node, [&](Node member) { members.push_back(reader.read(member, element)); });
        snapshot.given.push_back({set, Value::set(std::move(members))});
    });
    std::vector<const checker::Constant*> constants = definitions.constants;
    std::erase_if(constants, [](const checker::Constant* constant) {
        return constant->axiom == nullptr || !constant->formals.empty();
    });
    forEachNamed(reader, sections.constants, constants, "a constant of an axiomatic box",
                 [&](const checker::Constant* constant, Node node) {
                     snapshot.constants.push_back({constant, reader.read(node, declaredOf(constant))});
                 });
}

// The number of the object's keys that no variable has, and of the variables that it has no key for.
std::pair<std::size_t, std::size_t> misfit(const JsonDocument& json, Node object, checker::Variables variables) {
    std::size_t keys = 0;
    std::size_t shared = 0;
    if (object != 0 && json.kind(object) == Json::Object) {
        json.forEach(object, [&](Node key) {
            ++keys;
            const auto hasKey = [&](const checker::Variable* variable) {
                return variable->name.key() == json.text(key);
            };
            shared += std::ranges::any_of(variables, hasKey) ? 1 : 0;
        });
    }
    return {keys - shared, variables.size() - std::min(shared, variables.size())};
}

} // namespace

SnapshotText::SnapshotText(std::string name, std::string bytes)
    : document_(std::make_unique<JsonDocument>(std::move(name), lang::decode(std::move(bytes)))) {}

SnapshotText::~SnapshotText() = default;

Layout SnapshotText::findLayout(checker::Specification& specification) const {
    const Snapshot none;
    const Sections sections = sectionsOf(*document_, ValueReader(*document_, none));
    const auto distance = [&](const Layout& layout) {
        const auto [strange, missing] = misfit(*document_, sections.state, layout.state);
        // Any state is nearer to a misspelt one than no state is, and lets the message suggest a component.
        return std::tuple(layout.state.empty() && strange > 0, strange + missing,
                          misfit(*document_, sections.inputs, layout.inputs));
    };
    Layout best{.definitions = &specification.definitions()};
    for (const checker::Schema* schema : specification.definitions().schemas) {
        Layout plain{best.definitions, {schema->components.begin(), schema->components.end()}, {}, schema->predicate};
        if (schema->formals.empty() && distance(plain) < distance(best)) {
            best = std::move(plain);
        }
    }
    for (const checker::Operation& operation : checker::findOperations(specification)) {
        if (Layout layout = layoutOf(specification, operation); distance(layout) < distance(best)) {
            best = std::move(layout);
        }
    }
    if (best.declarations != nullptr) {
        best.declarations = checker::expandSchemas(specification.builder(), best.declarations);
    }
    return best;
}

Snapshot SnapshotText::read(const Layout& layout) const {
    Snapshot snapshot;
    const ValueReader reader(*document_, snapshot);
    const Sections sections = sectionsOf(*document_, reader);
    readGlobals(*document_, reader, sections, *layout.definitions, snapshot);
    // A value of the wrong shape is reported before a missing one, as it is the more surprising.
    const std::vector<std::string> keys = keysOf(layout.state);
    constexpr std::string_view component = "a component of the state";
    forEachNamed(reader, sections.state, layout.state, component, [&](const checker::Variable* variable, Node node) {
        snapshot.state.push_back({variable, reader.read(node, declaredOf(variable, layout))});
    });
    std::ignore = reader.allFields(sections.state, keys, component);
    std::ignore = keysOf(layout.inputs);
    forEachNamed(reader, sections.inputs, layout.inputs, "an input of the operation",
                 [&](const checker::Variable* variable, Node node) {
                     snapshot.inputs.push_back({variable, reader.read(node, declaredOf(variable, layout))});
                 });
    return snapshot;
}

Outcome SnapshotText::readOutcome(const Layout& layout, const std::vector<const checker::Variable*>& outputs,
                                  const Snapshot& before, std::string_view field) const {
    const ValueReader reader(*document_, before);
    const auto fieldOf = [&](Node object, std::string_view name, bool isNeeded) {
        reader.expect(object, Json::Object, fmt::format("an object with a field \"{}\"", name));
        const Node found = document_->field(object, name);
        if (found == 0 && isNeeded) {
            reader.fail(codes::snapshotShape, object, fmt::format("the field \"{}\" is missing", name));
        }
        return found;
    };
    const auto bindingsIn = [&](Node object, const std::vector<const checker::Variable*>& variables,
                                std::string_view noun) {
        Bindings bindings;
        forEachNamed(reader, object, variables, noun, [&](const checker::Variable* variable, Node node) {
            bindings.push_back({variable, reader.read(node, declaredOf(variable, layout))});
        });
        if (object != 0) {
            std::ignore = reader.allFields(object, keysOf(variables), noun);
        }
        return bindings;
    };
    const Node outcome = field.empty() ? 0 : fieldOf(0, field, true);
    return {bindingsIn(fieldOf(outcome, "state", true), layout.state, "a component of the state"),
            bindingsIn(fieldOf(outcome, "outputs", !outputs.empty()), outputs, "an output of the operation")};
}

Value readValue(const std::string& label, std::string_view text, const checker::Variable* variable,
                const Layout& layout, const Snapshot& snapshot) {
    const std::string decoded = lang::decode(std::string(text));
    const bool looksLikeJson = decoded.find_first_of("\"[{") == decoded.find_first_not_of(' ');
    const JsonDocument json = looksLikeJson ? JsonDocument(label, decoded) : JsonDocument::ofString(label, decoded);
    return ValueReader(json, snapshot, &codes::badInput).read(0, declaredOf(variable, layout));
}

} // namespace zrule::animator
