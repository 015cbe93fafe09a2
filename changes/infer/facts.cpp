#include "changes/infer/facts.hpp"

#include "changes/infer/candidates.hpp"
#include "changes/infer/terms.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::changes::infer {
namespace {

using checker::Term;

// The observations of which a condition is true.
struct Case {
    const Term* condition = nullptr; // null for all observations
    Survey survey;
};

class FactFinder {
public:
    FactFinder(checker::Builder& builder, const Sample& sample, const Survey& survey, const Settings& settings)
        : builder_(builder), sample_(sample), whole_{nullptr, survey}, settings_(settings),
          features_(featuresOf(builder, sample)) {}

    std::vector<Fact> find() {
        const std::vector<Column> columns = whole_.survey.tabulate(features_);
        findIn(whole_, columns);
        for (const Case& each : settings_.seeksConditions ? casesOf(columns) : std::vector<Case>()) {
            findIn(each, each.survey.tabulate(features_));
        }
        std::ranges::stable_sort(facts_, {}, [](const Fact& fact) {
            const Term* claim =
                fact.predicate->op == checker::Op::Implies ? fact.predicate->operand(1) : fact.predicate;
            return std::pair(fact.isPartial, claim->op != checker::Op::Equal);
        });
        return std::move(facts_);
    }

private:
    std::vector<Case> casesOf(std::span<const Column> columns) {
        std::vector<Case> cases;
        for (const Column& column : columns) {
            const checker::Type* type = column.term->type;
            if (type->kind != checker::TypeKind::Given || checker::freeVariables(column.term).empty()) {
                continue;
            }
            for (const checker::Branch* branch : type->given->branches) {
                const Term* condition = isOfBranch(builder_, column.term, branch);
                Survey part = whole_.survey.where(condition);
                const auto isSame = [&](const Case& other) {
                    return other.survey.observations() == part.observations();
                };
                if (part.size() >= settings_.leastSupport && !isSame(whole_) && std::ranges::none_of(cases, isSame)) {
                    cases.push_back({condition, std::move(part)});
                }
            }
        }
        return cases;
    }

    void findIn(const Case& within, std::span<const Column> columns) {
        const std::vector<Candidate> candidates = candidatesFor(builder_, sample_, columns, settings_.leastSupport);
        const std::vector<std::size_t> support = within.survey.supportOf(candidates);
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (support[i] >= settings_.leastSupport) {
                add(within, candidates[i].predicate, support[i]);
            }
        }
    }

    [[nodiscard]] bool isKnown(const Term* predicate) const {
        return std::ranges::any_of(facts_, [&](const Fact& fact) { return sameTerm(fact.predicate, predicate); });
    }

    const Term* statedFor(const Case& within, const Term* predicate) {
        return within.condition == nullptr ? predicate
                                           : builder_.predicate(checker::Op::Implies, {within.condition, predicate});
    }

    // False if the term's being defined cannot be stated as facts.
    bool addGuards(const Case& within, const Term* term) {
        return std::ranges::all_of(guardsOf(builder_, term), [&](const Term* guard) {
            if (isKnown(guard) || isKnown(statedFor(within, guard))) {
                return true;
            }
            const Case& widest = whole_.survey.holds(guard) ? whole_ : within;
            if (!widest.survey.holds(guard)) {
                return false;
            }
            add(widest, guard, widest.survey.size());
            return true;
        });
    }

    void add(const Case& within, const Term* predicate, std::size_t support) {
        const Term* stated = statedFor(within, predicate);
        if (isKnown(predicate) || isKnown(stated)) {
            return;
        }
        if (within.condition != nullptr &&
            (sameTerm(predicate, within.condition) || !addGuards(whole_, within.condition))) {
            return;
        }
        if (addGuards(within, predicate)) {
            facts_.push_back({stated, support, !guardsOf(builder_, stated).empty()});
        }
    }

    checker::Builder& builder_;
    const Sample& sample_;
    Case whole_;
    const Settings& settings_;
    std::vector<const Term*> features_;
    std::vector<Fact> facts_;
};

} // namespace

std::vector<Fact> observedFacts(checker::Builder& builder, const Sample& sample, const Survey& survey,
                                const Settings& settings) {
    if (survey.size() < settings.leastSupport) {
        return {};
    }
    return FactFinder(builder, sample, survey, settings).find();
}

} // namespace zrule::changes::infer
