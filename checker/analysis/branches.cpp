#include "checker/analysis/operation.hpp"
#include "checker/analysis/reference_key.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/codes.hpp"

#include <fmt/core.h>

#include <map>

namespace zrule::checker {
namespace {

using Branches = std::vector<OperationBranch>;

constexpr std::size_t maxBranches = 4096;

template <typename Item>
void appendNew(std::vector<Item>& items, const std::vector<Item>& more) {
    std::ranges::copy_if(more, std::back_inserter(items),
                         [&](Item item) { return std::ranges::find(items, item) == items.end(); });
}

class Splitter {
public:
    Splitter(Builder& builder, const Operation& operation)
        : builder_(builder), operation_(operation), results_(resultsOf(operation)) {}

    Branches splitAll() {
        Branches branches = split(operation_.schema->predicate);
        for (OperationBranch& branch : branches) {
            branch.conjuncts = conjuncts(builder_.conjunction(branch.conjuncts));
            std::ranges::copy_if(branch.conjuncts, std::back_inserter(branch.guard),
                                 [&](const Term* each) { return !mentionsAny(each, results_); });
        }
        return branches;
    }

private:
    Branches split(const Term* predicate) {
        if (predicate->op == Op::And) {
            return splitConjunction(predicate);
        }
        if (predicate->op == Op::Or &&
            (predicate->origin == Origin::SchemaOperator || mentionsAny(predicate, results_))) {
            return splitDisjunction(predicate);
        }
        if (predicate->op != Op::SchemaRef) {
            return {{.conjuncts = {expandSchemas(builder_, predicate)}}};
        }
        ReferenceKey key = keyOf(predicate);
        if (const auto known = references_.find(key); known != references_.end()) {
            return known->second;
        }
        // A disjunction in the invariant is no choice that the operation makes.
        const bool isInvariant = std::ranges::count(operation_.stateSchemas, predicate->schema) > 0;
        Branches branches = isInvariant ? Branches{{.conjuncts = {expandSchemas(builder_, predicate)}}}
                                        : split(unfoldSchema(builder_, predicate));
        return references_.emplace(std::move(key), std::move(branches)).first->second;
    }

    Branches splitConjunction(const Term* conjunction) {
        Branches combined(1);
        for (const Term* conjunct : conjunction->operands) {
            const Branches choices = split(conjunct);
            requireFew(combined.size() * choices.size());
            Branches extended;
            for (const OperationBranch& earlier : combined) {
                for (const OperationBranch& choice : choices) {
                    OperationBranch& both = extended.emplace_back(earlier);
                    appendNew(both.path, choice.path);
                    appendNew(both.conjuncts, choice.conjuncts);
                }
            }
            combined = std::move(extended);
        }
        return combined;
    }

    Branches splitDisjunction(const Term* disjunction) {
        Branches all;
        for (const Term* disjunct : disjunction->operands) {
            const std::vector<const Schema*> names = namesOf(disjunct);
            for (OperationBranch& branch : split(disjunct)) {
                std::vector<const Schema*> path = names;
                appendNew(path, branch.path);
                branch.path = std::move(path);
                all.push_back(std::move(branch));
            }
            requireFew(all.size());
        }
        return all;
    }

    [[nodiscard]] std::vector<const Schema*> namesOf(const Term* disjunct) const {
        std::vector<const Schema*> names;
        for (const Term* conjunct : conjuncts(disjunct)) {
            if (conjunct->op == Op::SchemaRef && std::ranges::count(operation_.stateSchemas, conjunct->schema) == 0) {
                names.push_back(conjunct->schema);
            }
        }
        return names;
    }

    void requireFew(std::size_t count) const {
        if (count > maxBranches) {
            throw lang::Failure(codes::expansionLimit, operation_.schema->span,
                                fmt::format("this operation has more than {} branches", maxBranches));
        }
    }

    Builder& builder_;
    const Operation& operation_;
    std::vector<const Variable*> results_;
    std::map<ReferenceKey, Branches> references_;
};

} // namespace

std::vector<OperationBranch> splitBranches(Builder& builder, const Operation& operation) {
    return Splitter(builder, operation).splitAll();
}

} // namespace zrule::checker
