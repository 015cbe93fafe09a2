#include "checker/infer/type_text.hpp"

#include <fmt/core.h>

#include <array>
#include <functional>
#include <numeric>

namespace zrule::checker {
namespace {

struct TypeStyle {
    std::string power;
    std::string cross;
    std::string openBinding;
    std::string closeBinding;
    std::string colon;
    std::string error;
    std::size_t maxLength = 0;
    std::function<std::string(lang::Name)> word;
    std::function<std::string(lang::Name)> field;
    std::function<std::string(std::uint32_t)> parameter;
};

// What may stand in a place without parentheses, from the tightest.
enum class Room : std::uint8_t { Atom, Prefix, Product, Infix };

class TypeWriter {
public:
    TypeWriter(const lang::NameTable& names, const TypeStyle& style) : names_(names), style_(style) {}

    std::string write(const TypeTerm* type) {
        write(type, Room::Infix);
        return text_.size() > style_.maxLength ? text_.substr(0, text_.rfind(' ', style_.maxLength)) + " ..." : text_;
    }

private:
    static Room roomNeeded(const TypeTerm* type) {
        if (type->form == TypeForm::Power || type->form == TypeForm::Product) {
            return type->form == TypeForm::Power ? Room::Prefix : Room::Product;
        }
        const lang::Operator* op = type->form == TypeForm::Alias ? type->global->op : nullptr;
        if (op == nullptr || op->category != lang::OperatorCategory::Generic || op->words.size() > 1 ||
            op->arity() != type->parts.size() || !op->hasRightOperand()) {
            return Room::Atom;
        }
        return op->isInfix() ? Room::Infix : Room::Prefix;
    }

    void writeAll(TypeTerms parts, std::string_view separator, Room room) {
        for (std::size_t index = 0; index < parts.size(); ++index) {
            text_ += index == 0 ? "" : separator;
            write(parts[index], room);
        }
    }

    void write(const TypeTerm* type, Room room) {
        if (text_.size() > style_.maxLength) {
            return;
        }
        if (roomNeeded(type) > room) {
            text_ += '(';
            write(type, Room::Infix);
            text_ += ')';
            return;
        }
        switch (type->form) {
        case TypeForm::Error:
            text_ += style_.error;
            break;
        case TypeForm::Unknown:
            text_ += '?';
            break;
        case TypeForm::Given:
            text_ += style_.word(type->global->name);
            break;
        case TypeForm::Parameter:
            text_ += style_.parameter(type->index);
            break;
        case TypeForm::Power:
            text_ += style_.power + " ";
            write(type->parts[0], Room::Atom);
            break;
        case TypeForm::Product:
            writeAll(type->parts, " " + style_.cross + " ", Room::Prefix);
            break;
        case TypeForm::Binding:
            writeBinding(type);
            break;
        case TypeForm::Alias:
            writeAlias(type);
            break;
        }
    }

    void writeBinding(const TypeTerm* type) {
        std::vector<std::size_t> order(type->fields.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(
            order, [&](std::size_t a, std::size_t b) { return names_.listedBefore(type->fields[a], type->fields[b]); });
        text_ += style_.openBinding;
        for (const std::size_t index : order) {
            text_ += (index == order.front() ? "" : "; ") + style_.field(type->fields[index]) + style_.colon;
            write(type->parts[index], Room::Infix);
        }
        text_ += style_.closeBinding;
    }

    void writeAlias(const TypeTerm* type) {
        const std::string name = style_.word(type->global->name);
        const Room room = roomNeeded(type);
        if (room == Room::Infix) {
            writeAll(type->parts, " " + name + " ", Room::Product);
        } else if (room == Room::Prefix) {
            text_ += name + " ";
            write(type->parts[0], Room::Atom);
        } else if (type->parts.empty()) {
            text_ += name;
        } else {
            text_ += name + "[";
            writeAll(type->parts, ", ", Room::Infix);
            text_ += ']';
        }
    }

    const lang::NameTable& names_;
    const TypeStyle& style_;
    std::string text_;
};

constexpr auto fuzzPrintNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\\pfun", "-+>"},
    {"\\ffun", "-++>"},
    {"\\rel", "<->"},
    {"\\seq", "seq"},
    {"\\bag", "bag"},
    {"\\finset", "F"},
    {"\\nat", "NN"},
    {"\\num", "ZZ"},
    {"\\upto", ".."},
    {"\\#", "#"},
    {"\\id", "id"},
    {"\\dom", "dom"},
    {"\\ran", "ran"},
    {"\\power_1", "P_1"},
    {"\\mapsto", "|->"},
    {"\\fun", "-->"},
    {"\\pinj", ">+>"},
    {"\\inj", ">->"},
    {"\\psurj", "-+>>"},
    {"\\surj", "-->>"},
    {"\\bij", ">->>"},
    {"\\finj", ">++>"},
    {"\\disjoint", "disjoint"},
    {"\\partition", "partition"},
    {"\\limg \\rimg", "_(|_|)"},
    {lang::negationWord, "-"},
});

} // namespace

std::string describeType(const TypeTerm* type, const lang::NameTable& names, lang::Notation notation,
                         lang::Terms formals) {
    const auto spell = [&](lang::Name name) { return names[name].spelling(notation); };
    const TypeStyle style{
        .power = std::string(lang::spellSymbol("\\power", notation)),
        .cross = std::string(lang::spellSymbol("\\cross", notation)),
        .openBinding = "[",
        .closeBinding = "]",
        .colon = " : ",
        .error = "?",
        .maxLength = 600,
        .word = spell,
        .field = spell,
        .parameter = [&](std::uint32_t index) { return index < formals.size() ? spell(formals[index]->name) : "?"; },
    };
    return TypeWriter(names, style).write(type);
}

TypeListing::TypeListing(lang::NameTable& names) : names_(names) {
    for (const auto& [word, text] : fuzzPrintNames) {
        printNames_[names.word(word)] = text;
    }
}

std::string TypeListing::plainName(lang::Name name) const {
    const std::string_view printName = printNames_.at(names_.base(name));
    return std::string(printName.empty() ? names_[name].word : printName).append(names_[name].decoration);
}

std::string TypeListing::declaredName(lang::Name name) const {
    const lang::Operator* op = operators_.at(names_.base(name));
    if (op == nullptr || names_[name].word == lang::negationWord || names_[name].word == "\\limg \\rimg") {
        return plainName(name);
    }
    return fmt::format("{}{}{}", op->hasLeftOperand ? "_ " : "", plainName(name), op->hasRightOperand() ? " _" : "");
}

std::string TypeListing::typeText(const TypeTerm* type) const {
    const TypeStyle style{
        .power = "P",
        .cross = "x",
        .openBinding = "<| ",
        .closeBinding = " |>",
        .colon = ": ",
        .error = "*errtype*",
        .maxLength = std::size_t{1} << 20U,
        .word = [&](lang::Name name) { return plainName(name); },
        .field = [&](lang::Name name) { return declaredName(name); },
        .parameter = [](std::uint32_t index) { return fmt::format("@{}", index + 1); },
    };
    return TypeWriter(names_, style).write(type);
}

void TypeListing::add(const Global& global) {
    const std::string name =
        declaredName(global.name) + (global.parameterCount == 0 ? "" : fmt::format("[{}]", global.parameterCount));
    if (global.kind == GlobalKind::Given) {
        text_ += fmt::format("Given {}\n\n", name);
        return;
    }
    if (global.kind != GlobalKind::Schema) {
        const std::string_view kind = global.kind == GlobalKind::Variable ? "Var"
                                      : global.parameterCount == 0        ? "Abbrev"
                                                                          : "Genconst";
        text_ += fmt::format("{} {}: {}\n\n", kind, name, typeText(global.type));
        return;
    }
    std::vector<Component> components(global.signature.components.begin(), global.signature.components.end());
    std::ranges::sort(components,
                      [&](const Component& a, const Component& b) { return names_.listedBefore(a.name, b.name); });
    text_ += fmt::format("Schema {}\n", name);
    for (const Component& component : components) {
        text_ += fmt::format("    {}: {}\n", declaredName(component.name), typeText(component.type));
    }
    text_ += "End\n\n";
}

} // namespace zrule::checker
