#include "proofs/derive/suite.hpp"

#include "proofs/codes.hpp"
#include "proofs/derive/case_pool.hpp"
#include "proofs/derive/class_tree.hpp"
#include "proofs/derive/mutants.hpp"
#include "proofs/rewrite/paragraphs.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace zrule::proofs {
namespace {

using derive::ClassNode;
using derive::Target;

constexpr std::size_t mutantsForEachClass = 3;

bool isOfMutants(const derive::Chain& chain) {
    return !chain.empty() && chain.front().tactic == derive::Tactic::Mutants;
}

class Deriver {
public:
    Deriver(checker::Specification& specification, const checker::Operation& operation, const SuiteOptions& options)
        : builder_(specification.builder()), operation_(operation), options_(options),
          branches_(derive::anatomiesOf(builder_, operation)),
          tree_(derive::classTreeOf(specification, operation, branches_, options)),
          pool_(specification, operation, options) {}

    Suite derive() {
        settleClasses();
        chooseMutants();
        std::vector<Target*> targets;
        std::ranges::transform(mutants_, std::back_inserter(targets), [](Trial& trial) { return &trial.target; });
        settle(targets);
        for (auto& [id, target] : leaves_) {
            targets.push_back(&target);
        }
        pool_.prune(targets);
        addClassesForMutants();
        suite_.splitsLeftOut = tree_.splitsLeftOut;
        report(tree_.root);
        reportMutants();
        return std::move(suite_);
    }

private:
    struct Trial {
        std::size_t branch = 0;
        derive::Mutant mutant;
        Target target;
    };

    ClassNode& branch(std::size_t position) { return tree_.branch(position, branches_.size()); }

    void settle(const std::vector<Target*>& targets) {
        pool_.settle(targets, [&](std::size_t settled) {
            if (options_.onProgress) {
                options_.onProgress(settled_ + settled, settled_ + targets.size());
            }
        });
        settled_ += targets.size();
    }

    static void gather(ClassNode& node, std::vector<ClassNode*>& level) {
        if (!node.isHeading) {
            level.push_back(&node);
            return;
        }
        for (ClassNode& child : node.children) {
            gather(child, level);
        }
    }

    // From the top down, since only a class that has a case is worth splitting.
    void settleClasses() {
        std::vector<ClassNode*> level;
        gather(tree_.root, level);
        while (!level.empty()) {
            std::vector<Target*> targets;
            targets.reserve(level.size());
            for (const ClassNode* node : level) {
                targets.push_back(&(leaves_[node->own.id] = {.predicates = {node->own.predicate}}));
            }
            settle(targets);
            for (ClassNode* node : std::exchange(level, {})) {
                if (leaves_[node->own.id].status != Target::Status::Met) {
                    node->children.clear();
                } else if (!node->children.empty()) {
                    leaves_.erase(node->own.id);
                }
                std::ranges::for_each(node->children, [&](ClassNode& child) { gather(child, level); });
            }
        }
    }

    bool isWanted(const derive::Mutant& mutant) const {
        return std::ranges::any_of(options_.tactics, [&](const derive::Chain& chain) {
            return isOfMutants(chain) &&
                   (chain.front().only == mutant.kind || concerns(chain.front(), mutant.conjunct));
        });
    }

    void chooseMutants() {
        // Making them is costly for a rule of many schemas.
        if (std::ranges::none_of(options_.tactics, isOfMutants)) {
            return;
        }
        std::vector<Trial> all;
        for (std::size_t i = 0; i < branches_.size(); ++i) {
            const auto leaf = leaves_.find(branch(i).own.id);
            if (leaf != leaves_.end() && leaf->second.status != Target::Status::Met) {
                continue;
            }
            for (derive::Mutant& mutant : mutantsOf(builder_, operation_, branches_[i], branches_)) {
                if (isWanted(mutant)) {
                    all.push_back({i, mutant, {.predicates = mutant.distinctions, .isMutant = true}});
                }
            }
        }
        // If there are too many, they are thinned evenly.
        const std::size_t kept = std::min(all.size(), mutantsForEachClass * options_.maxClasses);
        for (std::size_t i = 0; i < kept; ++i) {
            mutants_.push_back(std::move(all[i * all.size() / kept]));
        }
        suite_.mutantsLeftOut = all.size() - kept;
    }

    // A guard that is too lax shows in a call that takes another branch.
    std::size_t branchTaken(std::size_t position, std::size_t likeliest) {
        for (std::size_t step = 0; step < branches_.size(); ++step) {
            const std::size_t candidate = (likeliest + step) % branches_.size();
            if (pool_.meets(position, branches_[candidate].predicate)) {
                return candidate;
            }
        }
        return likeliest;
    }

    // Each case that only mutants need becomes a class, named after the first of them.
    void addClassesForMutants() {
        std::set<std::size_t> used;
        for (const auto& [id, target] : leaves_) {
            used.insert(target.cases.begin(), target.cases.end());
        }
        for (const Trial& trial : mutants_) {
            if (trial.target.cases.empty() || !used.insert(*trial.target.cases.begin()).second) {
                continue;
            }
            const derive::Mutant& mutant = trial.mutant;
            const std::size_t position = *trial.target.cases.begin();
            const std::size_t taken = branchTaken(position, trial.branch);
            std::size_t way = 0;
            while (way + 1 < mutant.distinctions.size() && !pool_.meets(position, mutant.distinctions[way])) {
                ++way;
            }
            ClassNode& parent = branch(taken);
            ClassNode node{{.id = idUnder(parent.own.id, "mutant " + mutant.kind + " " + mutant.mark, parent.children),
                            .parent = parent.own.id,
                            .tactic = std::string(nameOf(derive::Tactic::Mutants)),
                            .title = "catches: " + mutant.title,
                            .depth = parent.own.depth + 1,
                            .span = mutant.conjunct->span,
                            .condition = mutant.conditions[way],
                            .predicate = mutant.distinctions[way]}};
            leaves_[node.own.id] = trial.target;
            parent.children.push_back(std::move(node));
        }
    }

    std::size_t numberOf(const Target& target, const std::string& name) {
        const std::size_t position = *target.cases.begin();
        const auto [place, isNew] = numbers_.try_emplace(position, suite_.cases.size());
        if (isNew) {
            suite_.cases.push_back({name, pool_[position], position >= options_.known.size()});
        }
        return place->second;
    }

    void report(const ClassNode& node) {
        TestClass own = node.own;
        const auto leaf = leaves_.find(own.id);
        if (leaf == leaves_.end()) {
            own.status = TestClass::Status::Split;
        } else if (leaf->second.status == Target::Status::Met) {
            own.status = TestClass::Status::Case;
            own.testCase = numberOf(leaf->second, own.id);
        } else if (leaf->second.status == Target::Status::Impossible) {
            own.status = TestClass::Status::Empty;
        } else {
            own.obstacle = leaf->second.obstacle;
        }
        suite_.classes.push_back(std::move(own));
        for (const ClassNode& child : node.children) {
            report(child);
        }
    }

    void reportMutants() {
        for (const Trial& trial : mutants_) {
            const derive::Mutant& mutant = trial.mutant;
            MutantResult result{branch(trial.branch).own.id + "/mutant-" + mutant.kind + "-" + mutant.mark, mutant.kind,
                                mutant.title, mutant.conjunct->span};
            if (trial.target.status == Target::Status::Met) {
                result.status = MutantResult::Status::Killed;
                result.testCase = numberOf(trial.target, result.id);
            } else if (trial.target.status == Target::Status::Impossible) {
                result.status = MutantResult::Status::Equivalent;
            } else {
                result.obstacle = trial.target.obstacle;
            }
            suite_.mutants.push_back(std::move(result));
        }
    }

    checker::Builder& builder_;
    const checker::Operation& operation_;
    const SuiteOptions& options_;
    std::vector<derive::Anatomy> branches_;
    derive::ClassTree tree_;
    derive::CasePool pool_;
    std::map<std::string, Target> leaves_; // by the class's id
    std::vector<Trial> mutants_;
    std::map<std::size_t, std::size_t> numbers_; // a case's position in the suite, by its position in the pool
    std::size_t settled_ = 0;
    Suite suite_;
};

} // namespace

std::string_view nameOf(TestClass::Status status) {
    constexpr std::array<std::string_view, 4> names{"case", "empty", "split", "unknown"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view nameOf(MutantResult::Status status) {
    constexpr std::array<std::string_view, 3> names{"killed", "equivalent", "survived"};
    return names.at(static_cast<std::size_t>(status));
}

Suite deriveSuite(checker::Specification& specification, const checker::Operation& operation,
                  const SuiteOptions& options) {
    return Deriver(specification, operation, options).derive();
}

std::vector<checker::Operation> operationsToTest(checker::Specification& specification) {
    const Paragraphs paragraphs(specification);
    std::vector<checker::Operation> operations = checker::findOperations(specification);
    std::vector<const Paragraph*> parts;
    for (const checker::Operation& operation : operations) {
        if (!operation.isComposition) {
            std::ranges::copy(paragraphs.usedBy(operation.schema->predicate), std::back_inserter(parts));
        }
    }
    std::erase_if(operations, [&](const checker::Operation& operation) {
        return std::ranges::find(parts, operation.schema, &Paragraph::schema) != parts.end();
    });
    if (operations.empty()) {
        throw lang::Failure(
            codes::nothingToTest, {},
            "the specification has no operation: no schema without generic parameters has both a component x and x'");
    }
    return operations;
}

} // namespace zrule::proofs
