#include "proofs/derive/class_tree.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/derive/split.hpp"
#include "proofs/rewrite/definedness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace zrule::proofs::derive {
namespace {

using checker::Term;

// The guard; or the effects, for a branch that its guard does not tell from the others.
const Term* conditionOf(checker::Builder& builder, const Anatomy& branch, const std::vector<Anatomy>& all) {
    const auto hasSameGuard = [&](const Anatomy& other) {
        return std::ranges::equal(other.guard, branch.guard, checker::sameTerm);
    };
    TermList conjuncts = branch.guard;
    if (std::ranges::count_if(all, hasSameGuard) > 1) {
        std::ranges::copy(branch.effects, std::back_inserter(conjuncts));
    }
    return builder.conjunction(conjuncts);
}

class Grower {
public:
    Grower(checker::Specification& specification, const checker::Operation& operation, const Anatomy& branch)
        : specification_(specification), builder_(specification.builder()), operation_(operation), branch_(branch) {}

    // Adds each split of the first step, with those of the later steps under its cells, while there is room.
    void grow(ClassNode& parent, std::span<const Step> steps, std::size_t& room, std::size_t& leftOut) {
        for (const Split& split : splitsFor(steps.front())) {
            if (std::ranges::find(above_, &split) != above_.end()) {
                continue;
            }
            if (split.cells.size() > room) {
                ++leftOut;
                continue;
            }
            room -= split.cells.size();
            parent.children.push_back(nodeOf(parent, split, steps.front().tactic));
            above_.push_back(&split);
            for (ClassNode& cell : parent.children.back().children) {
                if (steps.size() > 1) {
                    grow(cell, steps.subspan(1), room, leftOut);
                }
            }
            above_.pop_back();
        }
    }

private:
    const std::vector<Split>& splitsFor(const Step& step) {
        const auto [place, isNew] = splits_.try_emplace({step.tactic, step.only});
        if (isNew) {
            place->second = splitsOf(specification_, operation_, branch_, step.tactic);
            std::erase_if(place->second, [&](const Split& split) {
                return step.only != split.label && !concerns(step, split.subject.term);
            });
        }
        return place->second;
    }

    ClassNode nodeOf(const ClassNode& parent, const Split& split, Tactic tactic) {
        const Term* subject = split.subject.term;
        std::string label = split.label;
        std::ranges::replace(label, '_', ' ');
        ClassNode heading{.own = {.id = idUnder(parent.own.id, label + " " + markOf(subject), parent.children),
                                  .parent = parent.own.id,
                                  .tactic = std::string(nameOf(tactic)),
                                  .title = label + ": " + briefly(subject),
                                  .depth = parent.own.depth + 1,
                                  .span = subject->span,
                                  .condition = builder_.truth(true),
                                  .predicate = parent.own.predicate},
                          .isHeading = true};
        for (const Cell& cell : split.cells) {
            // A class that holds only where its own condition is undefined could neither have a case nor be empty.
            const Term* shown =
                builder_.conjunction(TermList{builder_.conjunction(split.subject.reachedIf), cell.condition});
            const Term* condition = split.subject.isCertain ? shown : rewrite::definitely(builder_, shown);
            heading.children.push_back(
                {{.id = idUnder(heading.own.id, cell.title, heading.children),
                  .parent = heading.own.id,
                  .tactic = heading.own.tactic,
                  .title = cell.title,
                  .depth = heading.own.depth + 1,
                  .span = subject->span,
                  .condition = shown,
                  .predicate = builder_.conjunction(TermList{parent.own.predicate, condition})}});
        }
        return heading;
    }

    checker::Specification& specification_;
    checker::Builder& builder_;
    const checker::Operation& operation_;
    const Anatomy& branch_;
    std::map<std::pair<Tactic, std::string>, std::vector<Split>> splits_;
    std::vector<const Split*> above_;
};

ClassNode rootOf(checker::Builder& builder, const checker::Operation& operation, const std::vector<Anatomy>& branches) {
    const std::string name = operation.schema->name.plain();
    ClassNode root{
        {.id = name,
         .tactic = "operation",
         .title = "every call of " + name,
         .isBranch = true,
         .span = operation.schema->span,
         .condition = branches.size() == 1 ? conditionOf(builder, branches.front(), branches) : builder.truth(true),
         .predicate = operation.predicate},
        branches.size() > 1};
    for (std::size_t i = 0; root.isHeading && i < branches.size(); ++i) {
        root.children.push_back({{.id = idUnder(name, branches[i].name, root.children),
                                  .parent = name,
                                  .tactic = std::string(nameOf(Tactic::Dnf)),
                                  .title = "the branch " + branches[i].name,
                                  .depth = 1,
                                  .isBranch = true,
                                  .span = branches[i].span,
                                  .condition = conditionOf(builder, branches[i], branches),
                                  .predicate = branches[i].predicate}});
    }
    return root;
}

} // namespace

bool concerns(const Step& step, const Term* phrase) {
    return step.only.empty() || std::ranges::any_of(checker::freeVariables(phrase), [&](const checker::Variable* one) {
               return one->name.plain() == step.only || one->name.key() == step.only;
           });
}

std::string idUnder(const std::string& parent, std::string_view title, const std::vector<ClassNode>& taken) {
    std::string word;
    for (const char letter : title) {
        const auto byte = static_cast<unsigned char>(letter);
        if (std::isalnum(byte) != 0 || byte >= 0x80 || letter == '_' || letter == '.') {
            word += letter;
        } else if (!word.empty() && word.back() != '-') {
            word += '-';
        }
    }
    const std::string plain = parent + "/" + word.substr(0, word.find_last_not_of('-') + 1);
    std::string id = plain;
    for (int number = 2; std::ranges::any_of(taken, [&](const ClassNode& node) { return node.own.id == id; });
         ++number) {
        id = fmt::format("{}-{}", plain, number);
    }
    return id;
}

ClassTree classTreeOf(checker::Specification& specification, const checker::Operation& operation,
                      const std::vector<Anatomy>& branches, const SuiteOptions& options) {
    ClassTree tree{rootOf(specification.builder(), operation, branches)};
    std::size_t room = options.maxClasses;
    for (const Chain& chain : options.tactics) {
        if (chain.empty() || chain.front().tactic == Tactic::Mutants) {
            continue;
        }
        for (std::size_t i = 0; i < branches.size(); ++i) {
            // The branches that are still to come keep their share.
            std::size_t share = room - room * (branches.size() - i - 1) / (2 * branches.size());
            room -= share;
            Grower(specification, operation, branches[i])
                .grow(tree.branch(i, branches.size()), chain, share, tree.splitsLeftOut);
            room += share;
        }
    }
    return tree;
}

} // namespace zrule::proofs::derive
