#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"
#include "spec-lang/tree/operator.hpp"

#include <map>
#include <vector>

namespace zrule::lang {

// One word of an operator. Operators may share a word if it plays the same part in each, so any of them describes it.
struct WordRole {
    const Operator* op = nullptr;
    std::uint32_t position = 0;

    [[nodiscard]] Gap gap() const { return op->words[position].gap; }

    [[nodiscard]] bool isLast() const { return position + 1 == op->words.size(); }
};

// The operators in scope, which directives and templates extend.
class OperatorTable {
public:
    explicit OperatorTable(const NameTable& names) : names_(names) {}

    void clear();

    // Gives the operator's words their new roles, whatever they had.
    void add(const Operator* op);

    // An operator in scope that ISO Z does not allow beside this one, with the reason.
    struct Conflict {
        const Operator* other = nullptr;
        std::string reason;
    };

    [[nodiscard]] std::optional<Conflict> findConflict(const Operator& op) const;

    [[nodiscard]] WordRole roleOf(Name word) const { return roles_.at(names_.base(word)); }

    [[nodiscard]] const Operator* find(Name name) const { return operators_.at(names_.base(name)); }

private:
    const NameTable& names_;
    NameMap<WordRole> roles_;
    NameMap<const Operator*> operators_;
    std::map<std::uint32_t, const Operator*> infixByPrecedence_;
    std::vector<const Operator*> added_;
};

// The name of the operator that has these words.
Name joinWords(NameTable& names, std::span<const OperatorWord> words);

} // namespace zrule::lang
