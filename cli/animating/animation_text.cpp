#include "cli/animating/animation_text.hpp"

#include "animator/snapshot/json_document.hpp"
#include "animator/value/declared.hpp"
#include "animator/value/order.hpp"
#include "animator/value/print.hpp"
#include "animator/value/relations.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "cli/session.hpp"
#include "cli/source/source_subject.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using animator::Binding;
using animator::Conflict;
using animator::Reason;
using animator::Truth;
using animator::Value;
using checker::Term;

constexpr std::size_t maxMembers = 12;
constexpr std::size_t maxChanges = 20;

std::string line(std::size_t indent, std::string_view text) {
    return fmt::format("{:{}}{}\n", "", indent, text);
}

template <typename Items, typename Show>
std::string joined(const Items& items, std::string_view separator, Show show) {
    std::string text;
    for (const auto& item : items) {
        text.append(text.empty() ? "" : separator).append(show(item));
    }
    return text;
}

std::string branchName(const Conflict& conflict) {
    return joined(conflict.path, " and ", [](const checker::Schema* schema) { return schema->name.plain(); });
}

std::string_view verdictOn(const Conflict& conflict) {
    if (conflict.reasons.size() > 1) {
        return conflict.irreducible ? "these cannot hold together"
                                    : "these cannot hold together, though some may not be needed";
    }
    if (conflict.reasons.empty()) {
        return "a component's type has no values";
    }
    return conflict.reasons.front().truth == Truth::Undefined ? "this is undefined" : "this does not hold";
}

Value without(const Value& set, const Value& other) {
    std::vector<Value> members;
    std::ranges::set_difference(set.members(), other.members(), std::back_inserter(members), std::less());
    return Value::sortedSet(std::move(members));
}

} // namespace

AnimationText::AnimationText(const Session& session, const checker::Specification& specification,
                             const animator::Snapshot& snapshot, const Term* declarations)
    : session_(session), specification_(specification), snapshot_(snapshot), declarations_(declarations) {}

// Values are for reading, not for pasting, so they are in the text notation whatever the specification is in.
std::string AnimationText::show(const Value& value, const checker::Type* type, const Term* declared) const {
    const std::string shown =
        animator::print(value, type, *snapshot_.elements, {.maxMembers = maxMembers, .declared = declared});
    const std::string place = source_ != nullptr ? source_->describe(value, type) : "";
    return place.empty() ? shown : fmt::format("{} ({})", shown, place);
}

const Term* AnimationText::declaredSet(const checker::Variable* variable) const {
    return declarations_ != nullptr ? checker::declaredSet(declarations_, variable) : nullptr;
}

std::string AnimationText::show(const Binding& binding) const {
    const checker::Variable* variable = binding.variable;
    return fmt::format("{} = {}", variable->name.plain(), show(binding.value, variable->type, declaredSet(variable)));
}

std::string AnimationText::phrase(const Term* term) const {
    return term->span.isKnown() ? specification_.sources().phrase(term->span)
                                : checker::print(term, specification_.notation());
}

std::string AnimationText::place(const Term* term) const {
    if (!term->span.isKnown()) {
        return {};
    }
    const lang::Place where = specification_.sources().place(term->span);
    return session_.paint(Colour::Bold, fmt::format("{}:{}:", where.file, where.line)) + " ";
}

std::string AnimationText::bindings(const animator::Bindings& bindings, std::size_t indent) const {
    return joined(bindings, "", [&](const Binding& binding) { return line(indent, show(binding)); });
}

std::string AnimationText::inOneLine(const animator::Bindings& bindings) const {
    return joined(bindings, ", ", [&](const Binding& binding) { return show(binding); });
}

std::string AnimationText::snapshot(std::size_t indent) const {
    std::string text;
    for (const animator::ClosedSet& closed : snapshot_.given) {
        const checker::Type set{.kind = checker::TypeKind::Power, .parts = {&closed.set->type, 1}};
        text += line(indent, fmt::format("{} = {}", closed.set->name.plain(), show(closed.members, &set)));
    }
    for (const auto& [constant, value] : snapshot_.constants) {
        text += line(indent, fmt::format("{} = {}", constant->name.plain(),
                                         show(value, constant->type, checker::declaredSet(constant))));
    }
    return text + bindings(snapshot_.state, indent) + bindings(snapshot_.inputs, indent);
}

// A line for each argument at which two functions differ.
std::vector<std::string> AnimationText::pointChanges(const Binding& after, const Value& before) const {
    const checker::Type* type = after.variable->type;
    const Term* declared = declaredSet(after.variable);
    const Term* range = declared != nullptr && declared->operands.size() == 2 ? declared->operand(1) : nullptr;
    std::vector<Value> keys;
    for (const Value& differing : {without(before, after.value), without(after.value, before)}) {
        std::ranges::transform(differing.members(), std::back_inserter(keys), &Value::first);
    }
    keys = animator::inWrittenOrder(Value::set(std::move(keys)), type->source(), *snapshot_.elements);
    std::vector<std::string> lines;
    for (const Value& key : std::span(keys).first(std::min(keys.size(), maxChanges))) {
        const auto at = [&](const Value& function) {
            const std::span<const Value> pairs = animator::pairsAt(function.members(), key);
            return pairs.empty() ? "(none)" : show(pairs.front().second(), type->target(), range);
        };
        lines.push_back(fmt::format("{}({}): {} -> {}", after.variable->name.plain(), show(key, type->source()),
                                    session_.paint(Colour::Red, at(before)),
                                    session_.paint(Colour::Green, at(after.value))));
    }
    if (keys.size() > maxChanges) {
        lines.push_back(fmt::format("{}: {} more changes", after.variable->name.plain(), keys.size() - maxChanges));
    }
    return lines;
}

std::vector<std::string> AnimationText::change(const Binding& after, const Value& before) const {
    const checker::Type* type = after.variable->type;
    const animator::Declared declared(type, declaredSet(after.variable));
    const std::string name = after.variable->name.plain();
    const auto painted = [&](Colour colour, const Value& value) {
        return session_.paint(colour, show(value, type, declaredSet(after.variable)));
    };
    if (!before.isListed() || !after.value.isListed() || declared.isSequence()) {
        return {fmt::format("{}: {} -> {}", name, painted(Colour::Red, before), painted(Colour::Green, after.value))};
    }
    if (declared.isFunction() && animator::isFunction(before) && animator::isFunction(after.value)) {
        return pointChanges(after, before);
    }
    std::vector<std::string> lines;
    if (const Value lost = without(before, after.value); !lost.members().empty()) {
        lines.push_back(fmt::format("{} loses {}", name, painted(Colour::Red, lost)));
    }
    if (const Value gained = without(after.value, before); !gained.members().empty()) {
        lines.push_back(fmt::format("{} gains {}", name, painted(Colour::Green, gained)));
    }
    return lines;
}

std::string AnimationText::changes(const animator::Outcome& outcome, std::size_t indent) const {
    std::string text = bindings(outcome.outputs, indent);
    animator::Bindings unchanged;
    for (const Binding& after : outcome.state) {
        const Value before = animator::valueOf(snapshot_.state, after.variable);
        if (before.word() == after.value.word() || (!after.value.isSymbolic() && before == after.value)) {
            unchanged.push_back(after);
            continue;
        }
        text += joined(change(after, before), "", [&](const std::string& one) { return line(indent, one); });
    }
    if (unchanged.empty()) {
        return text;
    }
    const std::string names = joined(unchanged, ", ", [](const Binding& same) { return same.variable->name.plain(); });
    const bool isAll = unchanged.size() == outcome.state.size();
    return text + line(indent, session_.paint(Colour::Dim, isAll ? "the state is unchanged" : "unchanged: " + names));
}

std::string AnimationText::cause(const animator::Gap& gap) const {
    if (!gap.argument || gap.term == nullptr || gap.term->op != checker::Op::Apply) {
        return gap.cause;
    }
    return fmt::format("{} (it is {})", gap.cause, show(gap.argument, gap.term->operand(1)->type));
}

std::vector<std::string> AnimationText::remarks(const Reason& reason) const {
    const auto printed = [](const Term* term) { return checker::print(term, lang::Notation::Text); };
    std::vector<std::string> lines;
    // The components of a program are too large to show, and the nodes at fault say more.
    if (source_ != nullptr && reason.truth == Truth::False) {
        std::ranges::transform(reason.falsifiers, std::back_inserter(lines),
                               [&](const Binding& each) { return show(each); });
        return lines;
    }
    // The line of an included schema does not show the decoration with which it is included.
    const std::string written = phrase(reason.conjunct);
    const auto isHidden = [&](const checker::Variable* variable) {
        return written.find(variable->name.spelling(specification_.notation())) == std::string::npos;
    };
    const bool isRenamed = std::ranges::any_of(checker::freeVariables(reason.conjunct), isHidden);
    if (isRenamed) {
        lines.push_back("here: " + printed(reason.conjunct));
    }
    for (const checker::Variable* fixed : reason.fixes) {
        lines.push_back("this leaves no choice for " + fixed->name.plain());
    }
    if (!reason.falsifiers.empty() || (reason.failingPart != nullptr && reason.truth == Truth::False)) {
        const std::string where = reason.falsifiers.empty() ? "" : " for " + inOneLine(reason.falsifiers);
        const Term* part = reason.failingPart != nullptr ? reason.failingPart : reason.conjunct;
        lines.push_back(fmt::format("{} is {}{}", printed(part), nameOf(reason.truth), where));
    }
    if (reason.gap && reason.gap->term != nullptr) {
        lines.push_back(fmt::format("{} has no value: {}", printed(reason.gap->term), cause(*reason.gap)));
    }
    for (const auto& [term, value] : reason.seen) {
        const Term* declared = term->op == checker::Op::Variable ? declaredSet(term->variable) : nullptr;
        lines.push_back(fmt::format("{} is {}", printed(term), show(value, term->type, declared)));
    }
    return lines;
}

std::string AnimationText::explanation(const animator::Explanation& why, std::size_t indent) const {
    std::string text;
    for (const Conflict& conflict : why) {
        const bool hasHeading = !conflict.path.empty() || conflict.reasons.size() != 1;
        if (hasHeading) {
            const std::string branch = conflict.path.empty() ? "" : fmt::format("in {}, ", branchName(conflict));
            text += line(indent, fmt::format("{}{}:", branch, verdictOn(conflict)));
        }
        const std::size_t inner = indent + (hasHeading ? 2 : 0);
        for (const Reason& reason : conflict.reasons) {
            text += line(inner, place(reason.conjunct) + phrase(reason.conjunct));
            text += joined(remarks(reason), "", [&](const std::string& remark) { return line(inner + 4, remark); });
        }
    }
    return text;
}

std::string AnimationText::gap(const animator::Gap& gap, std::size_t indent) const {
    return line(indent, gap.term == nullptr ? gap.cause
                                            : fmt::format("{}{}: {}", place(gap.term), phrase(gap.term), cause(gap)));
}

std::string AnimationText::explanationJson(const animator::Explanation& why) const {
    std::vector<std::string> entries;
    for (const Conflict& conflict : why) {
        for (const Reason& reason : conflict.reasons) {
            const lang::Span span = reason.conjunct->span;
            const lang::Place where = span.isKnown() ? specification_.sources().place(span) : lang::Place();
            entries.push_back(fmt::format(
                R"({{"file": {}, "line": {}, "column": {}, "text": {}, "conflict": {}, "branch": {}, "notes": [{}]}})",
                animator::jsonString(where.file), where.line, where.column,
                animator::jsonString(phrase(reason.conjunct)), &conflict - why.data(),
                animator::jsonString(branchName(conflict)), joined(remarks(reason), ", ", animator::jsonString)));
        }
    }
    return fmt::format("[{}]", joined(entries, ", ", std::identity()));
}

} // namespace zrule::cli
