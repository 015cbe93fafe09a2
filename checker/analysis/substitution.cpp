#include "checker/analysis/substitution.hpp"

#include "checker/analysis/confinement.hpp"
#include "checker/analysis/reference_key.hpp"
#include "checker/codes.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace zrule::checker {
namespace {

class Substituter {
public:
    Substituter(Builder& builder, std::vector<const Type*> actualTypes)
        : builder_(builder), actualTypes_(std::move(actualTypes)) {}

    void replace(Variables variables, Terms values) {
        for (std::size_t index = 0; index < variables.size(); ++index) {
            values_[variables[index]] = values[index];
            mask_ |= maskOf(variables[index]);
        }
    }

    const Term* apply(const Term* term) {
        if (term->op == Op::Variable) {
            return valueOf(term);
        }
        if ((term->summary.variables & mask_) == 0 && actualTypes_.empty()) {
            return term;
        }
        if (const auto known = done_.find(term); known != done_.end()) {
            return known->second;
        }
        const Term* result =
            isBinder(term->op) ? applyUnderBinder(term) : rebuild(*term, term, applyAll(term->operands));
        return done_.emplace(term, result).first->second;
    }

private:
    const Term* valueOf(const Term* occurrence) {
        const auto found = values_.find(occurrence->variable);
        if (found == values_.end()) {
            return occurrence;
        }
        const Term* value = found->second;
        return value->op == Op::Variable && occurrence->span.isKnown()
                   ? builder_.reference(value->variable, occurrence->span)
                   : value;
    }

    std::vector<const Term*> applyAll(Terms terms) {
        std::vector<const Term*> results;
        results.reserve(terms.size());
        for (const Term* term : terms) {
            results.push_back(apply(term));
        }
        return results;
    }

    const Term* rebuild(Term changed, const Term* original, const std::vector<const Term*>& operands) {
        changed.type = builder_.instantiate(original->type, actualTypes_);
        if (changed.type == original->type && changed.bound.empty()) {
            return builder_.withOperands(original, operands);
        }
        changed.operands = operands;
        return builder_.make(changed);
    }

    const Term* applyUnderBinder(const Term* term) {
        // Where the binder hides a variable that is being replaced, results from outside it do not hold inside.
        const bool hides = std::ranges::any_of(
            term->bound, [&](const Variable* each) { return values_.contains(each) && !renamed_.contains(each); });
        std::optional<Substituter> separate;
        if (hides) {
            separate.emplace(builder_, actualTypes_).values_ = values_;
            separate->mask_ = mask_;
        }
        Substituter& inner = hides ? *separate : *this;
        const std::size_t outside = term->op == Op::Let ? term->bound.size() : 0;
        std::vector<const Term*> operands = applyAll(term->operands.first(outside));
        std::vector<const Variable*> bound;
        for (const Variable* old : term->bound) {
            if (inner.renamed_.insert(old).second) {
                inner.mask_ |= maskOf(old);
                inner.values_[old] = builder_.reference(
                    builder_.variable(old->name, builder_.instantiate(old->type, actualTypes_), old->span));
            }
            bound.push_back(inner.values_[old]->variable);
        }
        for (const Term* operand : term->operands.subspan(outside)) {
            operands.push_back(inner.apply(operand));
        }
        Term changed = *term;
        changed.bound = bound;
        return rebuild(changed, term, operands);
    }

    Builder& builder_;
    std::vector<const Type*> actualTypes_;
    boost::unordered_flat_map<const Variable*, const Term*> values_;
    std::uint64_t mask_ = 0; // of the keys of values_
    boost::unordered_flat_set<const Variable*> renamed_;
    boost::unordered_flat_map<const Term*, const Term*> done_;
};

class Expander {
public:
    explicit Expander(Builder& builder) : builder_(builder) {}

    const Term* expand(const Term* term) {
        if (term->operands.empty() && term->op != Op::SchemaRef) {
            return term;
        }
        if (const auto known = done_.find(term); known != done_.end()) {
            return known->second;
        }
        constexpr std::size_t maxTerms = 2'000'000;
        if (done_.size() > maxTerms) {
            throw lang::Failure(codes::expansionLimit, term->span,
                                "with its schemas expanded, this has more than two million phrases");
        }
        const Term* result = builder_.mapOperands(term, [&](const Term* operand) { return expand(operand); });
        if (term->op == Op::SchemaRef) {
            ReferenceKey key = keyOf(result);
            const auto known = references_.find(key);
            result = known != references_.end() ? known->second : expand(unfoldSchema(builder_, result));
            references_.emplace(std::move(key), result);
        }
        return done_.emplace(term, result).first->second;
    }

private:
    Builder& builder_;
    boost::unordered_flat_map<const Term*, const Term*> done_;
    boost::unordered_flat_map<ReferenceKey, const Term*> references_;
};

} // namespace

const Term* substitute(Builder& builder, const Term* term, Variables variables, Terms values) {
    Substituter substituter(builder, {});
    substituter.replace(variables, values);
    return substituter.apply(term);
}

const Term* substituteVariables(Builder& builder, const Term* term, Variables variables, Variables others) {
    return substitute(builder, term, variables, builder.references(others));
}

std::vector<const Type*> memberTypes(Terms sets) {
    std::vector<const Type*> types;
    std::ranges::transform(sets, std::back_inserter(types), [](const Term* set) { return set->type->member(); });
    return types;
}

const Term* instantiate(Builder& builder, const Term* term, Variables formals, Terms actuals) {
    Substituter substituter(builder, memberTypes(actuals));
    substituter.replace(formals, actuals);
    return substituter.apply(areWholeTypes(actuals) ? term : confined(builder, term, formals));
}

std::vector<const Term*> newGivenSets(Builder& builder, Variables formals) {
    std::vector<const Term*> sets;
    for (const Variable* formal : formals) {
        GivenSet* set = builder.arena().make(GivenSet{formal->name, formal->span});
        set->type = builder.givenType(set);
        sets.push_back(builder.carrier(set->type));
    }
    return sets;
}

const Term* forAnySets(Builder& builder, const Term* term, Variables formals) {
    return formals.empty() ? term : instantiate(builder, term, formals, newGivenSets(builder, formals));
}

const Term* unfoldLet(Builder& builder, const Term* let) {
    return substitute(builder, let->body(), let->bound, let->operands.first(let->bound.size()));
}

const Term* unfoldSchema(Builder& builder, const Term* reference) {
    const Schema& schema = *reference->schema;
    const Terms actuals = reference->operands.first(schema.formals.size());
    Substituter substituter(builder, memberTypes(actuals));
    substituter.replace(schema.formals, actuals);
    substituter.replace(schema.components, reference->operands.subspan(actuals.size()));
    return substituter.apply(areWholeTypes(actuals)
                                 ? schema.predicate
                                 : confined(builder, schema.predicate, schema.formals, schema.components));
}

const Term* unfoldAbbreviation(Builder& builder, const Term* constant) {
    return instantiate(builder, constant->constant->definition, constant->constant->formals, constant->operands);
}

const Term* expandSchemas(Builder& builder, const Term* term) {
    return Expander(builder).expand(term);
}

const Term* rewrite(Builder& builder, const Term* term, const std::function<const Term*(const Term*)>& replacement) {
    boost::unordered_flat_map<const Term*, const Term*> done;
    const auto visit = [&](const auto& self, const Term* part) -> const Term* {
        if (const auto found = done.find(part); found != done.end()) {
            return found->second;
        }
        const Term* result = replacement(part);
        if (result == nullptr) {
            result = builder.mapOperands(part, [&](const Term* operand) { return self(self, operand); });
        }
        done.emplace(part, result);
        return result;
    };
    return visit(visit, term);
}

const Term* unfolded(Builder& builder, const Term* term) {
    while (term->op == Op::Constant && term->constant->definition != nullptr) {
        term = expandSchemas(builder, unfoldAbbreviation(builder, term));
    }
    return term;
}

} // namespace zrule::checker
