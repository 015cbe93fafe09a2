#include "animator/explore/formats.hpp"

#include "animator/snapshot/json_document.hpp"
#include "animator/snapshot/keys.hpp"
#include "animator/value/order.hpp"
#include "animator/value/print.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/sequences.hpp"
#include "checker/analysis/structure.hpp"

#include <fmt/core.h>

namespace zrule::animator {
namespace {

constexpr std::size_t maxLabelMembers = 12;

template <typename Items, typename Write>
std::string commaList(const Items& items, Write write) {
    std::string text;
    for (const auto& item : items) {
        text.append(text.empty() ? "" : ", ").append(write(item));
    }
    return text;
}

class ItfWriter {
public:
    explicit ItfWriter(const Elements& elements) : elements_(elements) {}

    // The inside of an object.
    [[nodiscard]] std::string fields(const Bindings& bindings, const checker::Term* declarations) const {
        return commaList(bindings, [&](const Binding& binding) {
            return fmt::format("{}: {}", jsonString(binding.variable->name.key()),
                               value(binding.value, declaredOf(binding.variable, {.declarations = declarations})));
        });
    }

private:
    [[nodiscard]] std::string value(const Value& whole, const Declared& declared) const {
        switch (whole.kind()) {
        case Kind::Integer:
            return fmt::format(R"({{"#bigint": "{}"}})", whole.digits());
        case Kind::Element:
            return jsonString(elements_.name(declared.type()->given, whole));
        case Kind::Construction:
            return fmt::format(R"({{"tag": {}, "value": {}}})",
                               jsonString(declared.type()->given->branches[whole.branch()]->name.key()),
                               whole.argument() ? value(whole.argument(), declared.argument(whole.branch()))
                                                : R"({"#tup": []})");
        case Kind::Tuple:
            return declared.type()->kind == checker::TypeKind::Binding
                       ? fmt::format("{{{}}}", parts(whole, declared))
                       : fmt::format(R"({{"#tup": [{}]}})", parts(whole, declared));
        default:
            return set(whole, declared);
        }
    }

    [[nodiscard]] std::string parts(const Value& whole, const Declared& declared) const {
        const std::vector<std::string> keys = keysOf(declared.type()->fields, {});
        std::string text;
        for (std::size_t index = 0; index < whole.arity(); ++index) {
            text.append(index > 0 ? ", " : "").append(keys.empty() ? "" : jsonString(keys[index]) + ": ");
            text += value(whole.part(index), declared.part(index));
        }
        return text;
    }

    [[nodiscard]] std::string set(const Value& whole, const Declared& declared) const {
        const Declared& member = declared.member();
        if (declared.isSequence() && isSequence(whole)) {
            const auto item = [&](const Value& pair) { return value(pair.second(), member.part(1)); };
            return fmt::format("[{}]", commaList(whole.members(), item));
        }
        const bool isMap = declared.isFunction() && isFunction(whole);
        const auto entry = [&](const Value& one) {
            return isMap ? fmt::format("[{}]", parts(one, member)) : value(one, member);
        };
        return fmt::format(R"({{"{}": [{}]}})", isMap ? "#map" : "#set",
                           commaList(inWrittenOrder(whole, member.type(), elements_), entry));
    }

    const Elements& elements_;
};

// One line of a label. Graphviz gives a meaning to backslashes and to entities such as &lt;.
std::string labelLine(std::string_view text) {
    std::string line;
    for (const char character : text) {
        if (character == '&') {
            line += "&amp;";
        } else if (character == '"' || character == '\\') {
            line.append(1, '\\').append(1, character);
        } else {
            line += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
        }
    }
    return line + "\\l";
}

std::string labelLines(const Bindings& bindings, const checker::Term* declarations, const Elements& elements) {
    std::string lines;
    for (const auto& [variable, value] : bindings) {
        const PrintOptions options{.maxMembers = maxLabelMembers,
                                   .declared = checker::declaredSet(declarations, variable)};
        lines += labelLine(variable->name.plain() + " = " + print(value, variable->type, elements, options));
    }
    return lines;
}

} // namespace

std::string writeItf(const System& system, const Exploration& exploration, std::size_t state,
                     const Elements& elements) {
    const ItfWriter writer(elements);
    const std::vector<Transition> trace = exploration.traceTo(state);
    const auto fieldsOf = [&](std::size_t number) {
        return writer.fields(exploration.states[number], system.layout.declarations);
    };
    std::string json = fmt::format("{{\n  \"#meta\": {{\"format\": \"ITF\", \"description\": \"Created by zrule\"}},\n"
                                   "  \"vars\": [{}],\n  \"states\": [\n    {{\"#meta\": {{\"index\": 0}}, {}}}",
                                   commaList(keysOf(system.layout.state), jsonString),
                                   fieldsOf(trace.empty() ? state : trace.front().from));
    for (const Transition& step : trace) {
        const checker::Operation& operation = system.operations[step.operation];
        json += ",\n    ";
        json += fmt::format(R"({{"#meta": {{"index": {}, "action": {}, "inputs": {{{}}}, "outputs": {{{}}}}}, {}}})",
                            &step - trace.data() + 1, jsonString(operation.schema->name.plain()),
                            writer.fields(step.inputs, operation.predicate),
                            writer.fields(step.outputs, operation.predicate), fieldsOf(step.to));
    }
    return json + "\n  ]\n}\n";
}

std::string writeDot(const System& system, const Exploration& exploration, const Elements& elements) {
    // For each state on the trace to the finding, the one before it.
    std::map<std::size_t, std::size_t> traced;
    if (exploration.finding) {
        for (const Transition& step : exploration.traceTo(exploration.finding->state)) {
            traced.emplace(step.to, step.from);
        }
    }
    std::string dot = "digraph states {\n  node [shape=box];\n";
    for (std::size_t state = 0; state < exploration.states.size(); ++state) {
        dot += fmt::format("  s{} [label=\"{}\"{}{}];\n", state,
                           labelLines(exploration.states[state], system.layout.declarations, elements),
                           state < exploration.initialCount ? ", peripheries=2" : "",
                           exploration.finding && exploration.finding->state == state ? ", color=red" : "");
    }
    for (const Transition& step : exploration.transitions) {
        const checker::Operation& operation = system.operations[step.operation];
        const bool isTraced = traced.contains(step.to) && traced.at(step.to) == step.from;
        dot += fmt::format("  s{} -> s{} [label=\"{}{}{}\"{}];\n", step.from, step.to,
                           labelLine(operation.schema->name.plain()),
                           labelLines(step.inputs, operation.predicate, elements),
                           labelLines(step.outputs, operation.predicate, elements), isTraced ? ", color=red" : "");
    }
    return dot + "}\n";
}

} // namespace zrule::animator
