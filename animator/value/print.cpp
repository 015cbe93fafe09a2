#include "animator/value/print.hpp"

#include "animator/value/cofinite.hpp"
#include "animator/value/declared.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/order.hpp"
#include "animator/value/sequences.hpp"
#include "animator/value/spaces.hpp"
#include "animator/value/symbolic.hpp"
#include "checker/print/print.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::TypeKind;
using lang::Notation;

class Printer {
public:
    Printer(const Elements& elements, const PrintOptions& options) : elements_(elements), options_(options) {}

    [[nodiscard]] std::string take() { return std::move(text_); }

    void value(const Value& value, const Declared& declared) {
        switch (value.kind()) {
        case Kind::None:
            break;
        case Kind::Integer:
            text_ += value.digits();
            break;
        case Kind::Element:
            element(value, declared.type());
            break;
        case Kind::Construction:
            construction(value, declared);
            break;
        case Kind::Tuple:
            tuple(value, declared);
            break;
        case Kind::Set:
            set(value, declared);
            break;
        case Kind::Symbolic:
            if (const Value& listing = symbolic(value).listing; listing && !isIntegerSet(value)) {
                set(listing, declared);
            } else {
                unlisted(value, declared.member());
            }
            break;
        }
    }

private:
    [[nodiscard]] std::string_view symbol(std::string_view latex) const {
        return lang::spellSymbol(latex, options_.notation);
    }

    // A LaTeX command needs a blank before a letter, and reads better with one on each side.
    void bracketed(std::string_view open, std::string_view close, Callback<void()> content) {
        const std::string_view space = options_.notation == Notation::Latex && open.size() > 2 ? " " : "";
        text_.append(symbol(open)).append(space);
        const std::size_t start = text_.size();
        content();
        text_.append(text_.size() > start ? space : "").append(symbol(close));
    }

    void element(const Value& value, const checker::Type* type) {
        if (type->kind != TypeKind::Given) {
            text_ += fmt::format("element{}", value.number() + 1);
            return;
        }
        const std::string_view name = elements_.name(type->given, value);
        const auto isPlain = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_' || byte > 0x7F; };
        if (!name.empty() && std::ranges::all_of(name, isPlain)) {
            text_ += name;
            return;
        }
        // Quoted, so that no name can pass for punctuation or steer a terminal.
        text_ += '"';
        for (const char byte : name) {
            if (std::iscntrl(static_cast<unsigned char>(byte)) != 0) {
                text_ += fmt::format("\\u{:04x}", static_cast<int>(byte));
            } else {
                text_.append(byte == '"' || byte == '\\' ? "\\" : "").push_back(byte);
            }
        }
        text_ += '"';
    }

    void construction(const Value& whole, const Declared& declared) {
        text_ += declared.type()->given->branches[whole.branch()]->name.spelling(options_.notation);
        if (const Value argument = whole.argument()) {
            const Declared& inner = declared.argument(whole.branch());
            const bool hasBrackets = inner.type()->kind == TypeKind::Product;
            text_ += hasBrackets ? "" : "(";
            value(argument, inner);
            text_ += hasBrackets ? "" : ")";
        }
    }

    void tuple(const Value& whole, const Declared& declared) {
        const bool isBinding = declared.type()->kind == TypeKind::Binding;
        const auto parts = [&] {
            for (std::size_t index = 0; index < whole.arity(); ++index) {
                text_ += index > 0 ? ", " : "";
                text_ += isBinding ? declared.type()->fields[index].spelling(options_.notation) + " == " : "";
                value(whole.part(index), declared.part(index));
            }
        };
        if (isBinding) {
            bracketed("\\lblot", "\\rblot", parts);
        } else {
            text_ += '(';
            parts();
            text_ += ')';
        }
    }

    void list(std::span<const Value> members, Callback<void(const Value&)> member) {
        const std::size_t shown = std::min(members.size(), options_.maxMembers);
        for (std::size_t index = 0; index < shown; ++index) {
            text_ += index > 0 ? ", " : "";
            member(members[index]);
        }
        if (shown < members.size()) {
            text_ += fmt::format(", ... {} more", members.size() - shown);
        }
    }

    void set(const Value& whole, const Declared& declared) {
        const Declared& member = declared.member();
        if (!member.type()->isPair()) {
            display(whole, member);
            return;
        }
        const Declared& target = member.part(1);
        const bool mayBeSequence = declared.isSequence() || (!declared.isFunction() && !whole.members().empty());
        if (mayBeSequence && member.part(0).type()->kind == TypeKind::Integer && isSequence(whole)) {
            bracketed("\\langle", "\\rangle",
                      [&] { list(whole.members(), [&](const Value& pair) { value(pair.second(), target); }); });
            return;
        }
        display(whole, member);
    }

    void display(const Value& whole, const Declared& member) {
        bracketed("\\{", "\\}", [&] {
            list(inWrittenOrder(whole, member.type(), elements_), [&](const Value& one) {
                if (member.type()->isPair()) {
                    value(one.first(), member.part(0));
                    infix("\\mapsto");
                    value(one.second(), member.part(1));
                } else {
                    value(one, member);
                }
            });
        });
    }

    void infix(std::string_view latex) { text_ += fmt::format(" {} ", symbol(latex)); }

    // A symbolic set, in brackets unless it is one word or one comprehension.
    void operand(const Value& whole, const Declared& member) {
        const std::size_t start = text_.size();
        unlisted(whole, member);
        const bool isOneRange =
            isIntegerSet(whole) && rangesOf(whole).size() == 1 && !rangesOf(whole).front().isBounded();
        if (!isOneRange && text_.find(' ', start) != std::string::npos) {
            text_.insert(start, "(").append(")");
        }
    }

    void product(std::span<const Value> factors, const Declared& tuple) {
        for (std::size_t index = 0; index < factors.size(); ++index) {
            if (index > 0) {
                infix("\\cross");
            }
            if (factors[index].isListed()) {
                display(factors[index], tuple.part(index));
            } else {
                operand(factors[index], tuple.part(index));
            }
        }
    }

    void defaulted(const Defaulted& function, const Declared& pair) {
        const bool hasTable = !function.table.members().empty();
        text_ += hasTable ? "(" : "";
        operand(function.domain, pair.part(0));
        infix("\\cross");
        bracketed("\\{", "\\}", [&] { value(function.fallback, pair.part(1)); });
        if (hasTable) {
            text_ += ')';
            infix("\\oplus");
            display(function.table, pair);
        }
    }

    void range(const Range& range) {
        if (range.isBounded()) {
            text_ += fmt::format("{} {} {}", range.low.digits(), symbol("\\upto"), range.high.digits());
        } else if (!range.low && !range.high) {
            text_ += symbol("\\num");
        } else if (range.low && sign(range.low) == 0) {
            text_ += symbol("\\nat");
        } else {
            bracketed("\\{", "\\}", [&] {
                text_ += fmt::format("n : {} | n {} {}", symbol("\\num"), symbol(range.low ? "\\geq" : "\\leq"),
                                     (range.low ? range.low : range.high).digits());
            });
        }
    }

    void unlisted(const Value& whole, const Declared& member) {
        const SymbolicSet& described = symbolic(whole);
        if (isIntegerSet(whole)) {
            const std::vector<Range> ranges = rangesOf(whole);
            for (const Range& part : ranges) {
                const bool needsBrackets = ranges.size() > 1 && part.isBounded();
                text_ += &part == ranges.data() ? "" : fmt::format(" {} ", symbol("\\cup"));
                text_ += needsBrackets ? "(" : "";
                range(part);
                text_ += needsBrackets ? ")" : "";
            }
        } else if (const Cofinite* form = asCofinite(whole)) {
            operand(form->base, member);
            infix("\\setminus");
            display(form->missing, member);
        } else if (const std::optional<Defaulted> function = asDefaulted(whole)) {
            defaulted(*function, member);
        } else if (described.origin == nullptr && !described.isEverything() && !factorsOf(whole).empty()) {
            product(factorsOf(whole), member);
        } else if (described.origin != nullptr && !described.isEverything()) {
            text_ += checker::print(described.origin, options_.notation);
        } else {
            text_ += described.isEverything() ? checker::print(member.type(), options_.notation) : "...";
        }
    }

    const Elements& elements_;
    const PrintOptions& options_;
    std::string text_;
};

} // namespace

std::string print(const Value& value, const checker::Type* type, const Elements& elements,
                  const PrintOptions& options) {
    Printer printer(elements, options);
    printer.value(value, Declared(type, options.declared));
    return printer.take();
}

} // namespace zrule::animator
