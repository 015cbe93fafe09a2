#include "animator/codes.hpp"
#include "animator/snapshot/declared_sets.hpp"
#include "animator/snapshot/json_document.hpp"
#include "animator/snapshot/keys.hpp"
#include "animator/value/cofinite.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/order.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/sequences.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// Beyond this, a reader that holds numbers as doubles would lose digits.
constexpr std::int64_t maxExactNumber = std::int64_t{1} << 53U;

class Writer {
public:
    // With `isFile`, each field of the two outer levels has a line of its own.
    explicit Writer(const Snapshot& model, bool isFile = false)
        : model_(model), elements_(*model.elements), isFile_(isFile) {}

    [[nodiscard]] std::string take() { return std::move(json_); }

    void snapshot(const Snapshot& snapshot, const Layout& layout) {
        json_ += isFile_ ? "{\n  \"zrule\": 1" : "{\"zrule\": 1";
        if (!snapshot.given.empty()) {
            section("given");
            given(snapshot);
        }
        if (!snapshot.constants.empty()) {
            section("constants");
            constants(snapshot);
        }
        section("state");
        bindings(snapshot.state, layout);
        if (!snapshot.inputs.empty()) {
            section("inputs");
            bindings(snapshot.inputs, layout);
        }
        json_ += isFile_ ? "\n}\n" : "}";
    }

    void given(const Snapshot& snapshot) {
        fields(snapshot.given, [&](const ClosedSet& closed) {
            key(closed.set->name.key());
            const Declared element(closed.set->type, nullptr);
            list('[', inWrittenOrder(closed.members, closed.set->type, elements_), ']',
                 [&](const Value& member) { value(member, element); });
        });
    }

    void constants(const Snapshot& snapshot) {
        fields(snapshot.constants, [&](const ConstantValue& constant) {
            named(constant.constant->name, constant.constant->span, constant.value, declaredOf(constant.constant));
        });
    }

    void bindings(const Bindings& bindings, const Layout& layout) {
        std::vector<const checker::Variable*> variables;
        std::ranges::transform(bindings, std::back_inserter(variables), &Binding::variable);
        std::ignore = keysOf(variables);
        fields(bindings, [&](const Binding& binding) {
            named(binding.variable->name, binding.variable->span, binding.value, declaredOf(binding.variable, layout));
        });
    }

private:
    void key(std::string_view name) {
        appendJsonString(json_, name);
        json_ += ": ";
    }

    void section(std::string_view name) {
        json_ += isFile_ ? ",\n  " : ", ";
        key(name);
    }

    void fields(const auto& things, auto write) {
        json_ += '{';
        for (const auto& thing : things) {
            if (&thing != things.data()) {
                json_ += isFile_ ? "," : ", ";
            }
            json_ += isFile_ ? "\n    " : "";
            write(thing);
        }
        json_ += isFile_ && !things.empty() ? "\n  }" : "}";
    }

    void list(char open, std::span<const Value> members, char close, auto write) {
        json_ += open;
        for (const Value& member : members) {
            if (&member != members.data()) {
                json_ += ", ";
            }
            write(member);
        }
        json_ += close;
    }

    void named(const checker::Identifier& name, lang::Span span, const Value& whole, const Declared& declared) {
        key(name.key());
        try {
            value(whole, declared);
        } catch (const Gap& gap) {
            throw lang::Failure(codes::unwritableValue, span,
                                name.plain() + " cannot be written as JSON: " + gap.cause);
        }
    }

    void value(const Value& whole, const Declared& declared) {
        switch (whole.kind()) {
        case Kind::Integer:
            integer(whole);
            break;
        case Kind::Element:
            appendJsonString(json_, elements_.name(declared.type()->given, whole));
            break;
        case Kind::Construction:
            construction(whole, declared);
            break;
        case Kind::Tuple:
            tuple(whole, declared);
            break;
        default:
            if (extentOf(whole) == Extent::Infinite) {
                infiniteSet(whole, declared);
            } else {
                set(listed(whole), declared);
            }
        }
    }

    void infiniteSet(const Value& whole, const Declared& declared) {
        const std::optional<Defaulted> function = asDefaulted(whole);
        const Declared& member = function ? declared.member().part(0) : declared.member();
        const Value base = infiniteSetOf(member, model_);
        const Value missing =
            base ? missingFrom(elements_.budget(), base, function ? function->domain : whole) : Value();
        if (!missing || (!function && declared.isFunction()) || declared.isSequence()) {
            giveUp(
                "it is infinite, and is neither a table with a default nor all but finitely many of its declared set");
        }
        json_ += "{\"infinite\": true";
        if (function) {
            json_ += ", \"default\": ";
            value(function->fallback, declared.member().part(1));
        }
        if (function && !isEmpty(function->table)) {
            json_ += ", \"at\": ";
            set(function->table, declared);
        }
        if (!isEmpty(missing)) {
            json_ += ", \"except\": ";
            list('[', inWrittenOrder(missing, member.type(), elements_), ']',
                 [&](const Value& one) { value(one, member); });
        }
        json_ += '}';
    }

    void integer(const Value& number) {
        if (number.isSmall() && std::abs(number.small()) <= maxExactNumber) {
            json_ += number.digits();
        } else {
            appendJsonString(json_, number.digits());
        }
    }

    void construction(const Value& whole, const Declared& declared) {
        const std::string& name = keys_.of(declared.type())[whole.branch()];
        if (const Value argument = whole.argument()) {
            json_ += '{';
            key(name);
            value(argument, declared.argument(whole.branch()));
            json_ += '}';
        } else {
            appendJsonString(json_, name);
        }
    }

    void tuple(const Value& whole, const Declared& declared) {
        const bool isBinding = declared.type()->kind == checker::TypeKind::Binding;
        json_ += isBinding ? '{' : '[';
        for (std::size_t index = 0; index < whole.arity(); ++index) {
            json_ += index > 0 ? ", " : "";
            if (isBinding) {
                key(keys_.of(declared.type())[index]);
            }
            value(whole.part(index), declared.part(index));
        }
        json_ += isBinding ? '}' : ']';
    }

    // A value that breaks its declaration is written as the plain set that it is.
    void set(const Value& whole, const Declared& declared) {
        const Declared& member = declared.member();
        if (declared.isSequence() && isSequence(whole)) {
            list('[', whole.members(), ']', [&](const Value& pair) { value(pair.second(), member.part(1)); });
            return;
        }
        const std::vector<Value> members = inWrittenOrder(whole, member.type(), elements_);
        if (!isKeyedByName(declared) || !isFunction(whole)) {
            list('[', members, ']', [&](const Value& one) { value(one, member); });
            return;
        }
        const Declared& target = member.part(1);
        list('{', members, '}', [&](const Value& pair) {
            key(elements_.name(declared.type()->source()->given, pair.first()));
            value(pair.second(), target);
        });
    }

    const Snapshot& model_;
    const Elements& elements_;
    bool isFile_;
    TypeKeys keys_;
    std::string json_;
};

} // namespace

std::string writeSnapshot(const Snapshot& snapshot, const Layout& layout) {
    Writer writer(snapshot);
    writer.snapshot(snapshot, layout);
    return writer.take();
}

std::string writeSnapshotFile(const Snapshot& snapshot, const Layout& layout) {
    Writer writer(snapshot, true);
    writer.snapshot(snapshot, layout);
    return writer.take();
}

std::string writeBindings(const Bindings& bindings, const Layout& layout, const Snapshot& model) {
    Writer writer(model);
    writer.bindings(bindings, layout);
    return writer.take();
}

std::string writeGiven(const Snapshot& snapshot) {
    Writer writer(snapshot);
    writer.given(snapshot);
    return writer.take();
}

std::string writeConstants(const Snapshot& snapshot) {
    Writer writer(snapshot);
    writer.constants(snapshot);
    return writer.take();
}

} // namespace zrule::animator
