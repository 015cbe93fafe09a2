#pragma once

#include "checker/core/definitions.hpp"
#include "proofs/encode/value.hpp"
#include "proofs/smt/context.hpp"

namespace zrule::proofs::encode {

// The sorts that stand for Z's types.
//
// A given set is an uninterpreted sort, or grounded an enumeration, with flags for being empty or smaller. A free type
// is a datatype. A set has a sort only where it must be a term, as the member of another set, the argument of a
// function or a bound variable: it is then a code, of an uninterpreted sort that stands for the whole power set.
class Universe {
public:
    // The set between a constructor's brackets.
    using Domains = std::function<Set(const checker::Branch*)>;

    Universe(Encoding& encoding, Domains domains);

    // Of any type but a tuple or a binding with fields.
    smt::Sort sortOf(const Type* type);

    // Whether the value belongs to its type, and not merely to its sorts.
    Expr inhabits(const Value& value);

    // The number of values of a type whose values `everyValue` lists without variables; nothing for other types.
    std::optional<std::size_t> listedSize(const Type* type);

    // All values of a type's sorts. Grounded, sets are among them only up to the bound.
    Cases everyValue(const Type* type);

    // The same as one case, with a variable for each scalar and each set.
    Case anyValue(const Type* type);

    // A value whose scalars, and codes of sets, come from `next`.
    Value assemble(const Type* type, const std::function<Expr(smt::Sort)>& next);

    // `argument` is null for a constant.
    Value construct(const checker::Branch* branch, const Value* argument);
    Expr isBuiltBy(const checker::Branch* branch, Expr tree);
    Value argumentOf(const checker::Branch* branch, const Value& tree);

    // A guess keeps a free type that holds sets, and does not recur, out of Z3's datatypes: a value is a tag with an
    // argument for each constructor. Its sets then need no codes, and keep their shapes.
    bool isVariant(const Type* type);

    // With endless sets, the last element of an open given set stands for all of the infinitely many others.
    Expr isOpen(const checker::GivenSet* set);
    Expr standsForMany(const Value& value);

    // The size of a free type, as the sum over its branches; empty for any other type, and for one that recurs.
    std::function<Count()> counterOf(const Type* type);

    // Grounded: the elements of a given set, each guarded by whether it exists.
    Cases elementsOf(const checker::GivenSet* set);

    // The types of sets that have been given a sort of codes so far.
    [[nodiscard]] std::vector<const Type*> codedTypes() const { return codedTypes_; }

    // The given sets that the formula speaks of, free types aside.
    [[nodiscard]] const std::vector<const checker::GivenSet*>& givenSetsMet() const { return givenSetsMet_; }

private:
    struct Carrier {
        smt::Datatype datatype; // a given set that is not grounded has only its sort
        Exprs exists;           // for each element if grounded; else one flag for all, or none for a datatype
        Expr isOpen;            // of a given set, if there are endless sets
        bool isOpaque = false;  // a free type that is given by axioms
        std::string isMember;   // of a recursive datatype with strays: the predicate that tells them from its members
    };

    Carrier& carrierOf(const checker::GivenSet* set);
    void declareGiven(const checker::GivenSet* set);
    void declareDatatypes(const checker::GivenSet* root);
    void declareTags(const checker::GivenSet* set);
    void declareOpaque(const checker::GivenSet* set);
    void axiomatiseOpaque(const checker::GivenSet* set);
    Expr inhabitsFreeType(const checker::GivenSet* set, Expr tree);
    Value argumentOf(const checker::Branch* branch, Expr tree);
    Expr isWellBuilt(const checker::GivenSet* set, Expr tree);
    Cases listValues(const Type* type);

    Encoding& encoding_;
    Domains domains_;
    std::map<const checker::GivenSet*, Carrier> carriers_;
    std::map<const Type*, smt::Sort> otherSorts_;
    std::map<const Type*, std::optional<std::size_t>> listedSizes_;
    std::map<const Type*, bool> variants_;
    std::vector<const checker::GivenSet*> givenSetsMet_;
    std::vector<const Type*> codedTypes_;
    std::size_t treeDepth_ = 0;
};

// Each way to add a part from `choices` to one of the tuples begun.
Cases extendTuples(Encoding& encoding, const Cases& begun, const Cases& choices);

// The types of the scalars and sets of which a value is made, left to right.
std::vector<const Type*> leavesOf(const Type* type);

} // namespace zrule::proofs::encode
