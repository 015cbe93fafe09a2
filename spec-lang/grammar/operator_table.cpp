#include "spec-lang/grammar/operator_table.hpp"

#include <fmt/core.h>

namespace zrule::lang {
namespace {

bool hasPrecedence(const Operator& op) {
    return op.isInfix() && op.category != OperatorCategory::Relation;
}

bool playSamePart(WordRole one, WordRole other) {
    const bool isFirst = one.position == 0;
    return isFirst == (other.position == 0) && (!isFirst || one.op->hasLeftOperand == other.op->hasLeftOperand) &&
           one.gap() == other.gap() && one.isLast() == other.isLast() &&
           (one.op->category == OperatorCategory::Relation) == (other.op->category == OperatorCategory::Relation);
}

} // namespace

void OperatorTable::clear() {
    for (const Operator* op : added_) {
        operators_[op->name] = nullptr;
        for (const OperatorWord& word : op->words) {
            roles_[word.word] = {};
        }
    }
    added_.clear();
    infixByPrecedence_.clear();
}

void OperatorTable::add(const Operator* op) {
    added_.push_back(op);
    operators_[op->name] = op;
    for (std::uint32_t position = 0; position < op->words.size(); ++position) {
        roles_[op->words[position].word] = {op, position};
    }
    if (hasPrecedence(*op)) {
        infixByPrecedence_[op->precedence] = op;
    }
}

std::optional<OperatorTable::Conflict> OperatorTable::findConflict(const Operator& op) const {
    if (const Operator* same = find(op.name)) {
        return Conflict{same, "this operator has a template already"};
    }
    for (std::uint32_t position = 0; position < op.words.size(); ++position) {
        const Name word = op.words[position].word;
        WordRole earlier = roleOf(word);
        for (std::uint32_t before = 0; before < position; ++before) {
            earlier = op.words[before].word == word ? WordRole{&op, before} : earlier;
        }
        if (earlier.op == nullptr) {
            continue;
        }
        if (!playSamePart(earlier, {&op, position})) {
            return Conflict{earlier.op,
                            fmt::format("the word `{}` would play two different parts", names_[word].plain())};
        }
        if (hasPrecedence(op) && hasPrecedence(*earlier.op) && op.precedence != earlier.op->precedence) {
            return Conflict{earlier.op, fmt::format("the word `{}` would have two precedences", names_[word].plain())};
        }
    }
    const auto level = infixByPrecedence_.find(op.precedence);
    if (hasPrecedence(op) && level != infixByPrecedence_.end() &&
        level->second->rightAssociative != op.rightAssociative) {
        return Conflict{level->second,
                        fmt::format("precedence {} would associate both to the left and to the right", op.precedence)};
    }
    return std::nullopt;
}

Name joinWords(NameTable& names, std::span<const OperatorWord> words) {
    if (words.size() == 1) {
        return names.base(words.front().word);
    }
    std::string text;
    for (const OperatorWord& word : words) {
        text += text.empty() ? "" : " ";
        text += names[word.word].word;
    }
    return names.word(text);
}

} // namespace zrule::lang
