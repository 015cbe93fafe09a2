#include "checker/lint/lint.hpp"

#include "checker/analysis/operation.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/codes.hpp"
#include "spec-lang/tree/document.hpp"

#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/core.h>

#include <set>

namespace zrule::checker {
namespace {

using VariableSet = boost::unordered_flat_set<const Variable*>;

// The variables that a predicate mentions, other than by declaring them.
void addMentioned(const Term* predicate, VariableSet& mentioned) {
    forEachSubterm(predicate, [&](const Term* part) {
        if (part->origin == Origin::Declaration && part->op == Op::Member) {
            addMentioned(part->operand(1), mentioned);
            return false;
        }
        if (part->variable != nullptr) {
            mentioned.insert(part->variable);
        }
        return true;
    });
}

class Linter {
public:
    Linter(Specification& specification, std::span<const lang::Source* const> files)
        : specification_(specification), files_(files) {}

    lang::Diagnostics run() {
        findUses();
        const Definitions& definitions = specification_.definitions();
        for (const Schema* schema : definitions.schemas) {
            lintSchema(schema);
        }
        for (const GivenSet* given : definitions.givenSets) {
            warnIfUnused(given, given->name, given->span);
        }
        for (const Constant* constant : definitions.constants) {
            warnIfUnused(constant, constant->name, constant->span);
        }
        for (const lang::Source* file : files_) {
            lintFile(*file);
        }
        std::ranges::stable_sort(warnings_, {}, &lang::Diagnostic::span);
        return std::move(warnings_);
    }

private:
    [[nodiscard]] std::string spell(Identifier name) const { return name.spelling(specification_.notation()); }

    [[nodiscard]] bool isOurs(Span span) const {
        return std::ranges::any_of(specification_.document().files, [&](const lang::DocumentFile& file) {
            return !file.isParent && file.source->span().contains(span);
        });
    }

    // Null if the same has been said already, as it is where operations share a part.
    lang::Diagnostic* warn(const lang::Code& code, Span span, std::string message) {
        if (!isOurs(span) || !said_.emplace(span, message).second) {
            return nullptr;
        }
        return &report(warnings_, code, span, std::move(message));
    }

    // What a definition says of itself is no use of it.
    void addUses(const Term* term, const void* owner) {
        if (term == nullptr) {
            return;
        }
        forEachSubterm(term, [&](const Term* part) {
            const GivenSet* given = part->op == Op::Carrier   ? part->type->member()->given
                                    : part->branch != nullptr ? part->branch->owner
                                                              : nullptr;
            const bool isOwnConstant = part->constant != nullptr && part->constant->axiom == owner;
            for (const void* used : std::initializer_list<const void*>{given, part->constant, part->schema}) {
                if (used != owner && !isOwnConstant) {
                    used_.insert(used);
                }
            }
            return true;
        });
    }

    void findUses() {
        const Definitions& definitions = specification_.definitions();
        for (const Schema* schema : definitions.schemas) {
            addUses(schema->predicate, schema);
        }
        // An operation that only a theorem mentions is still complete in itself.
        parts_ = used_;
        for (const GivenSet* given : definitions.givenSets) {
            for (const Branch* branch : given->branches) {
                addUses(branch->domain, given);
            }
        }
        for (const Constant* constant : definitions.constants) {
            addUses(constant->definition, constant);
        }
        for (const Axiom* axiom : definitions.axioms) {
            addUses(axiom->predicate, axiom);
        }
        for (const Theorem* theorem : definitions.theorems) {
            addUses(theorem->predicate, theorem);
        }
    }

    void warnIfUnused(const void* definition, Identifier name, Span span) {
        if (!used_.contains(definition)) {
            warn(codes::unusedDefinition, span, fmt::format("nothing uses `{}`", spell(name)));
        }
    }

    void lintFile(const lang::Source& file) {
        const auto& document = specification_.document();
        const bool hasZ = std::ranges::any_of(
            document.paragraphs, [&](const lang::Paragraph& each) { return file.span().contains(each.span); });
        const auto read = std::ranges::find(document.files, &file, &lang::DocumentFile::source);
        if (!hasZ && read != document.files.end() && !read->includesOthers) {
            report(warnings_, codes::noZ, {file.start, file.start}, "there is no Z in this file")
                .suggest(read->markup == lang::Markup::Markdown ? "Z stands in fenced blocks whose language is `z`"
                         : read->markup == lang::Markup::Latex
                             ? "Z stands in `zed`, `schema`, `axdef` and `gendef` environments; the text notation "
                               "needs a name that ends in .zr"
                             : "");
        }
    }

    // Only whole operations are judged: a part, such as a frame or one branch, may leave things to the others.
    void lintSchema(const Schema* schema) {
        if (parts_.contains(schema)) {
            return;
        }
        const std::string name = schema->name.plain();
        try {
            if (const auto operation =
                    schema->name.isDeltaOrXi() ? std::nullopt : asOperation(specification_.builder(), schema)) {
                lintComponents(*operation);
                lintBranches(*operation);
            } else if (!name.starts_with("Init") && !name.ends_with("Init")) {
                warnIfUnused(schema, schema->name, schema->span);
            }
        } catch (const lang::Failure& limit) {
            warn(codes::notLinted, schema->span, fmt::format("`{}` was not linted: {}", name, limit.what()));
        }
    }

    void lintComponents(const Operation& operation) {
        VariableSet mentioned;
        addMentioned(operation.predicate, mentioned);
        const std::string name = spell(operation.schema->name);
        for (const Variable* input : operation.inputs) {
            if (!mentioned.contains(input)) {
                warn(codes::unusedInput, input->span,
                     fmt::format("`{}` never uses its input `{}`", name, spell(input->name)));
            }
        }
        for (const Variable* output : operation.outputs) {
            if (!output->name.decoration.empty()) {
                continue;
            }
            if (lang::Diagnostic* warning =
                    warn(codes::leakedVariable, output->span,
                         fmt::format("`{}` is neither state, input nor output, yet is a component of `{}`",
                                     spell(output->name), name))) {
                warning->suggest(fmt::format("bind it with `{}` or `{}`, or make it an output with `!`",
                                             lang::spellSymbol("\\exists", specification_.notation()),
                                             lang::spellSymbol("\\LET", specification_.notation())));
            }
        }
    }

    // The components of a state that its invariant defines from the constrained ones are constrained too.
    static void addDerived(const Operation& operation, const std::vector<const Term*>& invariant,
                           VariableSet& constrained) {
        const auto after = [&](const Variable* before) {
            return operation.after[static_cast<std::size_t>(std::ranges::find(operation.before, before) -
                                                            operation.before.begin())];
        };
        for (std::size_t known = 0; std::exchange(known, constrained.size()) != constrained.size();) {
            for (const Term* equation : invariant) {
                for (std::size_t side = 0; side < 2 && equation->op == Op::Equal; ++side) {
                    const Variable* defined = equation->operand(side)->variable;
                    const auto isConstrained = [&](const Variable* each) { return constrained.contains(after(each)); };
                    if (defined != nullptr &&
                        std::ranges::all_of(freeVariables(equation->operand(1 - side)), isConstrained)) {
                        constrained.insert(after(defined));
                    }
                }
            }
        }
    }

    void lintBranches(const Operation& operation) {
        const std::vector<const Term*> invariant = conjuncts(operation.invariant);
        std::set<Span> invariantSpans;
        for (const Term* conjunct : invariant) {
            invariantSpans.insert(conjunct->span);
        }
        for (const OperationBranch& branch : splitBranches(specification_.builder(), operation)) {
            VariableSet constrained;
            for (const Term* conjunct : branch.conjuncts) {
                if (!invariantSpans.contains(conjunct->span)) {
                    addMentioned(conjunct, constrained);
                }
            }
            addDerived(operation, invariant, constrained);
            std::string loose;
            for (const Variable* component : operation.after) {
                loose += constrained.contains(component)
                             ? ""
                             : fmt::format("{}`{}`", loose.empty() ? "" : ", ", spell(component->name));
            }
            const Schema* culprit = branch.path.empty() ? operation.schema : branch.path.front();
            lang::Diagnostic* warning =
                loose.empty() ? nullptr
                              : warn(codes::unconstrainedState, culprit->span,
                                     fmt::format("`{}` never constrains {}", spell(culprit->name), loose));
            if (warning != nullptr) {
                warning->suggest("an implementation may give such a component any value; to keep it, say that it "
                                 "equals its value before");
            }
        }
    }

    Specification& specification_;
    std::span<const lang::Source* const> files_;
    boost::unordered_flat_set<const void*> used_;
    boost::unordered_flat_set<const void*> parts_; // what other schemas use
    std::set<std::pair<Span, std::string>> said_;
    lang::Diagnostics warnings_;
};

} // namespace

lang::Diagnostics lint(Specification& specification, std::span<const lang::Source* const> files) {
    return Linter(specification, files).run();
}

} // namespace zrule::checker
