#include "proofs/smt/context.hpp"

#include "proofs/smt/inspect.hpp"

#include <algorithm>
#include <unordered_map>

namespace zrule::proofs::smt {
namespace {

void throwError(Z3_context context, Z3_error_code code) {
    throw Error(Z3_get_error_msg(context, code));
}

Z3_context makeContext() {
    Z3_config configuration = Z3_mk_config();
    Z3_context context = Z3_mk_context(configuration);
    Z3_del_config(configuration);
    Z3_set_error_handler(context, throwError);
    return context;
}

unsigned countOf(const auto& items) {
    return static_cast<unsigned>(items.size());
}

// Whether a term holds one of the holes, or a variable of a quantifier.
bool isTied(Expr term, std::unordered_map<unsigned, bool>& known) {
    if (const auto found = known.find(term.id()); found != known.end()) {
        return found->second;
    }
    const bool tied = Z3_get_ast_kind(term.context(), term.ast()) == Z3_VAR_AST ||
                      std::ranges::any_of(term.children(), [&](Expr child) { return isTied(child, known); });
    known.emplace(term.id(), tied);
    return tied;
}

bool isUnknownPredicate(Expr term) {
    return term.kind() == Z3_OP_UNINTERPRETED && term.isFormula();
}

// For each variable, the first unknown predicate that is applied to it and to nothing but variables. None unless all
// have one.
Exprs membershipTests(const Exprs& variables, Expr body) {
    Exprs tests;
    Exprs untested = variables;
    walk(body, [&](Expr part) {
        if (!isUnknownPredicate(part)) {
            return !untested.empty();
        }
        const Exprs arguments = part.children();
        if (std::ranges::all_of(arguments, [&](Expr one) { return isAmong(one, untested); }) && !arguments.empty()) {
            tests.push_back(part);
            std::erase_if(untested, [&](Expr one) { return isAmong(one, arguments); });
        }
        return false;
    });
    return untested.empty() ? tests : Exprs{};
}

} // namespace

Context::Context() : context_(makeContext()) {}

Context::~Context() {
    Z3_del_context(context_);
}

std::string Context::uniqueName(std::string_view hint) {
    return std::string(hint) + "#" + std::to_string(serial_++);
}

Z3_symbol Context::symbol(const std::string& name) {
    return Z3_mk_string_symbol(context_, name.c_str());
}

Sort Context::boolSort() {
    return Z3_mk_bool_sort(context_);
}

Sort Context::intSort() {
    return Z3_mk_int_sort(context_);
}

Sort Context::uninterpretedSort(std::string_view hint) {
    return Z3_mk_uninterpreted_sort(context_, symbol(uniqueName(hint)));
}

std::vector<Datatype> Context::declareDatatypes(const std::vector<DatatypeSketch>& group) {
    std::vector<Z3_symbol> names;
    std::vector<std::vector<Z3_constructor>> constructors;
    std::vector<Z3_constructor_list> lists;
    for (const DatatypeSketch& sketch : group) {
        names.push_back(symbol(uniqueName(sketch.name)));
        std::vector<Z3_constructor>& own = constructors.emplace_back();
        for (const DatatypeSketch::Constructor& constructor : sketch.constructors) {
            const std::string name = uniqueName(constructor.name);
            std::vector<Z3_symbol> fieldNames;
            std::vector<Sort> sorts;
            std::vector<unsigned> positions;
            for (const DatatypeSketch::Field& field : constructor.fields) {
                fieldNames.push_back(symbol(name + "." + std::to_string(sorts.size())));
                sorts.push_back(field.sort);
                positions.push_back(field.position);
            }
            own.push_back(Z3_mk_constructor(context_, symbol(name), symbol(name + "?"), countOf(sorts),
                                            fieldNames.data(), sorts.data(), positions.data()));
        }
        lists.push_back(Z3_mk_constructor_list(context_, countOf(own), own.data()));
    }
    std::vector<Sort> sorts(group.size());
    Z3_mk_datatypes(context_, countOf(group), names.data(), sorts.data(), lists.data());

    std::vector<Datatype> datatypes;
    for (std::size_t i = 0; i < group.size(); ++i) {
        Datatype& datatype = datatypes.emplace_back(Datatype{.sort = sorts[i]});
        for (std::size_t j = 0; j < constructors[i].size(); ++j) {
            Datatype::Constructor& made = datatype.constructors.emplace_back();
            made.fields.resize(group[i].constructors[j].fields.size());
            Z3_query_constructor(context_, constructors[i][j], countOf(made.fields), &made.make, &made.test,
                                 made.fields.data());
            Z3_del_constructor(context_, constructors[i][j]);
        }
        Z3_del_constructor_list(context_, lists[i]);
    }
    return datatypes;
}

Expr Context::truth(bool value) {
    return {context_, value ? Z3_mk_true(context_) : Z3_mk_false(context_)};
}

Expr Context::number(std::int64_t value) {
    return {context_, Z3_mk_int64(context_, value, intSort())};
}

Expr Context::number(const std::string& decimal) {
    return {context_, Z3_mk_numeral(context_, decimal.c_str(), intSort())};
}

Expr Context::all(const Exprs& formulas) {
    Exprs kept;
    for (const Expr formula : formulas) {
        if (formula.isFalse()) {
            return formula;
        }
        if (!formula.isTrue()) {
            kept.push_back(formula);
        }
    }
    if (kept.size() < 2) {
        return kept.empty() ? truth(true) : kept.front();
    }
    return {context_, Z3_mk_and(context_, countOf(kept), astsOf(kept).data())};
}

Expr Context::any(const Exprs& formulas) {
    Exprs negated;
    negated.reserve(formulas.size());
    for (const Expr formula : formulas) {
        negated.push_back(!formula);
    }
    return !all(negated);
}

Expr Context::sum(const Exprs& numbers) {
    Expr total = number(0);
    for (const Expr addend : numbers) {
        total = total + addend;
    }
    return total;
}

Function Context::function(const std::string& name, const std::vector<Sort>& domain, Sort range) {
    return Z3_mk_func_decl(context_, symbol(name), countOf(domain), domain.data(), range);
}

Expr Context::apply(Function function, const Exprs& arguments) {
    return {context_, Z3_mk_app(context_, function, countOf(arguments), astsOf(arguments).data())};
}

Expr Context::apply(const std::string& name, const Exprs& arguments, Sort range) {
    std::vector<Sort> domain;
    domain.reserve(arguments.size());
    for (const Expr argument : arguments) {
        domain.push_back(argument.sort());
    }
    return apply(function(name, domain, range), arguments);
}

Expr Context::constant(std::string_view hint, Sort sort) {
    return apply(uniqueName(hint), {}, sort);
}

Expr Context::variable(Sort sort) {
    const Expr made = constant("v", sort);
    variables_.insert(made.id());
    return made;
}

Exprs Context::openVariables(Expr term) {
    Exprs open;
    walk(term, [&](Expr part) {
        if (variables_.contains(part.id())) {
            open.push_back(part);
        }
        return !variables_.empty();
    });
    return open;
}

void Context::fix(const Exprs& variables) {
    for (const Expr variable : variables) {
        variables_.erase(variable.id());
        fixed_.push_back(variable);
    }
}

Expr Context::forall(const Exprs& variables, Expr body, const Exprs& trigger) {
    if (variables.empty() || body.isTrue() || body.isFalse()) {
        return body;
    }
    if (trigger.empty() && triggersOnMembership_) {
        if (const Exprs tests = membershipTests(variables, body); !tests.empty()) {
            return forall(variables, body, tests);
        }
    }
    std::vector<Z3_app> bound;
    std::vector<Sort> sorts;
    std::vector<Z3_symbol> names;
    for (const Expr variable : variables) {
        names.push_back(symbol("x" + std::to_string(bound.size())));
        bound.push_back(Z3_to_app(context_, variable.ast()));
        sorts.push_back(variable.sort());
    }
    const unsigned patterns = trigger.empty() ? 0 : 1;
    Z3_pattern pattern = patterns > 0 ? Z3_mk_pattern(context_, countOf(trigger), astsOf(trigger).data()) : nullptr;
    Z3_ast named = Z3_mk_forall_const(context_, 1, countOf(bound), bound.data(), patterns, &pattern, body.ast());
    // With the same names for its variables, Z3 takes two copies of a quantifier for one.
    pattern = patterns > 0 ? Z3_get_quantifier_pattern_ast(context_, named, 0) : nullptr;
    return {context_, Z3_mk_forall(context_, 1, patterns, &pattern, countOf(bound), sorts.data(), names.data(),
                                   Z3_get_quantifier_body(context_, named))};
}

Expr Context::exists(const Exprs& variables, Expr body) {
    return !forall(variables, !body);
}

Abstraction Context::abstract(Expr formula, const Exprs& holes) {
    std::unordered_map<unsigned, bool> tied;
    for (const Expr hole : holes) {
        tied.emplace(hole.id(), true);
    }
    Exprs arguments;
    walk(formula, [&](Expr part) {
        const bool isParameter = !isTied(part, tied) && (part.sort() != boolSort() || variables_.contains(part.id()));
        if (isParameter) {
            arguments.push_back(part);
        }
        return !isParameter;
    });
    const Exprs replaced = joined(holes, arguments);
    Exprs markers;
    for (const Expr part : replaced) {
        markers.push_back(apply("marker" + std::to_string(markers.size()), {}, part.sort()));
    }
    return {substituted(formula, replaced, markers), arguments};
}

} // namespace zrule::proofs::smt
