#include "checker/infer/schema_conventions.hpp"

namespace zrule::checker {
namespace {

bool hasStroke(const lang::NameTable& names, lang::Dialect dialect, lang::Name name, char stroke) {
    return names[name].endsIn(stroke) && (dialect != lang::Dialect::Spivey || names[name].decoration.size() == 1);
}

} // namespace

std::vector<ComponentPair> joinedComponents(lang::NameTable& names, lang::Kind kind, lang::Dialect dialect,
                                            const Signature& left, const Signature& right) {
    const bool isPipe = kind == lang::Kind::Pipe;
    const ComponentIndex inputs(right);
    std::vector<ComponentPair> pairs;
    for (const Component& output : left.components) {
        if (!hasStroke(names, dialect, output.name, isPipe ? '!' : '\'')) {
            continue;
        }
        if (const Component* input =
                inputs.find(names.decorate(names.withoutLastStroke(output.name), isPipe ? "?" : ""))) {
            pairs.push_back({&output, input});
        }
    }
    return pairs;
}

bool isHiddenByPrecondition(const lang::NameTable& names, lang::Dialect dialect, lang::Name name) {
    return hasStroke(names, dialect, name, '\'') || hasStroke(names, dialect, name, '!');
}

lang::Name renamed(const lang::Term& renaming, lang::Name name) {
    for (std::size_t index = 2; index < renaming.operandCount; index += 2) {
        if (renaming.operand(index)->name == name) {
            return renaming.operand(index - 1)->name;
        }
    }
    return name;
}

} // namespace zrule::checker
