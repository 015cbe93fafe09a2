#include "proofs/encode/cells.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sequences.hpp"
#include "proofs/encode/sets.hpp"
#include "proofs/encode/symbols.hpp"

namespace zrule::proofs::encode {
namespace {

// A total function on the subsets of a type with no more values than this gets a row for each of them.
constexpr std::size_t maxSizeOfListedPowerSet = 3;

bool isClosedAndInfinite(const checker::Term* set) {
    return set != nullptr && rewrite::isLikelyInfinite(set) && checker::freeVariables(set).empty();
}

class Table {
public:
    Table(Encoding& encoding, bool isFree, std::function<Expr(smt::Sort)> makeCell, DomainSource domains = {})
        : encoding_(encoding), isFree_(isFree), makeCell_(std::move(makeCell)), domains_(std::move(domains)) {}

    Value value(const Type* type, const Shape& shape) {
        encoding_.spend(1);
        if (type->isSet()) {
            return set(type, shape);
        }
        if (encoding_.universe().isVariant(type)) {
            return variant(type);
        }
        if (type->parts.empty()) {
            return scalarValue(type, scalar(type));
        }
        Value whole{.type = type};
        for (std::size_t i = 0; i < type->parts.size(); ++i) {
            whole.parts.push_back(value(type->parts[i], shape.part(i)));
        }
        return whole;
    }

    // What the cells must satisfy to stand for a value.
    Expr constraint() { return encoding_.z3().all(constraints_); }

private:
    void prefer(int rank, Expr formula) {
        if (isFree_) {
            encoding_.prefer(rank, formula);
        }
    }

    Expr scalar(const Type* type) {
        smt::Context& z3 = encoding_.z3();
        const Expr cell = makeCell_(encoding_.universe().sortOf(type));
        if (type->kind == checker::TypeKind::Integer) {
            for (const int limit : {0, 1, 3, 10, 1000}) {
                prefer(rank::smallNumbers, z3.number(0) <= cell && cell <= z3.number(limit));
                prefer(rank::smallNumbers, z3.number(-limit) <= cell && cell <= z3.number(limit));
            }
        } else if (type->kind == checker::TypeKind::Given && !encoding_.universe().listedSize(type)) {
            for (const checker::Branch* branch : type->given->branches) {
                if (branch->domain == nullptr) {
                    prefer(rank::smallNumbers, encoding_.universe().isBuiltBy(branch, cell));
                }
            }
        }
        return cell;
    }

    Value variant(const Type* type) {
        Value whole = scalarValue(type, makeCell_(encoding_.universe().sortOf(type)));
        for (const checker::Branch* branch : type->given->branches) {
            if (branch->domain != nullptr) {
                const checker::Term* domain = encoding_.declarations().domainOf(branch);
                const Expr isChosen = encoding_.universe().isBuiltBy(branch, whole.scalar);
                prefer(rank::fewMembers, !isChosen);
                whole.arguments.push_back(
                    {branch, isChosen, value(domain->type->member(), rewrite::shapeOfMembers(domain))});
            }
        }
        return whole;
    }

    // One flag for each value of a small type; for any other type, as many slots as the bound.
    Cases members(const Type* type, const Shape& shape) {
        Cases cases;
        if (encoding_.universe().listedSize(type)) {
            cases = encoding_.universe().everyValue(type);
        } else {
            for (std::size_t slot = 0; slot < encoding_.mode().boundFor(type); ++slot) {
                cases.push_back({.value = value(type, shape)});
            }
        }
        for (Case& one : cases) {
            one.guard = makeCell_(encoding_.z3().boolSort());
        }
        for (auto one = cases.rbegin(); one != cases.rend(); ++one) {
            // An infinite set is simplest if it has no exceptions.
            if (encoding_.mode().hasEndlessSets && one != cases.rbegin()) {
                const Expr isInfinite = cases.back().guard && encoding_.universe().standsForMany(cases.back().value);
                prefer(rank::fewMembers, equals(one->guard, isInfinite));
            } else {
                prefer(rank::fewMembers, !one->guard);
            }
        }
        return cases;
    }

    Value set(const Type* type, const Shape& shape) {
        if (shape.kind == Shape::Kind::Plain) {
            const Set table = listed(encoding_, type->member(), members(type->member(), shape.part(0)));
            const bool mayBeInfinite = encoding_.mode().hasEndlessSets && isFree_ && isClosedAndInfinite(shape.base);
            return setValue(mayBeInfinite ? invertible(table, shape.base) : table);
        }
        if (encoding_.mode().isGuess && isClosedAndInfinite(shape.domain)) {
            return setValue(tableWithDefault(type, shape));
        }
        if (shape.kind == Shape::Kind::Sequence) {
            return setValue(sequenceTable(type->target(), shape.part(1)));
        }
        if (shape.hasInfiniteDomain && isFree_) {
            return unknownValue(encoding_, {encoding_.z3().uniqueName("function")}, type, shape, domains_);
        }
        return setValue(functionTable(type, shape));
    }

    Set invertible(Set table, const checker::Term* declared) {
        const Set base = encoding_.declarations().setOf(declared);
        const Expr isInverted = makeCell_(encoding_.z3().boolSort());
        prefer(rank::fewMembers, !isInverted);
        View view{.element = table->element, .inversion = Inversion{declared, table, isInverted}};
        view.test = [=](const Value& one) {
            return ifThenElse(isInverted, member(base, one) && !member(table, one), member(table, one));
        };
        view.count = [=] { return Count{!isInverted, countOf(table).size}; };
        return encoding_.keep(std::move(view));
    }

    Set tableWithDefault(const Type* type, const Shape& shape) {
        const Exceptions exceptions{shape.domain, members(type->source(), shape.part(0)),
                                    value(type->target(), shape.part(1))};
        Cases rows = exceptions.keys;
        for (Case& row : rows) {
            row.value = value(type->target(), shape.part(1));
        }
        const Map apply = [=](const Value& argument) {
            Value result = exceptions.fallback;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                result = conditional(rows[i].guard && equal(exceptions.keys[i].value, argument), rows[i].value, result);
            }
            return result;
        };
        View view = *function(encoding_.declarations().setOf(shape.domain), type->target(), apply);
        view.exceptions = exceptions;
        return encoding_.keep(std::move(view));
    }

    // Nothing unless the type is of sets, and has few of them.
    std::optional<Cases> everySubset(const Type* type) {
        const std::optional<std::size_t> size =
            type->isSet() ? encoding_.universe().listedSize(type->member()) : std::nullopt;
        if (!size || *size > maxSizeOfListedPowerSet) {
            return std::nullopt;
        }
        const Cases all = encoding_.universe().everyValue(type->member());
        Cases subsets;
        for (unsigned chosen = 0; chosen < (1U << all.size()); ++chosen) {
            Cases subset = all;
            for (std::size_t i = 0; i < all.size(); ++i) {
                subset[i].guard = encoding_.z3().truth(((chosen >> i) & 1U) != 0);
            }
            subsets.push_back({.guard = makeCell_(encoding_.z3().boolSort()),
                               .value = setValue(listed(encoding_, type->member(), std::move(subset)))});
        }
        return subsets;
    }

    Set sequenceTable(const Type* item, const Shape& shape) {
        smt::Context& z3 = encoding_.z3();
        const auto bound = static_cast<std::int64_t>(
            encoding_.mode().boundFor(encoding_.builder().pairType(encoding_.builder().integerType(), item)));
        const Expr length = makeCell_(z3.intSort());
        constraints_.push_back(z3.number(0) <= length && length <= z3.number(bound));
        std::vector<Value> items;
        for (std::int64_t i = 0; i < bound; ++i) {
            prefer(rank::fewMembers, length <= z3.number(i));
        }
        items.reserve(static_cast<std::size_t>(bound));
        for (std::int64_t i = 0; i < bound; ++i) {
            items.push_back(value(item, shape));
        }
        return sequenceOf(encoding_, item, items, length);
    }

    Set functionTable(const Type* type, const Shape& shape) {
        const std::optional<Cases> subsets =
            encoding_.mode().isGuess && shape.domain != nullptr ? everySubset(type->source()) : std::nullopt;
        const Cases keys = subsets ? *subsets : members(type->source(), shape.part(0));
        const bool keysDiffer = subsets || encoding_.universe().listedSize(type->source()).has_value();
        std::vector<Value> values;
        values.reserve(keys.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            values.push_back(value(type->target(), shape.part(1)));
        }
        const Map apply = [&encoding = encoding_, type, keys, keysDiffer, values](const Value& argument) {
            Cases rows;
            for (std::size_t i = 0; i < keys.size(); ++i) {
                const Expr matches = equal(keys[i].value, argument);
                rows.push_back({.guard = keysDiffer ? matches : keys[i].guard && matches, .value = values[i]});
            }
            return firstOf(encoding, type->target(), rows);
        };
        return function(listed(encoding_, type->source(), keys), type->target(), apply);
    }

    Encoding& encoding_;
    bool isFree_;
    std::function<Expr(smt::Sort)> makeCell_;
    DomainSource domains_;
    Exprs constraints_;
};

} // namespace

Value freeCells(Encoding& encoding, const Type* type, const Shape& shape, const DomainSource& domains) {
    Table table(encoding, true, [&](smt::Sort sort) { return encoding.z3().constant("cell", sort); }, domains);
    Value value = table.value(type, shape);
    encoding.assume(table.constraint());
    return value;
}

Case boundCells(Encoding& encoding, const Type* type, const Shape& shape) {
    Case all;
    Table table(encoding, false,
                [&](smt::Sort sort) { return all.variables.emplace_back(encoding.z3().variable(sort)); });
    all.value = table.value(type, shape);
    all.guard = table.constraint();
    return all;
}

Set cellsOfCode(Encoding& encoding, const Type* type, Expr code) {
    std::size_t position = 0;
    Table table(encoding, false,
                [&](smt::Sort sort) { return encoding.z3().apply("cell" + std::to_string(position++), {code}, sort); });
    return table.value(type, {}).set;
}

} // namespace zrule::proofs::encode
