#include "proofs/derive/anatomy.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/print/print.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "spec-lang/source/digest.hpp"

#include <algorithm>
#include <map>

namespace zrule::proofs::derive {
namespace {

using checker::Op;
using checker::Term;

bool isFrame(const Term* conjunct, const checker::Operation& operation) {
    for (std::size_t i = 0; conjunct->op == Op::Equal && i < operation.before.size(); ++i) {
        const auto has = [&](const checker::Variable* variable) {
            return std::ranges::count(conjunct->operands, variable, &Term::variable) == 1;
        };
        if (has(operation.before[i]) && has(operation.after[i])) {
            return true;
        }
    }
    return false;
}

// The invariant before and after, and the inputs' declarations.
TermList assumptionsOf(checker::Builder& builder, const checker::Operation& operation) {
    const Term* invariantAfter =
        checker::substituteVariables(builder, operation.invariant, operation.before, operation.after);
    return checker::conjuncts(
        builder.conjunction(TermList{operation.invariant, operation.inputDeclarations, invariantAfter}));
}

TermList declarationsRead(checker::Builder& builder, const checker::Operation& operation, const Anatomy& branch) {
    const Term* own =
        builder.conjunction(TermList{builder.conjunction(branch.guard), builder.conjunction(branch.effects)});
    TermList declarations = checker::conjuncts(operation.inputDeclarations);
    std::ranges::copy_if(
        checker::conjuncts(operation.invariant), std::back_inserter(declarations), [&](const Term* one) {
            return one->op == Op::Member && one->origin == checker::Origin::Declaration &&
                   one->operand(0)->op == Op::Variable && checker::mentions(own, one->operand(0)->variable);
        });
    return declarations;
}

Anatomy anatomyOf(checker::Builder& builder, const checker::Operation& operation,
                  const checker::OperationBranch& branch, const TermList& assumed) {
    Anatomy anatomy{.span = branch.path.empty() ? operation.schema->span : branch.path.front()->span,
                    .predicate = builder.conjunction(branch.conjuncts)};
    for (const checker::Schema* schema : branch.path) {
        anatomy.name += (anatomy.name.empty() ? "" : ".") + schema->name.plain();
    }
    for (const Term* conjunct : branch.conjuncts) {
        if (checker::isAmong(conjunct, assumed)) {
            continue;
        }
        if (std::ranges::find(branch.guard, conjunct) != branch.guard.end()) {
            anatomy.guard.push_back(conjunct);
        } else if (conjunct->origin != checker::Origin::Declaration) {
            (isFrame(conjunct, operation) ? anatomy.frames : anatomy.effects).push_back(conjunct);
        }
    }
    anatomy.declarations = declarationsRead(builder, operation, anatomy);
    return anatomy;
}

// The constant of a free type that the branch gives as an output, if it does.
std::string reportOf(const Anatomy& branch) {
    for (const Term* effect : branch.effects) {
        if (effect->op == Op::Equal && effect->operand(0)->op == Op::Variable &&
            effect->operand(0)->variable->name.endsIn('!') && effect->operand(1)->op == Op::Construct) {
            return effect->operand(1)->branch->name.plain();
        }
    }
    return {};
}

// Renames each branch that has no name, or not one of its own.
void tellApart(std::vector<Anatomy>& anatomies, const std::function<std::string(const Anatomy&)>& longerName) {
    std::map<std::string, int> namesakes;
    for (const Anatomy& anatomy : anatomies) {
        ++namesakes[anatomy.name];
    }
    for (Anatomy& anatomy : anatomies) {
        if (anatomy.name.empty() || namesakes[anatomy.name] > 1) {
            anatomy.name = longerName(anatomy);
        }
    }
}

class OccurrenceFinder {
public:
    OccurrenceFinder(checker::Builder& builder, const checker::Operation& operation)
        : builder_(builder), components_(operation.schema->components) {}

    void visit(const Occurrence& phrase) {
        const Term* term = phrase.term;
        if (std::ranges::any_of(found_, [&](const Occurrence& one) { return checker::sameTerm(one.term, term); }) ||
            found_.size() == maxOccurrences || visits_++ > maxVisits) {
            return;
        }
        if (isClosed(term) && !checker::freeVariables(term).empty()) {
            found_.push_back(phrase);
        }
        // A negated atom is one phrase.
        const Term* whole = term->op == Op::Not && !hasPredicateOperand(term->operand(0)) ? term->operand(0) : term;
        for (std::size_t position = 0; position < whole->operands.size(); ++position) {
            Occurrence inner{whole->operand(position),
                             phrase.isCertain && (whole->op == Op::And || !hasPredicateOperand(whole)),
                             phrase.reachedIf};
            if (!inner.isCertain) {
                std::ranges::copy_if(rewrite::assumptionsAt(builder_, whole, position),
                                     std::back_inserter(inner.reachedIf),
                                     [&](const Term* condition) { return isClosed(condition); });
            }
            visit(inner);
        }
    }

    std::vector<Occurrence> take() { return std::move(found_); }

private:
    // An operation that is made of many shared schemas would give far more phrases than there is room for classes.
    static constexpr std::size_t maxOccurrences = 500;
    static constexpr std::size_t maxVisits = 20'000;

    static bool hasPredicateOperand(const Term* term) {
        return std::ranges::any_of(term->operands, &Term::isPredicate);
    }

    [[nodiscard]] bool isClosed(const Term* term) const {
        return std::ranges::all_of(checker::freeVariables(term), [&](const checker::Variable* variable) {
            return std::ranges::find(components_, variable) != components_.end();
        });
    }

    checker::Builder& builder_;
    checker::Variables components_;
    std::vector<Occurrence> found_;
    std::size_t visits_ = 0;
};

} // namespace

std::vector<Anatomy> anatomiesOf(checker::Builder& builder, const checker::Operation& operation) {
    const TermList assumed = assumptionsOf(builder, operation);
    std::vector<Anatomy> anatomies;
    for (const checker::OperationBranch& branch : checker::splitBranches(builder, operation)) {
        anatomies.push_back(anatomyOf(builder, operation, branch, assumed));
    }
    tellApart(anatomies, [](const Anatomy& anatomy) {
        const std::string report = reportOf(anatomy);
        return anatomy.name + (anatomy.name.empty() || report.empty() ? "" : ".") + report;
    });
    tellApart(anatomies, [&](const Anatomy& anatomy) {
        const Term* own =
            builder.conjunction(TermList{builder.conjunction(anatomy.guard), builder.conjunction(anatomy.effects)});
        return (anatomy.name.empty() ? "branch" : anatomy.name) + "-" + markOf(own);
    });
    return anatomies;
}

std::vector<Occurrence> occurrencesIn(checker::Builder& builder, const Anatomy& branch,
                                      const checker::Operation& operation) {
    OccurrenceFinder finder(builder, operation);
    for (const TermList* conjuncts : {&branch.guard, &branch.effects}) {
        for (const Term* conjunct : *conjuncts) {
            finder.visit({conjunct});
        }
    }
    return finder.take();
}

std::string markOf(const Term* term) {
    return lang::Digest().add(checker::print(term, lang::Notation::Text)).hex().substr(0, 4);
}

std::string briefly(const Term* term) {
    constexpr std::size_t width = 60;
    std::string text = checker::print(term, lang::Notation::Text);
    if (text.size() > width) {
        // A blank is never within a character.
        const std::size_t cut = text.rfind(' ', width - 4);
        text = cut == std::string::npos ? text : text.substr(0, cut) + " ...";
    }
    return text;
}

} // namespace zrule::proofs::derive
