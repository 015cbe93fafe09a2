// The part of Universe that deals with free types.
//
// A datatype of Z3 is the least solution of its equations, with constructors that take every value of their sorts. It
// therefore holds the free type, along with strays that are built outside a constructor's domain. A type that recurs
// through a set cannot be a datatype in a proof: its constructor would be an injection from all of its own subsets.

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/symbols.hpp"

#include <algorithm>
#include <set>

namespace zrule::proofs::encode {
namespace {

using checker::Branch;
using checker::GivenSet;
using checker::Op;
using checker::Term;
using checker::TypeKind;

const Type* argumentType(const Branch* branch) {
    return branch->domain->type->member();
}

std::vector<const Type*> fieldTypes(const Branch* branch) {
    return branch->domain == nullptr ? std::vector<const Type*>{} : leavesOf(argumentType(branch));
}

enum class Recursion { None, Direct, ThroughSet };

Recursion recursionOf(const GivenSet* set) {
    std::set<std::pair<const Type*, bool>> reached; // each with whether a set lay on the way
    const std::function<void(const Type*, bool)> enter = [&](const Type* type, bool throughSet) {
        std::vector<const Type*> inner(type->parts.begin(), type->parts.end());
        if (isFreeType(type)) {
            for (const Branch* branch : type->given->branches) {
                std::ranges::copy(fieldTypes(branch), std::back_inserter(inner));
            }
        }
        for (const Type* next : inner) {
            if (reached.emplace(next, throughSet || type->isSet()).second) {
                enter(next, throughSet || type->isSet());
            }
        }
    };
    enter(set->type, false);
    if (reached.contains({set->type, true})) {
        return Recursion::ThroughSet;
    }
    return reached.contains({set->type, false}) ? Recursion::Direct : Recursion::None;
}

// Z3 refuses a datatype that has no finite value, such as that of `T ::= c <<T>>`.
void requireBaseCases(const std::vector<smt::DatatypeSketch>& group) {
    std::set<std::size_t> inhabited;
    const auto canBeUsed = [&](const smt::DatatypeSketch::Constructor& constructor) {
        return std::ranges::all_of(constructor.fields, [&](const smt::DatatypeSketch::Field& field) {
            return field.sort != nullptr || inhabited.contains(field.position);
        });
    };
    for (std::size_t before = 1; before != inhabited.size();) {
        before = inhabited.size();
        for (std::size_t i = 0; i < group.size(); ++i) {
            if (std::ranges::any_of(group[i].constructors, canBeUsed)) {
                inhabited.insert(i);
            }
        }
    }
    // The later ones are those that the earlier are built from, and so are nearer to the cause.
    for (std::size_t i = group.size(); i-- > 0;) {
        if (!inhabited.contains(i)) {
            throw Unsupported("the free type " + group[i].name + ", which has no base case");
        }
    }
}

// Whether the set is all of its sorts, given that the free types in `assumed` are.
bool hasNoStrays(const Term* set, std::set<const GivenSet*>& assumed);

bool hasNoStrays(const Type* type, std::set<const GivenSet*>& assumed) {
    if (!isFreeType(type)) {
        return type->kind == TypeKind::Integer;
    }
    return !assumed.insert(type->given).second || std::ranges::all_of(type->given->branches, [&](const Branch* branch) {
        return branch->domain == nullptr || hasNoStrays(branch->domain, assumed);
    });
}

bool hasNoStrays(const Term* set, std::set<const GivenSet*>& assumed) {
    if (set->op == Op::Product) {
        return std::ranges::all_of(set->operands, [&](const Term* factor) { return hasNoStrays(factor, assumed); });
    }
    return set->op == Op::Carrier && hasNoStrays(set->type->member(), assumed);
}

} // namespace

Universe::Carrier& Universe::carrierOf(const GivenSet* set) {
    if (!carriers_.contains(set)) {
        if (!set->isFreeType()) {
            declareGiven(set);
        } else if (isVariant(set->type)) {
            declareTags(set);
        } else if (!encoding_.mode().isGrounded() && recursionOf(set) == Recursion::ThroughSet) {
            declareOpaque(set);
        } else {
            declareDatatypes(set);
        }
    }
    return carriers_.at(set);
}

void Universe::declareDatatypes(const GivenSet* root) {
    std::vector<const GivenSet*> group{root};
    const auto fieldOf = [&](const Type* type) -> smt::DatatypeSketch::Field {
        if (isVariant(type)) {
            throw Unsupported("a recursive free type around one that holds sets");
        }
        if (!isFreeType(type) || carriers_.contains(type->given) ||
            (!encoding_.mode().isGrounded() && recursionOf(type->given) == Recursion::ThroughSet)) {
            return {.sort = sortOf(type)};
        }
        const auto position = static_cast<unsigned>(std::ranges::find(group, type->given) - group.begin());
        if (position == group.size()) {
            group.push_back(type->given);
        }
        return {.position = position};
    };
    std::vector<smt::DatatypeSketch> sketches;
    while (sketches.size() < group.size()) {
        const GivenSet* set = group[sketches.size()];
        smt::DatatypeSketch& sketch = sketches.emplace_back(smt::DatatypeSketch{set->name.plain()});
        for (const Branch* branch : set->branches) {
            sketch.constructors.push_back({branch->name.plain()});
            std::ranges::transform(fieldTypes(branch), std::back_inserter(sketch.constructors.back().fields), fieldOf);
        }
    }
    requireBaseCases(sketches);
    std::vector<smt::Datatype> datatypes = encoding_.z3().declareDatatypes(sketches);
    for (std::size_t i = 0; i < group.size(); ++i) {
        carriers_[group[i]].datatype = std::move(datatypes[i]);
    }
}

bool Universe::isVariant(const Type* type) {
    if (!encoding_.mode().isGuess || !isFreeType(type)) {
        return false;
    }
    if (const auto known = variants_.find(type); known != variants_.end()) {
        return known->second;
    }
    const auto holdsSet = [&](const Branch* branch) {
        return std::ranges::any_of(fieldTypes(branch),
                                   [&](const Type* field) { return field->isSet() || isVariant(field); });
    };
    const bool answer =
        recursionOf(type->given) == Recursion::None && std::ranges::any_of(type->given->branches, holdsSet);
    return variants_[type] = answer;
}

void Universe::declareTags(const GivenSet* set) {
    smt::DatatypeSketch tags{set->name.plain()};
    for (const Branch* branch : set->branches) {
        tags.constructors.push_back({branch->name.plain()});
    }
    carriers_[set].datatype = encoding_.z3().declareDatatypes({tags}).front();
}

void Universe::declareOpaque(const GivenSet* set) {
    smt::Context& z3 = encoding_.z3();
    Carrier& carrier = carriers_[set];
    carrier.isOpaque = true;
    carrier.datatype.sort = z3.uninterpretedSort(set->name.plain());
    carrier.exists = {z3.constant("inhabited", z3.boolSort())};
    encoding_.later([this, set] { axiomatiseOpaque(set); });
}

// The constructors' ranges cover the type. `construct` adds that they are injections with disjoint ranges.
void Universe::axiomatiseOpaque(const GivenSet* set) {
    smt::Context& z3 = encoding_.z3();
    const Expr inhabited = carriers_.at(set).exists.front();
    const Expr tree = z3.variable(sortOf(set->type));
    Exprs kinds;
    for (const Branch* branch : set->branches) {
        kinds.push_back(isBuiltBy(branch, tree));
        if (branch->domain == nullptr) {
            const Expr constant = construct(branch, nullptr).scalar;
            encoding_.assume(inhabited && isBuiltBy(branch, constant));
            encoding_.assume(implies(isBuiltBy(branch, tree), equals(tree, constant)));
            continue;
        }
        const Value found = argumentOf(branch, tree);
        const Expr rebuilt = member(domains_(branch), found) && equals(tree, construct(branch, &found).scalar);
        encoding_.assume(implies(inhabited && isBuiltBy(branch, tree), rebuilt));
    }
    encoding_.assume(z3.any(kinds));
}

Value Universe::construct(const Branch* branch, const Value* argument) {
    smt::Context& z3 = encoding_.z3();
    const Carrier& carrier = carrierOf(branch->owner);
    if (isVariant(branch->owner->type)) {
        Value tag = scalarValue(branch->owner->type, z3.apply(carrier.datatype.constructors[branch->index].make, {}));
        if (argument != nullptr) {
            tag.arguments.push_back({branch, z3.truth(true), *argument});
        }
        return tag;
    }
    const Exprs fields = argument == nullptr ? Exprs{} : flatten(*argument);
    const Expr tree = carrier.isOpaque ? z3.apply("make" + std::to_string(branch->index), fields, carrier.datatype.sort)
                                       : z3.apply(carrier.datatype.constructors[branch->index].make, fields);
    if (carrier.isOpaque && argument != nullptr && encoding_.isNew(tree)) {
        // Stated of the argument itself, because a bare code does not show that it stands for a sequence.
        encoding_.later([this, branch, tree, fields, operand = *argument] {
            Exprs isInjection{carriers_.at(branch->owner).exists.front(), isBuiltBy(branch, tree)};
            std::ranges::transform(flatten(argumentOf(branch, tree)), fields, std::back_inserter(isInjection),
                                   smt::equals);
            const Expr isInDomain = inhabits(operand) && member(domains_(branch), operand);
            encoding_.assume(implies(isInDomain, encoding_.z3().all(isInjection)));
        });
    }
    return scalarValue(branch->owner->type, tree);
}

Expr Universe::isBuiltBy(const Branch* branch, Expr tree) {
    smt::Context& z3 = encoding_.z3();
    const Carrier& carrier = carrierOf(branch->owner);
    if (carrier.isOpaque) {
        return equals(z3.apply("branch", {tree}, z3.intSort()), z3.number(branch->index));
    }
    const auto& constructors = carrier.datatype.constructors;
    const auto top = std::ranges::find(constructors, tree.function(), &smt::Datatype::Constructor::make);
    if (top != constructors.end()) {
        return z3.truth(top->make == constructors[branch->index].make);
    }
    return z3.apply(constructors[branch->index].test, {tree});
}

Value Universe::argumentOf(const Branch* branch, Expr tree) {
    smt::Context& z3 = encoding_.z3();
    const Carrier& carrier = carrierOf(branch->owner);
    std::size_t field = 0;
    return assemble(argumentType(branch), [&](smt::Sort sort) {
        const std::size_t position = field++;
        if (carrier.isOpaque) {
            return z3.apply("field" + std::to_string(branch->index) + "." + std::to_string(position), {tree}, sort);
        }
        const smt::Datatype::Constructor& constructor = carrier.datatype.constructors[branch->index];
        return tree.function() == constructor.make ? tree.children()[position]
                                                   : z3.apply(constructor.fields[position], {tree});
    });
}

Value Universe::argumentOf(const Branch* branch, const Value& tree) {
    if (!isVariant(tree.type)) {
        return argumentOf(branch, tree.scalar);
    }
    const auto held = std::ranges::find(tree.arguments, branch, &Argument::branch);
    return held != tree.arguments.end() ? held->value : firstOf(encoding_, argumentType(branch), {});
}

std::function<Count()> Universe::counterOf(const Type* type) {
    if (!isFreeType(type) || recursionOf(type->given) != Recursion::None) {
        return {};
    }
    return [this, type] {
        smt::Context& z3 = encoding_.z3();
        Count total{z3.truth(true), z3.number(0)};
        for (const Branch* branch : type->given->branches) {
            const Count own =
                branch->domain == nullptr ? Count{z3.truth(true), z3.number(1)} : countOf(domains_(branch));
            total = {total.finite && own.finite, total.size + own.size};
        }
        return total;
    };
}

Expr Universe::isWellBuilt(const GivenSet* set, Expr tree) {
    Exprs conditions;
    for (const Branch* branch : set->branches) {
        const Expr isBuilt = isBuiltBy(branch, tree);
        if (branch->domain != nullptr && !isBuilt.isFalse()) {
            conditions.push_back(implies(isBuilt, member(domains_(branch), argumentOf(branch, tree))));
        }
    }
    return encoding_.z3().all(conditions);
}

Expr Universe::inhabitsFreeType(const GivenSet* set, Expr tree) {
    smt::Context& z3 = encoding_.z3();
    Carrier& carrier = carrierOf(set);
    if (carrier.isOpaque) {
        return carrier.exists.front();
    }
    if (std::set<const GivenSet*> assumed; hasNoStrays(set->type, assumed)) {
        return z3.truth(true);
    }
    if (recursionOf(set) == Recursion::None) {
        return isWellBuilt(set, tree);
    }
    if (encoding_.mode().isGrounded()) {
        ++treeDepth_;
        const Expr fits = treeDepth_ > encoding_.mode().bound ? z3.truth(false) : isWellBuilt(set, tree);
        --treeDepth_;
        return fits;
    }
    if (carrier.isMember.empty()) {
        carrier.isMember = z3.uniqueName("member");
        encoding_.later([this, set] {
            for (const Branch* branch : set->branches) {
                const Case argument = branch->domain == nullptr ? Case{} : anyValue(argumentType(branch));
                const Expr built = construct(branch, branch->domain == nullptr ? nullptr : &argument.value).scalar;
                const Expr law = equals(inhabitsFreeType(set, built), isWellBuilt(set, built));
                encoding_.assume(encoding_.z3().forall(argument.variables, law, {built}));
            }
        });
    }
    return z3.apply(carrier.isMember, {tree}, z3.boolSort());
}

} // namespace zrule::proofs::encode
