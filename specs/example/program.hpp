#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <string>
#include <vector>

// A small implementation of ../rename.tex, on data of its own. With FIRST_DRAFT defined, it has a bug.

struct Occurrence {
    std::string name;
    std::string binder;
    std::string clause;
};

struct Clause {
    std::string function;
    std::vector<std::string> parameters;
};

struct Program {
    std::map<std::string, Occurrence> occurrences;
    std::map<std::string, Clause> clauses;
    std::map<std::string, std::size_t> arities;
};

// Each gives the report.

inline std::string renameVariable(Program& program, const std::string& node, const std::string& newName) {
    const auto found = program.occurrences.find(node);
    if (found == program.occurrences.end()) {
        return "no_such_var";
    }
    const Occurrence chosen = found->second;
    for (const auto& [id, other] : program.occurrences) {
        if (other.clause == chosen.clause && other.name == newName) {
            return "name_clash";
        }
    }
    for (auto& [id, other] : program.occurrences) {
#ifdef FIRST_DRAFT
        const bool isSameVariable = other.name == chosen.name;
#else
        const bool isSameVariable = other.binder == chosen.binder;
#endif
        if (isSameVariable) {
            other.name = newName;
        }
    }
    return "ok";
}

inline std::string reorderArguments(Program& program, const std::string& function,
                                    const std::vector<std::size_t>& order) {
    const auto arity = program.arities.find(function);
    if (arity == program.arities.end()) {
        return "no_such_fun";
    }
    std::vector<std::size_t> positions(arity->second);
    std::iota(positions.begin(), positions.end(), 1);
    if (!std::is_permutation(order.begin(), order.end(), positions.begin(), positions.end())) {
        return "bad_order";
    }
    for (auto& [id, clause] : program.clauses) {
        if (clause.function == function) {
            const std::vector<std::string> before = clause.parameters;
            std::transform(order.begin(), order.end(), clause.parameters.begin(),
                           [&](std::size_t position) { return before[position - 1]; });
        }
    }
    return "ok";
}
