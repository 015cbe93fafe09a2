#include "changes/validate/symbolic/erlang/execution.hpp"

#include <algorithm>

namespace zrule::changes::symbolic::erlang {

std::set<std::string> implicitAtoms() {
    return {"true",     "false",       "error",           "exit",      "throw",     "badarg", "badarith",
            "badmatch", "case_clause", "function_clause", "if_clause", "try_clause"};
}

Term Execution::call(const std::string& label, const std::vector<Term>& arguments) {
    const Walk::Step step(walk_, label);
    const Tree* function = versions_.definition(age_, label);
    if (function == nullptr) {
        throw Beyond{"a call of " + label};
    }
    Bindings bindings;
    std::optional<Term> result = choose(function->parts.back().parts, arguments, bindings);
    return result ? std::move(*result) : throw builtins_.error("function_clause");
}

Term Execution::evaluate(const Tree& expression, Bindings& bindings) {
    const Walk::Step step(walk_);
    const auto& [kind, text, parts, type] = expression;
    if (kind == "integer") {
        return integerTerm(Integer::decimal(text));
    }
    if (kind == "atom") {
        return universe_.atom(text);
    }
    if (kind == "var") {
        return bindings.contains(text) ? bindings.at(text) : throw Beyond{"a variable that may be unbound"};
    }
    if (kind == "tuple") {
        return tupleTerm(evaluateEach(parts, bindings));
    }
    if (kind == "block") {
        Term last;
        for (const Tree& part : parts) {
            last = evaluate(part, bindings);
        }
        return last;
    }
    if (kind == "match") {
        const Term value = evaluate(parts[1], bindings);
        return match(parts[0], value, bindings) ? value : throw builtins_.error("badmatch", value);
    }
    if (kind == "case") {
        const Term subject = evaluate(parts[0], bindings);
        std::optional<Term> result = choose(std::span(parts).subspan(1), {subject}, bindings);
        return result ? std::move(*result) : throw builtins_.error("case_clause", subject);
    }
    if (kind == "if") {
        std::optional<Term> result = choose(parts, {}, bindings);
        return result ? std::move(*result) : throw builtins_.error("if_clause");
    }
    if (kind == "try") {
        return attempt(expression, bindings);
    }
    if (kind == "andalso" || kind == "orelse") {
        return shortCircuit(expression, bindings);
    }
    if (kind == "builtin") {
        return builtins_.apply(text, evaluateEach(parts, bindings));
    }
    return kind == "call" ? call(text, evaluateEach(parts, bindings)) : throw Beyond{text};
}

// From left to right, as OTP's compiler has it. No operand sees what another binds.
std::vector<Term> Execution::evaluateEach(const std::vector<Tree>& operands, Bindings& bindings) {
    std::vector<Term> values;
    Bindings added;
    for (const Tree& operand : operands) {
        Bindings own = bindings;
        values.push_back(evaluate(operand, own));
        for (const auto& binding : own) {
            if (!bindings.contains(binding.first) && !added.insert(binding).second) {
                throw Beyond{"a variable that two operands bind"};
            }
        }
    }
    bindings.merge(added);
    return values;
}

Term Execution::shortCircuit(const Tree& expression, Bindings& bindings) {
    const Term first = evaluate(expression.parts[0], bindings);
    const std::optional<bool> truth = builtins_.truthOf(first);
    if (!truth) {
        throw builtins_.error("badarg", first);
    }
    return *truth == (expression.kind == "andalso") ? evaluate(expression.parts[1], bindings)
                                                    : universe_.atom(*truth ? "true" : "false");
}

// Nothing that a `try` binds may be used after it.
Term Execution::attempt(const Tree& expression, Bindings bindings) {
    const std::vector<Tree>& clauses = expression.parts[1].parts;
    Bindings afterBody = bindings;
    Term value;
    try {
        value = evaluate(expression.parts[0], afterBody);
    } catch (const Raised& raised) {
        std::optional<Term> handled =
            choose(expression.parts[2].parts, {universe_.atom(raised.exceptionClass), raised.reason}, bindings);
        if (!handled) {
            throw;
        }
        return std::move(*handled);
    }
    std::optional<Term> result = clauses.empty() ? value : choose(clauses, {value}, afterBody);
    return result ? std::move(*result) : throw builtins_.error("try_clause", value);
}

std::optional<Term> Execution::choose(std::span<const Tree> clauses, const std::vector<Term>& subjects,
                                      Bindings& bindings) {
    for (const Tree& clause : clauses) {
        Bindings own = bindings;
        if (matchEach(clause.parts[0].parts, subjects, own) && admits(clause.parts[1], own)) {
            bindings = std::move(own);
            return evaluate(clause.parts[2], bindings);
        }
    }
    return std::nullopt;
}

bool Execution::matchEach(const std::vector<Tree>& patterns, const std::vector<Term>& subjects, Bindings& bindings) {
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        if (!match(patterns[index], subjects[index], bindings)) {
            return false;
        }
    }
    return true;
}

bool Execution::match(const Tree& pattern, const Term& subject, Bindings& bindings) {
    const Walk::Step step(walk_);
    const auto& [kind, text, parts, type] = pattern;
    if (kind == "var" && (text == "_" || bindings.emplace(text, subject).second)) {
        return true;
    }
    if (kind == "match") {
        return match(parts[0], subject, bindings) && match(parts[1], subject, bindings);
    }
    if (kind == "tuple") {
        return builtins_.hasSize(subject, parts.size()) &&
               matchEach(parts, universe_.elements(subject, parts.size()), bindings);
    }
    return builtins_.matches(subject, evaluate(pattern, bindings));
}

bool Execution::admits(const Tree& guard, Bindings& bindings) {
    const auto holds = [&](const Tree& test) {
        try {
            return builtins_.matches(evaluate(test, bindings), universe_.atom("true"));
        } catch (const Raised&) {
            return false;
        }
    };
    return guard.parts.empty() ||
           std::ranges::any_of(guard.parts, [&](const Tree& tests) { return std::ranges::all_of(tests.parts, holds); });
}

} // namespace zrule::changes::symbolic::erlang
