#include "proofs/obligations/obligation.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"
#include "spec-lang/tree/document.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs {
namespace {

constexpr std::array<std::string_view, 4> verdictNames{"refuted", "unknown", "bounded", "proved"};
constexpr std::array<std::string_view, 9> kindNames{"consistent", "init",          "defined", "feasible", "guard",
                                                    "total",      "deterministic", "theorem", "goal"};

// A parent section or an included file is read in its place, though its positions come after those of the main file.
class ReadingOrder {
public:
    explicit ReadingOrder(const lang::Document& document) {
        for (const lang::Paragraph& paragraph : document.paragraphs) {
            ranks_.emplace(paragraph.span.begin, ranks_.size());
        }
    }

    [[nodiscard]] bool isBefore(lang::Span one, lang::Span other) const { return rankOf(one) < rankOf(other); }

private:
    [[nodiscard]] std::size_t rankOf(lang::Span span) const {
        const auto next = ranks_.upper_bound(span.begin);
        return next == ranks_.begin() ? 0 : std::prev(next)->second;
    }

    std::map<std::uint32_t, std::size_t> ranks_; // by where a paragraph begins
};

std::vector<Obligation> theoremsWithoutHints(checker::Specification& specification) {
    std::vector<Obligation> obligations;
    std::vector<const checker::Theorem*> earlier;
    std::map<std::string, int> uses;
    for (const checker::Theorem* theorem : specification.definitions().theorems) {
        std::string name = theorem->name.empty() ? "conjecture" : std::string(theorem->name);
        if (const int use = ++uses[name]; use > 1 || theorem->name.empty()) {
            name += "-" + std::to_string(use);
        }
        obligations.push_back(
            {.kind = Obligation::Kind::Theorem,
             .subject = std::move(name),
             .span = theorem->span,
             .claim = checker::forAnySets(specification.builder(), theorem->predicate, theorem->formals),
             .theorem = theorem,
             .lemmas = earlier});
        earlier.push_back(theorem);
    }
    return obligations;
}

class Generator {
public:
    Generator(checker::Specification& specification, const Paragraphs& paragraphs, const Selection& selection)
        : specification_(specification), paragraphs_(paragraphs), selection_(selection),
          operations_(checker::findOperations(specification)) {}

    std::vector<Obligation> all() {
        for (const checker::Requirement& requirement : specification_.definitions().requirements) {
            if (operationOf(requirement.operation) == nullptr) {
                throw lang::Failure(codes::badRequirement, requirement.span,
                                    requirement.operation->name.plain() + " is not an operation");
            }
        }
        for (const Paragraph& paragraph : paragraphs_.all()) {
            addParagraph(paragraph);
        }
        addInitialisations();
        addLemmas();
        std::ranges::move(theoremsWithoutHints(specification_), std::back_inserter(obligations_));
        std::ranges::stable_sort(obligations_, {}, [](const Obligation& one) { return one.span.begin; });
        obligations_.insert(obligations_.begin(), {.kind = Obligation::Kind::Consistent, .subject = "axioms"});
        return std::move(obligations_);
    }

private:
    const checker::Operation* operationOf(const checker::Schema* schema) const {
        const auto found = std::ranges::find(operations_, schema, &checker::Operation::schema);
        return found == operations_.end() ? nullptr : &*found;
    }

    bool isRequired(const checker::Schema* schema, bool checker::Requirement::* property) const {
        return std::ranges::any_of(specification_.definitions().requirements, [&](const checker::Requirement& one) {
            return one.operation == schema && one.*property;
        });
    }

    void addParagraph(const Paragraph& paragraph) {
        Obligation obligation{.subject = paragraph.name, .span = paragraph.span, .paragraph = &paragraph};
        const auto add = [&](Obligation::Kind kind, bool failsRun) {
            obligation.kind = kind;
            obligation.failsRun = failsRun;
            obligations_.push_back(obligation);
        };
        const checker::Operation* operation = operationOf(paragraph.schema);
        if (operation == nullptr) {
            return add(Obligation::Kind::Defined, true);
        }
        obligation.operation = *operation;
        add(Obligation::Kind::Defined, true);
        add(Obligation::Kind::Feasible, true);
        if (!operation->isComposition) {
            add(Obligation::Kind::Guard, true);
        }
        add(Obligation::Kind::Total,
            selection_.requireTotal || isRequired(paragraph.schema, &checker::Requirement::total));
        add(Obligation::Kind::Deterministic,
            selection_.requireDeterministic || isRequired(paragraph.schema, &checker::Requirement::deterministic));
    }

    // A state is what some operation acts on, or what a schema's name says that it initialises.
    bool isState(const checker::Schema* schema) const {
        const auto isDefined = [&](const std::string& name) { return specification_.findSchema(name) != nullptr; };
        return std::ranges::any_of(checker::initialisationNamesOf(schema->name.plain()), isDefined) ||
               std::ranges::any_of(operations_, [&](const checker::Operation& operation) {
                   return std::ranges::find(operation.stateSchemas, schema) != operation.stateSchemas.end();
               });
    }

    void addInitialisations() {
        const checker::Schema* named = specification_.findSchema(selection_.initialisation);
        bool namedFits = false;
        for (const checker::Schema* schema : specification_.definitions().schemas) {
            if (!schema->formals.empty() || !isState(schema)) {
                continue;
            }
            auto found = named != nullptr ? checker::findInitialisation(specification_, schema, named) : std::nullopt;
            namedFits = namedFits || found;
            found = found ? found : checker::findInitialisation(specification_, schema);
            if (found) {
                const Paragraph& paragraph = paragraphs_.of(found->schema);
                obligations_.push_back({.kind = Obligation::Kind::Init,
                                        .subject = schema->name.plain(),
                                        .span = paragraph.span,
                                        .paragraph = &paragraph,
                                        .initialisation = std::move(found)});
            }
        }
        if (!selection_.initialisation.empty() && !namedFits) {
            throw lang::Failure(codes::badProofOption, {},
                                "--init: `" + selection_.initialisation + "` is not a schema that initialises a state");
        }
    }

    void addLemmas() {
        const ReadingOrder order(specification_.document());
        for (Obligation& obligation : obligations_) {
            std::ranges::copy_if(
                specification_.definitions().theorems, std::back_inserter(obligation.lemmas),
                [&](const checker::Theorem* one) { return order.isBefore(one->span, obligation.span); });
        }
    }

    checker::Specification& specification_;
    const Paragraphs& paragraphs_;
    const Selection& selection_;
    std::vector<checker::Operation> operations_;
    std::vector<Obligation> obligations_;
};

void allow(std::vector<Obligation>& obligations, const std::string& id, Verdict verdict, const lang::Code& code,
           lang::Span span) {
    std::vector<std::string> ids;
    std::ranges::transform(obligations, std::back_inserter(ids), &Obligation::id);
    if (const auto found = std::ranges::find(ids, id); found != ids.end()) {
        obligations[static_cast<std::size_t>(found - ids.begin())].accepted = verdict;
        return;
    }
    lang::Diagnostic error{.code = &code, .span = span, .message = "there is no obligation `" + id + "` to allow"};
    if (const auto closest = lang::closestSpelling(id, ids)) {
        error.suggest("did you mean `" + *closest + "`?");
    }
    throw lang::Failure(error);
}

// Leaves an obligation only the theorems that the author names for it.
void follow(const checker::Hint& hint, Obligation& obligation) {
    std::vector<const checker::Theorem*> named;
    for (const std::string& name : hint.theorems) {
        const auto found = std::ranges::find(obligation.lemmas, name, &checker::Theorem::name);
        if (found == obligation.lemmas.end()) {
            throw lang::Failure(codes::badHint, hint.span,
                                "there is no theorem `" + name + "` before " + hint.obligation);
        }
        named.push_back(*found);
    }
    obligation.lemmas = std::move(named);
    obligation.needsLemmas = true;
}

void followHints(const checker::Specification& specification, std::vector<Obligation>& obligations, bool areAll) {
    for (const checker::Hint& hint : specification.definitions().hints) {
        const auto found = std::ranges::find(obligations, hint.obligation, &Obligation::id);
        if (found != obligations.end()) {
            follow(hint, *found);
        } else if (areAll) {
            throw lang::Failure(codes::badHint, hint.span, "there is no obligation `" + hint.obligation + "`");
        }
    }
}

void keepOperation(std::vector<Obligation>& obligations, const Paragraphs& paragraphs, const checker::Schema* schema) {
    const Paragraph& own = paragraphs.of(schema);
    const std::vector<const Paragraph*> used = paragraphs.usedBy(own.term);
    std::erase_if(obligations, [&](const Obligation& one) {
        const bool isUsed =
            one.kind == Obligation::Kind::Defined && std::ranges::find(used, one.paragraph) != used.end();
        return !isUsed && one.kind != Obligation::Kind::Consistent && one.paragraph != &own;
    });
}

} // namespace

std::string_view nameOf(Verdict verdict) {
    return verdictNames.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> verdictNamed(std::string_view name) {
    const auto* found = std::ranges::find(verdictNames, name);
    return found == verdictNames.end() ? std::nullopt
                                       : std::optional(static_cast<Verdict>(found - verdictNames.begin()));
}

std::string_view nameOf(Obligation::Kind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

std::string Obligation::id() const {
    return kind == Obligation::Kind::Goal ? "goal" : subject + "/" + std::string(nameOf(kind));
}

std::vector<Obligation> theoremsOf(checker::Specification& specification) {
    std::vector<Obligation> obligations = theoremsWithoutHints(specification);
    followHints(specification, obligations, false);
    return obligations;
}

std::vector<Obligation> obligationsOf(checker::Specification& specification, const Paragraphs& paragraphs,
                                      const Selection& selection) {
    std::vector<Obligation> obligations;
    if (selection.goal != nullptr) {
        obligations.push_back({.kind = Obligation::Kind::Goal,
                               .span = selection.goal->span,
                               .claim = selection.goal,
                               .lemmas = specification.definitions().theorems});
    } else {
        obligations = Generator(specification, paragraphs, selection).all();
        followHints(specification, obligations, true);
        for (const checker::Allowance& allowance : specification.definitions().allowances) {
            const std::optional<Verdict> verdict = verdictNamed(allowance.verdict);
            if (!verdict) {
                throw lang::Failure(codes::badAllowance, allowance.span,
                                    "`" + allowance.verdict + "` is not a verdict: write bounded, unknown or refuted");
            }
            allow(obligations, allowance.obligation, *verdict, codes::badAllowance, allowance.span);
        }
    }
    for (const auto& [id, verdict] : selection.allowances) {
        allow(obligations, id, verdict, codes::badProofOption, {});
    }
    if (!selection.operation.empty()) {
        keepOperation(obligations, paragraphs, checker::findOperation(specification, selection.operation).schema);
    }
    return obligations;
}

} // namespace zrule::proofs
