#include "changes/validate/symbolic/c/execution.hpp"

#include <algorithm>

namespace zrule::changes::symbolic::c {
namespace {

using languages::Tree;

enum class Flow : std::uint8_t { Onward, Break, Continue, Return };

// One call of a function.
class Activation {
public:
    Activation(Walk& walk, languages::Versions& versions, languages::Age age)
        : walk_(walk), versions_(versions), age_(age) {}

    Typed run(const Tree& function, const std::vector<Typed>& arguments) {
        if (function.kind == "beyond") {
            throw Beyond{function.text};
        }
        const std::vector<Tree>& parameters = function.parts.front().parts;
        if (!std::ranges::equal(parameters, arguments, {}, &Tree::type, &Typed::type)) {
            throw Beyond{"a call that does not fit the function's definition"};
        }
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            variables_[parameters[index].text] = arguments[index];
        }
        perform(function.parts.back());
        if (function.type.bits > 0 && result_.type.bits == 0) {
            throw Beyond{"the end of a function that returns no value there"};
        }
        return converted(walk_, result_, function.type);
    }

private:
    Flow performAll(std::span<const Tree> statements) {
        for (const Tree& statement : statements) {
            if (const Flow flow = perform(statement); flow != Flow::Onward) {
                return flow;
            }
        }
        return Flow::Onward;
    }

    Flow perform(const Tree& statement) {
        const Walk::Step step(walk_);
        const auto& [kind, text, parts, type] = statement;
        if (kind == "block") {
            return performAll(parts);
        }
        if (kind == "if") {
            return perform(holds(parts[0]) ? parts[1] : parts[2]);
        }
        if (kind == "while" || kind == "do") {
            return repeat(parts[0], parts[1], parts[2], kind == "do");
        }
        if (kind == "switch") {
            return select(parts.front(), std::span(parts).subspan(1));
        }
        if (kind == "break" || kind == "continue") {
            return kind == "break" ? Flow::Break : Flow::Continue;
        }
        if (kind == "return") {
            result_ = parts.empty() ? Typed{} : evaluate(parts.front());
            return Flow::Return;
        }
        if (kind == "declare") {
            variables_.erase(text);
            if (!parts.empty()) {
                store(statement, evaluate(parts.front()));
            }
        } else if (kind != "case" && kind != "default") {
            evaluate(statement);
        }
        return Flow::Onward;
    }

    Flow repeat(const Tree& test, const Tree& body, const Tree& advance, bool skipsFirstTest) {
        Walk::Rounds rounds = walk_.startRounds();
        while (std::exchange(skipsFirstTest, false) || holds(test)) {
            walk_.nextRound(rounds);
            if (const Flow flow = perform(body); flow == Flow::Break || flow == Flow::Return) {
                return flow == Flow::Break ? Flow::Onward : flow;
            }
            perform(advance);
        }
        return Flow::Onward;
    }

    Flow select(const Tree& subject, std::span<const Tree> statements) {
        const Typed value = unary(walk_, "+", evaluate(subject));
        auto start = std::ranges::find_if(statements, [&](const Tree& label) {
            return label.kind == "case" &&
                   walk_.decide(equal(value.value, converted(walk_, evaluate(label.parts[0]), value.type).value));
        });
        if (start == statements.end()) {
            start = std::ranges::find(statements, "default", &Tree::kind);
        }
        // A variable whose declaration is jumped over has nothing left from an earlier round.
        for (const Tree& skipped : std::span(statements.begin(), start)) {
            for (const Tree& part : skipped.parts) {
                if (part.kind == "declare") {
                    variables_.erase(part.text);
                }
            }
        }
        const Flow flow = performAll({start, statements.end()});
        return flow == Flow::Break ? Flow::Onward : flow;
    }

    bool holds(const Tree& condition) { return isTrue(walk_, evaluate(condition)); }

    Typed store(const Tree& variable, const Typed& value) {
        return variables_[variable.text] = converted(walk_, value, variable.type);
    }

    Typed evaluate(const Tree& expression) {
        const Walk::Step step(walk_);
        const auto& [kind, text, parts, type] = expression;
        if (kind == "number") {
            return {Integer::decimal(text), type};
        }
        if (kind == "variable") {
            const auto variable = variables_.find(text);
            return variable != variables_.end() ? variable->second : throw Beyond{"a variable that has no value yet"};
        }
        if (kind == "convert") {
            return converted(walk_, evaluate(parts[0]), type);
        }
        if (kind == "unary") {
            return unary(walk_, text, evaluate(parts[0]));
        }
        if (kind == "binary") {
            return combine(text, parts[0], parts[1]);
        }
        if (kind == "conditional") {
            return converted(walk_, evaluate(holds(parts[0]) ? parts[1] : parts[2]), type);
        }
        if (kind == "assign") {
            return store(parts[0], text.empty() ? evaluate(parts[1]) : combine(text, parts[0], parts[1]));
        }
        if (kind == "postfix") {
            Typed before = evaluate(parts[0]);
            store(parts[0], combine(text, parts[0], parts[1]));
            return before;
        }
        return kind == "call" ? call(expression) : throw Beyond{text};
    }

    Typed combine(const std::string& symbol, const Tree& left, const Tree& right) {
        if (symbol == "&&" || symbol == "||") {
            return truthValue(symbol == "&&" ? holds(left) && holds(right) : holds(left) || holds(right));
        }
        const Typed first = evaluate(left);
        const Typed second = evaluate(right);
        return symbol == "," ? second : binary(walk_, symbol, first, second);
    }

    Typed call(const Tree& expression) {
        std::vector<Typed> arguments;
        arguments.reserve(expression.parts.size());
        for (const Tree& argument : expression.parts) {
            arguments.push_back(evaluate(argument));
        }
        const std::string& label = expression.text;
        if (versions_.definition(age_, label) != nullptr) {
            const Typed result = execute(walk_, versions_, age_, label, arguments);
            return result.type == expression.type ? result
                                                  : throw Beyond{"a call that does not fit the function's definition"};
        }
        if ((label == "abs" || label == "labs" || label == "llabs") && arguments.size() == 1 &&
            arguments[0].type == expression.type) {
            return unary(walk_, walk_.decide(compare(arguments[0].value, Op::Less, 0)) ? "-" : "+", arguments[0]);
        }
        throw Beyond{"a call of " + label};
    }

    Walk& walk_;
    languages::Versions& versions_;
    languages::Age age_;
    std::map<std::string_view, Typed> variables_;
    Typed result_;
};

} // namespace

Typed execute(Walk& walk, languages::Versions& versions, languages::Age age, const std::string& label,
              const std::vector<Typed>& arguments) {
    const Walk::Step step(walk, label);
    return Activation(walk, versions, age).run(*versions.definition(age, label), arguments);
}

} // namespace zrule::changes::symbolic::c
