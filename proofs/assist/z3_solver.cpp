#include "proofs/assist/z3_solver.hpp"

#include "proofs/assist/statement.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/solve/attempt.hpp"
#include "proofs/solve/example_finder.hpp"
#include "proofs/solve/prover.hpp"

#include <algorithm>
#include <csignal>
#include <sstream>

namespace zrule::proofs {
namespace {

using animator::Binding;
using animator::Truth;
using animator::Value;
using checker::Term;
using checker::Type;
using checker::TypeKind;

constexpr double maxSeconds = 4;
constexpr std::size_t largeScope = 8;

// The first word of a worker's reply, which is empty if it has nothing to say. Values follow `found`.
constexpr std::string_view found = "found";
constexpr std::string_view none = "none";

// Writes a value of the example as numbers. An element is its position among the statement's elements, and any other
// cannot be written.
bool write(std::ostream& out, const Value& value, const Type* type, std::span<const Binding> elements) {
    switch (value.kind()) {
    case animator::Kind::Integer:
        out << ' ' << value.digits();
        return true;
    case animator::Kind::Element: {
        const auto element = std::ranges::find_if(
            elements, [&](const Binding& each) { return each.variable->type == type && each.value == value; });
        out << ' ' << element - elements.begin();
        return element != elements.end();
    }
    case animator::Kind::Construction: {
        out << ' ' << value.branch();
        const Term* domain = type->given->branches[value.branch()]->domain;
        return domain == nullptr || write(out, value.argument(), domain->type->member(), elements);
    }
    case animator::Kind::Tuple: {
        std::size_t index = 0;
        return std::ranges::all_of(type->parts,
                                   [&](const Type* part) { return write(out, value.part(index++), part, elements); });
    }
    default:
        out << ' ' << value.members().size();
        return std::ranges::all_of(value.members(),
                                   [&](const Value& member) { return write(out, member, type->member(), elements); });
    }
}

Value read(std::istream& in, const Type* type, const animator::Bindings& elements) {
    std::vector<Value> parts;
    if (type->kind == TypeKind::Product || type->kind == TypeKind::Binding) {
        parts.reserve(type->parts.size());
        for (const Type* part : type->parts) {
            parts.push_back(read(in, part, elements));
        }
        return Value::tuple(parts);
    }
    std::string word;
    in >> word;
    if (type->kind == TypeKind::Integer) {
        return Value::decimal(word);
    }
    const auto number = static_cast<std::uint32_t>(std::stoul(word));
    if (type->isSet()) {
        std::generate_n(std::back_inserter(parts), number, [&] { return read(in, type->member(), elements); });
        return Value::set(std::move(parts));
    }
    if (!type->given->isFreeType()) {
        return elements[number].value;
    }
    const Term* domain = type->given->branches[number]->domain;
    return domain == nullptr ? Value::constant(number)
                             : Value::construction(number, read(in, domain->type->member(), elements));
}

// What the worker does: it alternates between attempts at a proof and searches for a solution, the cheapest first.
class Work {
public:
    Work(checker::Builder& builder, const Statement& statement, double seconds)
        : builder_(builder), statement_(statement), workspace_{builder, {.timeout = seconds}}, theory_(builder, {}) {}

    std::string reply() {
        // To the animator, an undefined candidate is not ruled out, so the hazards must be refuted as well.
        const rewrite::Question& question = statement_.question;
        std::vector<rewrite::Question> questions{question};
        std::vector<const Term*> hazards;
        for (const rewrite::Hazard& hazard : rewrite::hazardsOf(builder_, question.conjuncts.back())) {
            questions.push_back(question);
            questions.back().conjuncts.back() = hazard.happens;
            hazards.push_back(builder_.binder(checker::Op::Exists, question.variables,
                                              builder_.conjunction(questions.back().conjuncts), builder_.truth(true)));
        }
        Prover prover(workspace_, theory_, hazards);
        std::vector<Goals> open;
        for (const rewrite::Question& each : questions) {
            std::ranges::transform(casesOf(builder_, each), std::back_inserter(open),
                                   [&](const rewrite::Question& one) { return prover.goalsOf(one); });
        }
        for (const auto& [tactic, scope] :
             {std::pair(Tactic::Reasoning, smallScope), std::pair(Tactic::Persistence, largeScope)}) {
            while (!open.empty() && prover.meet(open.back(), tactic)) {
                open.pop_back();
            }
            if (open.empty()) {
                return std::string(none);
            }
            if (std::string solution = search(std::max(scope, statement_.elements.size())); !solution.empty()) {
                return solution;
            }
        }
        return {};
    }

private:
    std::string search(std::size_t scope) {
        const rewrite::Question& question = statement_.question;
        std::optional<Example> example;
        try {
            const rewrite::Problem problem =
                theory_.definiteVersionOf(theory_.problemOf(question, rewrite::Purpose::Search));
            Attempt attempt(workspace_, problem, {.bound = scope}, true, question.variables);
            if (attempt.check() == smt::Status::Satisfiable) {
                attempt.minimise();
                example = attempt.example(theory_);
            }
        } catch (const encode::Unsupported&) {
            return {};
        }
        if (!example) {
            return {};
        }
        const std::span<const Binding> bindings = example->bindings;
        const std::size_t count = statement_.elements.size();
        std::ostringstream out;
        out << found;
        const bool isWritten = std::ranges::all_of(bindings.first(bindings.size() - count), [&](const Binding& each) {
            return write(out, each.value, each.variable->type, bindings.last(count));
        });
        return isWritten ? out.str() : std::string();
    }

    checker::Builder& builder_;
    const Statement& statement_;
    Workspace workspace_;
    rewrite::Theory theory_;
};

} // namespace

animator::Solution Z3Solver::solve(const animator::Problem& problem) {
    const std::optional<Statement> statement = statementOf(builder_, problem);
    if (!statement) {
        return {};
    }
    const double seconds = problem.seconds > 0 ? std::min(problem.seconds, maxSeconds) : maxSeconds;
    const process::Job job = [&](std::size_t /*index*/) {
        // The worker would not see the flag that a handler sets.
        std::signal(SIGINT, SIG_DFL);
        return Work(builder_, *statement, seconds).reply();
    };
    const process::JobResult result = process::runInWorkers(1, job, {.time = Deadline::Seconds(seconds)}).front();
    std::istringstream in(result.ending == process::Ending::Finished ? result.text : std::string());
    std::string verdict;
    in >> verdict;
    if (verdict != found) {
        return {.exists = verdict == none ? Truth::False : Truth::Unknown};
    }
    animator::Solution solution{.exists = Truth::True};
    solution.values.reserve(problem.unknowns.size());
    for (const checker::Variable* unknown : problem.unknowns) {
        solution.values.push_back(read(in, unknown->type, statement->elements));
    }
    return solution;
}

} // namespace zrule::proofs
