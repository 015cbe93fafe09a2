#include "changes/infer/linear.hpp"

#include "changes/infer/terms.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <map>
#include <set>

namespace zrule::changes::infer {
namespace {

using checker::Op;
using checker::Term;
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

// Position 0 stands for the constant 1, and position i for column i - 1.
using Row = std::vector<Integer>;

void divideByCommonFactor(Row& row) {
    Integer common = 0;
    for (const Integer& entry : row) {
        common = gcd(common, entry);
    }
    for (Integer& entry : row) {
        entry /= common > 1 ? common : 1;
    }
}

void eliminate(Row& row, const Row& by, std::size_t pivot) {
    if (row[pivot] == 0) {
        return;
    }
    const Integer factor = row[pivot];
    for (std::size_t i = 0; i < row.size(); ++i) {
        row[i] = row[i] * by[pivot] - by[i] * factor;
    }
    divideByCommonFactor(row);
}

// The reduced echelon form, by pivot. It is exact: rounding would find sums that are not there.
std::map<std::size_t, Row> echelonOf(std::span<const Column* const> columns) {
    std::map<std::size_t, Row> echelon;
    for (std::size_t at = 0; at < columns.front()->values.size() && echelon.size() <= columns.size(); ++at) {
        Row row{1};
        for (const Column* column : columns) {
            row.emplace_back(column->values[at].digits());
        }
        for (const auto& [pivot, earlier] : echelon) {
            eliminate(row, earlier, pivot);
        }
        const auto first = std::ranges::find_if(row, [](const Integer& entry) { return entry != 0; });
        if (first == row.end()) {
            continue;
        }
        const auto pivot = static_cast<std::size_t>(first - row.begin());
        for (auto& entry : echelon) {
            eliminate(entry.second, row, pivot);
        }
        echelon.emplace(pivot, std::move(row));
    }
    return echelon;
}

// The factors of an equation with the dependent position on one side, where it is positive, and the rest on the other.
Row factorsOf(const std::map<std::size_t, Row>& echelon, std::size_t dependent) {
    Row factors(dependent + 1);
    factors[dependent] = 1;
    for (const auto& [pivot, row] : echelon) {
        factors[dependent] = lcm(factors[dependent], abs(row[pivot]));
    }
    for (auto entry = echelon.begin(); entry != echelon.lower_bound(dependent); ++entry) {
        const auto& [pivot, row] = *entry;
        factors[pivot] = row[dependent] * factors[dependent] / row[pivot];
    }
    divideByCommonFactor(factors);
    return factors;
}

bool fitsSpareRows(std::span<const Column* const> columns, const Row& factors, std::size_t spare) {
    std::set<std::vector<animator::Value>> distinct;
    for (std::size_t at = 0; at < columns.front()->values.size(); ++at) {
        std::vector<animator::Value> row;
        for (std::size_t i = 1; i < factors.size(); ++i) {
            if (factors[i] != 0) {
                row.push_back(columns[i - 1]->values[at]);
            }
        }
        const std::size_t needed = row.size() + spare;
        distinct.insert(std::move(row));
        if (distinct.size() >= needed) {
            return true;
        }
    }
    return false;
}

const Term* equationOf(checker::Builder& builder, std::span<const Column* const> columns, const Row& factors) {
    const auto multiple = [&](std::size_t position) {
        const Integer factor = abs(factors[position]);
        const Term* number = integerTerm(builder, factor.str());
        if (position == 0) {
            return number;
        }
        const Term* term = columns[position - 1]->term;
        return factor == 1 ? term : builder.expression(Op::Multiply, term->type, {number, term});
    };
    const std::size_t dependent = factors.size() - 1;
    const Term* sum = nullptr;
    for (const int sign : {1, -1}) {
        for (std::size_t step = 1; step <= dependent; ++step) {
            const std::size_t position = step % dependent; // the constant comes last
            if (factors[position].sign() != sign) {
                continue;
            }
            const Term* part = multiple(position);
            sum = sum != nullptr ? builder.expression(sign > 0 ? Op::Add : Op::Subtract, part->type, {sum, part})
                  : sign > 0     ? part
                                 : builder.expression(Op::Negate, part->type, {part});
        }
    }
    return builder.predicate(Op::Equal, {multiple(dependent), sum != nullptr ? sum : builder.number(0)});
}

} // namespace

std::vector<const Term*> linearEquations(checker::Builder& builder, std::span<const Column* const> columns,
                                         std::size_t spare) {
    if (columns.empty()) {
        return {};
    }
    const std::map<std::size_t, Row> echelon = echelonOf(columns);
    std::vector<const Term*> equations;
    for (std::size_t position = 1; position <= columns.size(); ++position) {
        if (echelon.contains(position)) {
            continue;
        }
        if (const Row factors = factorsOf(echelon, position); fitsSpareRows(columns, factors, spare)) {
            equations.push_back(equationOf(builder, columns, factors));
        }
    }
    return equations;
}

} // namespace zrule::changes::infer
