#include "proofs/lemmas/instances.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/lemmas/library.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>
#include <set>

namespace zrule::proofs::lemmas {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Variable;

// A composition has this many states with one name, and more are seldom of use.
constexpr std::size_t maxNamesakes = 3;
// With more variables than this left open, Z3 drowns in instances, and their namesakes are the better bet.
constexpr std::size_t maxOpenNamesakes = 4;
constexpr std::size_t maxReplacements = 4;

// Not a component of a state, an input or an output.
bool isPlain(const Variable* variable) {
    return !isAwkward(variable->type) && variable->name.decoration.empty();
}

bool hasAwkwardVariable(checker::Variables variables) {
    return std::ranges::any_of(variables, [](const Variable* one) { return isAwkward(one->type); });
}

// From the declaration of a function on sets or trees: that each of its values lies in the target.
std::optional<Law> rangeLawOf(Builder& builder, const Term* conjunct) {
    if (conjunct->op != Op::Member || !isFunctionArrow(conjunct->operand(1)->op) ||
        !isAwkward(conjunct->operand(0)->type->source())) {
        return std::nullopt;
    }
    const Term* function = conjunct->operand(0);
    const Term* argument = builder.reference(builder.variable({"x"}, function->type->source()));
    const Term* domain = builder.expression(Op::Domain, builder.powerType(argument->type), {function});
    const Term* value = builder.expression(Op::Apply, function->type->target(), {function, argument});
    return Law{
        .variables = {argument->variable},
        .exception = {builder.predicate(Op::Member, {argument, domain}),
                      builder.negation(builder.predicate(Op::Member, {value, conjunct->operand(1)->operand(1)}))},
        .triggers = {value}};
}

// Z3 cannot see that two ways to bracket a concatenation are the same argument of a function. They are the same only
// for sequences, since an undefined term may be anything.
const Term* bracketedToTheRight(Builder& builder, const Term* whole, checker::Terms facts) {
    const auto isSequence = [&](const Term* piece) {
        return piece->op == Op::SeqDisplay ||
               (piece->op == Op::Variable &&
                rewrite::declaredShape(piece->variable, facts).kind == rewrite::Shape::Kind::Sequence);
    };
    return checker::rewrite(builder, whole, [&](const Term* term) -> const Term* {
        const TermList pieces = rewrite::piecesOf(term);
        if (pieces.size() < 3 || !std::ranges::all_of(pieces, isSequence)) {
            return nullptr;
        }
        const Term* rest = pieces.back();
        for (auto piece = pieces.rbegin() + 1; piece != pieces.rend(); ++piece) {
            rest = builder.expression(Op::Concatenate, term->type, {*piece, rest});
        }
        return rest;
    });
}

// The variables of a schema are meant for those of the same names, or for their primed copies.
Match matchByName(Builder& builder, const Law& law, checker::Variables scope, bool primed, std::size_t occurrence) {
    Match match;
    for (const Variable* variable : law.variables) {
        const std::string wanted = variable->name.plain() + (primed && variable->name.decoration.empty() ? "'" : "");
        std::vector<const Variable*> namesakes;
        std::ranges::copy_if(scope, std::back_inserter(namesakes), [&](const Variable* other) {
            return other->type == variable->type && other->name.plain() == wanted;
        });
        if (!namesakes.empty() && !isPlain(variable)) {
            match.values.push_back(
                {variable, builder.reference(namesakes[std::min(occurrence, namesakes.size() - 1)])});
        }
    }
    return match;
}

// The instance in which every variable is its namesake is often the one that is meant, and Z3 may not find it.
Match withAllByName(Builder& builder, const Law& law, checker::Variables scope, Match match) {
    for (const Variable* variable : law.variables) {
        const auto namesake = std::ranges::find_if(scope, [&](const Variable* other) {
            return other->type == variable->type && other->name.plain() == variable->name.plain();
        });
        if (namesake != scope.end() && match.valueOf(variable) == nullptr) {
            match.values.push_back({variable, builder.reference(*namesake)});
        }
    }
    return match;
}

// A claim about a further variable, such as a rival of `d`, needs what the law says of `d` for that one too.
std::vector<Match> withOneReplaced(Builder& builder, const Match& exact, const rewrite::Question& question) {
    std::vector<Match> matches;
    for (const Variable* spare : question.variables) {
        const auto standsForIt = [&](const checker::Definition& one) { return one.value->variable == spare; };
        if (!isPlain(spare) || !checker::mentions(question.conjuncts.back(), spare) ||
            std::ranges::any_of(exact.values, standsForIt)) {
            continue;
        }
        for (std::size_t i = 0; i < exact.values.size() && matches.size() < maxReplacements; ++i) {
            if (isPlain(exact.values[i].variable) && exact.values[i].variable->type == spare->type) {
                matches.emplace_back(exact).values[i].value = builder.reference(spare);
            }
        }
    }
    return matches;
}

TermList instancesByName(Builder& builder, const Law& law, const rewrite::Question& question) {
    const checker::Variables scope = question.variables;
    TermList instances;
    const auto add = [&](const Match& match) {
        const Term* instance = instanceOf(builder, law, match);
        if (instance != nullptr && !checker::isAmong(instance, instances)) {
            instances.push_back(instance);
        }
    };
    // A theorem with inputs or an after-state is not about one state, so it says nothing useful of the next.
    const bool isAboutState =
        std::ranges::all_of(law.variables, [](const Variable* one) { return one->name.decoration.empty(); });
    for (std::size_t attempt = 0; attempt < 2 * maxNamesakes; attempt += isAboutState ? 1 : 2) {
        const Match match = matchByName(builder, law, scope, attempt % 2 == 1, attempt / 2);
        const auto unmatched = std::ranges::count_if(
            law.variables, [&](const Variable* one) { return isAwkward(one->type) && match.valueOf(one) == nullptr; });
        // An after-state that is left over is one that the one-point rule is likely to remove.
        const bool isEnough = !match.values.empty() && static_cast<std::size_t>(unmatched) <= match.values.size();
        if (!isEnough) {
            continue;
        }
        const Match exact = withAllByName(builder, law, scope, match);
        if (exact.values.size() <= match.values.size() + maxOpenNamesakes) {
            add(match);
        }
        add(exact);
        if (attempt == 0 && !isAboutState) {
            std::ranges::for_each(withOneReplaced(builder, exact, question), add);
        }
    }
    return instances;
}

// The constants and given sets that a term names.
std::set<const void*> globalsIn(const Term* term) {
    std::set<const void*> globals;
    checker::forEachSubterm(term, [&](const Term* part) {
        if (part->op == Op::Constant) {
            globals.insert(part->constant);
        } else if (!part->isPredicate() && part->type->given != nullptr) {
            globals.insert(part->type->given);
        }
        return true;
    });
    return globals;
}

bool shareGlobals(const Term* theorem, const Term* subject) {
    const std::set<const void*> own = globalsIn(theorem);
    return own.empty() ||
           std::ranges::any_of(globalsIn(subject), [&](const void* global) { return own.contains(global); });
}

} // namespace

std::optional<rewrite::Problem> withInstances(Builder& builder, rewrite::Problem problem) {
    std::vector<Law> laws;
    TermList kept;
    for (const Term* conjunct : problem.conjuncts) {
        const bool isUniversal = conjunct->op == Op::Not && conjunct->operand(0)->op == Op::Exists;
        if (isUniversal && hasAwkwardVariable(conjunct->operand(0)->bound) && conjunct != problem.conjuncts.back()) {
            laws.push_back(lawOf(builder, conjunct));
            continue;
        }
        kept.push_back(conjunct);
        if (std::optional<Law> law = rangeLawOf(builder, conjunct)) {
            laws.push_back(std::move(*law));
        }
    }
    std::ranges::copy(libraryLaws(), std::back_inserter(laws));
    // The claim goes first, in case there are more instances than can be had.
    const TermList subject(kept.rbegin(), kept.rend());
    TermList conjuncts = instancesFor(builder, laws, builder.conjunction(subject), problem.variables);
    if (conjuncts.empty() && kept == problem.conjuncts) {
        return std::nullopt;
    }
    std::ranges::copy(kept, std::back_inserter(conjuncts));
    restate(builder, problem, bracketedToTheRight(builder, builder.conjunction(conjuncts), kept));
    return problem;
}

TermList consequencesFor(Builder& builder, const checker::Theorem& theorem, const rewrite::Question& question) {
    const Term* subject = builder.conjunction(question.conjuncts);
    TermList consequences;
    for (const Term* claim : checker::conjuncts(checker::expandSchemas(builder, theorem.predicate))) {
        const Law law = lawOf(builder, claim, theorem.formals);
        const bool isFirstOrder = theorem.formals.empty() && !hasAwkwardVariable(law.variables);
        const TermList named = isFirstOrder ? TermList() : instancesByName(builder, law, question);
        std::ranges::copy(named, std::back_inserter(consequences));
        if (!isFirstOrder) {
            std::ranges::copy(instancesFor(builder, {&law, 1}, subject, question.variables),
                              std::back_inserter(consequences));
        }
        if (theorem.formals.empty() && (isFirstOrder || !law.triggers.empty()) && shareGlobals(claim, subject)) {
            consequences.push_back(claim);
        }
    }
    return consequences;
}

} // namespace zrule::proofs::lemmas
